import numpy as np
import pytest

from decisis import DecisisError, Document, Label, SubjectClassifier, read
from decisis.learning.vocabulary import Vocabulary
from decisis.samples import sample
from decisis.subjects.default.method import DefaultMethod
from decisis.subjects.settings import SubjectSettings
from decisis.subjects.training import training_examples
from decisis.subjects.truth import Truth

THEFT = {
    "expressions": ["shoplifting", "intent to deprive"],
    "references": ["s 1 of the Theft Act 1968", "Larceny Act 1916"],
}
TAXONOMY = {
    "language": "en",
    "labels": [
        {"id": "f", "name": "Fraud", "phrases": ["Fraud"]},
        {"id": "t", "name": "Theft", "phrases": ["Theft"], "filter": THEFT},
    ],
}


def examples(documents, **settings):
    return training_examples(documents, SubjectSettings.parse(settings), DefaultMethod)


def truth_of_theft(document):
    theft = Document("t", "He took it.", subject="Theft")
    found = examples([document, theft], taxonomy=TAXONOMY)
    return found.truth[0, found.labels.index("Theft")]


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("He lied.", Truth.PRESUMED_NO),
        ("He was caught SHOPLIFTING.", Truth.UNKNOWN),
        ("There was intent to\ndeprive.", Truth.UNKNOWN),
        ("An intent to pay, and not to deprive.", Truth.PRESUMED_NO),
        ("See section 1(1) of the Theft Act 1968.", Truth.UNKNOWN),
        ("See section 17 of the Theft Act 1968.", Truth.PRESUMED_NO),
        ("See section 2 of the Larceny Act 1916.", Truth.UNKNOWN),
    ],
)
def test_a_document_with_a_filter_term_is_not_a_negative(text, truth):
    assert truth_of_theft(Document("1", text, subject="Fraud")) == truth


def test_the_filter_leaves_positives_and_stated_negatives():
    assert truth_of_theft(Document("1", "shoplifting", subject="Theft")) == Truth.YES
    stated = Document("1", "shoplifting", (Label("Fraud"),), complete=True)
    assert truth_of_theft(stated) == Truth.NO


def test_a_document_that_no_rule_matches_is_no_negative():
    documents = [Document(s, "text", subject=s) for s in ("Fraud", "Arson", "Theft")]
    found = examples(documents, taxonomy=TAXONOMY)
    assert (len(found), found.unlabelled) == (2, 1)


def test_a_model_cannot_relearn_the_rule():
    """The bodies are all alike, so only the header could tell the labels apart."""
    texts = [f"Catchwords:\n{s} — Sentence\n\n1. Appeal dismissed." for s in ("Fraud", "Theft")]
    model = SubjectClassifier(method="paper", taxonomy=TAXONOMY).fit(texts * 10)
    fraud, theft = model.predict(texts)
    assert model.labels["Fraud"].examples == 10
    assert (fraud.labels, fraud.runners_up) == (theft.labels, theft.runners_up)


def test_only_rare_labels_are_copied_and_copies_share_their_fold():
    labels = ["Common"] * 50 + ["Rare"] * 6 + ["Common"] * 50
    documents = [Document("unlabelled", "the court")] + [
        Document(str(i), f"the court heard {name} case {i}", (Label(name),), True)
        for i, name in enumerate(labels)
    ]
    found = examples(documents, augment=True, edits=["deletion", "swap"])
    sources = np.arange(50, 56).repeat(2)
    assert (found.copies, sum(map(len, found.counts))) == (12, 118)
    assert (found.truth[~found.original] == found.truth[sources]).all()
    for seed in range(5):
        folds = found.folds(3, seed)
        assert (folds[~found.original] == folds[sources]).all()


def test_copies_make_no_rare_word_common_enough_to_store():
    documents = list(read(sample("decisions_en.jsonl")))
    plain, copied = examples(documents), examples(documents, augment=True, edits=["deletion"] * 3)
    assert np.array_equal(*(Vocabulary.fit(e.counts).features for e in (plain, copied)))


def test_reported_counts_leave_out_the_copies():
    model = SubjectClassifier(augment=True).fit(read(sample("decisions_en.jsonl")))
    assert model.header.counts == {"documents": 48, "unlabelled": 0, "copies": 48}
    assert (model.cross_validated_.shape[0], model.labels["Theft"].examples) == (48, 9)


@pytest.mark.parametrize(
    ("settings", "setting"),
    [
        ({"thesaurus": "x"}, "augment"),
        ({"alpha": 0.2}, "augment"),
        ({"augment": True, "edits": ["synonyms"]}, "thesaurus"),
    ],
)
def test_augmentation_settings_that_would_do_nothing_are_refused(settings, setting):
    with pytest.raises(DecisisError, match=f"`{setting}`") as error:
        SubjectClassifier(**settings)
    assert (error.value.code, error.value.setting) == ("bad-setting", setting)

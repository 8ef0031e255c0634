"""Models of a vocabulary: without labels, with a hierarchy, and with more labels than are dense."""

import random
import re
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

import decisis
from decisis import Document, Label
from decisis.corpus.records import Source
from decisis.samples import sample
from decisis.subjects import examples
from decisis.subjects.decisions import select_labels
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.taxonomy.rules import with_ancestors
from decisis.subjects.taxonomy.schema import Taxonomy

LABELLED = list(decisis.read(sample("decisions_en.jsonl")))
ARCHIVE = [Document(document.id, document.text) for document in LABELLED]
UNSEEN = sample("decision_en.txt").read_text("utf-8")
PARENTS = {
    "Theft": "Crime",
    "Fraud": "Crime",
    "Negligence": "Obligations",
    "Sale of goods": "Obligations",
    "Unfair dismissal": "Work",
    "Unpaid wages": "Work",
}
TAXONOMY = Taxonomy(
    labels=[
        {"id": f"s{i}", "name": name, "uri": f"urn:s:{i}", "broader": PARENTS.get(name, ())}
        for i, name in enumerate(dict.fromkeys([*PARENTS.values(), *PARENTS]))
    ]
)


def names(answer):
    return [scored.label for scored in answer.labels]


@pytest.fixture(scope="module")
def unlabelled():
    return decisis.SubjectClassifier(taxonomy=TAXONOMY).fit(ARCHIVE)


@pytest.fixture(scope="module")
def labelled():
    return decisis.SubjectClassifier(taxonomy=TAXONOMY).fit(LABELLED)


def test_names_and_unlabelled_texts_alone_give_a_model_that_says_it_is_unvalidated(unlabelled):
    assert unlabelled.score(LABELLED) > 0.8
    assert (unlabelled.validated, unlabelled.header.validation) == (False, {})
    assert {label.f1 for label in unlabelled.labels.values()} == {None}
    assert unlabelled.predict(UNSEEN)[0].to_dict()["unvalidated"] is True


def test_it_is_validated_from_twenty_labelled_documents():
    def trained(count):
        return decisis.SubjectClassifier(taxonomy=TAXONOMY).fit(LABELLED[:count] + ARCHIVE[count:])

    assert [trained(count).validated for count in (1, 19, 20)] == [False, False, True]
    assert "unvalidated" not in trained(20).predict(UNSEEN)[0].to_dict()


def test_it_is_saved_whole_and_explains_itself(unlabelled, tmp_path):
    unlabelled.save(tmp_path / "m")
    [answer] = decisis.load(tmp_path / "m").predict(UNSEEN, explain=True)
    assert [answer] == unlabelled.predict(UNSEEN, explain=True)
    assert answer.labels[0].label == "Work"
    assert re.search("dismiss|wages", answer.labels[0].evidence[0].text.lower())


def test_it_gives_the_same_file_on_any_number_of_cores(tmp_path, monkeypatch):
    for threads in "13":
        monkeypatch.setenv("DECISIS_THREADS", threads)
        model = decisis.SubjectClassifier(taxonomy=TAXONOMY).fit(LABELLED[:9] + ARCHIVE[9:])
        model.save(tmp_path / threads)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


@pytest.mark.parametrize(
    "described",
    [
        {"synonyms": ["stolen"]},
        {"note": "Goods that were stolen."},
        {"provisions": ["section 1 of the Theft Act 1968"]},
        {"translations": {"en": "Theft"}},
    ],
)
def test_a_label_is_found_by_what_describes_it(described):
    others = [{"id": name, "name": name} for name in PARENTS if name != "Theft"]
    taxonomy = Taxonomy(
        labels=[{"id": "x", "name": "X1", "formerly": "Theft"} | described, *others]
    )
    model = decisis.SubjectClassifier(taxonomy=taxonomy).fit(ARCHIVE)
    assert model.evaluate(LABELLED).scores["subject"].labels["X1"].f1 > 60


def test_thousands_of_poor_matches_do_not_drown_the_good_one():
    vague = [{"id": f"m{i}", "name": f"M{i}x claimant", "broader": "all"} for i in range(3000)]
    taxonomy = Taxonomy(labels=[*TAXONOMY.labels, {"id": "all", "name": "Zoology"}, *vague])
    model = decisis.SubjectClassifier(taxonomy=taxonomy).fit(ARCHIVE)
    scores = model.evaluate(LABELLED).scores["subject"]
    assert scores.micro.recall > 50 and scores.labels["Zoology"].predicted < len(LABELLED) / 4


def test_a_vocabulary_in_another_language_is_refused():
    taxonomy = Taxonomy(labels=[{"id": "a", "name": "Diebstahl"}, {"id": "b", "name": "Betrug"}])
    with pytest.raises(decisis.DecisisError, match="no word of the taxonomy"):
        decisis.SubjectClassifier(taxonomy=taxonomy).fit(ARCHIVE)


def test_answers_have_ids_uris_and_ancestors(labelled):
    [answer] = labelled.predict(UNSEEN, max_labels=1)
    assert [(s.label, s.id, s.uri) for s in answer.labels] == [
        ("Work", "s2", "urn:s:2"),
        ("Unfair dismissal", "s7", "urn:s:7"),
    ]
    assert answer.labels[0].score >= answer.labels[1].score
    assert labelled.labels["Crime"].examples == sum(d.area == "Criminal" for d in LABELLED)


def test_depth_cuts_answers_and_true_labels_alike(labelled):
    [answer] = labelled.predict(UNSEEN, depth=1, threshold=0)
    assert set(names(answer)) == set(PARENTS.values()) and not answer.runners_up
    scores = labelled.evaluate(LABELLED, depth=1).scores["subject"]
    assert (set(scores.labels), scores.micro.f1) == (set(PARENTS.values()), 100)


def test_an_adopted_hierarchy_adds_its_ancestors():
    model = decisis.SubjectClassifier().fit(LABELLED).adopt(TAXONOMY)
    assert names(model.predict(UNSEEN, max_labels=1)[0]) == ["Work", "Unfair dismissal"]
    assert names(model.predict(UNSEEN, depth=1)[0]) == ["Work"]


def test_an_index_files_a_given_label_under_its_ancestors(labelled, tmp_path):
    index = decisis.Index(tmp_path / "i.index")
    index.add(LABELLED, model=labelled)
    assert index.browse(label="Crime").total == labelled.labels["Crime"].examples


def test_levels_that_the_labelled_documents_never_use_are_not_given():
    headings = [replace(d, labels=(Label(PARENTS[d.label_names[0]]),)) for d in LABELLED]
    model = decisis.SubjectClassifier(taxonomy=TAXONOMY).fit(headings)
    assert set(model.labels) == set(PARENTS.values())


@pytest.mark.parametrize(
    ("most", "expected"),
    [
        (1, {"Crime", "Theft"}),
        (2, {"Crime", "Theft", "Work"}),
        (3, {"Crime", "Theft", "Work", "Fraud"}),
    ],
)
def test_a_chain_counts_once(most, expected):
    scores = {"Crime": 0.2, "Theft": 0.9, "Work": 0.8, "Fraud": 0.7, "Negligence": 0.6}
    method = SimpleNamespace(thresholds=0.5, always_labels=False)
    options, hierarchy = SubjectOptions(max_labels=most), Hierarchy.of(list(scores), TAXONOMY)
    raised, [given] = select_labels(np.array([[*scores.values()]]), method, options, hierarchy)
    assert set(np.array(list(scores))[given]) == expected
    assert raised[0, 0] == 0.9


@pytest.mark.parametrize(
    ("source_of_no", "expected"), [(Source.EDITOR, []), (Source.GIVEN, ["Crime", "Theft"])]
)
def test_an_editors_no_to_a_parent_rules_out_its_child(source_of_no, expected):
    document = Document("1", "", (Label("Theft"), Label("Crime", source_of_no, False)))
    assert sorted(with_ancestors(document, TAXONOMY).label_names) == expected


def test_a_large_archive_is_sampled_evenly(monkeypatch):
    monkeypatch.setattr(examples, "MAX_UNLABELLED", 1500)
    archive = [Document(str(i), "word " * (1 + i // 512)) for i in range(8 * 512)]
    found = examples.Examples.gather(archive, "en", with_unlabelled=True, taxonomy=TAXONOMY)
    assert found.unlabelled == len(archive)
    assert [chunk.counts.max() for chunk in found.sample] == [1, 5]


def test_labels_beyond_the_commonest_are_learnt_from_their_examples(tmp_path):
    """Their names say nothing, and the shortlist holds an eighth of them."""
    generator = random.Random(0)
    words = ["".join(generator.choices("bcdfgklmnprt", k=6)) for _ in range(700)]

    def text(label):
        own = generator.choices(words[6 * label : 6 * label + 6], k=8)
        return " ".join(own + generator.choices(words[600:], k=20))

    labels = list(range(70)) * 6
    with patch.dict(vars(PARAMETERS), common_labels=6, shortlist=8):
        model = decisis.SubjectClassifier().fit([*map(text, labels)], [*map(str, labels)])
        model.save(tmp_path / "m")
        model, texts = decisis.load(tmp_path / "m"), [*map(text, range(70))]
        assert model.score(texts, [*map(str, range(70))]) > 0.95
        assert model.predict(texts[-1], explain=True)[0].labels[0].evidence[0].weight > 0
    assert model.method_.scorer.dense.weights.shape[1] == 6

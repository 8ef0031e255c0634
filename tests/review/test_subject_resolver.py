from dataclasses import replace

import pytest

from decisis import DecisisError, Index, SubjectClassifier, read
from decisis.corpus.reading.inputs import as_records
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents, stored_documents
from decisis.review.final_labels import final_labels
from decisis.review.items import review_item
from decisis.review.publishing import publish_verdicts
from decisis.review.queueing import fill_queue
from decisis.review.session import EditorSession
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import with_verdicts
from decisis.samples import sample
from decisis.server.routes.review import SettleRequest
from decisis.subjects.taxonomy.schema import Taxonomy

UNLABELLED = [replace(d, labels=(), complete=False) for d in read(sample("decisions_en.jsonl"))]
NEGLIGENCE = {"id": "care", "name": "Negligence", "phrases": ["Negligence"]}
THEFT = {"id": "taking", "name": "Theft", "phrases": ["Theft"]}
FRAUD = {"id": "deceit", "name": "Fraud", "phrases": ["Fraud"]}
MERGED = THEFT | {"name": "Dishonesty", "formerly": ["deceit"], "phrases": ["Theft", "Fraud"]}


def classifier(*labels):
    return SubjectClassifier(method="paper", taxonomy=Taxonomy(language="en", labels=labels))


@pytest.fixture
def database(tmp_path):
    with ReviewDatabase(tmp_path / "review.sqlite", create=True) as database:
        store_documents(database, UNLABELLED)
        yield database


def test_verdicts_outrank_rules_in_training_and_in_the_final_labels(database):
    before = classifier(NEGLIGENCE, THEFT, FRAUD).fit(UNLABELLED)
    key, document = next(stored_documents(database))
    assert "Negligence" in document.subject
    EditorSession(database, SubjectResolver(before), "first").answer(key, "Negligence", False)
    after = classifier(NEGLIGENCE, THEFT, FRAUD)
    after.fit(with_verdicts(database, UNLABELLED, SubjectResolver(after)))
    assert after.labels["Negligence"].examples == before.labels["Negligence"].examples - 1
    first, *others = final_labels(database, before)
    assert "Negligence" not in [label["label"] for label in first["labels"]]
    assert "rule" in {label["source"] for row in others for label in row["labels"]}


def test_verdicts_survive_a_rename_and_a_merge(database):
    key, document = next(stored_documents(database))
    old = SubjectResolver(classifier(NEGLIGENCE, THEFT, FRAUD))
    new = SubjectResolver(classifier(NEGLIGENCE | {"name": "Carelessness"}, MERGED))
    for label, applies in [("Fraud", True), ("Theft", False), ("Negligence", True)]:
        EditorSession(database, old, "first").answer(key, label, applies)

    def verdicts():
        (corrected,) = with_verdicts(database, [document], new)
        return {name: label.applies for name, label in corrected.labels_by_name.items()}

    assert verdicts() == {"Dishonesty": True, "Carelessness": True}
    EditorSession(database, new, "second", overrule=True).answer(key, "Dishonesty", False)
    assert verdicts() == {"Dishonesty": False, "Carelessness": True}


def test_a_label_that_an_editor_added_is_suggested_as_it_was_spelled(database):
    model = classifier(NEGLIGENCE, THEFT, FRAUD).fit(UNLABELLED)
    session = EditorSession(database, SubjectResolver(model), "first")
    thefts = [key for key, document in stored_documents(database) if "Theft" in document.subject]
    for key in thefts[:4]:
        session.settle(key, {"Theft": True, "Compensation Order": True})
    fill_queue(database, model, "1", QueueSettings(audit_share=0))
    shown = review_item(session, session.next("Compensation Order"), model)
    assert shown.label == "Compensation Order"
    assert {proposal.label for proposal in shown.proposals} <= set(session.labels())


def test_a_catch_all_label_is_dropped_when_an_editor_gives_a_specific_one(database):
    model = classifier(NEGLIGENCE | {"other": True}, THEFT, FRAUD).fit(UNLABELLED)
    key, _ = next(stored_documents(database))
    assert [label["label"] for label in next(final_labels(database, model))["labels"]] == [
        "Negligence"
    ]
    EditorSession(database, SubjectResolver(model), "first").answer(key, "Fraud", True)
    assert [label["label"] for label in next(final_labels(database, model))["labels"]] == ["Fraud"]


def test_a_missing_thesaurus_is_traced_to_the_model(database, tmp_path):
    (thesaurus := tmp_path / "synonyms.txt").write_text("employer, firm")
    model = classifier(THEFT, FRAUD).set_params(augment=True, thesaurus=thesaurus).fit(UNLABELLED)
    thesaurus.unlink()
    with pytest.raises(DecisisError, match="was trained with the thesaurus"):
        fill_queue(database, model, "1", QueueSettings())


def test_a_command_without_a_model_keeps_the_indexs_current_names(database, run_cli, tmp_path):
    key, document = next(stored_documents(database))
    old = SubjectResolver(classifier(NEGLIGENCE, THEFT, FRAUD))
    EditorSession(database, old, "first").settle(key, {"Fraud": True, "Negligence": True})
    renamed = NEGLIGENCE | {"name": "Carelessness", "broader": ["Tort"]}
    new = SubjectResolver(classifier({"id": "tort", "name": "Tort"}, renamed, MERGED))
    publish_verdicts(database, [], new)  # as the service and `review queue` do

    assert run_cli("index", sample("decisions_en.jsonl"), "-o", tmp_path / "all.index").status == 0
    [entry, *_] = Index.open(tmp_path / "all.index").search(document.id).entries
    assert sorted(entry.labels) == ["Carelessness", "Dishonesty", "Tort"]


@pytest.mark.parametrize("label", ["Costs\x07", "Costs " * 100], ids=["control", "long"])
def test_a_label_that_can_be_read_can_be_sent_as_a_verdict(label):
    [document] = as_records([{"text": "A decision.", "labels": [label]}])
    [name] = document.label_names
    assert SettleRequest(key="0" * 32, labels={name: True}).labels == {name: True}

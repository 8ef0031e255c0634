"""The queue of an archive without labels, which takes verdicts in as they come."""

import pytest
from sqlalchemy import select

import decisis
from decisis.review.document_store import store_documents, withdraw
from decisis.review.items import review_item
from decisis.review.progress import progress
from decisis.review.queueing import fill_queue
from decisis.review.schema import pool
from decisis.review.session import EditorSession
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import with_verdicts
from decisis.samples import sample
from decisis.subjects.taxonomy.schema import Taxonomy

TRUE = {d.id: d.label_names for d in decisis.read(sample("decisions_en.jsonl"))}
ARCHIVE = [decisis.Document(d.id, d.text) for d in decisis.read(sample("decisions_en.jsonl"))]
# Only verdicts can teach the model that "K7" is theft, and that "Maritime" is not met with.
NAMES = ["Negligence", "Sale of goods", "Unfair dismissal", "Unpaid wages", "Fraud", "Maritime"]
TAXONOMY = Taxonomy(
    labels=[{"id": "theft", "name": "K7"}, *({"id": name, "name": name} for name in NAMES)]
)


@pytest.fixture(scope="module")
def model():
    return decisis.SubjectClassifier(taxonomy=TAXONOMY).fit(ARCHIVE)


@pytest.fixture
def start(database, model):
    def fill(audit_share):
        store_documents(database, ARCHIVE)
        fill_queue(database, model, "v", QueueSettings(size=48, audit_share=audit_share))
        return EditorSession(database, SubjectResolver(model), "first")

    return fill


def work(session, model, count):
    """Each card's true labels, and those that came ticked."""
    seen = []
    for _ in range(count):
        card = review_item(session, session.next(), model)
        seen.append((TRUE[card.id], [p.label for p in card.proposals if p.ticked]))
        session.settle(card.key, dict.fromkeys(TRUE[card.id], True))
    return seen


def test_the_first_questions_cover_the_subjects_and_later_cards_reflect_the_verdicts(start, model):
    session = start(audit_share=0)
    seen = work(session, model, 48)
    assert len({name for true, _ in seen[:12] for name in true}) == 6
    thefts = ["K7" in ticked for true, ticked in seen if true == ["Theft"]]
    assert not thefts[0] and thefts[-1]
    assert session.next() is None


def test_the_curve_rises_and_the_subjects_that_need_attention_are_named(start, model, database):
    session = start(audit_share=0.3)
    assert progress(database).curve == []
    work(session, model, 48)
    curve, attention = progress(database).curve, progress(database).attention
    assert (curve[0].verdicts, curve[0].audited) == (0, 14)
    assert curve[-1].verdicts >= 30 and curve[-1].macro_f1 > curve[0].macro_f1 + 5
    assert ("Maritime", "never-suggested") in [(a.label, a.problem) for a in attention]


def test_a_subject_that_editors_keep_adding_is_reported_as_missed(start, database):
    session = start(audit_share=0)
    for _ in range(3):
        session.settle(session.next().key, {"Maritime": True})
    found = [(a.label, a.problem, a.missed) for a in progress(database).attention]
    assert ("Maritime", "missed", 3) in found


def test_a_withdrawn_document_leaves_the_pool(start, database):
    first = start(audit_share=0).next()
    withdraw(database, [first.document.id])
    with database.reading() as connection:
        keys = set(connection.scalars(select(pool.c.key)))
    assert len(keys) == 47 and first.key not in keys


def test_training_takes_the_verdicts_and_the_queue_can_be_filled_again(start, model, database):
    session = start(audit_share=0.1)
    work(session, model, 15)
    corpus = with_verdicts(database, ARCHIVE, SubjectResolver(model))
    trained = decisis.SubjectClassifier(taxonomy=TAXONOMY).fit(corpus)
    assert trained.labels["K7"].examples > 0 and trained.header.counts["documents"] < 15
    fill_queue(database, trained, "w", QueueSettings(size=48))
    assert len(work(session, trained, 33)) == 33 and session.next() is None

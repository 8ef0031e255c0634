import pytest
from sqlalchemy import update

import decisis
from decisis.review.audit import audit_keys
from decisis.review.queueing import fill_queue
from decisis.review.releases import Releases, pending_candidate, version_of
from decisis.review.schema import audit
from decisis.review.settings import QueueSettings


def test_a_candidate_is_compared_promoted_and_rolled_back(session, queued, model, model_path):
    while assignment := session().next():
        labels = ["Fraud" if name == "Theft" else name for name in assignment.document.label_names]
        session().settle(assignment.key, dict.fromkeys([*labels, "Costs"], True))
    releases, first = Releases(queued, model_path), version_of(model_path)
    releases.retrain(model, first, "first")
    candidate = pending_candidate(releases.history(), first)
    comparison = candidate.comparison
    assert (comparison.audited, comparison.candidate.trained_on) == (4, 44)
    assert comparison.current.scores.labels["Costs"].support == 4
    assert comparison.current.scores.labels["Costs"].f1 == 0
    assert version_of(model_path) == first

    with pytest.raises(decisis.DecisisError, match="no earlier version"):
        releases.roll_back("first")
    with pytest.raises(decisis.DecisisError, match="Retrain first"):
        releases.promote("../subjects", "first")
    releases.promote(candidate.version, "second")
    assert decisis.load(model_path).labels["Costs"].examples == 16
    releases.roll_back("first")
    assert version_of(model_path) == first
    assert [(r.action, r.editor) for r in releases.history()] == [
        ("candidate", "first"),
        ("promotion", "second"),
        ("rollback", "first"),
    ]


def test_a_restored_model_is_not_scored_on_what_it_was_trained_on(
    session, queued, model, model_path
):
    releases, first = Releases(queued, model_path), version_of(model_path)
    releases.retrain(model, first, "first")
    releases.promote(second := releases.history()[-1].version, "first")
    fill_queue(queued, decisis.load(model_path), second, QueueSettings(size=20, audit_share=0.5))
    releases.roll_back("first")
    while assignment := session().next():
        session().settle(assignment.key, dict.fromkeys(assignment.document.label_names, True))
    with queued.writing() as connection:  # so that any right answer must come from memory
        connection.execute(update(audit).values(answer=[]))
    releases.retrain(model, first, "first")
    comparison = releases.history()[-1].comparison
    assert (comparison.audited, comparison.current.scores.micro.f1) == (10, 0)


def test_the_audit_set_gives_up_the_only_examples_of_a_subject(session, queued, model, model_path):
    keys = sorted(audit_keys(queued))[:2]
    for key in keys:
        session().settle(key, {"Costs": True})
    releases = Releases(queued, model_path)
    releases.retrain(model, version_of(model_path), "first")
    candidate = releases.history()[-1]
    releases.promote(candidate.version, "first")
    assert decisis.load(model_path).labels["Costs"].examples == 2
    assert (candidate.comparison.audited, candidate.comparison.dropped) == (0, [])
    assert len(audit_keys(queued)) == 2

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from decisis import DecisisError, Document
from decisis.corpus.writing.outputs import write
from decisis.review import session as sessions
from decisis.review.audit import audit_keys
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents
from decisis.review.entries import current_verdicts, history
from decisis.review.exchange import export_entries, import_entries
from decisis.review.final_labels import final_labels
from decisis.review.items import review_item
from decisis.review.status import status


def test_editors_working_at_once_never_share_a_document(session):
    def work(editor):
        keys = []
        while assignment := session(editor).next():
            session(editor).settle(assignment.key, {"Theft": True})
            keys.append(assignment.key)
        return keys

    with ThreadPoolExecutor(4) as pool:
        keys = [key for keys in pool.map(work, "abcd") for key in keys]
    assert len(keys) == len(set(keys)) == 20


def test_a_document_stays_with_its_editor_until_the_hold_runs_out(session, monkeypatch):
    key = session().next().key
    assert session("second").next().key != key
    assert session().next().key == key
    later = sessions.now() + sessions.HOLD_TIME + timedelta(seconds=1)
    monkeypatch.setattr(sessions, "now", lambda: later)
    assert session("second").next().key == key


def test_a_stale_desk_is_a_conflict_and_overwrites_nothing(session, queued, monkeypatch):
    key = session().next().key
    later = sessions.now() + sessions.HOLD_TIME + timedelta(seconds=1)
    monkeypatch.setattr(sessions, "now", lambda: later)
    assert session("second").next().key == key
    with pytest.raises(DecisisError, match="second is now reviewing"):
        session().settle(key, {"Theft": True})
    session("second").settle(key, {"Fraud": True})
    for stale in (
        lambda s: s.settle(key, {"Theft": True}),
        lambda s: s.answer(key, "Fraud", False),
    ):
        with pytest.raises(DecisisError, match="second has decided") as refusal:
            stale(session())
        assert refusal.value.code == "conflict"
    assert status(queued).editors == {"second": 1}
    replace(session(), overrule=True).settle(key, {"Theft": True})
    assert status(queued).editors == {"first": 1, "second": 1}


def test_an_expired_hold_that_nobody_took_is_no_conflict(session, queued, monkeypatch):
    key = session().next().key
    later = sessions.now() + 2 * sessions.HOLD_TIME
    monkeypatch.setattr(sessions, "now", lambda: later)
    session().settle(key, {"Theft": True})
    assert status(queued).settled == 1


@pytest.mark.parametrize("uid", [None, "a" * 32])
def test_a_verdict_sent_twice_is_recorded_once_and_undone_once(session, queued, uid):
    key, sender = session().next().key, replace(session(), uid=uid)
    assert sender.settle(key, {"Theft": True}).uid == sender.settle(key, {"Theft": True}).uid
    session().undo()
    if uid:  # a copy that was long on its way
        sender.settle(key, {"Theft": True})
    assert status(queued).settled == 0


def test_an_undo_sent_twice_undoes_one_verdict(session, queued):
    for _ in range(2):
        session().settle(session().next().key, {"Theft": True})
    sender = replace(session(), uid="b" * 32)
    assert sender.undo().key == sender.undo().key
    assert status(queued).settled == 1


def test_a_skipped_document_goes_to_another_editor(session):
    key = session().next().key
    session().skip(key)
    assert session().next().key != key
    assert session("second").next().key == key
    with pytest.raises(DecisisError, match="Another editor has"):
        session().undo()


def test_undo_adds_an_entry_and_restores_the_earlier_verdict(session, queued, model):
    key = session("second").next().key
    session("second").answer(key, "Fraud", True)
    assert session().next().key == key
    session().settle(key, {"Theft": True})
    back = session().undo()
    with queued.reading() as connection:
        made, current = list(history(connection)), current_verdicts(connection)[key]
    assert [(e.kind, e.editor) for e in made] == [
        ("label", "second"),
        ("document", "first"),
        ("undo", "first"),
    ]
    assert abs(made[0].at - datetime.now(UTC)) < timedelta(minutes=10)
    assert not current.complete
    assert [(v.name, v.applies) for v, _ in current.verdicts.values()] == [("Fraud", True)]
    assert {p.label: p.ticked for p in review_item(session(), back, model).proposals}["Theft"]
    assert session().undo() is None
    assert status(queued).waiting == 20


def test_reviewing_one_label_asks_once_per_document_and_skips_the_audit_set(session, queued):
    asked = []
    while assignment := session().next("theft"):
        assert assignment.label == "Theft"
        session().answer(assignment.key, "Theft", False)
        asked.append(assignment.key)
    assert len(asked) == len(set(asked)) == status(queued).answers > 0
    assert not audit_keys(queued) & set(asked)


def test_the_audit_share_is_spread_through_the_queue(session):
    reasons = []
    while assignment := session().next():
        reasons.append(assignment.reason)
        session().skip(assignment.key)
    assert [reasons[at : at + 5].count("audit") for at in (0, 5, 10, 15)] == [1, 1, 1, 1]


def test_the_final_labels_carry_a_documents_columns(database, model):
    document = Document("a", "The tenant left.", court="High Court", columns=(("judge", "J"),))
    store_documents(database, [document])
    [row] = final_labels(database, model)
    assert row["metadata"] == {"court": "High Court", "judge": "J"}


def test_verdicts_override_the_corpus_in_the_final_labels(session, queued, model):
    assignment = session().next()
    entry = session().settle(assignment.key, {"Defamation": True})
    final = {row["id"]: row["labels"] for row in final_labels(queued, model)}
    at = entry.at.isoformat("T", "seconds")
    assert final.pop(assignment.document.id) == [
        {"label": "Defamation", "source": "editor", "editor": "first", "at": at}
    ]
    assert {label["source"] for labels in final.values() for label in labels} == {"given"}
    assert "Defamation" in session("second").labels()


def test_an_export_imports_once_with_its_audit_set(session, queued, tmp_path):
    for _ in range(5):
        session("Szerkesztő 甲").settle(session("Szerkesztő 甲").next().key, {"Theft": True})
    session("Szerkesztő 甲").undo()
    write(rows := list(export_entries(queued)), tmp_path / "verdicts.jsonl")
    with ReviewDatabase(tmp_path / "other.sqlite", create=True) as other:
        assert import_entries(other, tmp_path / "verdicts.jsonl").added == 6
        assert import_entries(other, tmp_path / "verdicts.jsonl").added == 0
        assert list(export_entries(other)) == rows
        assert len(audit_keys(other)) == 1
        assert status(other).settled == 4

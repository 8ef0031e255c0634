"""Editing a model's subjects, and deleting a model, keep every verdict."""

import json

import pytest

from decisis.server.refreshing import finish_interrupted

REVIEW = "/v1/review/subjects-en"


@pytest.fixture
def subjects(client):
    return lambda: {
        subject["name"]: subject
        for subject in client.get("/v1/subjects?model=subjects-en").json()["subjects"]
    }


@pytest.fixture
def settle(client):
    def give(identifier, *labels):
        asked = {"editor": "first", "document": identifier}
        key = client.post(f"{REVIEW}/open", json=asked).json()["card"]["key"]
        verdict = {"editor": "first", "key": key, "labels": dict.fromkeys(labels, True)}
        client.post(f"{REVIEW}/settle", json=verdict).raise_for_status()

    return give


def named(subject):
    return {"id": subject["id"], "revision": subject["revision"]}


def test_verdicts_follow_a_rename_and_a_merge(client, registry, subjects, settle, until):
    settle("en-01", "Theft")
    settle("en-02", "Fraud")
    theft, fraud = subjects()["Theft"], subjects()["Fraud"]
    refused = client.post(f"{REVIEW}/subjects/remove", json=named(fraud))
    assert (refused.status_code, refused.json()["setting"]) == (422, "into")
    client.post(f"{REVIEW}/subjects/change", json=named(theft) | {"fields": {"name": "Dishonesty"}})
    client.post(f"{REVIEW}/subjects/remove", json=named(fraud) | {"into": theft["id"]})
    assert subjects()["Dishonesty"]["label"] == "Theft"  # until the edits are applied

    client.post(f"{REVIEW}/subjects/apply", json={"editor": "first"})
    until(lambda: not registry.jobs.latest["subjects-en"].running)
    assert {"Theft", "Fraud"}.isdisjoint(subjects())
    rows = {r["id"]: r for r in map(json.loads, client.get(f"{REVIEW}/labels.jsonl").iter_lines())}
    for identifier in ("en-01", "en-02"):
        labels = [(label["label"], label["source"]) for label in rows[identifier]["labels"]]
        assert labels == [("Dishonesty", "editor")]
    assert {"Theft", "Fraud"}.isdisjoint(registry.indexes["subjects-en"].counts("label"))


def test_an_edit_that_makes_a_cycle_or_a_second_name_is_refused(client, subjects):
    theft = subjects()["Theft"]
    client.post(f"{REVIEW}/subjects/add", json={"name": "Burglary", "broader": [theft["id"]]})
    before = subjects()
    for fields in ({"name": "Theft", "broader": ["burglary"]}, {"name": "fraud"}):
        reply = client.post(f"{REVIEW}/subjects/change", json=named(theft) | {"fields": fields})
        assert reply.status_code == 422
    assert subjects() == before
    client.post(f"{REVIEW}/subjects/discard")
    assert subjects().keys() == before.keys() - {"Burglary"}


def test_deleting_a_model_keeps_its_verdicts_and_no_text(client, registry, settle):
    settle("en-01", "Theft")
    verdicts = client.get(f"{REVIEW}/verdicts.jsonl").text
    kept = client.post("/v1/manage/models/subjects-en/delete").json()["verdicts"]
    assert (registry.workspace / kept).read_text("utf-8") == verdicts != ""
    assert not list(registry.workspace.glob("subjects-en*"))
    assert client.post("/v1/manage/models/law:cn/delete").status_code == 409


def test_labels_that_the_model_lacks_are_named_when_they_are_added(client, registry, until):
    row = {"id": "new", "text": "An appeal about income tax.", "labels": ["theft", "Tax"]}
    files = {"files": ("new.jsonl", json.dumps(row))}
    client.post("/v1/training/models/subjects-en/documents", files=files)
    until(lambda: not registry.jobs.latest["subjects-en"].running)
    assert client.get("/v1/activity").json()["jobs"][0]["added"]["subjects"] == ["Tax"]


def test_edits_stay_pending_until_the_archive_has_them(
    client, registry, subjects, until, monkeypatch
):
    def apply():
        client.post(f"{REVIEW}/subjects/apply", json={"editor": "first"})
        until(lambda: not registry.jobs.latest["subjects-en"].running)
        return client.get("/v1/subjects?model=subjects-en").json()["pending"]

    renaming = named(subjects()["Theft"]) | {"fields": {"name": "Stealing"}}
    client.post(f"{REVIEW}/subjects/change", json=renaming)
    with monkeypatch.context() as patch:
        patch.setattr("decisis.server.routes.subject_editing.relabel", None)  # the job stops there
        assert apply()
    assert not apply()
    assert "Stealing" in registry.indexes["subjects-en"].counts("label")


def test_labelling_anew_is_taken_up_after_a_restart(make_registry, until):
    registry = make_registry()
    left = {"id": "1", "kind": "queueing", "model": "subjects-en"}  # as a killed service leaves it
    (registry.workspace / ".decisis-1.job").write_text(json.dumps(left))
    registry.resume()
    finish_interrupted(registry)
    until(lambda: not registry.jobs.latest["subjects-en"].running)
    assert registry.jobs.latest["subjects-en"].problem is None

"""Editing a model's subjects, and deleting a model, keep every verdict."""

import json

import pytest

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

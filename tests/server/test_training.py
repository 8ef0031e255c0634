import json

import pytest

import decisis
from decisis.review.document_store import stored_documents
from decisis.samples import sample
from decisis.server import adding, workspace
from decisis.server.settings import Limits


@pytest.fixture
def train(client, until):
    def run(files, **form):
        reply = client.post("/v1/training", files=files, data={"name": "ours", **form})
        assert reply.status_code == 202, reply.text
        return until(
            lambda: (job := client.get("/v1/training").json()["job"])["state"] != "running" and job
        )

    return run


def test_files_and_a_sheet_become_a_model_with_an_archive_and_a_queue(train, client, registry):
    corpus = list(decisis.read(sample("decisions_en.jsonl")))
    files = [("files", (f"../{d.id}.txt", d.text.encode())) for d in corpus]
    sheet = "file,labels\n" + "".join(f"{d.id}.txt,{';'.join(d.label_names)}\n" for d in corpus)
    job = train([*files, ("labels", ("labels.csv", sheet.encode()))], task="subjects")
    assert (job["state"], job["error"]) == ("done", None)
    model = client.get("/v1/models").json()[-1]
    assert (model["name"], model["notice"], model["index"]) == ("ours", None, "ours")
    assert model["counts"]["documents"] == 48
    assert client.post("/v1/review/ours/next", json={"editor": "first"}).json()["card"]["proposals"]
    assert decisis.load(registry.workspace / "ours.decisis").labels["Theft"].examples > 0


def test_a_withdrawn_decision_is_not_trained_on(train, registry):
    corpus = sample("decisions_en.jsonl")
    decisis.Index(registry.workspace / "a.index").add(decisis.read(corpus))
    decisis.withdraw("en-07", workspace=registry.workspace)
    train([("files", (corpus.name, corpus.read_bytes()))], task="subjects")
    assert decisis.load(registry.workspace / "ours.decisis").header.counts["documents"] == 47


@pytest.mark.parametrize(
    ("module", "step"), [(workspace, "fill_queue"), (adding, "SubjectResolver")]
)
def test_a_decision_withdrawn_late_in_training_is_in_no_new_store(
    train, registry, monkeypatch, module, step
):
    corpus, original = sample("decisions_en.jsonl"), getattr(module, step)
    decisis.Index(registry.workspace / "a.index").add(decisis.read(corpus))

    def then_withdraw(*given):
        result = original(*given)
        decisis.withdraw("en-07", workspace=registry.workspace)
        return result

    monkeypatch.setattr(module, step, then_withdraw)
    assert train([("files", (corpus.name, corpus.read_bytes()))], task="subjects")["error"] is None
    assert len(registry.indexes["ours"]) == len(list(stored_documents(registry.reviews["ours"])))
    assert len(registry.indexes["ours"]) == 47


def test_a_bad_row_stops_training_unless_it_may_be_skipped(train, registry):
    files = [("files", ("cases.jsonl", b"{broken\n" + sample("cases_zh.jsonl").read_bytes()))]
    job = train(files, task="judgment")
    assert job["error"].startswith("cases.jsonl, row 1")
    assert (job["setting"], "the form field skip_bad" in job["error"]) == ("skip_bad", True)
    assert not list(registry.workspace.glob("*ours*"))
    job = train(files, task="judgment", skip_bad="on")
    assert (job["state"], job["skipped"]) == ("done", 1)
    assert registry.loaded("ours").model.header.counts["cases"] == 72


def test_whole_judgments_train_and_the_others_are_listed(train):
    names = ("cases_zh.jsonl", "judgment_zh.txt", "decision_en.txt")
    job = train([("files", (name, sample(name).read_bytes())) for name in names], task="judgment")
    assert (job["state"], job["used"]) == ("done", 73)
    assert [(u["origin"], u["code"]) for u in job["unused"]] == [(names[2], "not-a-judgment")]


def test_a_name_can_neither_replace_a_model_nor_leave_the_workspace(client):
    for name, status in [("Subjects-EN", 409), ("../ours", 422), ("a.b", 422)]:
        form = {"name": name, "task": "subjects"}
        reply = client.post("/v1/training", files={"files": ("a.txt", b"a")}, data=form)
        assert reply.status_code == status


def test_training_without_labels_names_the_form_field(train):
    files = [("files", ("a.txt", sample("decision_en.txt").read_bytes()))]
    job = train(files, task="subjects")
    assert (job["code"], job["setting"]) == ("no-labels", "labels_column")
    assert "the form field labels_column" in job["error"]
    assert "--" not in job["error"]


def test_a_vocabulary_and_unlabelled_files_become_an_unvalidated_model(train, client):
    corpus = decisis.read(sample("decisions_en.jsonl"))
    files = [("files", (f"{d.id}.txt", d.text.encode())) for d in corpus]
    names = (
        b"Crime\n Theft\n Fraud\nWork\n Unfair dismissal\n Unpaid wages\nNegligence\nSale of goods"
    )
    job = train([*files, ("taxonomy", ("subjects.txt", names))], task="subjects")
    assert (job["state"], client.get("/v1/models").json()[-1]["validation"]) == ("done", {})
    body = {"text": sample("decision_en.txt").read_text("utf-8"), "options": {"depth": 1}}
    answer = client.post("/v1/models/ours/predict", json=body).json()
    assert ([s["id"] for s in answer["labels"]], answer["unvalidated"]) == (["work"], True)
    assert client.post("/v1/review/ours/next", json={"editor": "first"}).json()["card"]["proposals"]
    assert client.get("/v1/review/ours/overview").json()["progress"]["curve"] == []


def test_parts_may_be_sent_twice_but_not_left_out(train, client, registry):
    whole = sample("decisions_en.jsonl").read_bytes()
    upload = client.post("/v1/training/uploads").json()["id"]

    def send(start, end):
        part = {"files": ("all.jsonl", whole[start:end])}
        return client.post(f"/v1/training/uploads/{upload}", files=part, data={"offset": start})

    assert send(1000, 2000).json()["cause"].startswith('A part of "all.jsonl" is missing.')
    for part in [(0, 1000), (1000, 2000), (1000, 2000), (2000, None)]:
        assert send(*part).status_code == 204
    assert train(None, task="subjects", upload=upload)["state"] == "done"
    assert len(registry.indexes["ours"]) == 48
    assert send(0, 1).status_code == 404


def test_an_upload_past_the_limit_is_refused_and_deleted(make_registry, connect):
    client = connect(registry := make_registry(limits=Limits(max_upload_gb=1e-6)))
    upload = f"/v1/training/uploads/{client.post('/v1/training/uploads').json()['id']}"
    statuses = [client.post(upload, files={"files": (n, b"a" * 600)}).status_code for n in "ab"]
    assert statuses == [204, 413]
    assert not list(registry.workspace.rglob("a"))


def test_added_documents_replace_only_their_own_earlier_versions(client, registry, until):
    before = {d.id: d for d in decisis.read(sample("decisions_en.jsonl"))}
    stored = {name: document.text for name, document in before.items()}
    client.post("/v1/manage/indexes/subjects-en/withdraw", json={"id": "en-04"})
    rows = {
        "en-01": stored["en-01"] + " Corrected on 1 May.",
        "en-02": sample("decision_en.txt").read_text("utf-8"),
        "a copy": stored["en-03"],
        "back again": stored["en-04"],
    }
    table = "\n".join(json.dumps({"id": name, "text": text}) for name, text in rows.items())
    client.post("/v1/training/models/subjects-en/documents", files={"files": ("new.jsonl", table)})
    until(lambda: not registry.jobs.latest["subjects-en"].running)
    [job] = client.get("/v1/activity").json()["jobs"]
    counts = dict.fromkeys(("new", "replaced", "unchanged", "renamed", "withdrawn"), 1)
    assert job["added"] == counts | {"subjects": []}
    expected = stored | {"en-01": rows["en-01"], "en-02 (2)": rows["en-02"]}
    del expected["en-04"]
    after = {d.id: d for _, d in stored_documents(registry.reviews["subjects-en"])}
    assert {name: after[name].text for name in expected} == expected
    assert all(after[name].labels == before[name].labels != () for name in ("en-01", "en-03"))
    assert len(registry.indexes["subjects-en"]) == len(expected)

import pytest

import decisis
from decisis.samples import sample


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

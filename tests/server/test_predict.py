import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import specimens

import decisis
from decisis.samples import sample

DECISION = sample("decision_en.txt").read_text("utf-8")
FACTS = sample("facts_zh.txt").read_text("utf-8")
EN, ZH = "/v1/models/subjects-en", "/v1/models/judgment-zh"


def names(scored):
    return {item["label"] for item in scored}


@pytest.mark.parametrize(("name", "text"), [("subjects-en", DECISION), ("judgment-zh", FACTS)])
def test_an_answer_is_the_librarys_with_the_models_version(client, registry, name, text):
    body = {"id": 7, "text": text, "options": {"explain": True}}
    answer = client.post(f"/v1/models/{name}/predict", json=body).json()
    path = registry.models[name].path
    assert answer.pop("model") == {
        "name": name,
        "version": hashlib.sha256(path.read_bytes()).hexdigest()[:12],
        "notice": "fictional data, not for real cases",
    }
    assert answer == decisis.load(path).predict({"id": 7, "text": text}, explain=True)[0].to_dict()


def test_a_batch_keeps_its_order(client):
    body = {"documents": ["", {"id": "007", "text": DECISION}], "options": {"max_labels": 1}}
    answers = client.post(f"{EN}/batch", json=body).json()["answers"]
    assert [(a["id"], len(a["labels"])) for a in answers] == [("1", 0), ("007", 1)]


def test_an_upload_gives_an_answer_or_an_error_for_each_row(client):
    rows = f"{json.dumps({'body': DECISION})}\n{{broken\n".encode("utf-16")
    form = {"text_column": "body", "options": '{"explain": true}'}
    reply = client.post(f"{EN}/upload", files={"file": ("C:\\cases\\a.jsonl", rows)}, data=form)
    good, bad = reply.json()["answers"]
    assert names(good["labels"]) == {"Unfair dismissal", "Unpaid wages"}
    assert good["labels"][0]["evidence"]
    assert bad["error"].startswith("a.jsonl, row 2")


def test_the_upload_reads_every_format(client):
    rows = [{"id": "007", "text": DECISION}]
    files = {f"a{suffix}": make(DECISION) for suffix, make in specimens.DOCUMENTS.items()}
    files |= {f"a{suffix}": make(rows) for suffix, make in specimens.TABLES.items()}
    archive = specimens.zipped({f"folder/{name}": data for name, data in files.items()})
    for name, data in [*files.items(), ("all.zip", archive)]:
        answers = client.post(f"{EN}/upload", files={"file": (name, data)}).json()["answers"]
        expected = [{"Unfair dismissal", "Unpaid wages"}] * (len(files) if data is archive else 1)
        assert [names(answer["labels"]) for answer in answers] == expected, name
    for name, data, remedy in [
        ("scan.pdf", specimens.pdf("", scanned_pages=1), "OCR"),
        ("old.doc", b"\xd0\xcf\x11\xe0", "Save it as .docx"),
    ]:
        (answer,) = client.post(f"{EN}/upload", files={"file": (name, data)}).json()["answers"]
        assert remedy in answer["error"]


def test_overrides_and_precedents_reach_the_judgment_model(client):
    options = {"charges": ["诈骗"], "amounts": {"money": 90000}, "precedents": 2}
    answer = client.post(f"{ZH}/predict", json={"text": FACTS, "options": options}).json()
    assert names(answer["charges"]) == {"诈骗"}
    assert {a["name"]: a["value"] for a in answer["amounts"]}["money"] == 90000
    assert len(answer["precedents"]) == 2


def test_extracting_finds_references_with_offsets(client):
    first = client.post("/v1/extract", json={"text": DECISION}).json()["references"][0]
    assert (first["act"], first["section"]) == ("Employment Rights Act 1996", "98")
    assert "98(4)" in DECISION[first["start"] : first["end"]]


def test_the_archive_is_searched_browsed_and_read(client):
    def ask(verb, **body):
        return client.post(f"/v1/indexes/subjects-en/{verb}", json=body)

    similar = ask("similar", text=DECISION, top=3, model="subjects-en").json()["similar"]
    assert [bool({"Unfair dismissal", "Unpaid wages"} & {*m["labels"]}) for m in similar] == [
        True
    ] * 3
    thefts = [d for d in decisis.read(sample("decisions_en.jsonl")) if "Theft" in d.label_names]
    assert client.get("/v1/indexes/subjects-en").json()["labels"]["Theft"] == len(thefts)
    assert {e["id"] for e in ask("browse", label="Theft").json()["entries"]} == {
        d.id for d in thefts
    }
    assert ask("document", id=thefts[0].id).json()["text"] == thefts[0].text
    assert ask("document", id="absent").status_code == 404


def test_half_a_surrogate_pair_moves_no_offset(client):
    body = json.dumps(
        {"id": "\ud83d", "text": f"\ud83d😀 {DECISION}", "options": {"explain": True}}
    )
    reply = client.post(f"{EN}/predict", content=body, headers={"content-type": "application/json"})
    passage = reply.json()["labels"][0]["evidence"][0]
    assert f"?😀 {DECISION}"[passage["start"] : passage["end"]] == passage["text"]


def test_batched_requests_get_their_own_answers(client, registry):
    documents = list(decisis.read(sample("decisions_en.jsonl")))
    expected = registry.loaded("subjects-en").model.predict([d.text for d in documents])

    def ask(document):
        return client.post(f"{EN}/predict", json={"id": document.id, "text": document.text}).json()

    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(ask, documents))
    assert [a["id"] for a in answers] == [d.id for d in documents]
    assert [a["labels"] for a in answers] == [e.to_dict()["labels"] for e in expected]
    assert 'decisis_documents_total{model="subjects-en"} 48.0' in client.get("/metrics").text


def test_a_replaced_model_is_reloaded_without_dropping_a_request(
    client, registry, quick_models, until
):
    def version():
        return client.post("/process", json={"text": DECISION}).raise_for_status().json()["model"]

    path, new = registry.models["subjects-en"].path, quick_models["subjects"].read_bytes()
    first = version()
    path.write_bytes(new[: len(new) // 2])  # as a slow copy would leave it
    registry.refresh()
    assert version() == first
    path.write_bytes(new)
    until(lambda: version() != first)
    assert version() == {"name": "subjects-en", "version": hashlib.sha256(new).hexdigest()[:12]}


@pytest.mark.parametrize("path", ["/process", "/process_ml"])
def test_distiller_clients_keep_working(client, path):
    answer = client.post(path, json={"text": DECISION, "court": "any", "id": [1]}).json()
    assert names(answer["labels"]) == {"Unfair dismissal", "Unpaid wages"}
    for request in ({"json": {"Text": "x"}}, {"json": []}, {"content": "{"}, {}):
        reply = client.post(path, **request)
        assert (reply.status_code, reply.json()["status"]) == (400, "failed")
        assert reply.json().keys() == {
            "status",
            "error",
            "detail",
            "code",
            "setting",
            "cause",
            "advice",
        }
    assert client.get("/ping").json().keys() == {"call_time", "msg"}


def test_several_files_in_one_upload_are_all_answered(client):
    files = [("file", (name, DECISION.encode())) for name in ("a.txt", "b.txt")]
    answers = client.post(f"{EN}/upload", files=files).json()["answers"]
    documents = client.post("/v1/read", files=files).json()["documents"]
    assert [a["id"] for a in answers] == [d["id"] for d in documents] == ["a.txt", "b.txt"]


def test_every_route_for_a_text_takes_one_of_real_length(client):
    for path in (f"{EN}/predict", "/process", "/v1/extract", "/v1/indexes/subjects-en/similar"):
        assert client.post(path, json={"text": DECISION * 100}).status_code == 200, path

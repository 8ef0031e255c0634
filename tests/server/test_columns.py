import specimens

import decisis
from decisis.samples import sample

DECISION = sample("decision_en.txt").read_text("utf-8")
MODEL = "/v1/models/subjects-en"


def test_a_documents_metadata_comes_back(client):
    document = {"text": DECISION, "metadata": {"court": "High Court", "judge": "Ng J"}}
    answer = client.post(f"{MODEL}/predict", json=document).json()
    [of_batch] = client.post(f"{MODEL}/batch", json={"documents": [document]}).json()["answers"]
    extracted = client.post("/v1/extract", json=document).json()
    assert answer["metadata"] == of_batch["metadata"] == extracted["metadata"]
    assert answer["metadata"] == document["metadata"]


def test_an_upload_takes_paths_and_columns_to_keep(client):
    row = {"body": [{"text": DECISION}], "date": "2020-01-02", "bench": {"judge": "Ng J"}}
    form = {"text_column": "body.text", "keep_columns": "bench.judge"}
    files = {"file": ("a.json", specimens.json_lines([row]))}
    [answer] = client.post(f"{MODEL}/upload", files=files, data=form).json()["answers"]
    assert answer["labels"]
    assert answer["metadata"] == {"date": "2020-01-02", "bench.judge": "Ng J"}


def test_another_language_is_declined_and_named(client):
    text = next(decisis.read(sample("decisions_hu.jsonl"))).text
    answer = client.post(f"{MODEL}/predict", json={"text": text}).json()
    assert (answer["labels"], "in Hungarian" in answer["reason"]) == ([], True)

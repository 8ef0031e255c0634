import pytest

from decisis.errors import InputError
from decisis.samples import sample

FACTS = sample("facts_zh.txt").read_text("utf-8")
EN, ZH = "/v1/models/subjects-en", "/v1/models/judgment-zh"
KEYS = {"status", "error", "detail", "code", "setting", "cause", "advice"}


def raw(content):
    return {"content": content, "headers": {"content-type": "application/json"}}


def test_failures_have_a_code_and_say_what_to_do(client):
    many = {"files": [("file", ("a.txt", b""))] * 1001}
    for path, request, code, remedy in [
        (f"{EN}/predict", raw('{"text": "a\nb"}'), "bad-input", "character at character 11"),
        (f"{ZH}/predict", raw('{"text": "原告"}'.encode("gb18030")), "bad-input", "JSON as UTF-8"),
        (f"{EN}/batch", {"json": {"documents": ["a", {}]}}, "bad-input", "documents.1.text: Field"),
        (f"{EN}/predict", {"json": {"text": "", "id": 1.5}}, "bad-input", '"id: Input should be'),
        (f"{EN}/batch", {"json": {"documents": [""] * 1001}}, "too-large", "Split it"),
        (f"{EN}/upload", many, "bad-input", "one ZIP archive"),
        ("/v1/review/subjects-en/next", {"json": {}}, "bad-input", "in the JSON field editor."),
        ("/predict", {}, "not-found", "See /apidocs"),
        ("/health", {}, "method-not-allowed", "See /apidocs"),
        ("/process", {"headers": {"origin": "null"}}, "forbidden", "other sites"),
    ]:
        response = client.post(path, **request)
        assert remedy in response.text
        assert (response.json().keys(), response.json()["code"]) == (KEYS, code)


def test_a_bad_option_is_the_setting(client):
    body = client.post(f"{EN}/predict", json={"text": "", "options": {"threshold": 7}}).json()
    assert (body["code"], body["setting"]) == ("bad-setting", "threshold")


@pytest.mark.parametrize(
    ("route", "setting", "advice"),
    [
        ("predict", "area", " Set the JSON field area."),
        ("predict", "threshold", " Set the JSON field options.threshold."),
        ("predict", "text_column", ""),
        ("upload", "text_column", " Set the form field text_column."),
        ("upload", "threshold", " Set the form field options.threshold."),
        ("upload", "encoding", ""),
    ],
)
def test_advice_names_a_field_of_the_route_or_is_left_out(
    client, registry, monkeypatch, route, setting, advice
):
    def refuse(*_):
        raise InputError("It failed.", "bad-value", setting, "Set {}.")

    monkeypatch.setattr(registry.loaded("subjects-en").model, "stream_converted", refuse)
    request = (
        {"json": {"text": "a"}} if route == "predict" else {"files": {"file": ("a.txt", b"a")}}
    )
    assert client.post(f"{EN}/{route}", **request).json() == {
        "status": "failed",
        "error": "Unprocessable Entity",
        "detail": f"It failed.{advice}",
        "code": "bad-value",
        "setting": setting,
        "cause": "It failed.",
        "advice": "Set {}.",
    }


@pytest.mark.parametrize(("path", "key"), [(f"{EN}/upload", "answers"), ("/v1/read", "documents")])
def test_error_rows_of_an_upload_name_only_fields_of_the_route(client, path, key):
    files = [("file", ("a.csv", b"a,b\nc,d")), ("file", ("b.txt", b"\xef\xbb\xbfa\xff"))]
    no_column, undecodable = client.post(path, files=files).json()[key]
    assert no_column.keys() == undecodable.keys() == {"id", "error", "explanation"}
    assert "the form field text_column" in no_column["error"]
    assert not any(name in undecodable["error"] for name in ("--", "`", "field"))


def test_an_unknown_charge_names_no_command(client):
    body = client.post(f"{ZH}/predict", json={"text": FACTS, "options": {"charges": ["x"]}}).json()
    assert (body["code"], "decisis" in body["detail"]) == ("bad-setting", False)


def test_the_schema_describes_failures_and_failed_jobs(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["Failure"]["properties"].keys() == KEYS
    assert {"error", "code", "setting"} <= schemas["Job"]["properties"].keys()

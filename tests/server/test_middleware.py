import gzip
import json
import logging
import mimetypes
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from decisis.server.bodies import Options
from decisis.server.settings import Limits
from decisis.server.tokens import Role, issue_token, read_tokens
from decisis.server.watched_file import WatchedFile

PREDICT, NEXT = "/v1/models/subjects-en/predict", "/v1/review/subjects-en/next"
PRIVATE = "a confidential sentence"


def test_other_sites_can_neither_read_nor_write(client):
    for headers, status in [
        ({"origin": "http://localhost", "sec-fetch-site": "same-origin"}, 200),
        ({"host": "[::1]:5000"}, 200),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "http://localhost:8000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"host": "localhost.elsewhere.example", "sec-fetch-site": "same-origin"}, 403),
    ]:
        for reply in (
            client.get("/v1/models", headers=headers),
            client.post(NEXT, json={"editor": "first"}, headers=headers),
        ):
            assert reply.status_code == status, headers
            assert "access-control-allow-origin" not in reply.headers
    linked = client.get("/", headers={"sec-fetch-site": "cross-site"})
    assert "frame-ancestors 'none'" in linked.raise_for_status().headers["content-security-policy"]


def test_tokens_are_named_separate_the_roles_and_can_be_revoked(make_registry, connect, tmp_path):
    path = tmp_path / "tokens"
    secrets = {role: issue_token(path, f"The {role} key", [role]) for role in Role}
    assert not any(secret in path.read_text() for secret in secrets.values())
    registry = make_registry(tokens=WatchedFile(path, read_tokens))
    client = connect(registry)

    def statuses(token):
        headers = {"authorization": f"Bearer {token}", "host": "decisis.example"}
        return [
            client.post(PREDICT, json={"text": ""}, headers=headers).status_code,
            client.post(NEXT, json={}, headers=headers).status_code,
            client.get("/v1/training", headers=headers).status_code,
            client.get("/v1/manage/indexes/subjects-en/withdrawn", headers=headers).status_code,
        ]

    assert statuses(secrets[Role.PREDICT]) == [200, 403, 403, 403]
    assert statuses(secrets[Role.REVIEW]) == [403, 200, 403, 403]
    assert statuses(secrets[Role.TRAIN]) == [403, 403, 200, 403]
    assert statuses(secrets[Role.MANAGE]) == [403, 403, 403, 200]
    assert statuses("wrong") == [401, 401, 401, 401]
    paths = client.get("/openapi.json").json()["paths"]
    is_open = {p for p in paths for m in paths[p] if client.request(m, p).status_code != 401}
    assert is_open == {"/health", "/ping"}

    client.headers["authorization"] = f"Bearer {secrets[Role.REVIEW]}"
    body = {"key": client.post(NEXT, json={}).json()["card"]["key"], "editor": "Someone else"}
    assert (
        client.post("/v1/review/subjects-en/skip", json=body).json()["editor"] == "The review key"
    )

    issue_token(path, "The review key", [Role.REVIEW])
    registry.refresh()
    assert statuses(secrets[Role.REVIEW]) == [401, 401, 401, 401]
    path.unlink()
    registry.refresh()
    assert statuses(secrets[Role.PREDICT]) == [401, 401, 401, 401]


def test_requests_over_a_limit_are_refused(make_registry, connect):
    client = connect(make_registry(limits=Limits(max_body_mb=0.01, max_batch=2)))
    large, model = json.dumps({"text": "word " * 3000}).encode(), "/v1/models/subjects-en"
    for content in (large, iter([large])):  # with its length declared, and without
        reply = client.post(PREDICT, content=content, headers={"content-type": "application/json"})
        assert (reply.status_code, reply.json()["status"]) == (413, "failed")
    assert client.post(f"{model}/batch", json={"documents": ["a"] * 2}).status_code == 200
    assert client.post(f"{model}/batch", json={"documents": ["a"] * 3}).status_code == 422
    for file, status in [
        (("a.jsonl.gz", gzip.compress(large)), 413),
        (("a.csv", b"text\na\nb\nc"), 422),
    ]:
        assert client.post(f"{model}/upload", files={"file": file}).status_code == status


def test_a_full_queue_refuses_at_once_and_recovers(make_registry, connect, monkeypatch):
    registry, entered, release = make_registry(limits=Limits(max_queue=1)), Event(), Event()
    client, model = connect(registry), registry.loaded("subjects-en").model
    stream = model.stream_converted
    monkeypatch.setattr(
        model, "stream_converted", lambda *a: (entered.set(), release.wait(60), stream(*a))[2]
    )
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(client.post, PREDICT, json={"text": "a"})
        entered.wait(60)
        refused, health = client.post(PREDICT, json={"text": "b"}), client.get("/health")
        release.set()
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
    assert (health.status_code, slow.result().status_code) == (503, 200)
    assert client.get("/health").status_code == 200
    assert client.post(PREDICT, json={"text": "c"}).status_code == 200


def test_document_text_reaches_no_log_and_no_error(client, registry, monkeypatch, caplog):
    def crash(_, documents):
        raise KeyError(documents[0].text)

    caplog.set_level(logging.INFO)
    monkeypatch.setattr(registry.loaded("subjects-en").model, "stream_converted", crash)
    replies = [
        client.post(PREDICT, json={"text": PRIVATE}),
        client.post(PREDICT, json={"text": [PRIVATE]}),
        client.post(PREDICT, content=PRIVATE),
    ]
    assert [reply.status_code for reply in replies] == [500, 422, 422]
    assert "KeyError" in caplog.text
    assert PRIVATE not in caplog.text + "".join(reply.text for reply in replies)


def test_clients_cannot_name_files(client, tmp_path):
    assert '"path"' not in json.dumps(Options.model_json_schema())
    for option in ("statute", "ranges", "provinces", "index"):
        body = {"text": "", "options": {option: str(tmp_path)}}
        assert client.post("/v1/models/judgment-zh/predict", json=body).status_code == 422
    (tmp_path / "a.txt").write_text(PRIVATE)
    reply = client.post("/v1/read", files={"file": (str(tmp_path / "a.txt"), b"sent")})
    assert reply.json()["documents"] == [{"id": "a.txt", "text": "sent", "area": None}]
    assert client.get("/static/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_no_address_but_loopback_is_served_without_tokens(run_cli, quick_models, host):
    result = run_cli("serve", quick_models["subjects"], "--host", host, "--port", 0)
    assert (result.status, "needs tokens" in result.err) == (1, True)


def test_scripts_are_served_as_javascript_despite_wrong_system_settings(
    connect, registry, monkeypatch
):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    reply = connect(registry).get("/static/built/page.js")
    assert reply.headers["content-type"].startswith("text/javascript")

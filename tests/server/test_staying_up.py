"""Silent clients, locked stores, compression bombs and killed processes."""

import asyncio
import bz2
import gzip
import io
import json
import lzma
import shutil
import socket
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx2
import polars
import pytest
import servers
import specimens
import sqlalchemy
from hypothesis import given
from hypothesis import strategies as st

from decisis.review.database import ReviewDatabase
from decisis.samples import sample
from decisis.server import admission, listener
from decisis.server.app import build_app
from decisis.server.json_items import ItemCounter
from decisis.server.loaded_model import LoadedModel
from decisis.server.scratch import remove_abandoned_scratch, scratch_folder
from decisis.server.settings import Limits
from decisis.server.tokens import Role, issue_token, read_tokens
from decisis.server.watched_file import WatchedFile

PREDICT, JUDGE = "/v1/models/subjects-en/predict", "/v1/models/judgment-zh/predict"
HALF_A_BODY = (
    f"POST {PREDICT} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    'Content-Length: 9000\r\n\r\n{"text": "'
).encode()
WITH_PRECEDENTS = {"text": sample("facts_zh.txt").read_text("utf-8"), "options": {"precedents": 1}}


@pytest.fixture
def listen(make_registry, monkeypatch):
    """Runs the real server in a thread, for an HTTP client and a maker of bare connections."""
    with ExitStack() as stack:

        def start(silence, **settings):
            monkeypatch.setattr(admission, "SILENCE_SECONDS", silence)
            monkeypatch.setattr(listener, "SILENCE_SECONDS", silence)
            bound = listener.Listener.bind("127.0.0.1", 0, False, None, None)
            address = bound.socket.getsockname()
            server = bound.server(build_app(make_registry(**settings)))
            (thread := threading.Thread(target=server.run, args=[[bound.socket]])).start()
            stack.callback(lambda: (setattr(server, "should_exit", True), thread.join()))

            def send(data):
                connection = stack.enter_context(socket.create_connection(address, 10))
                connection.sendall(data)
                return connection

            return stack.enter_context(httpx2.Client(base_url=bound.url, trust_env=False)), send

        yield start


def test_clients_that_are_still_sending_take_no_place_in_the_queue(listen):
    client, send = listen(60, limits=Limits(max_queue=2))
    for _ in range(5):
        send(HALF_A_BODY)
    assert client.get("/health").status_code == 200
    assert client.post(PREDICT, json={"text": "a"}).status_code == 200


def test_a_silent_client_is_dropped_wherever_it_stops(listen):
    client, send = listen(0.3)
    whole = b"GET /ping HTTP/1.1\r\nHost: localhost\r\n\r\n"
    connections = [send(data) for data in (b"", whole[:20], whole + whole[:20], HALF_A_BODY)]
    replies = [connection.makefile("rb").read() for connection in connections]
    assert [reply[9:12] for reply in replies] == [b"", b"", b"200", b"408"]
    assert b'"code":"request-timeout"' in replies[-1]
    assert client.post(PREDICT, json={"text": "a"}).status_code == 200


def test_a_byte_now_and_then_does_not_keep_a_request_alive(listen, until):
    _, send = listen(0.3)
    connection = send(HALF_A_BODY)
    connection.setblocking(False)

    def answered():
        with suppress(BlockingIOError):
            return connection.recv(12)
        connection.send(b"a")
        return None

    assert until(answered).endswith(b"408")


def test_a_client_that_never_reads_its_answers_is_dropped(listen, until):
    _, send = listen(0.3)
    request = b"GET /static/swagger/swagger-ui-bundle.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
    connection = send(request * 20)

    def dropped():
        try:
            connection.send(b"\r\n")
        except ConnectionError:
            return True

    until(dropped)


def test_slow_work_is_not_taken_for_silence(listen, monkeypatch):
    predict = LoadedModel.predict
    client, _ = listen(0.1)
    monkeypatch.setattr(
        LoadedModel, "predict", lambda *a: (threading.Event().wait(0.5), predict(*a))[1]
    )
    assert client.post(PREDICT, json={"text": "a"}).status_code == 200


def test_no_route_opens_a_database_or_a_store_on_the_event_loop(client, registry):
    on_the_loop, watching = [], True

    def watch(event, arguments):
        if watching and event in ("open", "sqlite3.connect") and asyncio._get_running_loop():
            on_the_loop.append(str(arguments[0]))

    for database in registry.reviews.values():
        connected = lambda _: watch("sqlite3.connect", [registry.workspace])  # noqa: E731
        sqlalchemy.event.listen(database._engine, "engine_connect", connected)
    sys.addaudithook(watch)
    bodies = [
        {"text": "a"},
        WITH_PRECEDENTS,
        {"documents": ["a"]},
        {"editor": "a"},
        {"id": "a"},
        {},
    ]
    served = set()
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for name in () if path.endswith("retrain") else ("subjects-en", "judgment-zh"):
            url = path.replace("{name}", name).replace("{what}.{suffix}", "labels.csv")
            for method, body in ((method, body) for method in methods for body in bodies):
                if client.request(method, url, json=body).is_success:
                    served.add(path)
    watching = False
    assert len(served) > 15
    assert [path for path in on_the_loop if str(registry.workspace) in path] == []


def test_requests_that_wait_for_a_locked_index_hold_up_no_other(client, registry, until):
    index = registry.indexes["judgment-zh"].path
    with ThreadPoolExecutor(50) as pool, closing(sqlite3.connect(index)) as writer:
        writer.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        waiting = [pool.submit(client.post, JUDGE, json=WITH_PRECEDENTS) for _ in range(45)]
        gauge = registry.metrics.registry.get_sample_value
        until(lambda: gauge("decisis_requests_in_progress") == 45)
        other = pool.submit(client.post, PREDICT, json={"text": "a"})
        assert other.result(20).status_code == 200
        health = client.get("/health").json()
        assert health == {"status": "degraded", "problems": ["An index is slow to answer."]}
    assert all(reply.result().json()["precedents"] for reply in waiting)
    until(lambda: client.get("/health").json() == {"status": "ok"})


def test_health_reports_stores_that_cannot_be_used(client, registry, until):
    until(lambda: client.get("/health").json() == {"status": "ok"})
    for suffix in ("decisis", "index"):
        (registry.workspace / f"subjects-en.{suffix}").write_bytes(b"damaged" * 1000)
    (registry.workspace / "subjects-en.sqlite").unlink()
    registry.refresh()
    problems = [
        "A model's file cannot be loaded, so its earlier version answers.",
        "A review database cannot be used.",
        "An index cannot be used.",
    ]
    until(lambda: client.get("/health").json() == {"status": "degraded", "problems": problems})


def test_health_forgets_the_stores_of_a_deleted_model(client, registry, until):
    (registry.workspace / "subjects-en.index").write_bytes(b"damaged" * 1000)
    until(lambda: client.get("/health").json().get("problems") == ["An index cannot be used."])
    client.post("/v1/manage/models/subjects-en/delete").raise_for_status()
    until(lambda: client.get("/health").json() == {"status": "ok"})


def test_health_reports_a_review_that_would_take_no_verdict(
    location, make_registry, connect, until
):
    def problems():
        return client.get("/health").json().get("problems")

    (registry := make_registry()).reviews["subjects-en"].close()
    registry.add_review(database := ReviewDatabase(location, create=True), "subjects-en")
    client = connect(registry)
    with database.writing():
        assert problems() == ["A review database is slow to answer."]
    until(lambda: problems() is None)
    read_only = "SET TRANSACTION READ ONLY" if "://" in location else "PRAGMA query_only = ON"
    sqlalchemy.event.listen(
        database._engine, "engine_connect", lambda c: c.exec_driver_sql(read_only)
    )
    until(lambda: problems() == ["A review database cannot be used."])


def test_health_fails_when_no_token_is_valid(make_registry, connect, tmp_path):
    issue_token(path := tmp_path / "tokens", "intake", [Role.PREDICT])
    client = connect(registry := make_registry(tokens=WatchedFile(path, read_tokens)))
    assert client.get("/health").status_code == 200
    path.unlink()
    registry.refresh()
    assert client.get("/health").status_code == 503


def test_an_upload_that_expands_too_far_is_refused(make_registry, connect):
    client, rows = connect(make_registry(limits=Limits(max_body_mb=1))), [{"text": "a"}]
    polars.DataFrame({"text": ["a"], "labels": ["a" * 5_000_000]}).write_parquet(
        out := io.BytesIO()
    )
    files = {
        "a.parquet": out.getvalue(),
        "a.xlsx": specimens.TABLES[".xlsx"]([{"text": "a", "x": f"{n:30000}"} for n in range(200)]),
        "a.docx": specimens.word("a" + " " * 5_000_000),
        "a.zip": specimens.zipped({"a.jsonl": specimens.json_lines(rows) + b" " * 5_000_000}),
        "a.jsonl.gz": gzip.compress(specimens.json_lines(rows) + b" " * 5_000_000),
        "a.json.bz2": bz2.compress(b'[{"text": "a"}' + b" " * 5_000_000 + b"]"),
        "a.csv.xz": lzma.compress(b"text\na" + b" " * 5_000_000, preset=0),
        "a.txt.gz": gzip.compress(b"a" + b" " * 5_000_000),
    }
    for file in files.items():
        assert client.post("/v1/read", files={"file": file}).status_code == 413, file[0]


def test_the_files_of_a_request_share_one_allowance(client, monkeypatch):
    monkeypatch.setattr("decisis.corpus.reading.limits.ARCHIVE_ALLOWANCE", 2_500_000)
    file = ("file", ("a.jsonl.gz", gzip.compress(b'{"text": "a"}' + b" " * 1_000_000)))
    assert [client.post("/v1/read", files=[file] * n).status_code for n in (2, 3)] == [200, 413]


def test_a_body_of_very_many_items_is_refused_and_one_of_many_commas_is_not(client):
    reply = client.post(PREDICT, json={"text": "a"} | {str(n): 0 for n in range(100_000)})
    assert (reply.status_code, reply.json()["code"]) == (422, "too-large")
    documents = [{"id": n, "area": None, "text": 'a, "[{b", \\' * 50} for n in range(1000)]
    reply = client.post("/v1/models/subjects-en/batch", json={"documents": documents})
    assert len(reply.json()["answers"]) == 1000


@given(st.lists(st.text('a,[{"\\'), min_size=1), st.integers(1, 9))
def test_items_are_counted_however_the_body_is_cut(texts, step):
    body, counter = json.dumps(texts).encode(), ItemCounter()
    for at in range(0, len(body), step):
        counter.feed(body[at : at + step])
    assert counter.items == len(texts)


def test_a_compressed_request_is_refused_by_name(client):
    headers = {"content-encoding": "gzip", "content-type": "application/json"}
    reply = client.post(PREDICT, content=gzip.compress(b'{"text": "a"}'), headers=headers)
    assert (reply.status_code, "Content-Encoding" in reply.json()["detail"]) == (415, True)


def test_a_full_disk_is_not_blamed_on_an_upload(client, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tempfile.SpooledTemporaryFile.rollover", full)
    reply = client.post("/v1/read", files={"file": ("a.txt", b"a" * 2_000_000)})
    assert (reply.status_code, reply.json()["code"]) == (503, "unwritable")


def files_under(*folders):
    return [path for folder in folders for path in folder.rglob("*") if path.is_file()]


def test_a_refused_or_interrupted_upload_leaves_nothing(listen, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    client, send = listen(0.3)
    before = set(files_under(tmp_path))
    twice = [("files", ("a.txt", b"private"))] * 2
    form = {"name": "ours", "task": "subjects"}
    assert client.post("/v1/training", files=twice, data=form).status_code == 422
    start = (
        b"POST /v1/training HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n"
        b"Content-Type: multipart/form-data; boundary=x\r\n\r\n"
        b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'
    )
    assert send(start + b"private " * 300_000).recv(12).endswith(b"408")
    assert set(files_under(tmp_path)) == before


def test_a_kill_during_training_leaves_no_text(tmp_path, until, monkeypatch):
    workspace, temporary = tmp_path / "workspace", tmp_path / "tmp"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    files = {"files": ("a.jsonl", sample("decisions_en.jsonl").read_bytes() * 20)}
    with servers.service("--workspace", workspace) as (url, process):
        form = {"name": "ours", "task": "subjects"}
        httpx2.post(f"{url}/v1/training", files=files, data=form, timeout=60, trust_env=False)
        until(lambda: list(workspace.glob(".*/**/ours.index")))
        process.kill()
    # What stays is the job's marker, which holds only the model's name.
    until(lambda: [p.suffix for p in [*workspace.iterdir(), *temporary.iterdir()]] == [".job"])


def test_what_a_power_cut_left_is_deleted_at_the_next_start(tmp_path):
    with scratch_folder(tmp_path) as in_use:
        (in_use / "a.txt").write_text("private")
        shutil.copytree(in_use.parent, in_use.parent.with_stem(f"{in_use.parent.stem}-left"))
        (tmp_path / ".notes").mkdir()
        remove_abandoned_scratch(tmp_path)
        assert set(tmp_path.iterdir()) == {in_use.parent, tmp_path / ".notes"}
    assert list(tmp_path.iterdir()) == [tmp_path / ".notes"]

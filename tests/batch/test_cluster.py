import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
import specimens

import decisis
from decisis.batch.cluster import _run_shard
from decisis.batch.job import Job
from decisis.batch.shards import ShardFolder, make_shards
from decisis.corpus.reading.sources import source_files
from decisis.samples import sample

ON_TWO_NODES = """
import sys, ray
from ray.cluster_utils import Cluster
from decisis.batch.cluster import _connected
from decisis.cli.app import main

inputs, out, *models = sys.argv[1:]
node = {"num_cpus": 1, "object_store_memory": 10**8, "include_dashboard": False}
cluster = Cluster(initialize_head=True, head_node_args=node)
cluster.add_node(**node)
with _connected(cluster.address):  # once for both tasks, since joining is the slow part
    for number, model in enumerate(models):
        output = f"{out}/{number}"
        try:
            main(["predict", model, *inputs.split(":"), "-o", output, "--ray", cluster.address])
        except SystemExit as ended:
            print("status", ended.code)
    print("nodes", *(node["NodeManagerAddress"] for node in ray.nodes()))
cluster.shutdown()
"""


@pytest.fixture
def inputs(tmp_path):
    (folder := tmp_path / "in").mkdir()
    shutil.copy(sample("decisions_en.jsonl"), folder / "a.jsonl")
    shutil.copy(sample("cases_zh.jsonl"), folder / "b.jsonl")
    (folder / "c.rtf").write_bytes(specimens.rtf(sample("decision_en.txt").read_text("utf-8")))
    (folder / "d.jsonl").write_text('{broken\n{"body": "in the wrong column"}\n')
    return folder


@pytest.fixture
def on_loopback():
    """An environment in which Ray binds to loopback and asks nothing of any other machine."""
    pytest.importorskip("ray")
    # A short path, since Ray puts Unix sockets there.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # Without this file, Ray asks the cloud providers' metadata addresses where it is.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        yield os.environ | {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "",  # or Ray reports that reporting is off
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }


def holder_of(pipe):
    for link in Path("/proc").glob("[0-9]*/fd/*"):
        with suppress(OSError):
            if link.readlink() == pipe and int(link.parts[2]) != os.getpid():
                return int(link.parts[2])
    return None


def kill_the_worker_that_reads(pipe, file):
    """The worker blocks on the pipe until it is killed. Ray's retry then finds a plain file."""
    for _ in range(1200):
        with suppress(OSError), os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb"):
            while not (worker := holder_of(pipe)):
                time.sleep(0.05)
            file.replace(pipe)
            os.kill(worker, signal.SIGKILL)
            return True
        time.sleep(0.1)
    return False


def joined(folder):
    return "".join(part.read_text("utf-8") for part in sorted(folder.glob("part-*")))


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker through /proc")
def test_two_nodes_give_the_one_process_output(
    on_loopback, inputs, quick_models, run_cli, tmp_path
):
    models = [quick_models["subjects"], quick_models["judgment"]]
    expected = [run_cli("predict", model, inputs).out for model in models]
    real = (inputs / "b.jsonl").rename(tmp_path / "b.jsonl")
    os.mkfifo(pipe := inputs / "b.jsonl")
    files = [str(path) for path in sorted(inputs.iterdir())]
    with ThreadPoolExecutor() as background:
        killed = background.submit(kill_the_worker_that_reads, pipe, real)
        done = subprocess.run(
            [sys.executable, "-c", ON_TWO_NODES, ":".join(files), tmp_path, *models],
            env=on_loopback,
            capture_output=True,
            text=True,
            timeout=300,
        )
    assert done.stdout.endswith("status 1\nstatus 1\nnodes 127.0.0.1 127.0.0.1\n"), done.stderr
    assert killed.result()
    assert [joined(tmp_path / name) for name in "01"] == expected
    assert len(list((tmp_path / "0").glob("part-*"))) == 4
    assert "Name it with --text-column." in expected[1]


def test_a_rerun_has_only_unfinished_and_changed_shards_to_do(
    inputs, quick_models, shards_in_process, run_cli, tmp_path, monkeypatch
):
    command = ["predict", quick_models["subjects"], inputs]
    on_ray = [*command, "-o", out := tmp_path / "out", "--ray", "here"]
    with monkeypatch.context() as patch:
        patch.setattr(ShardFolder, "read_shard", lambda *_: sys.exit(9))
        run_cli(*on_ray)
    assert (len(shards_in_process), joined(out)) == (4, "")
    done = run_cli(*on_ray)
    assert (len(shards_in_process), done.status, "d.jsonl, row 1" in done.err) == (4, 1, True)
    assert joined(out) == run_cli(*command).out

    (inputs / "c.rtf").unlink()
    (inputs / "d.jsonl").write_text('{"text": "mended"}\n')
    assert run_cli(*on_ray).status == 0
    assert [shard.files[0].name for shard in shards_in_process[4:]] == ["d.jsonl"]
    assert joined(out) == run_cli(*command).out


def test_a_nodes_problem_keeps_its_code(inputs, quick_models, tmp_path, monkeypatch):
    monkeypatch.setenv("DECISIS_THREADS", "1")
    job = Job(quick_models["subjects"])
    shard = make_shards("job", source_files([inputs]))[0]
    (inputs / "a.jsonl").unlink()
    problem = _run_shard(shard, job, ShardFolder(tmp_path / "out"), [], decisis.__version__)
    assert (problem.code, "Mount it on every node" in problem.cause) == ("missing-file", True)


def test_a_new_document_changes_one_shard(tmp_path):
    for number in range(1500):
        (tmp_path / f"{number}.txt").touch()
    before = set(make_shards("job", source_files([tmp_path])))
    (tmp_path / "0a.txt").touch()
    assert len(before) > 2
    assert len(set(make_shards("job", source_files([tmp_path]))) - before) == 1


def test_a_missing_cluster_or_folder_is_named(run_cli, inputs, quick_models, tmp_path, monkeypatch):
    pytest.importorskip("ray")
    monkeypatch.delenv("RAY_USAGE_STATS_ENABLED", raising=False)
    command = ["predict", quick_models["subjects"], inputs, "--ray"]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert "No Ray cluster" in run_cli(*command, address, "-o", tmp_path / "out").err
    assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
    assert "HOST:PORT" in run_cli(*command, "local", "-o", tmp_path / "out").err
    assert "--output" in run_cli(*command, address).err
    assert "Name a folder" in run_cli(*command, address, "-o", tmp_path / "out.csv").err

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from itertools import count, islice
from pathlib import Path

import pytest

import decisis
from decisis.corpus import records
from decisis.parallel import limits, processes
from decisis.parallel.pool import Pool
from decisis.parallel.processes import Shared, in_processes
from decisis.samples import sample

# A module of its own, since a worker cannot import a test.
JOBS = """
import logging, os, threading, time, warnings
from decisis.parallel import calls

calls.BUSY_SECONDS = 2 if "SHORT_LIMIT" in os.environ else calls.BUSY_SECONDS

class Table:
    def __init__(self, factor):
        self.factor, self.pid = factor, os.getpid()

def times(table, number):
    time.sleep(0.002)
    return table.factor * number, os.getpid()

def act(table, item):
    time.sleep(0.002)
    action, parent = item
    if action == "exit" and os.getpid() != parent:
        os._exit(1)
    if action == "hang" and os.getpid() != parent:
        threading.Event().wait()
    if action == "warn":
        warnings.warn("a warning")
    if action == "log":
        logging.getLogger("decisis").warning("a message")
    if action == "raise":
        raise KeyError("an error")
    return os.getpid()
"""
WITHOUT_A_MAIN_GUARD = """
import functools, itertools, os, pathlib, sys, process_jobs as jobs
from decisis.parallel import processes
from decisis.parallel.processes import Shared, fork_workers, in_processes
processes.max_workers = lambda: 1  # also in a small container
sys.path.append(pathlib.Path("not text"))
print("begun", flush=True)
table = jobs.Table(1)
shared = Shared(table, table, lambda: functools.partial(jobs.Table, 1))
fork_workers(shared, int(sys.argv[1]))
results = in_processes(jobs.times, shared, itertools.count(), 1)
print(next(pid for _, pid in results if pid != os.getpid()), flush=True)
for _ in results:
    pass
"""
FORKING = """
import atexit, os, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as `main` does, before it imports NumPy
from decisis.parallel import processes
from decisis.batch import prediction
from decisis.cli import extract
from decisis.cli.app import main
from decisis.cli.train import subjects
from decisis.corpus import records
subjects.BYTES_FOR_WORKER = extract.BYTES_FOR_WORKER = 1
prediction.BYTES_FOR_WORKER, records.CHUNK_RECORDS, processes.max_workers = 1, 4, lambda: 1
members = processes._pool.members
atexit.register(lambda: print(*(type(worker).__name__ for worker in members), file=sys.stderr))
main()
"""


@pytest.fixture(autouse=True)
def pool(monkeypatch, tmp_path):
    monkeypatch.setenv("DECISIS_THREADS", "2")
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(limits, "MAX_WORKERS", 5)
    monkeypatch.setattr(limits, "CGROUP", tmp_path)
    monkeypatch.setattr(processes, "_pool", pool := Pool())
    yield pool
    for worker in list(pool.members):
        worker.stop()


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobs")
    (folder / "process_jobs.py").write_text(JOBS)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield import_module("process_jobs")


def table(jobs, factor=1):
    return Shared(original := jobs.Table(factor), original, lambda: partial(jobs.Table, factor))


def until_shared(jobs, shared):
    """The results up to the first that a worker gave, and that worker's id."""
    results = []
    for result, pid in islice(in_processes(jobs.times, shared, count(), 1), 30_000):
        results.append(result)
        if pid != os.getpid():
            return results, pid
    raise AssertionError("no worker took part")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_idle(pool):
    return [member.calls for member in pool.members.values()] == [0]


def test_results_keep_their_order_and_one_worker_serves_each_object_in_turn(jobs):
    doubled, worker = until_shared(jobs, table(jobs, 2))
    tripled, same = until_shared(jobs, table(jobs, 3))
    assert doubled == list(range(0, 2 * len(doubled), 2))
    assert tripled == list(range(0, 3 * len(tripled), 3))
    assert worker == same


@pytest.mark.parametrize(("threads", "items"), [("2", 5), ("1", 50)])
def test_a_small_input_or_one_thread_starts_no_worker(jobs, pool, monkeypatch, threads, items):
    monkeypatch.setenv("DECISIS_THREADS", threads)
    assert len(list(in_processes(jobs.times, table(jobs), range(items), 5))) == items
    assert not pool.members


def test_short_runs_start_a_worker_only_if_they_follow_each_other(jobs, pool, monkeypatch):
    def run(shared):
        list(in_processes(jobs.times, shared, range(4), 5))

    for shared in [table(jobs), table(jobs)] * 3:
        run(shared)
    with monkeypatch.context() as patch:
        patch.setattr("decisis.parallel.pool.IDLE_SECONDS", 0)
        for _ in range(3):
            run(shared)
    assert not pool.members
    wait_for(lambda: run(shared) or pool.members)


def test_only_a_few_items_are_read_ahead(jobs):
    next(in_processes(jobs.times, table(jobs), numbers := count(), 100))
    assert next(numbers) == 6


def act_beside_a_worker(jobs, action, times=10):
    until_shared(jobs, shared := table(jobs))
    items = [(name, os.getpid()) for name in ("wait", *[action] * times)]
    return list(in_processes(jobs.act, shared, items, 1))[1:]


@pytest.mark.parametrize("action", ["exit", "hang"])
def test_the_item_of_a_worker_that_dies_or_hangs_is_done_here(jobs, monkeypatch, action):
    monkeypatch.setenv("SHORT_LIMIT", "")
    assert act_beside_a_worker(jobs, action) == [os.getpid()] * 10


def test_errors_warnings_and_messages_all_reach_the_caller(jobs, caplog):
    with pytest.raises(KeyError, match="an error"):
        act_beside_a_worker(jobs, "raise")
    with pytest.warns(UserWarning) as warned:
        act_beside_a_worker(jobs, "warn")
    act_beside_a_worker(jobs, "log")
    assert (len(warned), caplog.messages.count("a message")) == (10, 10)


def test_a_worker_that_ended_while_idle_is_replaced(jobs, pool):
    _, first = until_shared(jobs, shared := table(jobs))
    os.kill(first, signal.SIGKILL)
    wait_for(lambda: next(iter(pool.members)).has_ended)
    assert until_shared(jobs, shared)[1] != first


@pytest.mark.parametrize("executable", ["/no/such/python", "/usr/bin/uwsgi", None])
def test_the_work_is_done_where_no_worker_can_start(jobs, pool, monkeypatch, executable):
    monkeypatch.setattr(sys, "executable", executable)
    results = in_processes(jobs.times, table(jobs), range(9), 1)
    assert list(results) == [(number, os.getpid()) for number in range(9)]
    assert not pool.members


@pytest.mark.parametrize("forked", ["0", "1"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_script_is_not_run_again_and_leaves_no_worker_behind(jobs, ending, forked):
    script = Path(jobs.__file__).with_name("script.py")
    script.write_text(WITHOUT_A_MAIN_GUARD)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [sys.executable, script, forked]
    with subprocess.Popen(command, preexec_fn=interruptible, **pipes) as parent:
        try:
            assert parent.stdout.readline() == "begun\n"
            state = ["ps", "-o", "state=", "-p", parent.stdout.readline().strip()]
            assert subprocess.run(state, capture_output=True).returncode == 0
        finally:
            parent.send_signal(ending)
        assert parent.stdout.read() == ""
    wait_for(lambda: subprocess.run(state, capture_output=True).stdout[:1] in (b"", b"Z"))


@pytest.mark.parametrize("changed", [{"IMPORTED_AT": 0}, {"PACKAGE": Path("another")}])
def test_a_worker_with_other_code_is_not_used(jobs, pool, monkeypatch, changed):
    for name, value in changed.items():
        monkeypatch.setattr(processes, name, value)
    results = in_processes(jobs.times, table(jobs), count(), 1)
    pids = {next(results)[1]}
    assert pool.members
    while pool.members and pids == {os.getpid()}:
        pids.add(next(results)[1])
    assert pids == {os.getpid()}


@pytest.mark.parametrize(
    ("files", "share", "workers"),
    [
        ({}, "", 5),
        ({}, "2", 1),
        ({"cpu.max": "max 100000", "memory.max": "max"}, "", 5),
        ({"cpu.max": "250000 100000"}, "", 1),
        ({"cpu.max": "50000 100000"}, "", 0),
        ({"memory.max": str(3 << 30)}, "", 2),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, "", 5),
        ({"cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"}, "", 3),
        ({"memory/memory.limit_in_bytes": str(1 << 30)}, "", 0),
    ],
)
def test_workers_keep_to_a_container_or_a_share(tmp_path, monkeypatch, files, share, workers):
    monkeypatch.setenv("DECISIS_THREADS", "16")
    monkeypatch.setenv("OMP_NUM_THREADS", share)
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert limits.max_workers() == workers


def test_a_process_of_a_pool_has_no_workers(monkeypatch):
    monkeypatch.setattr("multiprocessing.parent_process", object)
    assert limits.max_workers() == 0


def test_a_process_with_threads_is_not_forked(jobs, pool):
    with ThreadPoolExecutor(1) as threads:
        threads.submit(processes.fork_workers, table(jobs), 1).result()
    assert not pool.members


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("words", [("predict", "law:cn"), ("extract",)])
def test_the_command_forks_a_worker_and_answers_as_it_does_alone(tmp_path, run_cli, words):
    cases = tmp_path / "cases.jsonl"
    cases.write_bytes(b"".join(sample("cases_zh.jsonl").read_bytes().splitlines(True)[:40]) + b"{")
    command = [*words, cases]
    done = subprocess.run([sys.executable, "-c", FORKING, *command], capture_output=True, text=True)
    alone = run_cli(*command)
    assert (done.returncode, done.stdout) == (1, alone.out)
    assert done.stderr == f"{alone.err}ForkedWorker\n"


def test_a_model_answers_as_it_does_alone_also_after_it_is_trained_again(pool, monkeypatch):
    monkeypatch.setattr(records, "CHUNK_RECORDS", 2)
    call, called = processes.Worker.call, []
    monkeypatch.setattr(processes.Worker, "call", lambda *a: called.append(a[1]) or call(*a))
    decisions = list(decisis.read(sample("decisions_en.jsonl")))
    model, inputs = decisis.SubjectClassifier(method="paper"), [*decisions[:20], {"no": "text"}]
    for training in (decisions, decisions[::2]):
        model.fit(training).predict(inputs, explain=True)
        wait_for(lambda: is_idle(pool))
        called.clear()
        shared = model.predict(inputs, explain=True)
        assert processes.work in called and is_idle(pool)
        with monkeypatch.context() as patch:
            patch.setenv("DECISIS_THREADS", "1")
            assert shared == model.predict(inputs, explain=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_training_with_a_worker_gives_the_same_file(tmp_path, run_cli, monkeypatch):
    monkeypatch.setattr(records, "CHUNK_RECORDS", 4)
    command = ["train", "subjects", sample("decisions_en.jsonl"), "--method", "paper", "-o"]
    program = [sys.executable, "-c", FORKING, *command, tmp_path / "shared"]
    assert subprocess.run(program, capture_output=True, text=True).stderr == "ForkedWorker\n"
    run_cli(*command, tmp_path / "alone")
    assert (tmp_path / "shared").read_bytes() == (tmp_path / "alone").read_bytes()

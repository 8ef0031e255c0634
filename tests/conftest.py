import gc
import logging
import os
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
import servers
from hypothesis import settings

from decisis.garbage_collection import collect_rarely

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

collect_rarely()  # the collector's passes over the libraries' modules took a tenth of the time


def pytest_collection_modifyitems(items):
    """The browsers' tests wait a lot, so they go first, while CI has other work for the cores.

    The docs are the longest file, and at the end would leave a core idle.
    """
    items.sort(key=lambda item: (item.path.parent.name != "page", item.path.stem != "test_docs"))


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def predictions_in_this_process():
    """A worker process would not have a test's patches."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("decisis.parallel.limits.MAX_WORKERS", 0)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora (data/), extraction cases (cases/) and baselines (baselines/)."""
    folder = Path(os.environ.get("DECISIS_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("the real corpora are absent; point DECISIS_SHARED at them")
    return folder


@pytest.fixture
def run_cli(capsys, monkeypatch):
    """Runs the command line in this process, for its `status`, `out` and `err`."""
    from decisis.cli.app import main

    log = logging.getLogger("decisis")
    for name in ("handlers", "propagate", "level"):
        monkeypatch.setattr(log, name, getattr(log, name))

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code, out=out, err=err)

    return run


@pytest.fixture(scope="session")
def quick_models(tmp_path_factory):
    """A model file of each task, by a method that trains in a moment."""
    import decisis
    from decisis.samples import sample

    folder = tmp_path_factory.mktemp("models")
    for model, corpus in [
        (decisis.SubjectClassifier(method="paper"), "decisions_en.jsonl"),
        (decisis.JudgmentPredictor(method="svm"), "cases_zh.jsonl"),
    ]:
        model.fit(sample(corpus)).save(folder / f"{model.task}.decisis")
    return {path.stem: path for path in folder.iterdir()}


@pytest.fixture
def shards_in_process(monkeypatch):
    """Does a cluster's tasks here, without Ray, and lists the shards that were done."""
    from decisis.batch import cluster

    done = []

    def run(shards, job, folder, withdrawals):
        for shard in shards:
            folder.write_shard(shard, job, cluster._load_once(str(job.model)), withdrawals)
            done.append(shard)

    monkeypatch.setattr(cluster, "require_extra", lambda *_: None)
    monkeypatch.setattr(cluster, "_connected", nullcontext)
    monkeypatch.setattr(cluster, "_run", run)
    return done


@pytest.fixture(scope="session")
def cluster():
    if not servers.postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with servers.postgres() as folder:
        yield folder


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """Where an empty review database can be made."""
    if request.param == "sqlite":
        return str(tmp_path / "review.sqlite")
    import psycopg

    url = f"postgresql://postgres@/postgres?host={request.getfixturevalue('cluster')}"
    with psycopg.connect(url) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url

"""Prediction on a Ray cluster: one task for each shard, with the same code as a local run."""

import logging
import os
import shutil
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from decisis import __version__
from decisis.archive.arrivals import Item
from decisis.archive.withdrawals import Withdrawal
from decisis.batch.incremental import follow
from decisis.batch.job import Job
from decisis.batch.journal import open_journal
from decisis.batch.shards import Shard, ShardFolder, make_shards
from decisis.corpus.reading.sources import STANDARD_INPUT, SourceFile
from decisis.corpus.records import Unreadable
from decisis.errors import DecisisError, InputError, Problem, require_extra
from decisis.files import PathLike, replacing
from decisis.models import is_built_in, load
from decisis.progress import track

_load_once = lru_cache(1)(load)  # in each worker


def predict_on_ray(
    job: Job, inputs: Sequence[PathLike], output: PathLike, address: str, allow_loss: bool = False
) -> list[Unreadable]:
    """Fill the folder `output` with a JSON Lines file for each shard; return what was unreadable.

    Every node must see `inputs` and `output` under the same paths.
    """
    require_extra("ray", "ray", "Prediction on a cluster")
    if STANDARD_INPUT in inputs:
        cause = "Other machines cannot read standard input. Give files or folders."
        raise InputError(cause, "bad-setting")
    folder = ShardFolder(output)
    job.loaded_model.stream([], **job.options)  # a bad model or option fails here, not on each node
    if any(Path(source).resolve().parent == folder.path for source in inputs):
        cause = f"{output} holds an input. Choose another folder for the output."
        raise InputError(cause, "would-overwrite")

    with open_journal(folder.path, job) as journal:

        def read_on_nodes(files: list[SourceFile]) -> Iterator[Item]:
            shards = make_shards(journal.recipe, files)
            waiting = [shard for shard in shards if not folder.is_finished(shard)]
            if waiting:
                with _connected(address):
                    _run(waiting, _job_for_nodes(job, folder), folder, journal.withdrawals())
            for shard in shards:
                yield from folder.read_shard(shard)

        return follow(journal, inputs, allow_loss, read_on_nodes)


def _job_for_nodes(job: Job, folder: ShardFolder) -> Job:
    """Copy the model to where all nodes can see it, and where retraining cannot replace it."""
    folder.staging.mkdir(mode=0o700, exist_ok=True)
    copy = folder.staging / f"{job.fingerprint()}.decisis"
    if is_built_in(job.model):
        job.loaded_model.save(copy)
    else:
        with replacing(copy) as path:
            shutil.copy(job.model, path)
    options = {k: v.resolve() if isinstance(v, Path) else v for k, v in job.options.items()}
    return replace(job, model=copy, options=options)


@contextmanager
def _connected(address: str) -> Iterator[None]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    if ray.is_initialized():
        yield
        return
    host, _, port = address.rpartition(":")
    if address != "auto" and ("://" in host or not (host and port.isdecimal())):
        cause = f'"{address}" is no Ray address. Give the head node as HOST:PORT, or "auto".'
        raise InputError(cause, "bad-setting", "ray")
    try:
        if host:  # Ray itself would go on trying for minutes
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, OverflowError, RuntimeError, ray.exceptions.RayError) as error:
        raise DecisisError(
            f"No Ray cluster could be joined at {address} ({error}). "
            "Start one with `ray start --head`, and run this on one of its nodes.",
            "unavailable",
        ) from error
    try:
        yield
    finally:
        # This ends unfinished tasks too. `ray.cancel` can crash on one that is just finishing.
        ray.shutdown()


def _run(
    shards: Sequence[Shard], job: Job, folder: ShardFolder, withdrawals: list[Withdrawal]
) -> None:
    import ray

    # Ray runs a task again when its worker dies, and an output appears only when it is whole.
    task = ray.remote(_run_shard)
    shared = ray.put(job), ray.put(folder), ray.put(withdrawals)
    results = [task.remote(shard, *shared, __version__) for shard in shards]
    try:
        for result in track(results, "Shards"):
            if problem := ray.get(result):
                raise DecisisError(problem)
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        cause = f"The cluster failed ({cause}). Run the command again; finished shards are kept."
        raise DecisisError(cause, "unavailable") from error


def _run_shard(
    shard: Shard, job: Job, folder: ShardFolder, withdrawals: list[Withdrawal], version: str
) -> Problem | None:
    os.environ.setdefault("DECISIS_THREADS", "1")  # Ray gives each task one core
    try:
        if version != __version__:
            cause = f"has Decisis {__version__}. Install {version} on every node."
            raise DecisisError(cause, "unavailable")
        for path in (job.model, *(file.key for file in shard.files)):
            if not os.path.lexists(path):
                cause = f"cannot see {path}. Mount it on every node, and run again."
                raise DecisisError(cause, "missing-file")
        folder.write_shard(shard, job, _load_once(os.fspath(job.model)), withdrawals)
    except DecisisError as error:
        return error.problem.at(f"Node {socket.gethostname()}")
    return None

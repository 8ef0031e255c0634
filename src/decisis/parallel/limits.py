"""How many worker processes this one may have."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from os.path import getsize, isdir, isfile
from pathlib import Path

from decisis.parallel.threads import thread_count

MAX_WORKERS = 5  # this process cannot read and write for many more
WORKER_BYTES = 1 << 30  # of a container's memory, for each process; a worker usually takes a third
CGROUP = Path("/sys/fs/cgroup")


def max_workers() -> int:
    """One fewer than the cores, and than a container has the quota and the memory for.

    The processes of a pool share its cores already. Ray, Dask and joblib say so in OMP_NUM_THREADS.
    """
    pool = sys.modules.get("multiprocessing")
    if pool and pool.parent_process():
        return 0
    share = os.environ.get("OMP_NUM_THREADS", "")
    cores = min(thread_count(), int(share) if share.isdecimal() else inf, _cpu_quota())
    return max(0, int(min(MAX_WORKERS + 1, cores, _memory_limit() / WORKER_BYTES)) - 1)


def workers_repaid(inputs: Sequence[str], bytes_each: int) -> float:
    """By the size of the input files. A folder is taken to be large."""
    if any(map(isdir, inputs)):
        return inf
    return sum(map(getsize, filter(isfile, inputs))) / bytes_each


def _cpu_quota() -> float:
    given = _limit("cpu.max") or _limit("cpu/cpu.cfs_quota_us") + _limit("cpu/cpu.cfs_period_us")
    return given[0] / given[1] if len(given) == 2 else inf


def _memory_limit() -> float:
    return min(_limit("memory.max") + _limit("memory/memory.limit_in_bytes"), default=inf)


def _limit(name: str) -> list[int]:
    """The numbers in a file of cgroup version 2 or 1. No limit is written as "max" or -1."""
    with suppress(OSError):
        return [int(word) for word in (CGROUP / name).read_text().split() if word.isdecimal()]
    return []

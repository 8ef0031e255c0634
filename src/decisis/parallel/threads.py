"""Spreading work over the cores. Our Numba kernels release the GIL, so threads serve them."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def thread_count() -> int:
    """The DECISIS_THREADS setting, or the cores that this process may use."""
    setting = os.environ.get("DECISIS_THREADS", "")
    if setting.isdecimal():
        return max(1, int(setting))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(
    function: Callable[[T], R],
    items: Iterable[T],
    alone: Callable[[T], bool] | None = None,
    workers: int | None = None,
    ahead: int = 0,
) -> Iterator[R]:
    """`map` on every core, in order, reading only a few items ahead so that memory stays flat.

    An item for which `alone` is true runs by itself, with no other item read or run meanwhile.
    """
    workers = workers or thread_count()
    if workers == 1:
        yield from map(function, items)
        return
    running: deque[Future[R]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for item in items:
            if alone and alone(item):
                while running:
                    yield running.popleft().result()
                yield function(item)
                continue
            running.append(pool.submit(function, item))
            if len(running) > max(workers, ahead):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)

"""Spreading work over the cores. Our Numba kernels release the GIL, so threads serve them."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_blas_lock, _blas_limits = threading.RLock(), ExitStack()
_blas_users: list[bool] = []  # each one's `with_scipy`
_blas_limited: set[bool] = set()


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


@contextmanager
def serial_blas(with_scipy: bool = True) -> Iterator[None]:
    """Limit BLAS to one thread. The limit is global, and lasts until its last user has left.

    BLAS threads busy-wait on cores that our threads need, and their number changes the rounding.
    `scipy.linalg` has a BLAS of its own, which takes 30 ms to import.
    """
    libraries = _blas(with_scipy)
    with _blas_lock:
        if with_scipy not in _blas_limited:
            _blas_limits.enter_context(libraries.limit(limits=1))
            _blas_limited.add(with_scipy)
        _blas_users.append(with_scipy)
    try:
        yield
    finally:
        with _blas_lock:
            _blas_users.remove(with_scipy)
            if not _blas_users:
                _blas_limited.clear()
                _blas_limits.close()


@cache
def _blas(with_scipy: bool) -> Any:
    from threadpoolctl import ThreadpoolController

    import_module("scipy.linalg" if with_scipy else "numpy")
    return ThreadpoolController().select(user_api="blas")

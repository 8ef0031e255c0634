"""Keeping the linear algebra libraries to one thread."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from typing import Any

_blas_lock, _blas_limits = threading.RLock(), ExitStack()
_blas_users: list[bool] = []  # each one's `with_scipy`
_blas_limited: set[bool] = set()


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

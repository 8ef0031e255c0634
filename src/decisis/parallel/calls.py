"""The functions that `in_processes` calls in a worker."""

import faulthandler
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from decisis.garbage_collection import collect_rarely
from decisis.progress import log

T = TypeVar("T")
R = TypeVar("R")

IDLE_SECONDS = 60  # a worker then exits, and gives its memory back
BUSY_SECONDS = 300  # on one item, which takes about a second; the parent then does it itself
PACKAGE, IMPORTED_AT = Path(__file__).resolve().parents[1], time.time()

_copy: Any = None


class _Interrupter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise SystemExit  # the parent does the item again, and so shows the message itself


def require_the_same_code(package: Path, imported_at: float) -> None:
    """Decisis may have been upgraded, or a table of the law corrected, under a running parent."""
    files = (path for path in PACKAGE.rglob("*.*") if path.parent.name != "__pycache__")
    if package != PACKAGE or any(path.stat().st_ctime > imported_at for path in files):
        raise SystemExit


def keep(make: Callable[[], object]) -> None:
    global _copy
    collect_rarely()
    logging.root.handlers, log.handlers, log.propagate = [_Interrupter()], [], True
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)
    with _busy():
        _copy = make()


def work(function: Callable[[Any, T], R], item: T) -> R:
    with _busy():
        return function(_copy, item)


@contextmanager
def _busy() -> Iterator[None]:
    """The timer is a thread in C, so it also ends a worker that waits for a lock."""
    faulthandler.dump_traceback_later(BUSY_SECONDS, exit=True, file=2)
    yield
    faulthandler.dump_traceback_later(IDLE_SECONDS, exit=True, file=2)

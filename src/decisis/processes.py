"""Sharing work that holds the interpreter's lock with worker processes.

This process works too, and never waits for a worker to start. Whatever goes wrong in a worker,
even a warning, the item is done again here, so the caller sees what it would see without them.
"""

import faulthandler
import logging
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from decisis.garbage_collection import collect_rarely
from decisis.progress import log
from decisis.threads import in_threads, thread_count
from decisis.worker import PIPE_BYTES, ForkedWorker, Worker, after_fork, can_fork
from decisis.worker_limits import max_workers

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

IDLE_SECONDS = 60  # a worker then exits, and gives its memory back
ITEMS_AT_ONCE = 2  # for a worker, so that the next is in its pipe when it finishes one
_ONE_THREAD = dict.fromkeys(("DECISIS_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
_PACKAGE, _IMPORTED_AT = Path(__file__).resolve().parent, time.time()


@dataclass(frozen=True)
class Shared(Generic[S]):
    """An object that workers keep a copy of, such as a model.

    `recipe` gives a picklable function that makes a copy.
    `version` is a part of the original that is replaced whenever the original changes.
    """

    original: S
    version: object
    recipe: Callable[[], Callable[[], S]]

    @property
    def key(self) -> object:
        return weakref.ref(self.original), weakref.ref(self.version)


class _Nothing:
    pass


NOTHING = Shared(_nothing := _Nothing(), _nothing, lambda: _Nothing)
"""For a function that needs no copy of anything, and ignores its first argument."""


def in_processes(
    function: Callable[[S, T], R],
    shared: Shared[S],
    items: Iterable[T],
    backlog: int,
    alone: Callable[[T], bool] | None = None,
) -> Iterator[R]:
    """Like `in_threads`. It takes on one more worker for each `backlog` items that had to wait.

    `function` must be picklable, and have no effect but its result.
    """
    if not (most := max_workers()):
        return in_threads(partial(function, shared.original), items, alone)
    run, threads = _Run(function, shared, most, backlog), 1 + ITEMS_AT_ONCE * most
    # Reading further ahead keeps the workers busy while this process is slow with an item.
    return in_threads(run.do, run.counted(items), alone, threads, ahead=threads + most + 1)


def fork_workers(shared: Shared[Any], wanted: float) -> None:
    """Have workers ready at once, where that is safe. Only for a process that is ours alone."""
    with suppress(OSError):  # they are then started in the usual way, if at all
        while len(_pool.members) + 1 <= min(wanted, max_workers()) and can_fork():
            worker = ForkedWorker(partial(_keep, lambda: shared.original))
            _pool.members[worker] = _Member(shared.key, calls=0)


@dataclass
class _Member:
    key: object  # of the copy that it holds, or is being sent
    calls: int  # that are under way


@dataclass
class _Pool:
    """The workers of all runs."""

    members: dict[Worker, _Member] = field(default_factory=dict)
    lock: threading.RLock = field(default_factory=threading.RLock)
    waits: tuple[object, int, float] = (None, 0, 0.0)  # for which copy, how many, and the last

    def has_backlog(self, key: object, backlog: int) -> bool:
        """Counts an item that had to wait. Short runs that follow each other repay a worker too."""
        with self.lock:
            (earlier, waits, last), now = self.waits, time.monotonic()
            waits = 1 + (waits if earlier == key and now - last < IDLE_SECONDS else 0)
            self.waits = key, waits % backlog, now
            return waits >= backlog

    def take(self, key: object) -> Worker | None:
        """The least busy worker that holds this copy, if it can take another item."""
        with self.lock:
            free = [w for w, m in self._living() if m.calls < ITEMS_AT_ONCE and m.key == key]
            if worker := min(free, key=lambda w: self.members[w].calls, default=None):
                self.members[worker].calls += 1
            return worker

    def enlist(self, key: object, wanted: int, most: int) -> Worker | None:
        """A worker to send the copy to, unless `wanted` have it or `most` are busy."""
        with self.lock:
            others = [w for w, member in self._living() if member.key != key]
            if len(self.members) - len(others) >= wanted:
                return None
            worker = next((w for w in others if not self.members[w].calls), None)
            if not worker and len(self.members) < most and _is_python():
                worker = Worker(PIPE_BYTES, **_ONE_THREAD)
            if worker:
                self.members[worker] = _Member(key, ITEMS_AT_ONCE)
            return worker

    def release(self, worker: Worker, calls: int) -> None:
        with self.lock:
            if member := self.members.get(worker):
                member.calls -= calls

    def drop(self, worker: Worker) -> None:
        with self.lock:
            self.members.pop(worker, None)
        worker.stop()

    def _living(self) -> Iterable[tuple[Worker, _Member]]:
        for worker in [w for w, m in self.members.items() if not m.calls and w.has_ended]:
            self.drop(worker)
        return self.members.items()


_pool = _Pool()
after_fork(lambda: _Pool.__init__(_pool))


def _is_python() -> bool:
    """An application that embeds Python, or is frozen, names itself as the executable."""
    return Path(sys.executable or "").name.lower().startswith("python")


class _Run(Generic[S, T, R]):
    """One call of `in_processes`. After a worker has failed, it goes on without any."""

    def __init__(
        self, function: Callable[[S, T], R], shared: Shared[S], most: int, backlog: int
    ) -> None:
        self._function, self._shared, self._most, self._backlog = function, shared, most, backlog
        self._lock, self._cores = threading.Lock(), threading.Semaphore(thread_count())
        self._unfinished = self._here = 0

    def counted(self, items: Iterable[T]) -> Iterator[T]:
        waited = 0
        for item in items:
            with self._lock:
                waits = self._unfinished > 0
                self._unfinished += 1
            waited += waits
            is_due = waits and _pool.has_backlog(self._shared.key, self._backlog)
            if wanted := min(self._most, max(is_due, waited // self._backlog)):
                self._add_worker(wanted)
            yield item

    def do(self, item: T) -> R:
        with self._lock:
            worker = _pool.take(self._shared.key) if self._here and self._most else None
            self._here += not worker
        try:
            if worker:
                with self._using(worker):
                    return worker.call(_work, self._function, item)
            with self._cores:
                return self._function(self._shared.original, item)
        finally:
            with self._lock:
                self._here -= not worker
                self._unfinished -= 1

    def _add_worker(self, wanted: int) -> None:
        try:
            if worker := _pool.enlist(self._shared.key, wanted, self._most):
                threading.Thread(target=self._send_copy, args=[worker], daemon=True).start()
        except OSError as error:
            self._give_up(error)

    def _send_copy(self, worker: Worker) -> None:
        with self._using(worker, ITEMS_AT_ONCE):
            worker.call(_require_the_same_code, _PACKAGE, _IMPORTED_AT)
            worker.call(_keep, self._shared.recipe())

    @contextmanager
    def _using(self, worker: Worker, calls: int = 1) -> Iterator[None]:
        """Gives the worker back afterwards, or ends it and suppresses the error."""
        try:
            yield
        except Exception as error:
            self._give_up(error)
            _pool.drop(worker)
        else:
            _pool.release(worker, calls)

    def _give_up(self, error: Exception) -> None:
        log.debug("Going on without worker processes: %r", error)
        self._most = 0


# The rest runs in a worker.

_copy: Any = None


class _Interrupter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise SystemExit  # the parent does the item again, and so shows the message itself


def _require_the_same_code(package: Path, imported_at: float) -> None:
    """Decisis may have been upgraded, or a table of the law corrected, under a running parent."""
    files = (path for path in _PACKAGE.rglob("*.*") if path.parent.name != "__pycache__")
    if package != _PACKAGE or any(path.stat().st_ctime > imported_at for path in files):
        raise SystemExit


def _keep(make: Callable[[], object]) -> None:
    global _copy
    collect_rarely()
    logging.root.handlers, log.handlers, log.propagate = [_Interrupter()], [], True
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)
    with _busy():
        _copy = make()


def _work(function: Callable[[Any, T], R], item: T) -> R:
    with _busy():
        return function(_copy, item)


@contextmanager
def _busy() -> Iterator[None]:
    faulthandler.cancel_dump_traceback_later()
    yield
    faulthandler.dump_traceback_later(IDLE_SECONDS, exit=True, file=2)

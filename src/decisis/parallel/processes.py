"""Sharing work that holds the interpreter's lock with worker processes.

This process works too, and never waits for a worker to start. Whatever goes wrong in a worker,
even a warning, the item is done again here, so the caller sees what it would see without them.
"""

import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from decisis.parallel.calls import IMPORTED_AT, PACKAGE, keep, require_the_same_code, work
from decisis.parallel.limits import max_workers
from decisis.parallel.pool import ITEMS_AT_ONCE, Member, Pool
from decisis.parallel.threads import in_threads, thread_count
from decisis.parallel.worker import ForkedWorker, Worker, after_fork, can_fork
from decisis.progress import log

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

_pool = Pool()
after_fork(lambda: Pool.__init__(_pool))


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
            worker = ForkedWorker(partial(keep, lambda: shared.original))
            _pool.members[worker] = Member(shared.key, calls=0)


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
                    return worker.call(work, self._function, item)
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
            worker.call(require_the_same_code, PACKAGE, IMPORTED_AT)
            worker.call(keep, self._shared.recipe())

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

"""Sharing work that holds the interpreter's lock with worker processes.

This process works too, and never waits for a worker to start. Whatever goes wrong in a worker,
even a warning, the item is done again here, so the caller sees what it would see without them.
"""

import faulthandler
import logging
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from decisis import __version__
from decisis.garbage_collection import collect_rarely
from decisis.progress import log
from decisis.threads import in_threads, thread_count
from decisis.worker import Worker, after_fork

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

MAX_WORKERS = 5  # each takes 0.3 GB, and this process cannot read and write for many more
IDLE_SECONDS = 60  # a worker then exits, and gives its memory back
PIPE_BYTES = 1 << 20  # the most that Linux allows by default
_ONE_THREAD = dict.fromkeys(("DECISIS_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")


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
    processes = min(thread_count(), MAX_WORKERS + 1)
    run = _Run(function, shared, processes - 1, backlog)
    # Reading further ahead keeps the workers busy while this process is slow with an item.
    return in_threads(run.do, run.counted(items), alone, processes, ahead=2 * processes)


@dataclass
class _Pool:
    """The workers of all runs. `copies` has the key of what each one holds, or is being sent."""

    copies: dict[Worker, object] = field(default_factory=dict)
    idle: list[Worker] = field(default_factory=list)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def take(self, key: object, holding: bool = True) -> Worker | None:
        """An idle worker that holds this copy, or with `holding` false, one that does not."""
        with self.lock:
            for worker in list(self.idle):
                if worker.has_ended:
                    self.idle.remove(worker)
                    self.drop(worker)
                elif (self.copies[worker] == key) == holding:
                    self.idle.remove(worker)
                    return worker
        return None

    def enlist(self, key: object, wanted: int, most: int) -> Worker | None:
        """A worker to send the copy to, unless `wanted` have it or `most` are busy."""
        with self.lock:
            worker = None
            if sum(key == held for held in self.copies.values()) < wanted:
                worker = self.take(key, holding=False)
                if not worker and len(self.copies) < most and _can_start(len(self.copies)):
                    worker = Worker(PIPE_BYTES, **_ONE_THREAD)
            if worker:
                self.copies[worker] = key
            return worker

    def release(self, worker: Worker) -> None:
        with self.lock:
            self.idle.append(worker)

    def drop(self, worker: Worker) -> None:
        with self.lock:
            del self.copies[worker]
        worker.stop()


_pool = _Pool()
after_fork(lambda: _Pool.__init__(_pool))


def _can_start(running: int) -> bool:
    """An application that embeds Python, or is frozen, names itself as the executable."""
    is_python = Path(sys.executable or "").name.lower().startswith("python")
    if not (running and is_python):
        return is_python
    from joblib import cpu_count  # it knows a container's quota, which `thread_count` does not

    return running + 1 < cpu_count()


class _Run(Generic[S, T, R]):
    """One call of `in_processes`. After a worker has failed, it goes on without any."""

    def __init__(
        self, function: Callable[[S, T], R], shared: Shared[S], most: int, backlog: int
    ) -> None:
        self._function, self._shared, self._most, self._backlog = function, shared, most, backlog
        self._lock = threading.Lock()
        self._unfinished = self._here = 0

    def counted(self, items: Iterable[T]) -> Iterator[T]:
        waited = 0
        for item in items:
            with self._lock:
                waited += self._unfinished > 0
                self._unfinished += 1
            if self._most and waited >= self._backlog:
                self._add_worker(min(self._most, waited // self._backlog))
            yield item

    def do(self, item: T) -> R:
        with self._lock:
            worker = _pool.take(self._shared.key) if self._here and self._most else None
            self._here += not worker
        try:
            if worker:
                with self._using(worker):
                    return worker.call(_work, self._function, item)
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
        with self._using(worker):
            worker.call(_hold, self._shared.recipe(), __version__)

    @contextmanager
    def _using(self, worker: Worker) -> Iterator[None]:
        """Gives the worker back afterwards, or ends it and suppresses the error."""
        try:
            yield
        except Exception as error:
            _pool.drop(worker)
            self._give_up(error)
        else:
            _pool.release(worker)

    def _give_up(self, error: Exception) -> None:
        log.debug("Going on without worker processes: %r", error)
        self._most = 0


# The rest runs in a worker.

_copy: Any = None


class _Interrupter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise SystemExit  # the parent does the item again, and so shows the message itself


def _hold(make: Callable[[], object], version: str) -> None:
    global _copy
    if version != __version__:
        raise SystemExit  # Decisis was upgraded under a running parent
    collect_rarely()
    logging.basicConfig(handlers=[_Interrupter()])
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)
    faulthandler.cancel_dump_traceback_later()
    _copy = make()
    faulthandler.dump_traceback_later(IDLE_SECONDS, exit=True)


def _work(function: Callable[[Any, T], R], item: T) -> R:
    faulthandler.cancel_dump_traceback_later()
    result = function(_copy, item)
    faulthandler.dump_traceback_later(IDLE_SECONDS, exit=True)
    return result

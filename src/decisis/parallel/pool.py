"""Which workers there are, which copy each holds, and how busy it is."""

import sys
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from decisis.parallel.calls import IDLE_SECONDS
from decisis.parallel.worker import PIPE_BYTES, Worker

ITEMS_AT_ONCE = 2  # for a worker, so that the next is in its pipe when it finishes one
_ONE_THREAD = dict.fromkeys(("DECISIS_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")


@dataclass
class Member:
    key: object  # of the copy that it holds, or is being sent
    calls: int  # that are under way


@dataclass
class Pool:
    """The workers of all runs."""

    members: dict[Worker, Member] = field(default_factory=dict)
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
                self.members[worker] = Member(key, ITEMS_AT_ONCE)
            return worker

    def release(self, worker: Worker, calls: int) -> None:
        with self.lock:
            if member := self.members.get(worker):
                member.calls -= calls

    def drop(self, worker: Worker) -> None:
        with self.lock:
            self.members.pop(worker, None)
        worker.stop()

    def _living(self) -> Iterable[tuple[Worker, Member]]:
        for worker in [w for w, m in self.members.items() if not m.calls and w.has_ended]:
            self.drop(worker)
        return self.members.items()


def _is_python() -> bool:
    """An application that embeds Python, or is frozen, names itself as the executable."""
    return Path(sys.executable or "").name.lower().startswith("python")

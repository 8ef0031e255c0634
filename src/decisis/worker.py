"""A second Python process that runs functions for this one.

Ready-made pools do not fit: those built on multiprocessing import the user's script again or fork
its threads, and loky fails every job when one worker dies.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from decisis.garbage_collection import collection_paused

R = TypeVar("R")

_running: set["Worker"] = set()


class WorkerError(Exception):
    """The worker has ended: it was killed, or its function raised or crashed."""


class Worker:
    """Runs one function at a time. It exits when its pipes close, and so with its parent."""

    def __init__(self, pipe_bytes: int = -1, **environment: str) -> None:
        path = os.pathsep.join(filter(None, sys.path))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment | {"PYTHONPATH": path},
            pipesize=pipe_bytes,
        )
        _running.add(self)

    def call(self, function: Callable[..., R], *arguments: object) -> R:
        """`function` must be one that can be imported."""
        assert self.process.stdin and self.process.stdout
        try:
            _send((function, arguments), self.process.stdin)
            return _receive(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.PickleError) as error:
            self.stop()
            raise WorkerError from error

    def stop(self) -> None:
        _running.discard(self)
        self.process.kill()
        with suppress(OSError, ValueError), self.process:  # closes the pipes, and waits
            pass

    @property
    def has_ended(self) -> bool:
        return self.process.poll() is not None


@atexit.register
def _stop_all() -> None:
    for worker in list(_running):
        worker.stop()


def after_fork(forget: Callable[[], object]) -> None:
    """A forked child must not use its parent's workers."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=forget)


after_fork(_running.clear)


def _send(message: object, pipe: IO[bytes]) -> None:
    """In one piece, since a thread waits for the interpreter's lock after each read or write."""
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    data = pipe.read(int.from_bytes(pipe.read(8)))
    with collection_paused():
        return pickle.loads(data)


def _serve() -> None:
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a function prints must not reach the pipe
    with suppress(EOFError):
        while True:
            function, arguments = _receive(sys.stdin.buffer)
            _send(function(*arguments), results)
            del function, arguments


if __name__ == "__main__":
    _serve()

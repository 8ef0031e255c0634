"""A second Python process that runs functions for this one.

Ready-made pools do not fit: those built on multiprocessing import the user's script again or fork
its threads, and loky fails every job when one worker dies.
"""

import atexit
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from decisis.garbage_collection import collection_paused

R = TypeVar("R")

PIPE_BYTES = 1 << 20  # the most that Linux allows by default

_running: set["Worker"] = set()


class WorkerError(Exception):
    """The worker has ended: it was killed, or its function raised or crashed."""


class Worker:
    """Runs one function at a time. It exits when its pipes close, and so with its parent."""

    def __init__(self, pipe_bytes: int = -1, **environment: str) -> None:
        path = os.pathsep.join(entry for entry in sys.path if entry and isinstance(entry, str))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment | {"PYTHONPATH": path},
            pipesize=pipe_bytes,
        )
        assert self._process.stdin and self._process.stdout
        self._connect(self._process.stdin, self._process.stdout)

    def _connect(self, requests: IO[bytes], results: IO[bytes]) -> None:
        self._requests, self._results = requests, results
        self._sending, self._receiving = threading.Lock(), threading.Lock()
        _running.add(self)

    def call(self, function: Callable[..., R], *arguments: object) -> R:
        """`function` must be importable. A second thread's call waits in the pipe for its turn."""
        try:
            with self._sending:
                _send((function, arguments), self._requests)
                self._receiving.acquire()  # results come in the order of their requests
            try:
                result = _receive(self._results)
            finally:
                self._receiving.release()
            return _unpickled(result)
        except BaseException as error:  # also Ctrl-C, which leaves half a message in a pipe
            self.stop()
            if isinstance(error, OSError | EOFError | ValueError | pickle.PickleError):
                raise WorkerError from error
            raise

    def stop(self) -> None:
        _running.discard(self)
        self._kill()
        for pipe in self._requests, self._results:
            with suppress(OSError, ValueError):
                pipe.close()

    def _kill(self) -> None:
        self._process.kill()
        self._process.wait()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None


class ForkedWorker(Worker):
    """A copy of this process, which is ready at once. Only for where `can_fork` is true."""

    def __init__(self, begin: Callable[[], object]) -> None:
        from fcntl import F_SETPIPE_SZ, fcntl

        (its_input, requests), (results, its_output) = os.pipe(), os.pipe()
        for pipe in requests, results:
            fcntl(pipe, F_SETPIPE_SZ, PIPE_BYTES)
        if not (pid := os.fork()):
            try:
                gc.freeze()  # a collection would copy every page that is shared with the parent
                for number, file in enumerate(
                    (its_input, its_output, os.open(os.devnull, os.O_WRONLY))
                ):
                    os.dup2(file, number)
                os.closerange(3, max(map(int, os.listdir("/proc/self/fd"))) + 1)  # noqa: PTH208
                begin()
                _serve()
            finally:
                os._exit(1)  # the parent's clean-up is not for the copy to do
        os.close(its_input)
        os.close(its_output)
        self._pid: int | None = pid  # None once it has been waited for
        self._waiting = threading.Lock()
        self._connect(os.fdopen(requests, "wb"), os.fdopen(results, "rb"))

    def _kill(self) -> None:
        with self._waiting, suppress(ProcessLookupError, ChildProcessError):
            if pid := self._pid:
                self._pid = None
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    @property
    def has_ended(self) -> bool:
        with self._waiting:
            with suppress(ChildProcessError):
                if self._pid and not os.waitpid(self._pid, os.WNOHANG)[0]:
                    return False
            self._pid = None
        return True


def can_fork() -> bool:
    """Only on Linux, and with a single thread: another might hold a lock that the copy needs."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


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
    """Pickled whole, since a thread waits for the interpreter's lock after each write."""
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(data).to_bytes(8))
    pipe.write(data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    return pipe.read(int.from_bytes(pipe.read(8)))


def _unpickled(data: bytes) -> Any:
    with collection_paused():
        return pickle.loads(data)


def _serve() -> None:
    requests, results = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a function prints must not reach the pipe
    with suppress(EOFError):
        while True:
            function, arguments = _unpickled(_receive(requests))
            _send(function(*arguments), results)
            del function, arguments


if __name__ == "__main__":
    _serve()

"""Worker processes that extract the text of documents that are not plain text.

A file that crashes or hangs its parser then fails alone. Ready-made pools do not fit: those built
on multiprocessing import the user's script again, and loky fails every job when one worker dies.
"""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from decisis.corpus.reading import limits
from decisis.corpus.reading.archives import problem_of
from decisis.errors import Problem

Fields = dict[str, Any]  # the text, and what else the format gives


class _Worker:
    """Parses one file at a time. It exits when its pipes close, so it never outlives its parent."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )

    def call(self, *request: object) -> Fields | Problem:
        assert self.process.stdin and self.process.stdout
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


_idle: list[_Worker] = []


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _idle.pop().stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _take_worker() -> _Worker:
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker()


def extract_fields(reader: str, data: bytes, encoding: str | None) -> Fields | Problem:
    """Parse `data` with the module `formats.<reader>`. Safe to call from several threads."""
    worker = _take_worker()
    try:
        result = worker.call(reader, data, encoding, limits.DOCUMENT_SECONDS)
    except (OSError, EOFError, pickle.UnpicklingError):
        worker.stop()
        return Problem(
            f"crashed its parser, or passed the limit of {limits.DOCUMENT_SECONDS} seconds or "
            f"{limits.PARSER_MEMORY // limits.MB} MB of memory. Save it again, or as text.",
            "damaged-file",
        )
    _idle.append(worker)
    return result


def _parse(reader: str, data: bytes, encoding: str | None, seconds: float) -> Fields | Problem:
    faulthandler.dump_traceback_later(seconds, exit=True)  # a timeout that also stops C code
    try:
        found = import_module(f"decisis.corpus.formats.{reader}").read_text(data, encoding)
        fields = {"text": found} if isinstance(found, str) else found
        if len(text := fields["text"].strip()) > limits.DOCUMENT_CHARACTERS:
            return limits.TOO_LARGE
        if not text:
            return Problem("holds no text. If it is a scan, run OCR on it first.", "bad-input")
        return fields | {"text": text}
    except Exception as error:
        return problem_of(error)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _serve() -> None:
    # Windows has no resource module, and an inherited limit may already be lower.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (limits.PARSER_MEMORY, limits.PARSER_MEMORY))
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a parser prints must not reach the pipe
    with suppress(EOFError):
        while True:
            pickle.dump(_parse(*pickle.load(sys.stdin.buffer)), results)
            results.flush()


if __name__ == "__main__":
    _serve()

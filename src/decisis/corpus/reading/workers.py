"""Worker processes that extract the text of documents that are not plain text.

A file that crashes or hangs its parser then fails alone.
"""

import faulthandler
from contextlib import suppress
from importlib import import_module
from typing import Any

from decisis.corpus.reading import limits
from decisis.corpus.reading.failures import problem_of
from decisis.errors import Problem
from decisis.parallel.worker import Worker, WorkerError, after_fork

Fields = dict[str, Any]  # the text, and what else the format gives

_idle: list[Worker] = []
after_fork(_idle.clear)


def _take_worker() -> Worker:
    with suppress(IndexError):
        while (worker := _idle.pop()).has_ended:
            worker.stop()
        return worker
    return Worker()


def extract_fields(reader: str, data: bytes, encoding: str | None) -> Fields | Problem:
    """Parse `data` with the module `formats.<reader>`. Safe to call from several threads."""
    worker = _take_worker()
    try:
        result = worker.call(_parse, reader, data, encoding, limits.DOCUMENT_SECONDS)
    except WorkerError:
        return Problem(
            f"crashed its parser, or passed the limit of {limits.DOCUMENT_SECONDS} seconds or "
            f"{limits.PARSER_MEMORY // limits.MB} MB of memory. Save it again, or as text.",
            "damaged-file",
        )
    _idle.append(worker)
    return result


def _parse(reader: str, data: bytes, encoding: str | None, seconds: float) -> Fields | Problem:
    _limit_resources()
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


def _limit_resources() -> None:
    # Windows has no resource module, and an inherited limit may already be lower.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (limits.PARSER_MEMORY, limits.PARSER_MEMORY))

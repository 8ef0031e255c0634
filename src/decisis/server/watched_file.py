"""Reloading a file when it changes."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from decisis.corpus.reading.changes import file_state
from decisis.errors import DecisisError
from decisis.progress import log

T = TypeVar("T")


class WatchedFile(Generic[T]):
    """A reload replaces `value`, so a request in progress finishes with the old object."""

    def __init__(self, path: Path, load: Callable[[Path], T]) -> None:
        self.path, self._load, self._lock = path, load, Lock()
        self._state = file_state(self.path)
        self.value = load(path)
        self.outdated = False  # the file has changed, and could not be loaded

    def refresh(self) -> None:
        with self._lock:
            if (state := file_state(self.path)) == self._state:
                return
            self._state, failed = state, True
            try:
                self.value, failed = self._load(self.path), False
                log.info("Reloaded %s.", self.path)
            except DecisisError as error:
                log.error("%s The earlier version stays in service.", error)
            finally:
                self.outdated = failed

"""Files on their way into a model or archive. One upload can span many requests."""

import re
import secrets
import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from threading import Lock

from fastapi import UploadFile
from starlette.exceptions import HTTPException

from decisis.corpus.reading.sources import is_ignored
from decisis.errors import InputError
from decisis.files import is_disk_full, unwritable
from decisis.server.scratch import scratch_folder

IDLE_SECONDS = 1800  # then an upload that nobody has used is deleted
MAX_OPEN = 16


class Upload:
    """A private folder of files, until it is closed."""

    def __init__(self, parent: Path) -> None:
        self._cleanup = ExitStack()
        self.folder = self._cleanup.enter_context(scratch_folder(parent))
        self.sizes: dict[Path, int] = {}
        self.touched = time.monotonic()

    def close(self) -> None:
        self._cleanup.close()

    @property
    def files(self) -> list[Path]:
        """Without those that a folder is not read for, such as .DS_Store."""
        parts = {path: path.relative_to(self.folder).parts for path in self.sizes}
        return [path for path in parts if not any(map(is_ignored, parts[path]))]

    def save(self, file: UploadFile, offset: int | None = None) -> Path:
        """A whole new file or, from `offset`, a part of one. A part may be sent again.

        Its name gives its format and id, and its folders tell it from others of that name.
        """
        parts = [part for part in re.split(r"[/\\:]", file.filename or "") if part.strip(". ")]
        path, name = self.folder.joinpath(*parts), "/".join(parts)
        if (offset or 0) > self.sizes.get(path, 0):
            raise InputError(f'A part of "{name}" is missing. Send the file again.')
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb" if offset is None else "r+b" if offset else "wb") as copy:
                copy.seek(offset or 0)
                shutil.copyfileobj(file.file, copy)
            self.sizes[path], self.touched = path.stat().st_size, time.monotonic()
        except (OSError, ValueError) as error:
            if is_disk_full(error):
                raise unwritable(self.folder, error) from error
            cause = f'"{name}" cannot be saved. Give each file a name of its own.'
            raise InputError(cause) from None
        return path

    def save_apart(self, file: UploadFile) -> Path:
        """One that holds no documents, such as a sheet of labels."""
        del self.sizes[path := self.save(file)]
        return path


class Uploads:
    """Those that are still arriving, by id."""

    def __init__(self) -> None:
        self._open: dict[str, Upload] = {}
        self._lock = Lock()

    def begin(self, parent: Path) -> str:
        with self._lock:
            if len(self._open) >= MAX_OPEN:
                raise HTTPException(409, "Too many uploads are under way. Try again later.")
            self._open[identifier := secrets.token_hex(16)] = Upload(parent)
        return identifier

    def get(self, identifier: str) -> Upload:
        if not (upload := self._open.get(identifier)):
            raise HTTPException(404, "The service no longer has those files. Send them again.")
        return upload

    def take(self, identifier: str) -> Upload:
        """The caller then has to close it."""
        with self._lock:
            upload = self.get(identifier)
            del self._open[identifier]
        return upload

    def close_idle(self, seconds: float = IDLE_SECONDS) -> None:
        with self._lock:
            for identifier, upload in list(self._open.items()):
                if time.monotonic() - upload.touched >= seconds:
                    self._open.pop(identifier).close()

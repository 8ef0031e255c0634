"""The documents of an upload, read afresh for each pass that a job makes over them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from decisis.archive.ledger import without_withdrawn
from decisis.corpus.reading.inputs import read
from decisis.corpus.records import Document, readable
from decisis.errors import DecisisError
from decisis.server.uploads import Upload


@dataclass
class UploadedCorpus:
    """After a pass, `skipped` counts the unreadable inputs, and `withdrawn` those kept out."""

    upload: Upload
    reading: dict[str, Any]
    skip_bad: bool
    skipped: int = 0
    withdrawn: int = 0

    def __iter__(self) -> Iterator[Document]:
        admitted = 0
        for document in readable(without_withdrawn(self._readable(), self.upload.folder)):
            admitted += 1
            yield document
        self.withdrawn = self._read - admitted

    def _readable(self) -> Iterator[Document]:
        # `read` has its own skip_bad, but that logs the errors, which can quote a document.
        self.skipped = self._read = 0
        for record in read(*self.upload.files, **self.reading):
            if self.skip_bad and not isinstance(record, Document):
                self.skipped += 1
            else:
                self._read += 1
                yield from readable([record])

    def as_uploaded(self, text: str) -> str:
        """With the files' names as the user knows them."""
        return text.replace(f"{self.upload.folder}{os.sep}", "")

    @contextmanager
    def consumed(self) -> Iterator[None]:
        """Delete the files after the block, and keep the service's own paths out of its errors."""
        try:
            yield
        except DecisisError as error:
            cause = self.as_uploaded(error.problem.cause)
            raise DecisisError(replace(error.problem, cause=cause)) from None
        finally:
            self.upload.close()

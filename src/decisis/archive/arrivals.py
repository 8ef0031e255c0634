"""The records of a run, as a store needs to know them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from decisis.archive.identity import marks
from decisis.archive.names import storable
from decisis.corpus.reading.sources import STANDARD_INPUT, SourceFile
from decisis.corpus.records import Document, Record, Unreadable

NO_FILE = ""  # the source of records that came from Python, an upload or standard input


@dataclass(slots=True)
class Arrival:
    """A document that was read. `ordinal` is its place in its file, from 0.

    `content` is a hash of all that the store takes from it, apart from its id. `recipe` names the
    model that its `payload` must come from, and is empty if any will do.
    """

    file: str
    ordinal: int
    id: str
    origin: str
    digest: str
    sketch: bytes
    content: str
    recipe: str
    document: Document | None = None
    payload: Any = None

    @classmethod
    def of(
        cls, file: str, ordinal: int, document: Document, content: str, recipe: str
    ) -> "Arrival":
        identifier, digest, sketch = marks(document)
        return cls(
            file, ordinal, identifier, document.origin, digest, sketch, content, recipe, document
        )

    def columns(self, key: str) -> dict[str, Any]:
        """Its row of the catalogue."""
        names = ("file", "ordinal", "id", "digest", "content", "recipe", "sketch")
        return {name: getattr(self, name) for name in names} | {"key": key}


class Failure(NamedTuple):
    file: str
    ordinal: int
    record: Unreadable


Item = Arrival | Failure


def file_key(file: SourceFile) -> str:
    return NO_FILE if file.path == STANDARD_INPUT else storable(file.key)


def numbered(records: Iterable[tuple[SourceFile, Record]]) -> Iterator[tuple[str, int, Record]]:
    """Each record with its file's key and its ordinal."""
    for file, group in groupby(records, itemgetter(0)):
        key = file_key(file)
        yield from ((key, ordinal, record) for ordinal, (_, record) in enumerate(group))

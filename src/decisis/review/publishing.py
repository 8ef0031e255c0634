"""Passing editors' verdicts on to the indexes that hold the same decisions."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import delete, insert, select, true

from decisis.errors import DecisisError
from decisis.progress import log
from decisis.review.database import ReviewDatabase
from decisis.review.entries import CurrentVerdicts, current_verdicts
from decisis.review.schema import documents, entries, former, naming
from decisis.review.subject_resolver import SubjectResolver
from decisis.similar.index import Index
from decisis.similar.tagging import Correction


def publish_verdicts(
    database: ReviewDatabase,
    indexes: Iterable[Index],
    resolver: SubjectResolver | None = None,
    key: str | None = None,
) -> None:
    """Those on the document `key`, or all.

    The database remembers the `resolver` that published all, for commands that have no model.
    A verdict is safe in the database, so an index that cannot be written only gets a warning.
    """
    if resolver and key is None:
        _remember(database, resolver)
    for index in indexes:
        try:
            # Read while the index is locked, so that a slow request cannot undo a later one.
            index.correct(_corrections(database, resolver or _remembered(database), key))
        except DecisisError as error:
            log.warning("%s It gets editors' labels when it is next updated or served.", error)


def _remember(database: ReviewDatabase, resolver: SubjectResolver) -> None:
    if (row := resolver.to_row()) != _naming(database):
        with database.writing() as connection:
            connection.execute(delete(naming))
            connection.execute(insert(naming).values(row))


def _remembered(database: ReviewDatabase) -> SubjectResolver:
    return SubjectResolver.from_row(**_naming(database))


def _naming(database: ReviewDatabase) -> dict[str, Any]:
    with database.reading() as connection:
        row = connection.execute(select(naming)).first()
    return row._asdict() if row else {"taxonomy": None, "spellings": []}


def _corrections(
    database: ReviewDatabase, resolver: SubjectResolver, key: str | None
) -> Iterable[Correction]:
    chosen = true() if key is None else entries.c.key == key
    reviewed = select(entries.c.key).where(chosen, entries.c.kind != "skip").distinct()
    versions = defaultdict(list)
    with database.reading() as connection:
        verdicts, keys = current_verdicts(connection, chosen), list(connection.scalars(reviewed))
        for table in (documents, former):
            query = select(table.c.key, table.c.digest).where(table.c.key.in_(reviewed))
            for row in connection.execute(query):
                versions[row.key].append(row.digest)
    for each in keys:
        current = verdicts.get(each, CurrentVerdicts())
        labels = {name: yes for name, (yes, _) in resolver.verdicts_by_name(current).items()}
        labels |= dict.fromkeys(resolver.with_ancestors(filter(labels.get, labels)), True)
        yield Correction([each, *versions[each]], current.complete, labels)

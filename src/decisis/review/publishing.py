"""Passing editors' verdicts on to the indexes that hold the same decisions."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import select, true

from decisis.errors import DecisisError
from decisis.progress import log
from decisis.review.database import ReviewDatabase
from decisis.review.entries import CurrentVerdicts, current_verdicts
from decisis.review.schema import documents, entries, former
from decisis.review.subject_resolver import SubjectResolver
from decisis.similar.index import Index
from decisis.similar.tagging import Correction


def publish_verdicts(
    database: ReviewDatabase,
    indexes: Iterable[Index],
    resolver: SubjectResolver | None = None,
    key: str | None = None,
) -> None:
    """Those on the document `key`, or all. Without a `resolver`, labels keep their names as given.

    A verdict is safe in the database, so an index that cannot be written only gets a warning.
    """
    for index in indexes:
        try:
            # Read while the index is locked, so that a slow request cannot undo a later one.
            index.correct(_corrections(database, resolver, key))
        except DecisisError as error:
            log.warning("%s It gets editors' labels when it is next updated or served.", error)


def _corrections(
    database: ReviewDatabase, resolver: SubjectResolver | None, key: str | None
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
        labels = {verdict.name: verdict.applies for verdict, _ in current.verdicts.values()}
        if resolver:
            labels = {name: yes for name, (yes, _) in resolver.verdicts_by_name(current).items()}
        yield Correction([each, *versions[each]], current.complete, labels)

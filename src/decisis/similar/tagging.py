"""Filing documents under their facets, and again when editors correct their labels."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from decisis.archive.names import storable
from decisis.similar.file import IndexFile, facet_key


class Correction(NamedTuple):
    """Editors' verdicts on the decision whose versions have these `digests`.

    With `complete`, no other label applies. Without that or any label, all were undone.
    """

    digests: Sequence[str]
    complete: bool
    labels: dict[str, bool]


def tag(file: IndexFile, number: int, facets: Iterable[tuple[str, str]]) -> None:
    """`facets` are pairs of a kind and a name, such as ("label", "Theft")."""
    rows = []
    for kind, name in facets:
        stored = storable(name)
        act, _, section = stored.partition(" § ") if kind == "provision" else ("", "", name)
        rows.append((kind, facet_key(section), act, stored, number))
    run = file.connection.executemany
    run("INSERT OR IGNORE INTO facets VALUES (NULL, ?, ?, ?, ?)", (row[:4] for row in rows))
    run(
        "INSERT OR IGNORE INTO tags SELECT number, ? FROM facets "
        "WHERE kind = ? AND key = ? AND act = ?",
        ((number, *row[:3]) for row in rows),
    )


def correct(file: IndexFile, corrections: Iterable[Correction]) -> None:
    run = file.connection.execute
    for digests, complete, labels in corrections:
        query = "SELECT key FROM documents WHERE digest = ?1 OR key = ?1"
        for key in {key for digest in digests for key in file.column(query, digest)}:
            new = (complete, json.dumps(labels)) if complete or labels else None
            old = run("SELECT complete, labels FROM corrections WHERE key = ?", [key]).fetchone()
            if new == old:
                continue
            run("DELETE FROM corrections WHERE key = ?", [key])
            if new:
                run("INSERT INTO corrections VALUES (?, ?, ?)", (key, *new))
            for number in file.column("SELECT number FROM documents WHERE key = ?", key):
                label = "(SELECT kind FROM facets WHERE number = facet) = 'label'"
                run(f"DELETE FROM tags WHERE document = ? AND {label}", [number])
                tag(file, number, (("label", name) for name in file.entry(number).labels))
            run("UPDATE state SET corrected = corrected + 1")

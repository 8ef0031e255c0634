"""Pairing the records of changed files with the documents that those files held before."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from decisis.archive.arrivals import Arrival
from decisis.archive.identity import anonymised_candidates, is_anonymised, is_row_number
from decisis.archive.sketches import Sketches
from decisis.archive.store import Row, Store, is_version


class Pair(NamedTuple):
    """The row that a record takes the place of. Only the `same` decision inherits its key."""

    row: Row
    same: bool


Pairs = dict[tuple[str, int], Pair]  # by the record's file and ordinal


def match(store: Store, arrivals: Sequence[Arrival], rows: Sequence[Row]) -> Pairs:
    """The surest evidence goes first, so a text that is still there is never taken for edited."""
    pairs: Pairs = {}

    def unpaired() -> tuple[list[Arrival], list[Row]]:
        taken = {pair.row.number for pair in pairs.values()}
        new = [arrival for arrival in arrivals if (arrival.file, arrival.ordinal) not in pairs]
        return new, [row for row in rows if row.number not in taken]

    def pair_by(
        trait: Callable[[Any], Hashable], same: Callable[[Row, Arrival], bool] = lambda *_: True
    ) -> None:
        new, old = unpaired()
        waiting = defaultdict(list)
        for row in reversed(old):
            waiting[trait(row)].append(row)
        for arrival in new:
            if trait(arrival) and (found := waiting.get(trait(arrival))):
                row = found.pop()
                pairs[arrival.file, arrival.ordinal] = Pair(row, same(row, arrival))

    def given_id(either: Row | Arrival) -> str | None:
        return None if is_row_number(either.id) else either.id

    pair_by(lambda either: (either.file, either.id, either.content))
    pair_by(lambda either: (either.id, either.digest))
    pair_by(lambda either: either.content)
    pair_by(lambda either: either.digest)
    pair_by(given_id, lambda row, new: is_version(store.sketch_of(row), new.sketch, row.id))
    pairs |= _redactions(store, *unpaired())
    return pairs


def _redactions(store: Store, new: list[Arrival], old: list[Row]) -> Pairs:
    """Texts that were anonymised as their ids changed. With two candidates, none is chosen."""
    stored = [store.sketch_of(row) for row in old] if new else []
    sketches, found = Sketches(stored), []
    for arrival in new if old else ():
        candidates = anonymised_candidates(sketches, arrival.sketch)
        rows = [old[i] for i in candidates if is_anonymised(stored[i], arrival.sketch)]
        found += [(arrival, rows)] if len({row.key for row in rows}) == 1 else []
    rivals = Counter(key for key, _ in {(rows[0].key, arrival.digest) for arrival, rows in found})
    pairs, taken = {}, set()
    for arrival, rows in found:
        row = next((row for row in rows if row.number not in taken), None)
        if row and rivals[row.key] == 1:
            taken.add(row.number)
            pairs[arrival.file, arrival.ordinal] = Pair(row, True)
    return pairs

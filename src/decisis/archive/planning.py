"""Working out what a run will change, before it changes anything."""

import os
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO

from decisis.archive import losses
from decisis.archive.arrivals import Arrival, Failure, Item
from decisis.archive.matching import Pairs, match
from decisis.archive.names import as_given
from decisis.archive.store import Row, Store


@dataclass
class Plan:
    """`items` are the records to store. `held` files keep their documents, and are reported."""

    items: Iterator[Item]
    pairs: Pairs = field(default_factory=dict)
    lost: list[Row] = field(default_factory=list)
    held: dict[str, Failure] = field(default_factory=dict)
    vacated: set[str] = field(default_factory=set)  # files of other inputs that no longer exist


@dataclass(frozen=True)
class Survey:
    """`sources` are the run's inputs, and `fresh` the files to read.

    `stale` files have changed or gone. `elsewhere` are known files of other inputs.
    """

    store: Store
    sources: set[str]
    fresh: Sequence[str]
    stale: set[str]
    elsewhere: set[str]
    allow_loss: bool

    def plan(self, items: Iterator[Item], spool: IO[bytes]) -> Plan:
        """Read ahead until every document at risk is found again. `spool` holds the texts."""
        at_risk = [row for file in self.stale for row in self.store.rows("file = ?", file)]
        # A file of another input that no longer exists may have moved here.
        missing = [f for f in self.elsewhere if self.fresh and not os.path.lexists(as_given(f))]
        strays = [row for file in missing for row in self.store.rows("file = ?", file)]
        if not (at_risk or strays):
            return Plan(items)
        ahead = _read_ahead(items, Counter(row.content for row in at_risk + strays), spool)
        arrivals = [item for item in ahead if isinstance(item, Arrival)]
        pairs = match(self.store, arrivals, at_risk + strays)
        moved = _moved_roots(strays, pairs)
        at_risk += chain.from_iterable(moved.values())

        held, unseen = self._unseen(
            ahead, pairs, at_risk, {*self.sources, *moved, *self._former_input(pairs)}
        )
        at_risk = [row for row in at_risk if row.file not in held and row not in unseen]
        if held or strays:
            sure = (pair.row for pair in pairs.values() if pair.same and pair.row.file not in held)
            rows = list(dict.fromkeys([*at_risk, *sure]))
            pairs = match(self.store, [a for a in arrivals if a.file not in held], rows)
        taken = {pair.row for pair in pairs.values()}
        lost = [row for row in at_risk if row not in taken]
        replayed = chain(_replayed(ahead, spool), items)
        kept = (item for item in replayed if isinstance(item, Failure) or item.file not in held)
        return Plan(kept, pairs, lost, held, set(missing))

    def _former_input(self, pairs: Pairs) -> list[str]:
        """A job may get other inputs. If some documents are the same, its archive has moved."""
        taken = {pair.row.file for pair in pairs.values() if pair.same}
        left = {file for file in self.stale if file and not losses.source_of(file, self.sources)}
        drive = Path(min(left & taken, default="")).anchor
        return [os.path.commonpath([f for f in left if f.startswith(drive)])] if drive else []

    def _unseen(
        self, ahead: list[Item], pairs: Pairs, at_risk: list[Row], sources: set[str]
    ) -> tuple[dict[str, Failure], set[Row]]:
        """The files and the rows to leave as they are. Refuses the run if too much is missing."""
        if self.allow_loss:
            return {}, set()
        last: dict[str, Item | None] = dict.fromkeys(self.fresh)
        last |= {item.file: item for item in ahead}
        # A document whose file is blank now has no successor.
        blank = {(i.file, 0) for i in last.values() if i and not losses.holds_text(i)}
        taken = {pair.row for place, pair in pairs.items() if pair.same or place not in blank}
        lost = [row for row in at_risk if row not in taken and losses.source_of(row.file, sources)]
        sizes = dict(self.store.run("SELECT file, count(*) FROM documents GROUP BY file"))
        unseen = losses.unreadable_now(lost, [i for i in ahead if isinstance(i, Failure)])
        held = losses.cut_short(
            (row for row in lost if row not in unseen), last, sizes, self.sources
        )
        read = {i.file for i in ahead if isinstance(i, Arrival) and i.file not in held}
        losses.refuse_large_losses(self.store.name, sources, lost, sizes, read)
        return held, unseen


def _read_ahead(items: Iterator[Item], awaited: Counter[str], spool: IO[bytes]) -> list[Item]:
    ahead, left = [], awaited.total()
    while left and (item := next(items, None)):
        ahead.append(item)
        if isinstance(item, Arrival):
            pickle.dump((item.document, item.payload, item.sketch), spool)
            item.document = item.payload = None
            if awaited[item.content]:
                item.sketch = b""  # only a changed text is compared
                awaited[item.content] -= 1
                left -= 1
    return ahead


def _replayed(ahead: list[Item], spool: IO[bytes]) -> Iterator[Item]:
    spool.seek(0)
    ahead.reverse()
    while ahead:
        if isinstance(item := ahead.pop(), Arrival):
            item.document, item.payload, item.sketch = pickle.load(spool)
        yield item


def _moved_roots(strays: list[Row], pairs: Pairs) -> dict[str, list[Row]]:
    """The vanished folders and tables of which at least half has turned up, with their rows."""
    roots = {file: losses.vanished_root(file) for file in {row.file for row in strays}}
    groups = defaultdict(list)
    for row in strays:
        groups[roots[row.file]].append(row)
    found = {pair.row for pair in pairs.values() if pair.same}
    return {root: rows for root, rows in groups.items() if 2 * len(found & {*rows}) >= len(rows)}

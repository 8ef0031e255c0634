"""Carrying out a plan, in transactions after each of which the next run could take over."""

import time
from collections import deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import tee

from decisis.archive.arrivals import NO_FILE, Arrival, Failure, Item
from decisis.archive.names import as_given
from decisis.archive.planning import Plan
from decisis.archive.store import Row, Store
from decisis.corpus.records import Unreadable
from decisis.errors import Problem

COMMIT_EVERY = 1.0  # seconds of work that an interruption can cost
MAX_BATCH = 500  # records in a transaction, so that editors never wait long


@dataclass
class Outcome:
    """Counts of a run. `withdrawn` documents have left; `kept_out` ones were withdrawn before."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    withdrawn: int = 0
    kept_out: int = 0
    failures: list[Unreadable] = field(default_factory=list)


class Writer:
    """A file is read again until it has a stamp, which it gets only when it is wholly stored.

    `inputs` are the run's files. With `replace`, a record takes its id from another document.
    """

    def __init__(
        self, store: Store, plan: Plan, outcome: Outcome, inputs: Container[str], replace: bool
    ) -> None:
        self.store, self.outcome, self._plan, self._pairs = store, outcome, plan, plan.pairs
        self._inputs, self._replace = inputs, replace
        self.failures: list[Failure] = []
        self._unsettled = {pair.row.number: pair.row for pair in plan.pairs.values()}
        self._unfinished = set(plan.held)  # files that get no stamp

    def write(self, stamps: dict[str, str]) -> None:
        """`stamps` are those of the files that the plan reads, in its order."""
        store, plan = self.store, self._plan
        if stamps or plan.lost:
            with store.transaction():
                for file in stamps:
                    self._stamp(file, "")
                for row in plan.lost:
                    self._drop(row)
        waiting = deque(stamps)
        for batch in _batches(self._prepared(plan.items)):
            with store.transaction():
                for item in batch:
                    self._fail(item) if isinstance(item, Failure) else self._put(item)
                # A stamped file would keep an old row that a later record has yet to take over.
                while batch[-1].file in stamps and not self._unsettled:
                    if waiting[0] == batch[-1].file:
                        break
                    self._stamp(waiting[0], stamps[waiting.popleft()])
        if waiting or self._unsettled:
            with store.transaction():
                for row in self._unsettled.values():
                    self._drop(row)
                for file in waiting:
                    self._stamp(file, stamps[file])
        for failure in dict.fromkeys(plan.held.values()):
            self._fail(failure)

    def _prepared(self, items: Iterator[Item]) -> Iterator[Item]:
        """Each item with its payload, unless the store has that already."""
        met: set[str] = set()

        def marked() -> Iterator[tuple[Item, bool]]:
            for item in items:
                needed = isinstance(item, Arrival) and item.payload is None
                if isinstance(item, Arrival) and needed:
                    repeated = self._replace and item.id in met
                    needed = repeated or not _is_current(self._own_row(item), item)
                    if not needed:  # many may be read ahead, so keep them small
                        item.document, item.sketch = None, b""
                    met.update([item.id] if self._replace else [])
                yield item, needed

        ahead, behind = tee(marked())
        payloads = self.store.prepare(item.document for item, needed in ahead if needed)  # type: ignore[union-attr,misc]
        for item, needed in behind:
            if needed and isinstance(item, Arrival):
                item.document, item.payload = None, next(payloads)
                if isinstance(item.payload, Unreadable):
                    item = Failure(item.file, item.ordinal, item.payload)
            yield item

    def _own_row(self, arrival: Arrival) -> Row | None:
        """The row that the plan gave it, or else that of its copy from another input."""
        if pair := self._pairs.get((arrival.file, arrival.ordinal)):
            return pair.row
        if self.store.covers_only_inputs:
            return None
        # The || keeps SQLite to the index of ids: thousands may share a text such as "withheld".
        copies = self.store.rows("id = ? AND digest || '' = ?", arrival.id, arrival.digest)
        free = (row for row in copies if row.number not in self._unsettled)
        return next((row for row in free if row.file not in self._inputs), None)

    def _put(self, arrival: Arrival) -> None:
        store, row = self.store, self._own_row(arrival)
        if store.unique_ids and not self._claim_id(arrival, row):
            return
        pair = self._pairs.get((arrival.file, arrival.ordinal))
        if row and pair:
            del self._unsettled[row.number]
        if row and row.file not in (arrival.file, NO_FILE) and arrival.file != NO_FILE:
            self._unstamp(row.file)
        if row and _is_current(row, arrival):
            place = arrival.file or row.file, arrival.ordinal, arrival.id
            if place != (row.file, row.ordinal, row.id):
                store.move(row, *place)
            self.outcome.unchanged += 1
            return
        if arrival.payload is None:  # an earlier record of this run took the copy that it matched
            self._unfinished.add(arrival.file)
            return
        same = not pair or pair.same
        key = store.known_key(arrival.id, arrival.digest, arrival.sketch)
        key = key or (row.key if row and same else arrival.digest)
        if row:
            store.delete(row, successor=arrival.digest if same else None)
        store.insert(arrival.columns(key), arrival.payload)
        self.outcome.replaced += bool(row)
        self.outcome.added += not row

    def _claim_id(self, arrival: Arrival, own: Row | None) -> bool:
        """Whether the record may be stored under its id."""
        for holder in self.store.rows("id = ?", arrival.id):
            if holder == own or holder.number in self._unsettled:
                continue
            if holder.content == arrival.content:
                # Its file is read each time, to take over if the holder's file goes.
                self._unfinished |= {arrival.file} - {holder.file}
                self.outcome.unchanged += 1
                return False
            if not self._replace:
                self._fail(Failure(arrival.file, arrival.ordinal, _duplicate(arrival, holder)))
                return False
            self.store.delete(holder)
            if not own:
                self.outcome.added -= 1
                self.outcome.replaced += 1
        return True

    def _drop(self, row: Row) -> None:
        self.store.delete(row)
        self._unstamp(row.file)
        self.outcome.withdrawn += 1

    def _fail(self, failure: Failure) -> None:
        self._unfinished.add(failure.file)
        self.failures.append(failure)
        self.outcome.failures.append(failure.record)

    def _stamp(self, file: str, stamp: str) -> None:
        self.store.run(
            "INSERT INTO sources VALUES (?, ?, ?) ON CONFLICT (file) "
            "DO UPDATE SET stamp = excluded.stamp, recipe = excluded.recipe",
            *(file, "" if file in self._unfinished else stamp, self.store.recipe),
        )

    def _unstamp(self, file: str) -> None:
        self.store.run("UPDATE sources SET stamp = '' WHERE file = ?", file)


def _is_current(row: Row | None, arrival: Arrival) -> bool:
    return bool(row and row.content == arrival.content and arrival.recipe in ("", row.recipe))


def _batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    batch, begun = [], time.monotonic()
    for item in items:
        batch.append(item)
        if len(batch) == MAX_BATCH or time.monotonic() - begun >= COMMIT_EVERY:
            yield batch
            batch, begun = [], time.monotonic()
    yield from filter(None, [batch])


def _duplicate(arrival: Arrival, holder: Row) -> Unreadable:
    source = f", from {holder.file}" if holder.file else ""
    cause = f'the index has another document with the id "{arrival.id}"{source}.'
    advice = "To overwrite the indexed one, use {}."
    problem = Problem(f"{cause} Give each an id of its own.", "duplicate-id", "replace", advice)
    return Unreadable(as_given(arrival.id), problem.at(arrival.origin or "A document"))

"""Telling documents that have gone from those that only cannot be seen."""

import os
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

from decisis.archive.arrivals import Arrival, Failure, Item
from decisis.archive.identity import BLANK, is_row_number
from decisis.archive.names import as_given, storable
from decisis.archive.store import Row
from decisis.corpus.records import Unreadable
from decisis.errors import InputError, Problem

# More than this share of a source's documents, and more than this many, is a large loss.
LARGE_SHARE, FEW = 0.2, 2


def is_large(lost: int, total: int) -> bool:
    return lost > max(FEW, LARGE_SHARE * total)


def holds_text(item: Item | None) -> bool:
    """False for the last record of a file that is empty or ends in an error."""
    return isinstance(item, Arrival) and (item.ordinal > 0 or item.digest != BLANK)


def source_of(file: str, sources: Container[str]) -> str | None:
    """The file itself, or the nearest folder above it, that is among `sources`."""
    while file not in sources:
        if file == (file := os.path.dirname(file)):  # noqa: PTH120 (Path is far slower)
            return None
    return file


def vanished_root(file: str) -> str:
    """The highest folder above a missing file that is missing too, or else the file."""
    path = Path(as_given(file))
    while not path.parent.exists() and path.parent != path:
        path = path.parent
    return storable(str(path))


def unreadable_now(lost: Iterable[Row], failures: Sequence[Failure]) -> set[Row]:
    """The lost rows whose own file, folder, member of an archive or row failed to be read."""
    files = {failure.file for failure in failures}
    ids = {(f.file, storable(f.record.id)) for f in failures if not is_row_number(f.record.id)}

    def failed(row: Row) -> bool:
        container = row.id.rpartition(":")[0] if is_row_number(row.id) else row.id
        in_folder = any(str(folder) in files for folder in Path(row.file).parents)
        return in_folder or (row.file, container) in ids

    return set(filter(failed, lost)) if failures else set()


def cut_short(
    lost: Iterable[Row], last: Mapping[str, Item | None], sizes: Mapping[str, int], inputs: set[str]
) -> dict[str, Failure]:
    """The files that look half copied or unmounted, each with the failure to report.

    `last` has the last record of every file that was read, or None if it had none.
    """
    found, emptied = {}, defaultdict(list)
    for file, count in Counter(row.file for row in lost).items():
        if file not in last:
            emptied[str(Path(vanished_root(file)).parent)].append(file)
        elif not holds_text(last[file]) or is_large(count, sizes[file]):
            found[file] = _kept(file, f"{count:,} of its {sizes[file]:,} documents are missing")
    for folder, files in emptied.items():
        count = sum(sizes[file] for file in files)
        if count > FEW and source_of(folder, inputs) and not any(Path(as_given(folder)).glob("*")):
            found |= dict.fromkeys(
                files, _kept(folder, f"it held {count:,} documents, and is empty")
            )
    return found


def refuse_large_losses(
    store: str, sources: set[str], lost: Sequence[Row], sizes: Mapping[str, int], read: set[str]
) -> None:
    """`read` are the files in which a document was found.

    Files that were named one by one count as one source, as a folder of them would.
    """

    def group(file: str) -> str | None:
        return "" if file in sources else source_of(file, sources)

    totals = Counter[str | None]()
    for file, size in sizes.items() if lost else ():
        totals[group(file)] += size
    for source, count in Counter(group(row.file) for row in lost).items():
        name = source or next(row.file for row in lost if row.file in sources)
        if count == totals[source] and source not in map(group, read):
            raise _refusal(name, "it is empty now, or cannot be read", store)
        if is_large(count, totals[source]):
            whose = "its" if source else "the named files'"
            state = f"{count:,} of {whose} {totals[source]:,} documents are missing or unreadable"
            raise _refusal(name, state, store)


def nothing_to_read(source: str, store: str) -> InputError:
    return _refusal(source, "it is empty or unreadable", store)


def _refusal(source: str, state: str, store: str) -> InputError:
    cause = f"{source}: {state}, so {store} was left as it was. Check that it is mounted and whole."
    return InputError(cause, "large-loss", "allow_loss", "If that is meant, use {}.")


def _kept(file: str, state: str) -> Failure:
    cause = f"{file}: {state}. It may be half copied, so its earlier documents are kept."
    problem = Problem(cause, "large-loss", "allow_loss", "If they are meant to go, use {}.")
    return Failure(file, 0, Unreadable(Path(file).name, problem))

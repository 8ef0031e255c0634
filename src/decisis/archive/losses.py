"""Telling documents that have gone from those that only cannot be seen."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from decisis.archive.arrivals import Arrival, Failure, Item
from decisis.archive.identity import BLANK, as_given, is_row_number, storable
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


def is_within(file: str, source: str) -> bool:
    return file == source or file.startswith(source.rstrip(os.sep) + os.sep)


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
    lost: Iterable[Row], last: Mapping[str, Item | None], sizes: Mapping[str, int]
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
        if count > FEW and not any(Path(as_given(folder)).glob("*")):
            found |= dict.fromkeys(
                files, _kept(folder, f"it held {count:,} documents, and is empty")
            )
    return found


def refuse_large_losses(
    store: str,
    sources: Iterable[str],
    missing: Iterable[Row],
    sizes: Mapping[str, int],
    read: set[str],
) -> None:
    """`missing` rows are lost or unseen, and `read` are the files in which a document was found."""
    counts = Counter(row.file for row in missing)
    for source in sources if counts else ():
        lost = sum(count for file, count in counts.items() if is_within(file, source))
        total = lost and sum(size for file, size in sizes.items() if is_within(file, source))
        emptied = lost == total > 0 and not any(is_within(file, source) for file in read)
        if emptied or is_large(lost, total):
            state = f"{lost:,} of its {total:,} documents are missing or cannot be read"
            raise _refusal(
                source, "it is empty now, or cannot be read" if emptied else state, store
            )


def nothing_to_read(source: str, store: str) -> InputError:
    return _refusal(source, "it is empty", store)


def _refusal(source: str, state: str, store: str) -> InputError:
    cause = f"{source}: {state}, so {store} was left as it was. Check that it is mounted and whole."
    return InputError(cause, "large-loss", "allow_loss", "If that is meant, use {}.")


def _kept(file: str, state: str) -> Failure:
    cause = f"{file}: {state}. It may be half copied, so its earlier documents are kept."
    problem = Problem(cause, "large-loss", "allow_loss", "If they are meant to go, use {}.")
    return Failure(file, 0, Unreadable(Path(file).name, problem))

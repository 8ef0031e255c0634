"""A workspace is a folder with every store in or below it. A decision is withdrawn from all."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import combinations
from pathlib import Path

from decisis.archive.identity import likeness
from decisis.archive.ledger import Ledger
from decisis.archive.local import file_lock
from decisis.archive.names import storable
from decisis.archive.store import Store, withdrawn_as
from decisis.archive.withdrawals import Withdrawal
from decisis.batch import journal
from decisis.errors import InputError
from decisis.files import PathLike, remove_partial_files
from decisis.stores import find_stores, location_of, open_any


def withdraw(
    *identifiers: str,
    workspace: PathLike = ".",
    stores: Iterable[PathLike] = (),
    id_in: PathLike | None = None,
) -> dict[str, int]:
    """Erase decisions from every store and keep them out, and count them for each store.

    `stores` are any that lie elsewhere, such as PostgreSQL's URL. `id_in` is the store whose ids
    are meant, where stores give one id to different decisions.
    """
    with _opened(workspace, [*stores, *filter(None, [id_in])]) as (ledger, opened):
        asked = [opened[location_of(id_in)]] if id_in else list(opened.values())
        found = [(storable(name), w) for name in identifiers for w in _meant(name, asked, ledger)]
        ledger.add(found)  # first, so that any later run finishes the work of a killed one
        erased = {}
        for store in opened.values():
            erased[store.name] = store.withdraw(ledger.withdrawals())
            if isinstance(store, journal.Journal):
                store.withdraw_from_output()
        remove_partial_files(ledger.folder)
        return erased


def restore(*identifiers: str, workspace: PathLike = ".", stores: Iterable[PathLike] = ()) -> None:
    """Let withdrawn decisions in again, by the ids that they were withdrawn by.

    Each store takes them back when it is next updated.
    """
    with _opened(workspace, stores) as (ledger, opened):
        known = [*ledger.withdrawals(), *(w for s in opened.values() for w in s.withdrawals())]
        digests = set()
        for identifier in identifiers:
            if not (found := withdrawn_as(known, identifier)):
                cause = (
                    f'No "{identifier}" was withdrawn in {ledger.folder}, so nothing was restored.'
                )
                raise InputError(cause, "bad-value")
            digests |= found
        for store in opened.values():
            store.restore(digests)
        ledger.remove(digests)  # last, so that a killed run leaves them withdrawn


def _meant(identifier: str, stores: Sequence[Store], ledger: Ledger) -> list[Withdrawal]:
    """The versions of the one decision that has this id."""
    found = {w: store.name for store in stores for w in store.to_withdraw(identifier)}
    if not (found or withdrawn_as(ledger.withdrawals(), identifier)):
        names = ", ".join(store.name for store in stores) or "there is none"
        cause = f'No store has "{identifier}" ({names}), so nothing was withdrawn.'
        raise InputError(cause, "bad-value")
    for one, other in combinations(found, 2):
        alike = likeness(one.sketch, other.sketch) or likeness(other.sketch, one.sketch)
        if found[one] != found[other] and not alike:
            cause = f'"{identifier}" is one decision in {found[one]} and another in {found[other]}.'
            advice = "Name the store whose id you mean with {}."
            raise InputError(f"{cause} Nothing was withdrawn.", "duplicate-id", "id_in", advice)
    return list(found)


@contextmanager
def _opened(
    workspace: PathLike, others: Iterable[PathLike]
) -> Iterator[tuple[Ledger, dict[str, Store]]]:
    """The workspace's ledger and its stores by their location, all locked.

    A database on a server is opened only if it is among the `others`, as it may need a password.
    """
    ledger = Ledger(Path(workspace))
    if not ledger.folder.is_dir():
        raise InputError(f"{workspace}: no such folder.", "missing-file", "workspace")
    with ExitStack() as stack:
        stack.enter_context(file_lock(ledger.path))
        files, servers = find_stores(ledger.folder)
        locations = sorted({*map(location_of, [*files, *others])})
        opened = {location: stack.enter_context(open_any(location)) for location in locations}
        yield ledger, opened
    if missed := sorted(servers.keys() - {store.name for store in opened.values()}):
        raise InputError(
            f"The other stores are done, but {missed[0]} was not named, and is unchanged. "
            f"If it is no longer in use, delete its line in {servers[missed[0]]}.",
            "bad-setting",
            "stores",
            "Otherwise run this again, and give its URL with {}.",
        )

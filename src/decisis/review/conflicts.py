"""Whether a verdict repeats an earlier one, or would overwrite one that its editor never saw."""

from collections.abc import Iterable, Sequence

from decisis.errors import InputError
from decisis.review.entries import Entry


def says_the_same(one: Entry, other: Entry) -> bool:
    first, second = ((e.kind, e.key, e.editor, e.label, set(e.verdicts)) for e in (one, other))
    return first == second


def last_verdict(earlier: Iterable[Entry], editor: str) -> str:
    """The uid of the editor's last entry that decided anything, or "" if there is none."""
    own = [entry.uid for entry in earlier if entry.editor == editor and entry.kind != "skip"]
    return own[-1] if own else ""


def refuse_conflict(
    entry: Entry, earlier: Sequence[Entry], holder: str | None, follows: str | None
) -> None:
    """`earlier` are the document's entries in force, and `holder` the editor who has it reserved.

    Nobody else can have decided a document while this editor has had it reserved.
    """
    if follows not in (None, last_verdict(earlier, entry.editor)):
        cause = "You have decided this document in another window, so this was not recorded."
        raise _conflict(cause)
    decided = next((other for other in reversed(earlier) if _clashes(entry, other)), None)
    if holder != entry.editor and (holder or decided):
        state = f"{decided.editor} has decided" if decided else f"{holder} is now reviewing"
        raise _conflict(f"{state} this document, so your verdict was not recorded.")


def _clashes(entry: Entry, other: Entry) -> bool:
    """Whether `other` is a colleague's, and settled the document or said the opposite."""
    given = {verdict.label: verdict.applies for verdict in entry.verdicts}
    absent = False if entry.kind == "document" else None
    differs = (given.get(v.label, absent) not in (None, v.applies) for v in other.verdicts)
    return other.editor != entry.editor and (other.kind == "document" or any(differs))


def _conflict(cause: str) -> InputError:
    return InputError(cause, "conflict", "overrule", "To record it all the same, set {}.")

"""How a withdrawn decision is recognised again."""

from collections.abc import Iterable
from typing import NamedTuple

from decisis.archive.identity import (
    BLANK,
    is_passage,
    is_row_number,
    likeness,
    may_be_same,
    passage_candidates,
    short_digest,
    version_candidates,
)
from decisis.archive.sketches import Sketches, sketch


class Withdrawal(NamedTuple):
    """`name` is a hash of the id, since an id is often a party's name."""

    name: str
    digest: str
    sketch: bytes


class Withdrawals:
    """Recognises a withdrawn text, and its anonymised or corrected versions, under any id."""

    def __init__(self, withdrawals: Iterable[Withdrawal]) -> None:
        self.all = list(withdrawals)
        self._digests = {withdrawal.digest for withdrawal in self.all} - {BLANK}
        self._sketches = Sketches([withdrawal.sketch for withdrawal in self.all])
        self._by_name: dict[str, list[bytes]] = {}
        for withdrawal in self.all:
            self._by_name.setdefault(withdrawal.name, []).append(withdrawal.sketch)

    def cover(self, identifier: str, text: str, new: bytes) -> bool:
        """Whether a document, given by its id, its text's digest and its sketch, is withdrawn.

        Under the id that it was withdrawn by, a text that is merely alike stays out too.
        """
        if not self.all:
            return False
        named = [] if is_row_number(identifier) else self._by_name.get(short_digest(identifier), [])
        return (
            text in self._digests
            or any(old == new or likeness(old, new) for old in named)
            or any(
                may_be_same(self.all[at].sketch, new)
                for at in version_candidates(self._sketches, new)
            )
        )

    def cover_passage(self, passage: str) -> bool:
        part = sketch(passage)
        wholes = (self.all[at].sketch for at in passage_candidates(self._sketches, part))
        return any(is_passage(part, whole) for whole in wholes)

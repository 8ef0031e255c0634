"""The charges that a model can answer with: its training labels, then all the other offences."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.corpus.reading.cases import charge_name
from decisis.errors import InputError
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.charges.descriptions import described_offences
from decisis.judgment.hyperparameters import Decision
from decisis.judgment.law.names import former_name_until, resolve, split_charges
from decisis.judgment.law.offences import alternatives_of, offences


@dataclass(frozen=True, slots=True)
class Charge:
    label: str
    offence: str | None  # its official name, unless the tables lack it
    column: int  # in `ChargeLabels.names`


@dataclass(frozen=True)
class ChargeLabels:
    trained: list[str]

    @cached_property
    def names(self) -> list[str]:
        covered = {offence for label in self.trained for offence in resolve(label)}
        return self.trained + [name for name in described_offences().names if name not in covered]

    @cached_property
    def offences(self) -> list[tuple[str, ...]]:
        """Of each name: one, several for a heading such as 走私, and none if it is in no table."""
        return [*map(resolve, self.trained), *((n,) for n in self.names[len(self.trained) :])]

    @cached_property
    def columns(self) -> dict[str, int]:
        """Each offence's, preferring a label of its own to a heading."""
        by_width = sorted(enumerate(self.offences), key=lambda pair: -len(pair[1]))
        found = {offence: column for column, own in by_width for offence in own}
        return found | {name: column for column, name in enumerate(self.names)}

    def pooled(self, described: Floats) -> Floats:
        """Probabilities of the described offences, as those of `names`."""
        return described @ self._membership

    def charge(self, column: int, day: date, described: Floats) -> Charge:
        """`described` are the case's probabilities of the described offences."""
        label, own = self.names[column], self.offences[column]
        offence = own[0] if own else None
        if len(own) > 1:
            offence = max(own, key=lambda name: described[self._described[name]])
        renamed = self._renamed[column]
        return Charge(offence if offence and renamed and day >= renamed else label, offence, column)

    def given(self, names: Sequence[str]) -> list[Charge]:
        """The charges that a user names, as a court would write them."""
        found = {}
        listed = ([name] if name in self.trained else split_charges(name) for name in names)
        for name in map(charge_name, chain.from_iterable(listed)):
            own = resolve(name)
            if len(own) == 1:
                label = name if name in self.trained else own[0]
                found[label] = Charge(label, own[0], self.columns[label])
            elif name in self.trained:
                found[name] = Charge(name, None, self.columns[name])
            else:
                similar = "; ".join(own or get_close_matches(name, self.names, cutoff=0.3))
                advice = f"Did you mean {similar}?" if similar else "Give its name in Chinese."
                cause = f'The model knows no charge "{name}". {advice}'
                raise InputError(cause, "bad-setting", "charges")
        return list(found.values())

    def exclude(self, first: int, second: int) -> bool:
        """Whether one act can be only one of the two."""
        own, others = self.offences[first], self.offences[second]
        if any(name in others or not alternatives_of(name).isdisjoint(others) for name in own):
            return True
        return any(
            {first, second} == {new, old} for new, _, olds in self._carved_out for old in olds
        )

    def by_date(self, probabilities: Floats, described: Floats, days: Sequence[date]) -> None:
        """Move probability between an offence and those that such conduct was charged as before.

        Before it existed, all of its own goes to the first of them. Afterwards, if the model has no
        case of it, it takes the share of theirs that the descriptions give it.
        """
        ordinals = np.array([day.toordinal() for day in days])
        for column, since, earlier in self._carved_out:
            existed: Flags = ordinals >= since
            probabilities[~existed, earlier[0]] += probabilities[~existed, column]
            probabilities[~existed, column] = 0
            for old in earlier if column >= len(self.trained) and existed.any() else ():
                if old < len(self.trained):
                    special = self._article(column) == self._article(old)
                    own = described[:, column] * (Decision.special_offence if special else 1)
                    share = own / (own + described[:, old] + 1e-9)
                    moved = probabilities[:, old] * share * existed
                    probabilities[:, old] -= moved
                    probabilities[:, column] += moved

    def _article(self, column: int) -> str:
        return offences()[self.offences[column][0]].article

    @cached_property
    def _carved_out(self) -> list[tuple[int, int, list[int]]]:
        return [
            (self.columns[o.name], o.since.toordinal(), [self.columns[old] for old in o.formerly])
            for o in offences().values()
            if o.formerly and self.offences[self.columns[o.name]] == (o.name,)
        ]

    @cached_property
    def _renamed(self) -> list[date | None]:
        return [
            *map(former_name_until, self.trained),
            *[None] * (len(self.names) - len(self.trained)),
        ]

    @cached_property
    def _described(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(described_offences().names)}

    @cached_property
    def _membership(self) -> csr_array:
        pairs = [(self._described[n], c) for c, own in enumerate(self.offences) for n in own]
        rows: NDArray[np.int64] = np.array(pairs).T
        shape = len(self._described), len(self.names)
        return csr_array((np.ones(len(pairs), np.float32), tuple(rows)), shape=shape)

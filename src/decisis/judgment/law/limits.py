"""The lightest and the heaviest sentence that the law allows, for a tier or for several charges."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from decisis.judgment.law.offences import Tier
from decisis.judgment.terms import DEATH_MONTHS, LIFE_MONTHS, LONGEST_MONTHS

LONGEST_DETENTION, SHORTEST_TERM, LONGEST_SINGLE_TERM = 6, 6, 180  # articles 42 and 45
# Article 69: terms that add up to less than 35 years are combined into 20 at most, as all were
# before amendment VIII.
_LONG_SUM, _LONGEST_OF_SHORTER_SUM, _LONGEST_OF_DETENTIONS = 420, 240, 12
_AMENDMENT_VIII = date(2011, 5, 1)


class Limits(NamedTuple):
    """In months of custody. `least` is 0 where a fine or public surveillance can be the penalty.

    `most` is the longest fixed term. If there is none, `least` is LIFE_MONTHS or DEATH_MONTHS.
    """

    least: int
    most: int
    life: bool = False
    death: bool = False

    @property
    def heaviest(self) -> int:
        return DEATH_MONTHS if self.death else LIFE_MONTHS if self.life else self.most

    def without_death(self) -> "Limits":
        return Limits(min(self.least, LIFE_MONTHS), self.most, self.life or self.death)

    def lightened(self) -> "Limits":
        """Without the heaviest sentence. Death stays, as it may be suspended."""
        if self.death or self.least >= self.heaviest:
            return self
        return Limits(self.least, self.most if self.life else self.most - 1)

    def below(self, minimum: int) -> "Limits":
        """What is left where the sentence must be lighter than `minimum`."""
        return Limits(self.least, max(min(self.most, minimum - 1), 0), minimum > LIFE_MONTHS)

    def within(self, other: "Limits") -> "Limits":
        """Cut to `other`, and never to nothing."""
        life, death = self.life and other.life, self.death and other.death
        least = min(max(self.least, other.least), other.heaviest)
        most = max(min(self.most, other.most), least if least < LIFE_MONTHS else 0)
        return Limits(least, most, life or least == LIFE_MONTHS, death)


ANYTHING = Limits(0, LONGEST_MONTHS, True, True)


@cache
def limits_of(tier: Tier) -> Limits:
    most = tier.most_months or LONGEST_DETENTION * tier.detention
    if tier.surveillance or tier.fine == "alone" or tier.deprivation:
        least = 0
    elif tier.detention:
        least = 1
    else:
        least = tier.least_months or (LIFE_MONTHS if tier.life else DEATH_MONTHS)
    return Limits(least, most, tier.life, tier.death)


def spanning(limits: Iterable[Limits]) -> Limits:
    least, most, life, death = zip(*limits, strict=True)
    return Limits(min(least), max(most), any(life), any(death))


def limits_over(tiers: Iterable[Tier]) -> Limits:
    return spanning(map(limits_of, tiers))


def mitigated(limits: Limits, tiers: Sequence[Tier], steps: int) -> Limits:
    """Article 63: down to the next of the `tiers` at each step.

    Below the lowest comes the next lighter kind of penalty: after imprisonment, detention.
    """
    least, minima = limits.least, [limits_of(tier).least for tier in tiers]
    lightest = int(min(least, *minima) > 1)
    for _ in range(steps):
        least = max((months for months in minima if months < least), default=lightest)
    life = limits.life or limits.death
    return Limits(least, LONGEST_SINGLE_TERM if life else limits.most, life, limits.death)


def combined(charges: Sequence[Limits], day: date) -> Limits:
    """Article 69: from the heaviest single sentence up to their sum, which has a ceiling."""
    if len(charges) == 1:
        return charges[0]
    least, most, life, death = zip(*charges, strict=True)
    # A fixed term absorbs detention.
    total = sum(months for months in most if months > LONGEST_DETENTION)
    long = total >= _LONG_SUM and day >= _AMENDMENT_VIII
    total = min(total, LONGEST_MONTHS if long else _LONGEST_OF_SHORTER_SUM)
    return Limits(
        max(least), total or min(sum(most), _LONGEST_OF_DETENTIONS), any(life), any(death)
    )

"""The `when` cells of the law's tables: `money >= 50% of 30000..100000 and not attempt`."""

import re
from dataclasses import dataclass
from functools import cache

_FIGURE = re.compile(r"([a-z_]+) (>=|<) (?:(\d+)% of )?(\d+)(?:\.\.(\d+))?")
_CIRCUMSTANCE = re.compile("(not )?([a-z][a-z_0-9]*)")


@dataclass(frozen=True, slots=True)
class Figure:
    """An amount reaches `share` of a figure, or stays `below` it.

    Where `low` and `high` differ, each province sets its own figure between them.
    """

    amount: str
    low: float
    high: float
    share: float
    below: bool

    def admits(self, value: float) -> bool:
        """Whether `value` meets the condition by the lowest figure."""
        return (value < self.low * self.share) == self.below


@dataclass(frozen=True, slots=True)
class Conditions:
    """All must hold. With `discretion`, the court may still decide otherwise."""

    figure: Figure | None
    circumstances: tuple[tuple[str, bool], ...]
    """Each circumstance or element, and whether it must be present or absent."""
    discretion: bool


@cache
def parse_conditions(when: str) -> Conditions:
    figure, circumstances = None, []
    terms = when.strip().split(" and ")
    for term in terms:
        if (match := _FIGURE.fullmatch(term)) and not figure:
            amount, sign, percent, low, high = match.groups()
            share = int(percent or 100) / 100
            figure = Figure(amount, float(low), float(high or low), share, sign == "<")
        elif not (match := _CIRCUMSTANCE.fullmatch(term)):
            raise ValueError(f'cannot read "{term}" as the one figure or as a circumstance')
        elif term not in ("discretion", "always"):
            circumstances.append((match[2], not match[1]))
    return Conditions(figure, tuple(circumstances), "discretion" in terms)

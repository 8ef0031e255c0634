"""The eleven classes of prison term that the published models predict."""

from bisect import bisect_left

from decisis.corpus.records import Term

UPPER_MONTHS = (0, 6, 9, 12, 24, 36, 60, 84, 120)
CAPITAL = "death-or-life"
TERM_LABELS = (
    *("0", "1-6", "7-9", "10-12", "13-24", "25-36", "37-60", "61-84", "85-120", "121+"),
    CAPITAL,
)
LONGEST_MONTHS = 300  # article 69's ceiling for combined fixed terms
LIFE_MONTHS, DEATH_MONTHS = 360, 480  # where life and death have to be ordered among the months


def fixed_months(term: Term) -> int | None:
    """None for death or life, as in an answer."""
    return None if term.death or term.life else term.months


def or_longest(months: int | None) -> int:
    return LONGEST_MONTHS if months is None else months


def term_label(term: Term) -> str:
    if term.death or term.life:
        return CAPITAL
    return TERM_LABELS[bisect_left(UPPER_MONTHS, term.months)]

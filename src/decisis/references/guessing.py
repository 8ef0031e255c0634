"""Guessing the act of a bare section, and the section of a bare subsection."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from decisis.references.citations import CACHE_SIZE, Citation

NEAR = 200  # characters within which a bare provision may belong to the citation before it
ADJOINING = 30  # characters within which it does so in English too, whatever its number suggests
MIN_TELLING = 20  # every act has low numbers, so only higher ones tell which act is meant

Guess = Callable[[Citation, Citation | None, str | None], str | None]
"""From a bare section, the last act named and the act last cited with that section, to its act.

None leaves it to the last act named.
"""

_SENTENCE_END = re.compile(r"[.:;]\s+[^a-z]|\n")
_FIRST_NUMBER = re.compile(r"[0-9]{1,6}")


def by_nearness(bare: Citation, named: Citation | None, cited_with: str | None) -> str | None:
    """Where the act's name comes first, it governs the sections that soon follow."""
    return named.act if named and bare.start - named.end <= NEAR else cited_with


def resolve_bare_provisions(
    citations: list[Citation], guess: Guess = by_nearness
) -> list[Citation]:
    """Give bare provisions an act, marked as guessed, and drop those that stay bare."""
    last_named: dict[str, Citation] = {}  # by unit; it may be a contract
    last_act: dict[str, str] = {}  # by unit; never a contract
    cited_with: dict[tuple[str, str], str] = {}  # by unit and section
    previous: Citation | None = None
    leading: list[Citation] = []  # bare sections before the first act
    next_named: dict[str, Citation] = {}  # by unit; the first named after those
    for citation in citations:
        act, units, provisions = citation.act, citation.units, citation.provisions
        if act is not None:
            for unit in units:
                if leading:
                    next_named.setdefault(unit, citation)
                last_named[unit] = citation
                if act:
                    last_act[unit] = act
            if not provisions:
                continue
            cited_with[units[0], provisions[0][0]] = act
        elif section := provisions[0][0]:
            unit = units[0]
            act = guess(citation, last_named.get(unit), cited_with.get((unit, section)))
            if act is None and not citation.doubtful:
                act = last_act.get(unit)
                if unit not in last_named:
                    leading.append(citation)
            citation.act, citation.guessed = act, True
        elif previous and citation.start - previous.end <= NEAR:
            citation.act, section = previous.act, previous.provisions[-1][0]
            citation.provisions = tuple([(section, part) for _, part in provisions])
            citation.guessed = True
        else:
            continue
        previous = citation
    for citation in leading:
        unit, section = citation.units[0], citation.provisions[0][0]
        near = unit in next_named and next_named[unit].start - citation.end <= NEAR
        citation.act = cited_with.get((unit, section), next_named[unit].act if near else None)
    return [c for c in citations if c.act and c.start < c.end]


class ByNumber:
    """A guess for English, where the act follows its section and so seldom governs the next.

    The act is one that the text cites with the same section, or else with a neighbouring one.
    `declared` has, by unit, the act that the text says its bare provisions belong to.
    """

    def __init__(self, text: str, citations: list[Citation], declared: Mapping[str, str]) -> None:
        self._text, self._declared = text, declared
        # In reverse, so that of several acts for a section, the first one cited comes last.
        self._stated = {
            (c.units[0], section, c.act): None
            for c in reversed(citations)
            if c.act is not None
            for section, _ in c.provisions
        }
        self._by_section = {(unit, section): act for unit, section, act in self._stated}
        self._by_group: dict[tuple[str, str], dict[str, None]] | None = None

    def __call__(
        self, bare: Citation, named: Citation | None, cited_with: str | None
    ) -> str | None:
        unit, section, near = bare.units[0], bare.provisions[0][0], None
        if named and (gap := bare.start - named.end) <= NEAR:
            near = named.act
            governs = gap <= ADJOINING or (
                not named.provisions and not _SENTENCE_END.search(self._text, named.end, bare.start)
            )
            if (governs and not bare.doubtful) or (unit, section, near) in self._stated:
                return near
        act = self._by_section.get((unit, section)) if cited_with is None else cited_with
        if act is not None:
            return act
        if unit in self._declared:
            return None if bare.doubtful else self._declared[unit]
        for group in _groups(section):
            if acts := self._acts_of(unit, group):
                return named.act if named and named.act in acts else next(reversed(acts))
        return None if bare.doubtful else near

    def _acts_of(self, unit: str, group: str) -> dict[str, None] | None:
        if self._by_group is None:
            self._by_group = {}
            for (its_unit, section), act in self._by_section.items():
                for its_group in _groups(section):
                    self._by_group.setdefault((its_unit, its_group), {})[act] = None
        return self._by_group.get((unit, group))


@lru_cache(CACHE_SIZE)
def _groups(section: str) -> tuple[str, ...]:
    """Ever wider groups of neighbouring sections: for 1182a, they are 1182, 118x and 11xx."""
    first = _FIRST_NUMBER.match(section)
    if not first or (int(first[0]) < MIN_TELLING and section.isalnum()):
        return ()
    number = first[0]
    groups = number, f"{number[:-1]}x", f"{number[:-2]}xx"
    return groups if len(number) > 3 else groups[: min(2, len(number))]

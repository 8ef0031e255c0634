"""Guessing the act of a bare section, and the section of a bare subsection."""

import re
from bisect import bisect
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import islice

from decisis.references.citations import CACHE_SIZE, Citation

NEAR = 200  # characters within which a bare provision may belong to the citation before it
MIN_TELLING = 20  # every act has low numbers, so only higher ones tell which act is meant

MAX_RIVALS = 8  # acts compared for one section; this bound keeps guessing linear

Places = dict[str, list[int]]  # by act, the offsets at which it is cited

_FIRST_NUMBER = re.compile(r"[0-9]{1,6}")


def resolve_bare_provisions(
    citations: list[Citation], trusted_gap: int = NEAR, declared: Mapping[str, str] | None = None
) -> list[Citation]:
    """Give bare provisions an act, marked as guessed, and drop those that stay bare.

    An act named within `trusted_gap` before a section wins over all other signs. `declared` has,
    by unit, the act that the text says its bare provisions belong to.
    """
    context = _Context(citations, trusted_gap, declared or {})
    last_named, last_act = context.last_named, context.last_act
    previous: Citation | None = None
    waiting: dict[str, list[Citation]] = {}  # by unit; bare sections from before the first act
    for citation in citations:
        act, units, provisions = citation.act, citation.units, citation.provisions
        if act is not None:
            for unit in units:
                last_named[unit] = citation
                if act:
                    last_act[unit] = act
                for bare in waiting.pop(unit, ()) if waiting else ():
                    bare.act = act if citation.start - bare.end <= NEAR else None
            if not provisions:
                continue
        elif provisions[0][0]:
            citation.act, citation.guessed = context.guess(citation), True
            if citation.act is None and units[0] not in last_named and not citation.doubtful:
                waiting.setdefault(units[0], []).append(citation)
        elif previous and citation.start - previous.end <= NEAR:
            citation.act, section = previous.act, previous.provisions[-1][0]
            citation.provisions = tuple([(section, part) for _, part in provisions])
            citation.guessed = True
        else:
            continue
        previous = citation
    return [c for c in citations if c.act and c.start < c.end]


class _Context:
    """What the citations that name their act say about the others."""

    def __init__(
        self, citations: list[Citation], trusted_gap: int, declared: Mapping[str, str]
    ) -> None:
        self.trusted_gap, self.declared = trusted_gap, declared
        self.last_named: dict[str, Citation] = {}  # by unit; it may be a contract
        self.last_act: dict[str, str] = {}  # by unit; never a contract
        self.stated = [c for c in citations if c.provisions and c.act is not None]

    def guess(self, bare: Citation) -> str | None:
        """The act cited with this section, else with one close to it, else the last act named."""
        unit, section = bare.units[0], bare.provisions[0][0]
        named = self.last_named.get(unit)
        gap = bare.start - named.end if named else NEAR + 1
        near = named.act if named and gap <= NEAR else None
        if gap <= self.trusted_gap and not bare.doubtful:
            return near
        places = self.by_section.get((unit, section))
        for group in () if places or unit in self.declared else _groups(section):
            if places := self.by_group.get((unit, group)):
                break
        if places:
            return near if near in places else _latest(places, bare.start)
        if bare.doubtful:
            return None
        return self.declared.get(unit, self.last_act.get(unit) if near is None else near)

    @cached_property
    def by_section(self) -> dict[tuple[str, str], Places]:
        found: dict[tuple[str, str], Places] = {}
        for citation in self.stated:
            for section, _ in citation.provisions:
                places = found.setdefault((citation.units[0], section), {})
                places.setdefault(citation.act or "", []).append(citation.start)
        return found

    @cached_property
    def by_group(self) -> dict[tuple[str, str], Places]:
        found: dict[tuple[str, str], Places] = {}
        for (unit, section), places in self.by_section.items():
            for group in _groups(section):
                found.setdefault((unit, group), {}).update(places)
        return found


def _latest(places: Places, at: int) -> str:
    """The act cited last before `at`, or else first."""
    if len(places) == 1:
        return next(iter(places))
    before = {
        act: offsets[i - 1] if (i := bisect(offsets, at)) else -offsets[0]
        for act, offsets in islice(places.items(), MAX_RIVALS)
    }
    return max(before, key=before.__getitem__)


@lru_cache(CACHE_SIZE)
def _groups(section: str) -> tuple[str, ...]:
    """Ever wider groups of neighbouring sections: for 1182a, they are 1182, 118x and 11xx."""
    first = _FIRST_NUMBER.match(section)
    if not first or (int(first[0]) < MIN_TELLING and section.isalnum()):
        return ()
    number = first[0]
    return (number, f"{number[:-1]}x", f"{number[:-2]}xx")[: {1: 1, 2: 2, 3: 2}.get(len(number), 3)]

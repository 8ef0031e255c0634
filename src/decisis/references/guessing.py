"""Guessing the act of a bare section, and the section of a bare subsection."""

import re
from collections.abc import Mapping
from functools import lru_cache

from decisis.references.citations import CACHE_SIZE, Citation

NEAR = 200  # characters within which a bare provision may belong to the citation before it
MIN_TELLING = 20  # every act has low numbers, so only higher ones tell which act is meant

_FIRST_NUMBER = re.compile(r"[0-9]{1,6}")


def resolve_bare_provisions(
    citations: list[Citation], trusted_gap: int = NEAR, declared: Mapping[str, str] | None = None
) -> list[Citation]:
    """Give bare provisions an act, marked as guessed, and drop those that stay bare.

    An act named within `trusted_gap` before a section wins over all other signs. `declared` has,
    by unit, the act that the text says its bare provisions belong to.
    """
    if all(citation.act is not None for citation in citations):
        return [c for c in citations if c.act and c.start < c.end]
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
                for bare in waiting.pop(unit, ()):
                    bare.act = act if citation.start - bare.end <= NEAR else None
            if not provisions:
                continue
            context.note(citation)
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
        # By neighbourhood, the acts cited with a section in it, and the latest of them so far.
        self.acts: dict[str, set[str | None]] = {}
        self.latest: dict[str, str | None] = {}
        for citation in reversed(citations):  # so that a section can be cited in full later on
            if citation.act is not None and citation.provisions:
                for key in _neighbourhoods(citation.units[0], citation.provisions):
                    self.latest[key] = citation.act
                    self.acts.setdefault(key, set()).add(citation.act)

    def note(self, citation: Citation) -> None:
        for key in _neighbourhoods(citation.units[0], citation.provisions):
            self.latest[key] = citation.act

    def guess(self, bare: Citation) -> str | None:
        unit = bare.units[0]
        named = self.last_named.get(unit)
        gap = bare.start - named.end if named else NEAR + 1
        near = named.act if named and gap <= NEAR else None
        if gap <= self.trusted_gap and not bare.doubtful:
            return near
        keys = _neighbourhoods(unit, bare.provisions[:1])
        for key in keys[:1] if unit in self.declared else keys:
            if acts := self.acts.get(key):
                return near if near in acts else self.latest[key]
        if bare.doubtful:
            return None
        return self.declared.get(unit, self.last_act.get(unit) if near is None else near)


@lru_cache(CACHE_SIZE)
def _neighbourhoods(unit: str, provisions: tuple[tuple[str, str], ...]) -> list[str]:
    """Keys that ever wider groups of sections share: 1182a, then 1182, 118x and 11xx."""
    keys = []
    for section, _ in provisions:
        keys.append(f"{unit} {section}")
        if (first := _FIRST_NUMBER.match(section)) and (
            int(first[0]) >= MIN_TELLING or not section.isalnum()
        ):
            number = first[0]
            keys += [f"{unit} {number}", f"{unit} {number[:-1]}x", f"{unit} {number[:-2]}xx"][
                : max(1, len(number) - (len(number) > 2))
            ]
    return list(dict.fromkeys(keys))

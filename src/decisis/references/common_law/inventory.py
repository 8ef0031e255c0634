"""Guessing the act of a bare section from the text's own inventory of acts and their provisions.

In English the act follows its section, and so seldom governs the next one.
benchmarks/guessed_acts.py measures how often each rule recovers an act that is hidden.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from operator import attrgetter

from decisis.references.citations import CACHE_SIZE, NO_ACT, Citation
from decisis.references.common_law.quotations import MAX_LOOK_BACK, quoted_provision
from decisis.references.guessing import NEAR

ADJOINING = 30  # characters within which a bare section continues the citation before it
PASSAGE = 1000  # characters for which a title introduces the provisions that are set out after it
MAX_RIVALS = 40  # acts weighed for one section, which keeps the time linear
MIN_TELLING = 20  # every act has low numbers, so only higher ones tell which act is meant

_SENTENCE_END = re.compile(r"[.:;]\s+[^a-z]|\n")
# As in "a s 146 notice under the ... Act".
_UNDER = re.compile(r"(?:\s[a-z]+){0,3}?\s(?:under|of)\sthe\s")
_UNSUPPORTED = "last act, unsupported"
_START = attrgetter("start")
_FIRST_NUMBER = re.compile(r"[0-9]{1,6}")


def is_of_the_act(text: str, citation: Citation) -> bool:
    """Whether provisions are cited as those "of the Act"."""
    return bool(citation.provisions) and text.endswith("of the Act", 0, citation.end)


class Inventory:
    """`declared` has, by unit, the act that the text says its bare provisions belong to."""

    def __init__(self, text: str, citations: list[Citation], declared: Mapping[str, str]) -> None:
        self._text, self._declared = text, declared
        self._citations = citations
        self._named = [c for c in citations if c.act is not None]
        self._guessed: dict[tuple[str, str], str] = {}  # by unit and section
        self._last_bare: dict[str, int] = {}  # by act, where the last one guessed for it ends

    def __call__(
        self, bare: Citation, named: Citation | None, cited_with: str | None
    ) -> str | None:
        act, rule = self.guess(bare, named)
        key = bare.units[0], bare.section
        if rule == _UNSUPPORTED:
            act = self._guessed.get(key, act)
        if act:
            self._guessed[key] = act
            self._last_bare[act] = bare.end
        return act

    def guess(self, bare: Citation, named: Citation | None) -> tuple[str | None, str]:
        """The act, or NO_ACT where a guess is likelier wrong than right, and the rule's name."""
        unit, section = bare.units[0], bare.section
        acts = self._by_section.get((unit, section), ())
        if not bare.doubtful and (title := self._title_in_sentence(bare, named)):
            return title.act, "title in the sentence"
        if bare.doubtful and self._text.startswith(("Id.", "id."), bare.start):
            return named.act if named and bare.start - named.end <= NEAR else NO_ACT, "id."
        # The EU's acts all have the same low numbers, and its Court quotes them at length.
        if len(acts) == 1 and "/" not in acts[0]:
            return acts[0], "same section"
        if quoted := self._quoted(bare):
            return quoted.act, "quotation"
        if len(acts) == 1:
            return acts[0], "same section"
        if acts:
            return self._latest(acts, bare), "same section in several acts"
        if named and not bare.doubtful and bare.start - named.end <= ADJOINING:
            return named.act, "adjoining"
        if unit in self._declared:
            return None if bare.doubtful else self._declared[unit], "declared"
        for group in _groups(section):
            if acts := self._by_group.get((unit, group), ()):
                return self._latest(acts, bare), "neighbouring section"
        if bare.doubtful or not named or (not named.act and bare.start - named.end > NEAR):
            return None, "no act before"
        if self._is_supported(bare, named):
            return named.act, "last act, supported"
        return NO_ACT, _UNSUPPORTED

    def reconsider(self, citations: list[Citation]) -> None:
        """Give each section "of the Act" to an act that the text cites it with, if there is one."""
        unsure = set(map(id, citations))
        sure = [c for c in self._named if " Act" in (c.act or NO_ACT) and id(c) not in unsure]
        stated = {key: dict.fromkeys(acts) for key, acts in _acts_by_section(sure).items()}
        for citation in citations:
            acts = stated.get((citation.units[0], citation.section))
            if acts and citation.act not in acts:
                citation.act = self._latest(acts, citation)

    def _quoted(self, bare: Citation) -> Citation | None:
        at = bisect(self._citations, bare.start - 1, key=_START)
        before = reversed(self._citations[max(0, at - MAX_LOOK_BACK) : at])
        quoted = quoted_provision(self._text, bare, before)
        return quoted if quoted and quoted.act and bare.units[0] in quoted.units else None

    def _title_in_sentence(self, bare: Citation, named: Citation | None) -> Citation | None:
        under = _UNDER.match(self._text, bare.end)
        after = under and self._next_named(bare, 1)
        if under and after and after.start == under.end() and not after.provisions:
            return after
        if not named or named.provisions or (gap := bare.start - named.end) > NEAR:
            return None
        apart = gap > ADJOINING and _SENTENCE_END.search(self._text, named.end, bare.start)
        return None if apart else named

    def _is_supported(self, bare: Citation, named: Citation) -> bool:
        """Whether anything but being the last one named speaks for an act."""
        since = max(named.end, self._last_bare.get(named.act or NO_ACT, 0))
        if bare.start - since <= (NEAR if named.provisions else PASSAGE):
            return True
        if (after := self._next_named(bare, MAX_RIVALS)) and after.act == named.act:
            return True
        return self._most_cited.get(bare.units[0]) in (None, named.act)

    def _next_named(self, bare: Citation, among: int) -> Citation | None:
        at = bisect(self._named, bare.start, key=_START)
        return next((c for c in self._named[at : at + among] if bare.units[0] in c.units), None)

    def _latest(self, acts: Iterable[str], bare: Citation) -> str:
        """The one that was named last before the section, or else the first."""
        if len(rivals := dict.fromkeys(islice(acts, MAX_RIVALS))) == 1:
            return next(iter(rivals))

        def last_named(act: str) -> int:
            starts = self._starts_by_act[act]
            return starts[at - 1] if (at := bisect(starts, bare.start)) else -1

        return max(rivals, key=last_named)

    @cached_property
    def _starts_by_act(self) -> dict[str | None, list[int]]:
        starts = defaultdict(list)
        for citation in self._named:
            if citation.units:
                starts[citation.act].append(citation.start)
        return starts

    @cached_property
    def _most_cited(self) -> dict[str, str]:
        cited = Counter((c.units[0], c.act) for c in self._named if c.provisions and c.act)
        return dict(key for key, _ in reversed(cited.most_common()))

    @cached_property
    def _by_section(self) -> dict[tuple[str, str], list[str]]:
        return _acts_by_section(self._named)

    @cached_property
    def _by_group(self) -> dict[tuple[str, str], list[str]]:
        grouped: dict[tuple[str, str], list[str]] = defaultdict(list)
        for (unit, section), acts in self._by_section.items():
            for group in _groups(section):
                grouped[unit, group] += acts
        return grouped


def _acts_by_section(named: list[Citation]) -> dict[tuple[str, str], list[str]]:
    stated = {(c.units[0], s, c.act or NO_ACT): None for c in named for s, _ in c.provisions}
    acts = defaultdict(list)
    for unit, section, act in stated:
        acts[unit, section].append(act)
    return acts


@lru_cache(CACHE_SIZE)
def _groups(section: str) -> tuple[str, ...]:
    """Ever wider groups of neighbouring sections: for 1182a, they are 1182, 118x and 11xx."""
    first = _FIRST_NUMBER.match(section)
    if not first or (int(first[0]) < MIN_TELLING and section.isalnum()):
        return ()
    number = first[0]
    groups = number, f"{number[:-1]}x", f"{number[:-2]}xx"
    return groups if len(number) > 3 else groups[: min(2, len(number))]

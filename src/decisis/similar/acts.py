"""Grouping the names under which an archive's decisions cite one act.

A name is a title, perhaps with a jurisdiction and a year. Without a jurisdiction it means the
archive's own. Where a shorter name could mean two acts, it stays by itself.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

# Each jurisdiction's names, and after the semicolon its adjectives.
_JURISDICTIONS = """
Singapore; Singaporean
United Kingdom, England, UK; English, British
United States, US; American
Malaysia; Malaysian
India; Indian
Australia; Australian
Canada; Canadian
New Zealand, NZ;
Ireland; Irish
Scotland; Scottish
Hong Kong, HK;
South Africa; South African
Kenya; Kenyan
Nigeria; Nigerian
Ghana; Ghanaian
Uganda; Ugandan
Pakistan; Pakistani
Sri Lanka; Sri Lankan
Philippines; Philippine
Jamaica; Jamaican
New South Wales, NSW;
Victoria; Victorian
Queensland;
Tasmania; Tasmanian
Western Australia; Western Australian
South Australia; South Australian
Northern Territory;
Australian Capital Territory;
Ontario;
"""
_LINES = [line.split(";") for line in _JURISDICTIONS.strip().splitlines()]
_NOUNS = {nouns.split(", ")[0]: nouns.split(", ") for nouns, _ in _LINES}
_BY_WORD = {
    word.strip(): nouns.split(", ")[0]
    for nouns, adjectives in _LINES
    for word in f"{nouns},{adjectives}".split(",")
    if word.strip()
}
_AUSTRALIAN = {
    "Cth": "Australia",
    "NSW": "New South Wales",
    "Vic": "Victoria",
    "Qld": "Queensland",
    "Tas": "Tasmania",
    "WA": "Western Australia",
    "SA": "South Australia",
    "NT": "Northern Territory",
    "ACT": "Australian Capital Territory",
}
_PLACE = "|".join(sorted(_BY_WORD, key=len, reverse=True))
_NAME = re.compile(
    rf"(?:(?P<before>{_PLACE})(?:'s)? )?(?P<title>.+?)"
    rf"(?: of (?:the )?(?:(?:Republic|Commonwealth) of (?:the )?)?(?P<after>{_PLACE}))?"
    r"(?:(?: of)? (?P<year>[12]\d{3}))?"
    rf"(?: \((?P<australian>{'|'.join(_AUSTRALIAN)})\))?",
    re.DOTALL,
)
MIN_HOME_SHARE = 0.1  # of the documents name the home jurisdiction, and twice as many as any other
WELL_KNOWN = 0.05  # of the commonest act's citations; a rarer act is not meant by its initials
DOMINANT = 0.9  # the share of citations that makes an act the meaning of a name that several share
UNDATED = 2 / 3  # from this share of citations without a year, courts do not date their own acts


class ActName(NamedTuple):
    title: str
    jurisdiction: str | None
    year: str | None


def home_jurisdiction(count: Callable[[list[str]], int], documents: int) -> str | None:
    """`count` gives the number of documents that have any of some names."""
    # Text is searched in any case, so "US" would be found as "us".
    named = Counter({j: count([n for n in ns if n != "US"]) for j, ns in _NOUNS.items()})
    (home, most), (_, second) = named.most_common(2)
    return home if most >= max(1, 2 * second, MIN_HOME_SHARE * documents) else None


class Acts:
    """`cited` has the number of documents that use each name. An act goes by its commonest."""

    def __init__(self, cited: Mapping[str, int], home: str | None) -> None:
        self._home, self._uses = home, Counter[ActName]()
        parsed = {name: self._parse(name) for name in cited}
        self._by_title = defaultdict(set)
        for name, act in parsed.items():
            self._uses[act] += cited[name]
            self._by_title[act.title].add(act)
        local = Counter({act: uses for act, uses in self._uses.items() if not act.jurisdiction})
        undated = sum(uses for act, uses in local.items() if not act.year)
        self._dated_is_foreign = undated >= UNDATED * local.total()
        well_known = WELL_KNOWN * max(cited.values(), default=0)
        self._by_initials: dict[str, Counter[ActName]] = defaultdict(Counter)
        for name, act in parsed.items():
            # "42 U.S.C." is abbreviated already, and "USC" is not that title.
            abbreviable = " " in name and not name.endswith(".")
            if cited[name] >= well_known and abbreviable and not act.jurisdiction:
                initials = "".join(re.findall(r"(?<![\w'])[A-Z]", name)).casefold()
                self._by_initials[initials][self._fuller(act)] += cited[name]
        self._names: dict[ActName, str] = {}
        for name in sorted(cited, key=lambda name: (name.isupper(), -cited[name], name)):
            self._names.setdefault(self._resolve(parsed[name]), name)
        self._cited = {name: self._names[self._resolve(act)] for name, act in parsed.items()}

    def name_of(self, written: str) -> str | None:
        """The act's name in this archive. A year that no decision gives is passed over."""
        if written in self._cited:
            return self._cited[written]
        act = self._parse(written)
        dated = any(other.year for other in self._by_title.get(act.title, ()))
        undated = None if dated else self._names.get(act._replace(year=None))
        return self._names.get(self._resolve(act), undated)

    def _parse(self, name: str) -> ActName:
        parts = _NAME.fullmatch(name)
        if not parts:
            return ActName(name, None, None)
        place = _BY_WORD.get(parts["before"] or parts["after"])
        title = re.sub(r"[\W_]+", "", parts["title"].casefold().replace("&", "and"))
        if parts["australian"]:  # also at home, where nine legislatures share their titles
            return ActName(title, _AUSTRALIAN[parts["australian"]], parts["year"])
        return ActName(title, None if place == self._home else place, parts["year"])

    def _resolve(self, act: ActName) -> ActName:
        meanings = None if act.year or act.jurisdiction else self._by_initials.get(act.title)
        return (meanings and _dominant(meanings)) or self._fuller(act)

    def _fuller(self, act: ActName) -> ActName:
        """The cited act whose name adds a year or a jurisdiction to this one."""
        others = self._by_title.get(act.title, set()) - {act}
        if not act.year:
            dated = [o for o in others if o.year and o.jurisdiction == act.jurisdiction]
            # An undated name that prevails is the home act; the dated one may be its foreign model.
            if len(dated) == 1 and self._uses[dated[0]] >= self._uses[act]:
                return self._fuller(dated[0])
        elif not act.jurisdiction:
            placed = _dominant(Counter({o: self._uses[o] for o in others if o.year == act.year}))
            # A name that prevails over the foreign one may be a home act of the same year.
            if placed and (self._dated_is_foreign or 2 * self._uses[placed] >= self._uses[act]):
                return placed
        return act


def _dominant(uses: Counter[ActName]) -> ActName | None:
    return next((act for act in uses if uses[act] >= DOMINANT * uses.total()), None)

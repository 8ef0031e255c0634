"""Which defendants each clause is about. Chinese leaves a subject out until it changes."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from decisis.languages.findings import Defendant

Names = frozenset[str]

_CLAUSE = re.compile("(?:[^,]|,(?<=[0-9],)(?=[0-9]{3}(?![0-9年])))+,*|,+")
_TITLE = "(?:被告人|被告单位|上诉人)?"
_AND = re.compile(
    rf"(?:\([^()]{{0,40}}\))?(?:[、和与及]|以及|,?伙同)(?:[^,;。、]{{2,5}}、){{0,9}}{_TITLE}"
)
_LOOK_BACK = 10  # characters before a name, which hold the word that governs it and its title
# Who is sent, hired or brought along does what the rest of the clause tells.
_CAUSATIVES = "[让叫]|指使|安排|纠集|邀[约请集]|雇[佣请用]?|[聘招][请用聘募]"
_CAUSED = re.compile(f"(?:{_CAUSATIVES})了?{_TITLE}$")
# A name after one of these is the object of a verb or a preposition.
_GOVERNED = re.compile(
    f"(?:{_CAUSATIVES}|[在向给对与和同从将把替帮为找系是受经于]|抓[获捕]|联系|介绍|通过|明知|得知|告知"
    f"|协助|帮助|包庇|窝藏|检举|揭发|规劝|劝说|带领|陪同|找到|要求|根据|按照)了?(?:同案[犯人]?)?{_TITLE}$"
)
# But the object of these is what the clause is about: 对被告人王某表示谅解.
_TOPIC = re.compile(f"(?:对|认为|认定|鉴于){_TITLE}$")
# A second name in a clause is a new subject only after or before one of these.
_CONTRAST = re.compile(f"(?:[而但且由后、:]|其中){_TITLE}$")
_PREDICATE = re.compile("[系是则]|为[主从]犯|起|负责|分得|获利|退")
_WITH = re.compile("[后又再并遂便即]?(?:[与和]|伙同)")
_TOGETHER = re.compile("共同|一起|一同|合伙|[共合]谋")
_ALL = re.compile("[二两三四五六七八九各]名?被告人|(?:上述|以上)被告人|被告人[均等]")
_THEY = re.compile("(?:后|随后|到案后|归案后|案发后)?[二两三四五六七八九]人(?![死重轻受])")
_ACCOMPLICE = re.compile("(?:案发后|另查明?|其中|其)?同案[犯人]")
_OPENS_WITH_ACCOMPLICE = re.compile(f"[,;。\n]{_ACCOMPLICE.pattern}")
# Fencing and harbouring begin when another's offence is over. That person has no part in them.
_AFTER_THE_FACT = re.compile(
    "(?:明知|知道|得知)[^。;]{0,40}?"
    "(?:所得|赃[物款车]|[偷盗抢骗][窃劫]?[来得]的|犯罪的人|逃犯|抓捕|通缉)"
)
# A sum that is reckoned for one defendant: 甲参与盗窃3次,价值5000元.
_OWN_TOTAL = re.compile("(?:个人|共|累计)?(?:参与|涉案|涉及|的?犯罪[数金]额)")
_SUMMING_UP = re.compile(f"综上(?:所述)?,?{_TITLE}$")
_SUM_AHEAD = re.compile("[^。;]{0,60}?[0-9余万][元克]")
SUM = re.compile("(?<![0-9.])[0-9][0-9.,]{0,15}[万余多]{0,2}[元克]")


@dataclass(frozen=True, slots=True)
class Statement:
    """A clause, or the part of one up to a change of subject.

    `subjects` is None where none is given or implied, and empty where it is an accomplice who is
    not on trial. What an `exclusive` statement tells concerns no other defendant.
    """

    start: int
    end: int
    subjects: Names | None
    exclusive: bool = False


@dataclass(frozen=True, slots=True)
class _Group:
    """Defendants who are listed together: 甲、乙和丙."""

    start: int
    end: int
    names: tuple[str, ...]


@dataclass
class SubjectReader:
    """Reads the sentences of normalised `text` in order. `accused` have their mentions in it."""

    text: str
    accused: Sequence[Defendant]
    subjects: Names | None = None  # of the last clause; a sentence without its own inherits them
    _exclusive: bool = False
    _named: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        groups: list[_Group] = []
        for start, end, name in sorted((*s, d.name) for d in self.accused for s in d.mentions):
            if groups and (
                start < groups[-1].end or _AND.fullmatch(self.text, groups[-1].end, start)
            ):
                groups[-1] = _Group(
                    groups[-1].start, end, tuple(dict.fromkeys((*groups[-1].names, name)))
                )
            else:
                groups.append(_Group(start, end, (name,)))
        self._groups, self._starts = groups, [group.start for group in groups]

    def first_mention(self, start: int, end: int) -> int | None:
        groups = self._between(start, end)
        return groups[0].end if groups else None

    def read(self, start: int, end: int) -> tuple[list[Statement], Names]:
        """A sentence's statements, and the defendants who have a part in what it tells."""
        self._named, self._exclusive = set(), False
        statements = []
        for clause in _CLAUSE.finditer(self.text, start, end):
            groups = self._between(*clause.span())
            statements += self._with(groups, *clause.span()) if groups else [self._bare(clause)]
        return statements, Names(self._named)

    def _between(self, start: int, end: int) -> list[_Group]:
        return self._groups[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _bare(self, clause: re.Match[str]) -> Statement:
        """A clause that names no defendant."""
        if _ALL.search(clause[0]):
            self._named.update(each.name for each in self.accused)
            self.subjects, self._exclusive = Names(self._named), False
        elif _THEY.match(clause[0]):
            self.subjects = Names(self._named) if len(self._named) > 1 else None
            self._exclusive = False
        elif _ACCOMPLICE.match(clause[0]):
            self.subjects, self._exclusive = Names(), False
        elif self.subjects and _AFTER_THE_FACT.search(clause[0]):
            self._exclusive = True
        return Statement(*clause.span(), self.subjects, self._exclusive)

    def _with(self, groups: list[_Group], opening: int, end: int) -> list[Statement]:
        """A clause that names the `groups`."""
        text, statements = self.text, []
        start, doers = opening, None
        fencing, joint = (
            _AFTER_THE_FACT.search(text, start, end),
            _TOGETHER.search(text, start, end),
        )
        for group in groups:
            before, names = text[max(opening, group.start - _LOOK_BACK) : group.start], group.names
            first = group is groups[0]
            if self._named and self.subjects and joint and (not first or _WITH.match(text, start)):
                self.subjects = self.subjects.union(names)
            elif not self._named or _is_subject(text, group, before, first):
                if not first:
                    statements.append(
                        Statement(start, group.start, doers or self.subjects, self._exclusive)
                    )
                    start, doers = group.start, None
                self.subjects, self._exclusive = Names(names), _has_own_total(text, group)
            elif self._exclusive or fencing:
                continue
            elif _CAUSED.search(before):
                statements.append(Statement(start, group.start, doers or self.subjects))
                start, doers = group.start, Names(names)
            self._named.update(names)
        self._exclusive |= bool(fencing)
        rest = Statement(start, end, doers or self.subjects, self._exclusive)
        return statements + _respectively(text, rest, groups[-1].names)


def tells_of_accomplice(text: str) -> bool:
    """If it does not, every clause is about a sole defendant."""
    return "同案" in text and bool(_OPENS_WITH_ACCOMPLICE.search(text))


def _is_subject(text: str, group: _Group, before: str, first: bool) -> bool:
    """From the words `before` the names, and whether they are the `first` in their clause."""
    governed = _GOVERNED.search(before)
    if first:
        return not governed or bool(_TOPIC.search(before))
    return bool(_CONTRAST.search(before) or (_PREDICATE.match(text, group.end) and not governed))


def _has_own_total(text: str, group: _Group) -> bool:
    summing_up = _SUMMING_UP.search(text, max(0, group.start - _LOOK_BACK), group.start)
    return bool(
        (summing_up or _OWN_TOTAL.match(text, group.end)) and _SUM_AHEAD.match(text, group.end)
    )


def _respectively(text: str, clause: Statement, names: Sequence[str]) -> list[Statement]:
    """甲、乙分别获利3万元和2万元 is cut into a part for each."""
    at = text.find("分别", clause.start, clause.end)
    sums = list(SUM.finditer(text, at, clause.end)) if at >= 0 else []
    if len(sums) != len(names) or len(names) < 2:
        return [clause]
    bounds = [sums[0].start(), *(each.end() for each in sums)]
    shares = (
        Statement(*span, Names([name]), exclusive=True)
        for span, name in zip(pairwise(bounds), names, strict=True)
    )
    return [replace(clause, end=bounds[0]), *shares, replace(clause, start=bounds[-1])]

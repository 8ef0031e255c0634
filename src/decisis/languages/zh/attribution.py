"""Whom each clause is about, and which defendants answer for what it tells."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from decisis.languages.findings import Defendant

Names = frozenset[str]

_SENTENCE = re.compile("[^。;\n]+[。;\n]*")
_CLAUSE = re.compile("(?:[^,]|,(?<=[0-9],)(?=[0-9]{3}(?![0-9年])))+,*|,+")
_NEW_EPISODE = re.compile(
    r"[0-9]年|[0-9]月|[同次当][年月]|另(?!案|处)|单独|独自|指控|查明"
    r"|^\W*(?:[0-9一二三四五六七八九十]+[、.)])"
)
_OPENING = 40  # characters of a sentence, within which it says that a new episode begins
# What came after the offence. To be named there is not to have taken part in the last episode.
_AFTERMATH = re.compile(
    "[到归投]案|自首|抓获|案发后|供述|认罪|[累主从]犯|前科|立功|谅解|退[赃赔缴]|异议|建议|认为|审理[中期过]"
)
_TITLE = "(?:被告人|被告单位|上诉人)?"
_AND = re.compile(
    rf"(?:\([^()]{{0,40}}\))?(?:[、和与及]|以及|,?伙同)(?:[^,;。、]{{2,5}}、)*{_TITLE}"
)
# A name after one of these is the object of a verb or a preposition.
_GOVERNED = re.compile(
    "(?:[在向给对与和同从将把替帮为找让叫系是受经于]|抓[获捕]|联系|介绍|通过|指使|安排|纠集|邀[约请集]"
    f"|雇[佣请用]?|明知|得知|告知|协助|帮助|检举|揭发|规劝|劝说|带领|陪同|找到|要求|根据|按照|[聘招][请用聘募])了?(?:同案[犯人]?)?{_TITLE}$"
)
# The object of these is the topic of what follows: 对被告人王某表示谅解, 民警将王某抓获.
_TOPIC_MARKER = re.compile(f"(?:^|[^针])(?:对|认为|认定|鉴于){_TITLE}$")
_CONTRAST = re.compile(f"(?:[而但且由后、:]|其中){_TITLE}$")
_PREDICATE = re.compile("[系是则]|为[主从]犯|起|负责|分得|获利|退")
# Who is sent, hired or brought along does what the rest of the clause tells.
_CAUSED = re.compile(
    f"(?:[让叫]|指使|安排|纠集|邀[约请集]|雇[佣请用]?|[聘招][请用聘募])了?{_TITLE}$"
)
_ALL = re.compile(
    "[二两三四五六七八九各]名?被告人|(?:上述|以上)被告人(?![\u4e00-\u9fff]某)|被告人均|被告人等"
)
_THEY = re.compile("(?:后|随后|到案后|归案后|案发后)?[二两三四五六七八九]人(?![死重轻受])")
_ACCOMPLICE = re.compile("(?:案发后|另查明?|其中|其)?同案[犯人]")
# Fencing and harbouring begin when another's offence is over. That person has no part in them.
_AFTER_THE_FACT = re.compile(
    "(?:明知|知道|得知)[^。;]{0,40}?(?:所得|赃[物款车]|[偷盗抢骗][窃劫]?[来得]的|犯罪的人|逃犯|抓捕|通缉)"
)
_OWN_SHARE = re.compile(
    "(?:个人|共|累计)?(?:参与|涉案|涉及|的?犯罪[数金]额)[^。;]{0,40}?[0-9余万][元克]"
)
_SUM = re.compile("[0-9][0-9.,]*[万余多]*[元克]")


@dataclass(frozen=True, slots=True)
class Clause:
    """A clause, or the part of one up to a change of subject.

    `subjects` do or undergo what it tells. `involved` took part in its episode, and so answer for
    its sums and its harm.
    """

    start: int
    end: int
    subjects: Names
    involved: Names


@dataclass(frozen=True, slots=True)
class _Group:
    """Defendants who are listed together: 甲、乙和丙."""

    start: int
    end: int
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Sentence:
    clauses: list[Clause]  # `involved` is empty unless the clause concerns its subjects alone
    named: Names  # who take part
    opens: bool
    aftermath: bool


def attribute(text: str, accused: Sequence[Defendant]) -> list[Clause]:
    """All of normalised `text`, in order. `accused` have their mentions in it."""
    everyone = frozenset(each.name for each in accused)
    sentences = list(_sentences(text, _groups(text, accused), everyone))
    # Someone whose acts are never told apart may have had a part in any.
    untold = everyone.difference(*(s.named for s in sentences if not s.aftermath))
    clauses, taking_part = [], everyone
    for episode in _episodes(sentences):
        told = Names().union(*(s.named for s in episode if not s.aftermath))
        involved = taking_part = told | untold if told else taking_part
        for sentence in episode:
            involved = taking_part | sentence.named if sentence.named else involved
            own = sentence.named if sentence.aftermath and sentence.opens else None
            for clause in sentence.clauses:
                answering = clause.involved or own or involved
                subjects = clause.subjects and (clause.subjects & answering or answering)
                clauses.append(Clause(clause.start, clause.end, subjects, answering))
    return clauses


_UNSAID = Names([""])  # the subject of a clause that has none, and follows none


def _groups(text: str, accused: Sequence[Defendant]) -> list[_Group]:
    groups: list[_Group] = []
    for start, end, name in sorted((*span, d.name) for d in accused for span in d.mentions):
        if groups and (start < groups[-1].end or _AND.fullmatch(text, groups[-1].end, start)):
            groups[-1] = _Group(groups[-1].start, end, (*groups[-1].names, name))
        else:
            groups.append(_Group(start, end, (name,)))
    return groups


def _sentences(text: str, groups: list[_Group], everyone: Names) -> Iterator[_Sentence]:
    starts, subjects = [group.start for group in groups], _UNSAID
    for sentence in _SENTENCE.finditer(text):
        clauses, named, alone, spoken_of = [], set[str](), False, False
        for clause in _CLAUSE.finditer(text, *sentence.span()):
            start, end = clause.span()
            doers = None
            mentioned = groups[bisect_left(starts, start) : bisect_left(starts, end)]
            if _ALL.search(text, start, end) and not mentioned:
                subjects, alone = everyone, False
                named |= everyone
            elif _THEY.match(text, start) and not mentioned:
                subjects, alone = Names(named) if len(named) > 1 else _UNSAID, False
            elif _ACCOMPLICE.match(text, start) and not mentioned:
                subjects, alone = Names(), False
            for group in mentioned:
                before = text[max(clause.start(), group.start - 10) : group.start]
                first = group is mentioned[0]
                if not spoken_of or _is_subject(text, group, before, first):
                    if not first:
                        clauses.append(Clause(start, group.start, subjects, _if(alone, subjects)))
                        start = group.start
                    subjects, spoken_of = Names(group.names), True
                    alone = bool(_OWN_SHARE.match(text, group.end))
                    named.update(group.names)
                elif not alone and not _AFTER_THE_FACT.search(text, start, end):
                    named.update(group.names)
                    if _CAUSED.search(before):
                        clauses.append(Clause(start, group.start, subjects, Names()))
                        start, doers = group.start, Names(group.names)
            if subjects is not _UNSAID and _AFTER_THE_FACT.search(text, start, end):
                alone = True
            whole = Clause(start, end, doers or subjects, _if(alone, subjects))
            clauses += _respectively(text, whole, mentioned[-1].names) if mentioned else [whole]
        aftermath = _is_aftermath(sentence[0])
        opens = bool(_NEW_EPISODE.search(sentence[0][:_OPENING]))
        yield _Sentence(clauses, Names(named), opens, aftermath)
        if not subjects or not (aftermath or sentence[0].endswith(";")):
            subjects = _UNSAID


def _if(condition: bool, names: Names) -> Names:
    return names if condition else Names()


def _is_subject(text: str, group: _Group, before: str, first: bool) -> bool:
    """From the words `before` the names, and whether they are the `first` in their clause."""
    if first:
        return not _GOVERNED.search(before) or bool(_TOPIC_MARKER.search(before))
    return bool(
        _CONTRAST.search(before)
        or (_PREDICATE.match(text, group.end) and not _GOVERNED.search(before))
    )


def _is_aftermath(sentence: str) -> bool:
    """An arrest at the end of a long sentence only closes the story that the sentence tells."""
    return bool(_AFTERMATH.search(sentence, 0, 2 * _OPENING - 20))


def _respectively(text: str, clause: Clause, names: Sequence[str]) -> list[Clause]:
    """甲、乙分别获利3万元和2万元 is cut into a part for each."""
    at = text.find("分别", clause.start, clause.end)
    sums = list(_SUM.finditer(text, at, clause.end)) if at >= 0 else []
    if len(sums) != len(names) or len(names) < 2:
        return [clause]
    bounds = [sums[0].start(), *(each.end() for each in sums)]
    shares = (
        Clause(*span, Names([name]), Names([name]))
        for span, name in zip(pairwise(bounds), names, strict=True)
    )
    return [replace(clause, end=bounds[0]), *shares, replace(clause, start=bounds[-1])]


def _episodes(sentences: list[_Sentence]) -> list[list[_Sentence]]:
    episodes: list[list[_Sentence]] = []
    for sentence in sentences:
        if not episodes or (sentence.opens and not sentence.aftermath):
            episodes.append([])
        episodes[-1].append(sentence)
    return episodes

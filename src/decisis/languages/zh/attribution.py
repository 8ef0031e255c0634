"""Which defendants answer for what each clause tells: those who took part in its episode."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from decisis.languages.findings import Defendant
from decisis.languages.zh.statements import SUM, Names, Statement, SubjectReader

_SENTENCE = re.compile("[^。;\n]+[。;\n]*")
_NEW_EPISODE = re.compile(
    r"[0-9]年|[0-9]月|[同次当][年月]|另(?!案|处)|单独|独自|指控|查明"
    r"|^\W*(?:[0-9一二三四五六七八九十]+[、.)])"
)
# A defendant's particulars, and what came after the offence. To be named in such a sentence is not
# to have taken part in the last episode.
_AFTERMATH = re.compile(
    "[到归投]案|自首|抓获|案发后|供述|认罪|[累主从]犯|前科|立功|谅解|退[赃赔缴]|异议|建议|认为|综上"
    "|审理[中期过]|,[男女][,。]|出生|判处|羁押|刑事拘留|逮捕|取保"
)
# A sentence with a figure of its own, about other defendants, tells another offence unless it
# refers back.
_FIGURE = re.compile(f"{SUM.pattern}|[0-9](?:mg|毫克)")
_REFERS_BACK = re.compile(
    "伙同|共同|一[同起]|参与|协助|帮|明知|[该此其们]|上述|[也亦又则再]|负责|被害人|[随之尔事]后|赃|分得|获[利得]"
)
# Characters of a sentence within which it says that it is one of these.
_EPISODE_REACH, _AFTERMATH_REACH = 40, 60


@dataclass(frozen=True, slots=True)
class Clause:
    """`subjects` do or undergo what it tells. `involved` answer for its sums and its harm."""

    start: int
    end: int
    subjects: Names
    involved: Names
    aftermath: bool = False  # it tells of the arrest, the trial or the person


@dataclass(frozen=True, slots=True)
class _Sentence:
    statements: list[Statement]
    named: Names
    opens: bool
    aftermath: bool
    stands_alone: bool


def attribute(text: str, accused: Sequence[Defendant]) -> list[Clause]:
    """The clauses of normalised `text`, in order. `accused` have their mentions in it."""
    everyone = Names(each.name for each in accused)
    sentences = list(_sentences(text, accused))
    # Someone whose acts are never told apart may have had a part in any.
    untold = everyone.difference(*(s.named for s in sentences if not s.aftermath))
    clauses, taking_part = [], everyone
    for episode in _episodes(sentences):
        told = Names().union(*(s.named for s in episode if not s.aftermath))
        involved = taking_part = told | untold if told else taking_part
        for sentence in episode:
            involved = taking_part | sentence.named if sentence.named else involved
            # What is found at an arrest on another day is the arrested person's.
            arrested = sentence.named if sentence.aftermath and sentence.opens else None
            clauses += [
                _clause(each, arrested or involved, sentence.aftermath)
                for each in sentence.statements
            ]
    return clauses


def _clause(statement: Statement, involved: Names, aftermath: bool) -> Clause:
    subjects = statement.subjects
    if subjects and statement.exclusive:
        involved = subjects
    elif subjects is None or (subjects and subjects.isdisjoint(involved)):
        subjects = involved
    return Clause(statement.start, statement.end, subjects, involved, aftermath)


def _sentences(text: str, accused: Sequence[Defendant]) -> Iterator[_Sentence]:
    reader = SubjectReader(text, accused)
    for sentence in _SENTENCE.finditer(text):
        start, end = sentence.span()
        aftermath = _is_aftermath(text, start, end, reader.first_mention(start, end))
        opens = bool(_NEW_EPISODE.search(sentence[0][:_EPISODE_REACH]))
        alone = sentence[0].startswith("被告") and not _REFERS_BACK.search(sentence[0])
        alone = alone and bool(_FIGURE.search(sentence[0]))
        yield _Sentence(*reader.read(start, end), opens, aftermath, alone)
        # After a story of several people's acts, a sentence without a subject is about them all.
        if not reader.subjects or not (aftermath or sentence[0].endswith(";")):
            reader.subjects = None


def _is_aftermath(text: str, start: int, end: int, named_at: int | None) -> bool:
    """An arrest that follows the acts in one sentence only closes their story."""
    cue = _AFTERMATH.search(text, start, min(end, start + _AFTERMATH_REACH))
    if not cue or SUM.search(text, start, cue.start()):
        return False
    return named_at is None or text.count(",", named_at, cue.start()) < 2


def _episodes(sentences: list[_Sentence]) -> list[list[_Sentence]]:
    episodes: list[list[_Sentence]] = []
    told = Names()
    for sentence in sentences:
        of_others = sentence.stands_alone and told and told.isdisjoint(sentence.named)
        if not episodes or ((sentence.opens or of_others) and not sentence.aftermath):
            episodes.append([])
            told = Names()
        told = told if sentence.aftermath else told | sentence.named
        episodes[-1].append(sentence)
    return episodes

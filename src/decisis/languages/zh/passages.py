"""The passages of the facts that each tell the whole story, so that their sums are not added."""

import re
from bisect import bisect
from collections.abc import Sequence
from enum import IntEnum
from operator import attrgetter

from decisis.languages.findings import Quantity
from decisis.languages.zh.numerals import DIGITS


class Passage(IntEnum):
    """In rising order of authority."""

    ASIDE = 0  # evidence, the defence, further findings
    ACCUSATION = 1  # and whatever has no heading
    CHARGE = 2  # the prosecution's summing up
    FINDINGS = 3
    CONCLUSION = 4  # the court's summing up


PART_LENGTH = 100  # characters of a summing up of one defendant's part, at most
STORIES = frozenset({Passage.ACCUSATION, Passage.FINDINGS})
SUMMARIES = frozenset({Passage.CHARGE, Passage.CONCLUSION})

# Every alternative begins with a literal, which lets the regex engine skip ahead.
_OPENING = re.compile(
    "查明|另查|参与|审理认定|指控[称的]?[,:]|认为[,:被]|综上|总上|上述事实|以上事实|上述犯罪事实"
    "|上述指控|以上指控|下列证据|证据如下|如下证据"
    r"|辩称|辩护人|证言|如下|分述|具体[犯事为:]|、20[0-9]{2}年|\.20[0-9]{2}年"
)
_AGREES = re.compile("[^。:]{0,30}(?:一致|相同|相符)")  # the findings only refer to the accusation
_ACCUSED = re.compile("被告[人单]|上诉人|某参与|;某")
# How a defendant's part is summed up: 某参与盗窃3次, 某的诈骗数额.
_PART_TAKEN = re.compile(
    f"参与[^,;。]{{0,10}}?[0-9{DIGITS}十][次起笔]|参与的?[^,;。]{{0,6}}(?:[数金]额|价值|[共合]计)"
    "|被告人某的[^,;。]{2,4}[数金]额"
)
_SUBJECT = re.compile("[。;](?:其中,?)?被告人[^,;。另还又]*$")
_PART_END = re.compile("[;。]|其中|被告人|$")
_start = attrgetter("start")
_DETAILS = ("如下", "分述", "具体")


def split_passages(text: str, found: list[Quantity]) -> list[tuple[Passage, list[Quantity]]]:
    """The quantities of each passage. An overview before "as follows" is a summing up."""
    starts, kinds = [0], [Passage.ACCUSATION]
    story, numbers, told = Passage.ACCUSATION, [0], 0  # an interrupted story keeps its number
    for opening in _OPENING.finditer(text, 0, found[-1].start):
        word, start = opening[0][:2], opening.start()
        lead = text[max(0, start - 8) : start]
        number = len(starts)
        if word[1] == "2":  # the next count, after the evidence for the last
            if kinds[-1] is not Passage.ASIDE or not lead[-1:].isnumeric():
                continue
            kind, number = story, told
        elif word in ("查明", "审理"):
            if _AGREES.match(text, start) or any(more in lead for more in "另还又再"):
                kind = Passage.ASIDE
            elif word == "审理" or lead.endswith(("审理", "本院", "经", "审", "查")):
                story = kind = Passage.FINDINGS
            else:
                continue
        elif word == "参与":  # one defendant's part of the story so far
            subject = _SUBJECT.search(text, max(0, start - 12), start)
            if kinds[-1] is not story or not (subject and _PART_TAKEN.match(text, start)):
                continue
            kind = story
        elif word == "指控":
            kind = Passage.ACCUSATION
        elif word == "认为":
            if not lead.endswith(("院", "机关", "指控", "公诉人", "据,", "并")):
                continue
            kind = Passage.CONCLUSION if lead.endswith("本院") else Passage.CHARGE
        elif word in ("综上", "总上"):
            kind = Passage(story + 1)
        elif word in _DETAILS and "证据" not in opening[0]:
            if kinds[-1] is not story:
                continue
            if _is_overview(text, found, starts[-1], start):
                kinds[-1] = Passage(story + 1)
            kind = story
        else:
            kind = Passage.ASIDE
        starts.append(start)
        kinds.append(kind)
        numbers.append(number)
        told = number if kind is story else told
    if len(starts) == 1:
        return [(kinds[0], found)]
    passages: dict[tuple[int, int], tuple[Passage, list[Quantity]]] = {}
    defendant = end = 0
    for quantity in found:
        at = bisect(starts, quantity.start) - 1
        summary = kinds[at] in SUMMARIES
        # A summing up gives each defendant's total, and these overlap.
        defendant += summary and bool(_ACCUSED.search(text, end, quantity.start))
        passages.setdefault((numbers[at], defendant * summary), (kinds[at], []))[1].append(quantity)
        end = quantity.end
    return list(passages.values())


def own_parts(text: str, found: list[Quantity]) -> list[list[Quantity]]:
    """The quantities of each summing up of a defendant's part, in the last sentence with one."""
    parts: list[list[Quantity]] = []
    for start in [match.end() for match in _PART_TAKEN.finditer(text)]:
        end = next(_PART_END.finditer(text, start, start + PART_LENGTH)).start()
        if own := found[bisect(found, start - 1, key=_start) : bisect(found, end, key=_start)]:
            if parts and text.find("。", parts[-1][-1].end, start) >= 0:
                parts = []
            parts.append(own)
    return parts


def _is_overview(text: str, found: Sequence[Quantity], start: int, end: int) -> bool:
    """Whether the last quantity between `start` and `end` covers everything, goods included."""
    at = bisect(found, end, key=_start) - 1
    return (
        at >= 0
        and found[at].start >= start
        and not text.startswith(("及", "和", "、", "以及"), found[at].end)
    )

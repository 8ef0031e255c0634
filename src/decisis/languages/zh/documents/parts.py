"""Splitting a court document at the phrases with which each of its parts opens.

The phrases are those of the Supreme People's Court's forms (法院刑事诉讼文书样式), as courts vary
them. Which part a phrase opens depends on the parts before it.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from decisis.languages.zh.documents.records import FACTUAL, Heading, Part, Section

_STOPS = "。;:!?”"
# Each cue begins with a literal, which lets the regex engine skip ahead.
_CUE = re.compile(
    "指控|查明|认定[,:]|认为|诉称|辩称|如下|判决[:结主理]|规定[,:]"
    "|上述|以上|下列证据|以下证据|宣判后|上诉[称提理]|抗诉[称提理意]|判处|此致"
    "|裁判[结理]|经查[,:]|依照|免[予于]刑|量刑"
)
_PROSECUTOR = re.compile("(?:检察院|机关|起诉书?|公诉人|自诉人.{2,4})(?:起诉书?|当庭)?$")
_ONLY_NAMES_THE_CHARGE = re.compile("(?:原审)?被告[^,;。]{1,60}?(?:犯|涉嫌)[^,;。]{2,60}[罪案]")
_HEARD = re.compile("(?:审理|本院|审查|[一二原再庭]审|原判|判决|法院|^经|[另再又还]经?|同时)[,]?$")
_FURTHER = re.compile("(?:[另再又还]经?|同时)(?:审理)?$")
_BELOW = re.compile(
    "(?:原判|原[一二]?审|一审|[^本]{2}法院|该院)(?:人民)?(?:法院)?(?:判决|裁定)?(?:经?审理)?$"
)
_COURT_SPEAKS = re.compile(
    "(?:本院|本庭|合议庭|审判委员会)(?:[经再二]?审[理查判]?|评议|讨论|人)?后?$"
)
_DECIDES = re.compile("(?:判决|裁定|判处|处理|改判)(?:意见)?$")
# In a judgment set out as a form: 判决结果, 判决主文, 判决理由 and so on.
_VERDICT_LABELS, _REASONS_LABELS = ("判决结", "判决主", "裁判结"), ("判决理", "裁判理")
_WEIGHS = re.compile("(?:评判|评析|评述)$")
_A_POINT = ("对", "关于", "针对", "上述", "以上")
_ARGUED = re.compile("辩护|辩解|辩称|意见|争议")
_CONCLUDES = re.compile("构成|罪名成立|指控成立")
_REASONS_OR_CLOSING = re.compile("(?P<reasons>本院(?:经?审理|再审)?认为)|如不服|审判[长员]")
_OF_EVIDENCE = re.compile("[^。]{0,8}(?:事实|指控)[^。]{0,60}(?:证[据实明言]|异议)")
_CONVICTION = re.compile(
    "(?:一、)?(?:原审)?(?:被告|上诉)[^,;。因再又]{2,30}犯[^,;。]{2,40}罪[,。:;]?(?:判处|免[予于除]|单处)"
)
_RECORD = re.compile("曾|因犯?[^,;。]{2,30}罪|已被?判|另案|前科|同案")
_CLOSING = re.compile(
    "如不服|不服本|本(?:判决|裁定)书?(?:[为系]终审|送达后)|审判长|(?:代理)?审判员(?![^。]{0,20}[,。]审)|书记员"
)
_APPENDIX = re.compile(
    "附(?!带|加)|(?:本案|相关|有关|适用)[^。,;]{0,16}(?:法条|条文|法律)|法律(?:链接|条文)|《中华人民共和国"
)
_PARTY = re.compile(
    "公诉机关|抗诉机关|辩护人|代理人|代表人|原告人?|[,(][男女][,)。]|出生|日生|涉嫌|因本案"
    "|羁押|拘留|逮捕|取保|监视居住|判处|释放|户籍|^被告人.{2,4}。"
)
_PROCEEDINGS = re.compile(
    "提起公诉|起诉书|开庭|侦查终结|提[出起][上抗]诉|提起控诉|本院受理|审理被告|一案"
)
# The last words of the procedure, unless the facts have begun without them.
_HEARING_CLOSED = re.compile("(?P<closed>(?:审[理查]|复核)终结[。,;.]?)|指控[,:][0-9]|查明[,:]")
_SENTENCE = re.compile("[^。]+。?")
_MIN_FACTS = 20  # characters before the reasons of a text that has no heading


@dataclass
class _Splitter:
    text: str
    breaks: list[int]
    heading: Heading | None
    parts: list[tuple[int, Section]] = field(default_factory=list)
    found_facts: bool = False  # the court's own findings have begun
    aside: bool = False  # the reasons so far only answer a point amid the facts
    ahead: tuple[int, bool] = (-1, False)  # the next reasons or closing, and if a verdict follows

    @property
    def section(self) -> Section:
        return self.parts[-1][1]

    @property
    def on_appeal(self) -> bool:
        return bool(self.heading and (self.heading.instance == 2 or self.heading.retrial))

    @property
    def indictment(self) -> bool:
        return bool(self.heading and self.heading.kind == "indictment")

    @cached_property
    def last_announcement(self) -> int:
        return max(map(self.text.rfind, ("判决如下", "裁定如下")))

    def decides_again(self, at: int) -> bool:
        """Whether reasons and a verdict follow before any closing: one at `at` is only quoted."""
        if self.ahead[0] < at < self.last_announcement:
            found = _REASONS_OR_CLOSING.search(self.text, at, self.last_announcement)
            self.ahead = (
                (found.start(), bool(found["reasons"])) if found else (len(self.text), False)
            )
        return at <= self.ahead[0] and self.ahead[1]

    def sentence_start(self, at: int) -> int:
        least = max(self.parts[-1][0], at - 400)
        start = max(least, *(self.text.rfind(stop, least, at) + 1 for stop in _STOPS))
        # A paragraph that lacks its full stop ends in a bracket or a name, but a wrapped line too.
        gap = self.breaks[i - 1] if (i := bisect_right(self.breaks, at)) else 0
        return gap if gap > start and self.text[gap - 1] == ")" else start

    def open(self, start: int, section: Section) -> None:
        while self.parts[1:] and self.parts[-1][0] >= start:
            self.parts.pop()
        if self.section is not section:
            self.parts.append((start, section))

    def read(self, cue: re.Match[str]) -> None:
        word, at, end = cue[0], cue.start(), cue.end()
        start = self.sentence_start(at)
        lead = self.text[max(start, at - 30) : at]
        verdict = self._verdict(word, lead, start, end)
        if verdict is not None and self.decides_again(end):
            if self.on_appeal:
                self.open(self.parts[-1][0], Section.DECISION_BELOW)
        elif verdict is not None:
            if word in _VERDICT_LABELS and lead:
                start = at
            if self.section is not Section.REASONS:
                self.open(self._unmarked_reasons(start), Section.REASONS)
            self.open(verdict, Section.VERDICT)
        elif word == "此致":
            if self.indictment:
                self.open(at, Section.CLOSING)
        elif word in _REASONS_LABELS and (not lead or self._is_label(at)):
            self.open(at, Section.REASONS)
        elif self._answers_a_point(word, lead, start, at):
            self.aside = True
            self.open(start, Section.REASONS)
        elif word == "认为" and _COURT_SPEAKS.search(lead):
            if self.indictment:
                self.open(start, Section.ACCUSATION)
            elif self.section is not Section.REASONS or self.aside:
                self.aside = "," in lead and lead.startswith(_A_POINT)
                self.open(start, Section.REASONS)
        elif section := self._factual(word, lead, start, end):
            self.open(start, section)

    def _is_label(self, at: int) -> bool:
        """Whether four characters stand apart, as in a table whose cells lack full stops."""
        first = bisect_right(self.breaks, at - 1)
        return self.breaks[first : first + 2] == [at, at + 4] or self.text.startswith(":", at + 4)

    def _answers_a_point(self, word: str, lead: str, start: int, at: int) -> bool:
        """Courts often weigh the defence after the findings, before they say 本院认为."""
        if self.indictment or self.section not in FACTUAL:
            return False
        if word == "如下":
            return bool(_WEIGHS.search(lead)) and "证据" not in lead
        return (
            word[:2] == "经查" and self.found_facts and bool(_ARGUED.search(self.text, start, at))
        )

    def _verdict(self, word: str, lead: str, start: int, end: int) -> int | None:
        """Where the verdict begins, if this cue opens it."""
        if self.indictment or (self.on_appeal and self.section is not Section.REASONS):
            return None
        labelled = word in _VERDICT_LABELS and (not lead or _CONVICTION.match(self.text, end + 1))
        if labelled or (word == "如下" and _DECIDES.search(lead)):
            end += word != "如下"
            return end + (self.text[end : end + 1] in (":", ";", ",", "。"))
        if word[:2] not in ("规定", "判决", "判处") or self.last_announcement >= end:
            return None
        if self.section is not Section.REASONS and not (
            self.heading and word != "判处" and "刑法" in self.text[start:end]
        ):
            return None
        first = start if word == "判处" else end  # of a verdict that nothing announces
        return first if _CONVICTION.match(self.text, first) else None

    def _unmarked_reasons(self, start: int) -> int:
        """Reasons without 本院认为 begin where the conduct is called an offence."""
        first = _CONCLUDES.search(self.text, self.parts[-1][0], start)
        return self.sentence_start(first.start()) if first else start

    def _factual(self, word: str, lead: str, start: int, end: int) -> Section | None:
        text, section = self.text, self.section
        if word == "查明" or (word[:2] == "认定" and self.on_appeal and _BELOW.search(lead)):
            if word == "查明" and ("与" in lead or "据" in lead or not _HEARD.search(lead)):
                return None
            main = not _FURTHER.search(lead) and not _BELOW.search(lead)
            if section is Section.REASONS and not (self.aside or (main and not self.found_facts)):
                return None
            self.found_facts |= main
            return Section.FINDINGS
        if section is Section.REASONS:
            return None
        if word == "指控" and _PROSECUTOR.search(lead) and section is Section.PARTIES:
            return None if _ONLY_NAMES_THE_CHARGE.match(text, end) else Section.ACCUSATION
        if word == "诉称" and "原告" in text[start:end] and section is not Section.DECISION_BELOW:
            return Section.CLAIM
        if section not in FACTUAL:
            return None
        if self.on_appeal and (
            word[:2] in ("宣判", "上诉", "抗诉")
            or (word == "认为" and _BELOW.search(lead))
            or (word == "依照" and "刑法" in text[end : end + 12])
            or (
                word in ("判处", "免予刑", "免于刑", "量刑")
                and not _RECORD.search(text, start, end)
            )
        ):
            return Section.DECISION_BELOW
        if word == "辩称" and not self.found_facts:
            return Section.DEFENCE
        if word.endswith("证据") or (
            word in ("上述", "以上") and len(lead) < 5 and _OF_EVIDENCE.match(text, end)
        ):
            return Section.EVIDENCE
        return None


def split_parts(text: str, breaks: list[int], heading: Heading | None, body: int) -> list[Part]:
    """Of tidied `text`, whose heading ends at `body`. No parts if it is no court's document."""
    splitter = _Splitter(text, breaks, heading, [(0, Section.HEADING), (body, Section.PARTIES)])
    if heading and (closed := _HEARING_CLOSED.search(text, body)) and closed["closed"]:
        body = closed.end()
        splitter.open(body, Section.DECISION_BELOW if splitter.on_appeal else Section.ACCUSATION)
    for cue in _CUE.finditer(text, body):
        splitter.read(cue)
        if splitter.section in (Section.VERDICT, Section.CLOSING):
            break
    parts = splitter.parts
    if not heading and not any(s is Section.REASONS and at >= _MIN_FACTS for at, s in parts):
        return []
    _split_opening(text, parts, bool(heading))
    if splitter.section is Section.VERDICT and (closing := _CLOSING.search(text, parts[-1][0])):
        parts.append((closing.start(), Section.CLOSING))
    if splitter.section in (Section.VERDICT, Section.CLOSING):
        _split_appendix(text, parts, set(breaks))
    bounds = pairwise([*parts, (len(text), Section.APPENDIX)])
    return [Part(section, start, end) for (start, section), (end, _) in bounds if start < end]


def _split_opening(text: str, parts: list[tuple[int, Section]], headed: bool) -> None:
    """What comes before the first cue: the parties, the proceedings, or the story with no cue."""
    if parts[1][1] is not Section.PARTIES:
        return
    start, end = parts[1][0], parts[2][0] if parts[2:] else len(text)
    told = any(section in FACTUAL for _, section in parts)
    found: list[tuple[int, Section]] = []
    for sentence in _SENTENCE.finditer(text, start, end):
        if _PROCEEDINGS.search(sentence[0]):
            found = found or [(sentence.start(), Section.PROCEDURE)]
        elif not (told and headed) and not _PARTY.search(sentence[0]) and "到庭" not in sentence[0]:
            found.append((sentence.start(), Section.FINDINGS))
            break
    parts[2:2] = found


def _split_appendix(text: str, parts: list[tuple[int, Section]], breaks: set[int]) -> None:
    start = parts[-1][0]
    signed = max(start, text.find("书记员", start), text.find("检察员", start))
    for found in _APPENDIX.finditer(text, signed):
        at = found.start()
        if signed > start or (found[0] == "附" and (text[at - 1] in "。)" or at in breaks)):
            parts.append((at, Section.APPENDIX))
            return

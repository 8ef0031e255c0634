"""Each defendant's charges and sentence, from the verdict (判决主文)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from decisis.corpus.reading.fields import charge_name
from decisis.corpus.records import Penalty
from decisis.languages.zh.documents.records import Outcome, Sentence
from decisis.languages.zh.documents.sentences import read_sentence
from decisis.languages.zh.durations import DURATION

# Remarks in brackets give dates and ways of paying. A short one is part of a name: 国(边)境.
_REMARK = re.compile(r"\((?!边\))(?:(?!被告人[^()]{2,12}犯)[^()]|\([^()]*\))*\)")
_ITEM = re.compile("(?:^|(?<=[。;:]))(?:[一二三四五六七八九十]{1,3}|[0-9]{1,2})[、.]")
_REVOKED = re.compile(
    "(?<=撤销)[^。即:“]*(?:即?[:,]?“[^”]*”|[即:][^。]*(?:。(?!上诉人|原审被告|被告|改判)[^。]*)*)"
)
_ROLE = "(?:原[一二]?审)?(?:被告[人单]位?|上诉[人单]位?|申诉人|被告)"
_NAME = "(?:(?!被告人|上诉人)[^,;。:犯]){1,60}?"
_CHARGE = "[^,;。:]{2,60}?(?:(?<!犯)罪(?!、[^,;。:]{2,30}罪)|(?=,?判处))"
_SUBJECT = re.compile(
    f"(?:{_ROLE}[:,]?|^)(?P<names>{_NAME}),?"
    "(?:(?=[均因]?犯(?!罪))|(?P<acquitted>均?无罪)|(?P<not_liable>不负刑事责任))"
)
_COUNT = re.compile(f"(?<![侵主从累])犯(?!罪)有?(?P<charges>{_CHARGE})")
_INVERTED = re.compile(
    f"以([^,;。]{{2,40}}罪),?判处({_ROLE}[^,;。]{{2,12}}?)(?=[有无]期|拘役|管制|死刑|罚金)"
)
_EARLIER = re.compile(
    "(?:[与同和]|连同|加上|合并)(?:其|之)?(?:前|原|本院|[^,;。]{0,30}(?:法院|判决|前罪|未执行|余刑))"
    "|撤销|(?<=[,;。])(?:前罪|原判|原犯|前犯|原因犯)"
)
_COMBINED = re.compile("(?:决定|合并|并罚,?)(?:合并|对[^,;。]{1,10})?(?:执行|判处)|决定(?=有期)")
_PART_OF_NAME = re.compile("^(?:对|宣告|改判|即)|^.*判决书?[中对的]*")


@dataclass
class _Defendant:
    counts: dict[str, Sentence] = field(default_factory=dict)
    combined: Sentence | None = None
    earlier: bool = False


def read_outcomes(verdict: str) -> list[Outcome]:
    """From tidied text. On appeal, what is set aside does not count and what is upheld does."""
    defendants: dict[str, _Defendant] = {}
    text = _INVERTED.sub(r"\2犯\1,判处", _REMARK.sub("", verdict))
    last: list[_Defendant] = []
    for item in _ITEM.split(text):
        item = _REVOKED.sub("", item)
        subjects = list(_subjects(item))
        # The combined sentence may have an item of its own.
        opening = item[: subjects[0].start()] if subjects else item
        if len(last) == 1 and _COMBINED.search(opening):
            _read_counts(opening, last[0])
        for subject, following in pairwise([*subjects, None]):
            assert subject
            names = _PART_OF_NAME.sub("", subject["names"]).split("、")
            last = [defendants.setdefault(name, _Defendant()) for name in names]
            for defendant in last:
                if subject.lastgroup != "names":
                    cleared = Penalty.ACQUITTED if subject["acquitted"] else Penalty.NOT_LIABLE
                    defendant.combined = Sentence(cleared, 0)
                else:
                    end = following.start() if following else len(item)
                    _read_counts(item[subject.end() : end], defendant)
    return [_outcome(name, own) for name, own in defendants.items() if own.counts or own.combined]


def _subjects(item: str) -> Iterator[re.Match[str]]:
    """Those who are judged in this item. A suspended sentence that it revokes judges nobody."""
    for subject in _SUBJECT.finditer(item):
        lead = item[
            max(item.rfind(stop, 0, subject.start()) for stop in "。;,") + 1 : subject.end()
        ]
        if not _EARLIER.search(lead):
            yield subject


def _read_counts(text: str, defendant: _Defendant) -> None:
    *_, combined = None, *_COMBINED.finditer(text)
    own = text[: combined.start()] if combined else text
    rest = _up_to_orders(text[combined.end() :]) if combined else ""
    if DURATION.match(rest):  # the kind of penalty goes without saying
        rest = ("有期徒刑" if "徒刑" in own else "拘役" if "拘役" in own else "管制") + rest
    if (sentence := read_sentence(rest)).penalty:
        defendant.combined = sentence
        if earlier := _EARLIER.search(own):
            defendant.earlier, own = True, own[: earlier.start()]
    for count, following in pairwise([*_COUNT.finditer(own), None]):
        assert count
        wording = own[count.end() : following.start() if following else len(own)]
        sentence = read_sentence(_up_to_orders(wording))
        for charge in map(charge_name, re.split("(?<=[^犯]罪)、", count["charges"])):
            # An appeal may uphold the fine in one item and change the term in another.
            upheld = defendant.counts.get(charge, Sentence())
            if sentence.penalty or not upheld.penalty:
                defendant.counts[charge] = replace(sentence, fine=sentence.fine or upheld.fine)


def _up_to_orders(wording: str) -> str:
    """Orders to pay or forfeit follow a sentence, and have sums and periods of their own."""
    return re.split("[。;](?![并宣缓罚判免单]|附加|同时|剥夺)", wording, maxsplit=1)[0]


def _outcome(name: str, defendant: _Defendant) -> Outcome:
    counts = list(defendant.counts.values())
    sentence = defendant.combined or next((c for c in counts[::-1] if c.penalty), Sentence())
    if not defendant.combined and len({c for c in counts if c.penalty != Penalty.EXEMPT}) > 1:
        custodial = [c for c in counts if c.penalty not in (None, Penalty.EXEMPT, Penalty.FINE)]
        sentence = custodial[0] if len(custodial) == 1 else Sentence()
    if not sentence.fine:  # fines are added up, by article 69
        sentence = replace(sentence, fine=sum(count.fine for count in counts))
    return Outcome(name, defendant.counts, sentence, defendant.earlier)

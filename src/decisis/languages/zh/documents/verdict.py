"""Each defendant's charges and sentence, from the verdict (判决主文)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from decisis.corpus.reading.cases import charge_name
from decisis.corpus.records import Penalty
from decisis.languages.zh.documents.records import UNREADABLE, Outcome, Sentence
from decisis.languages.zh.documents.sentences import read_probation, read_sentence
from decisis.languages.zh.durations import DURATION
from decisis.languages.zh.numerals import number_value

# Remarks in brackets give dates and ways of paying. A short one is part of a name: 国(边)境.
_REMARK = re.compile(
    r"\((?!边\)|(?:宣告)?缓[刑期].{1,5}[年月](?:执行)?\)|[一-鿿]{2,4}\)(?:(?!犯|被告)[一-鿿]){0,12}公司)"
    r"(?:(?!被告人[^()]{2,12}犯)[^()]|\([^()]*\))*\)"
)
_WRAPPED_NUMBER = re.compile(r"(?<=[0-9,.])\s+(?=[0-9])")
_ITEM = re.compile("(?:^|(?<=[。;:“”])) ?([一二三四五六七八九十]{1,3}|[0-9]{1,2})[、.]")
_REVOKED = re.compile(
    "(?<=撤销)[^。即:“]{0,200}+"
    "(?:即?[:,]?“[^“”]*”|[即:][^。]*(?:。(?!上诉人|原审被告|被告|改判)[^。]*)*)"
)
_NOT_PROVED = re.compile("(?:指控|被控|驳回)[^,;。犯]{0,60}犯[^,;。]*")
_ON_APPEAL = re.compile("上诉|原审|维持|核准")
# The higher court says 上诉人 or 原审被告人, where the decision that it quotes said 被告人.
_SET_ASIDE = re.compile(
    "(?:^|(?<=[。;,]))(?:撤销|不予?核准)(?![^。;即:“]{0,200}(?:缓刑|假释))"
    "(?:“[^“”]*”|(?![。;,](?<!即.)(?:上诉|原审|改判|维持|以|宣告)).)*+"
)
_ROLE = "(?:原[一二]?审)?(?:被告[人单]位?|上诉[人单]位?|申诉人|被告)"
_NAME = f"(?>、{_ROLE}|(?!被告人|上诉人)[^,;。:犯]|犯(?=犯)){{1,60}}?"
_CHARGE = "[^,;。:]{2,60}?(?:(?<!犯)罪(?!、[^,;。:]{2,30}罪)|(?=,?判处))"
_BARE_NAME = (
    "(?<=[,;。])(?=(?:(?![又另其还曾因原前现与连加对即])[^,;。:]){2,4}犯[^,;。]{2,30}罪,?判处)"
)
_SUBJECT = re.compile(
    f"(?:{_ROLE}[:,]?|^|{_BARE_NAME})(?P<names>{_NAME}),?"
    "(?:(?=因?犯(?![罪犯]))|(?P<acquitted>无罪(?!犯))|(?P<not_liable>不负刑事责任))"
)
_COUNT = re.compile(f"(?<![侵主从累])犯(?!罪)有?(?P<charges>{_CHARGE})")
_INVERTED = re.compile(
    f"以([^,;。]{{2,40}}罪),?判处({_ROLE}[^,;。]{{2,12}}?)(?=[有无]期|拘役|管制|死刑|罚金)"
)
_EARLIER = re.compile(
    "(?:[与同和]|连同|加上|合并)(?:其|之)?(?:前|原|本院|因?犯|[^,;。]{0,30}(?:法院|判决|前罪|未执行|余刑))"
    "|撤销|(?<=[,;。])(?:前罪|原判|原犯|前犯|原因犯)"
)
_COMBINED = re.compile(
    "(?:决定|合并|并罚,?)(?:合并|对[^,;。]{1,10})?(?:执行|判处)|(?:决定|[应,]当?执行)(?=有期)"
)
_FURTHER = re.compile(
    f"(?:对|改判|判处){_ROLE}(?P<name>[^,;。]{{2,12}}?)"
    "(?=[改宣]?[判告]|适用|缓刑|[有无]期|拘役|管制|死刑|免[予于除])"
)
_PART_OF_NAME = re.compile(
    f"^(?:对|宣告|改判|即)|^.*(?:判决书?|原判|第.{{1,3}}项)[中对的]*|(?<=、){_ROLE}"
)
# 分别判处有期徒刑一年、八个月 does not say in so many words which sentence is whose.
_RESPECTIVELY = re.compile("分别[^。;]{0,80}[年月元刑][、和及](?![并缓罚剥])")
_FINISHED = re.compile(r"[。;)”.]\s*$")


@dataclass
class _Defendant:
    counts: dict[str, Sentence] = field(default_factory=dict)
    combined: Sentence | None = None
    earlier: bool = False
    cleared: Penalty | None = None


def read_outcomes(verdict: str, *, cut: bool = False) -> list[Outcome]:
    """From tidied text. On appeal, what is set aside does not count and what is upheld does.

    With `cut` nothing follows the verdict, so a sentence that lacks its full stop may lack more.
    """
    defendants: dict[str, _Defendant] = {}
    text = _INVERTED.sub(r"\2犯\1,判处", _REMARK.sub("", _WRAPPED_NUMBER.sub("", verdict)))
    appeal = _ON_APPEAL.search(verdict)
    last: list[_Defendant] = []
    for item in _items(text):
        item = _REVOKED.sub("", _SET_ASIDE.sub("撤销", item) if appeal else item)
        item = _NOT_PROVED.sub("", item)
        subjects = list(_subjects(item))
        # The combined sentence may have an item of its own.
        opening = item[: subjects[0].start()] if subjects else item
        if len(last) == 1 and _COMBINED.search(opening):
            _read_counts(opening, last[0])
        elif (further := _FURTHER.match(opening)) and further["name"] in defendants:
            _read_further(opening[further.end() :], defendants[further["name"]])
        for subject, following in pairwise([*subjects, None]):
            assert subject
            last = [defendants.setdefault(name, _Defendant()) for name in _names(subject["names"])]
            for defendant in last:
                if subject.lastgroup != "names":
                    acquitted = subject["acquitted"]
                    defendant.cleared = Penalty.ACQUITTED if acquitted else Penalty.NOT_LIABLE
                else:
                    end = following.start() if following else len(item)
                    _read_counts(item[subject.end() : end], defendant)
    if cut and not _FINISHED.search(verdict[-9:]) and subjects:
        for defendant in last:
            defendant.counts = dict.fromkeys(defendant.counts, UNREADABLE)
            defendant.combined = UNREADABLE
    return [_outcome(name, own) for name, own in defendants.items() if own.counts or own.cleared]


def _items(verdict: str) -> Iterator[str]:
    """The numbered items. One that quotes another decision's items keeps them."""
    marks = [(mark, int(number_value(mark[1]))) for mark in _ITEM.finditer(verdict)]
    last_with = {number: mark for mark, number in marks}
    start, own, quoted = 0, 0, 0
    for mark, number in marks:
        opens_quote = verdict.endswith(("即:", "“"), 0, mark.start())
        goes_on = number != own + 1 or (number == quoted + 1 and last_with[number] is not mark)
        if opens_quote or (quoted and goes_on):
            quoted = number
        else:
            yield verdict[start : mark.start()]
            start, own, quoted = mark.end(), number, 0
    yield verdict[start:]


def _names(listed: str) -> list[str]:
    names = [name.strip() for name in _PART_OF_NAME.sub("", listed).split("、")]
    if names[1:]:  # 均 means "all", but it also ends many names
        names[-1] = names[-1].removesuffix("均")
    return [name for name in names if name]


def _subjects(item: str) -> Iterator[re.Match[str]]:
    """Those who are judged in this item. A suspended sentence that it revokes judges nobody."""
    for subject in _SUBJECT.finditer(item):
        before = item[max(0, subject.start() - 200) : subject.start()]
        if not _EARLIER.search(re.split("[。;,]", before)[-1] + subject[0]):
            yield subject


def _read_counts(text: str, defendant: _Defendant) -> None:
    *_, combined = None, *_COMBINED.finditer(text)
    own = text[: combined.start()] if combined else text
    rest = _up_to_orders(text[combined.end() :]) if combined else ""
    if DURATION.match(rest):  # the kind of penalty goes without saying
        rest = ("有期徒刑" if "徒刑" in own else "拘役" if "拘役" in own else "管制") + rest
    if (sentence := read_sentence(rest)).penalty or re.match("[有无]期|拘役|管制", rest):
        defendant.combined = sentence if sentence.penalty else UNREADABLE
        if earlier := _EARLIER.search(own):
            defendant.earlier, own = True, own[: earlier.start()]
    for count, following in pairwise([*_COUNT.finditer(own), None]):
        assert count
        wording = _up_to_orders(own[count.end() : following.start() if following else len(own)])
        sentence = UNREADABLE if _RESPECTIVELY.search(wording) else read_sentence(wording)
        for charge in map(charge_name, re.split("(?<=[^犯]罪)、", count["charges"])):
            upheld = defendant.counts.get(charge, Sentence())
            if sentence.penalty or not upheld.penalty:
                defendant.counts[charge] = _with_fine(sentence, upheld)


def _read_further(text: str, defendant: _Defendant) -> None:
    """An item that sentences someone whom an earlier item convicts, or suspends the sentence."""
    if not defendant.counts:
        return
    sentence = read_sentence(wording := _up_to_orders(text))
    if not sentence.penalty:
        if (probation := read_probation(wording)) == 0:
            return
        sentence = replace(_to_serve(defendant), probation_months=probation)
    if len(defendant.counts) == 1 and not defendant.combined:
        [(charge, upheld)] = defendant.counts.items()
        defendant.counts[charge] = _with_fine(sentence, upheld)
    else:
        defendant.combined = sentence


def _with_fine(sentence: Sentence, upheld: Sentence) -> Sentence:
    """An appeal may uphold the fine in one item and change the term in another."""
    return replace(sentence, fine=upheld.fine) if sentence.fine == 0 else sentence


def _up_to_orders(wording: str) -> str:
    """Orders to pay or forfeit follow a sentence, and have sums and periods of their own."""
    return re.split("[。;](?![并宣缓罚判免单]|附加|同时|剥夺)", wording, maxsplit=1)[0]


def _outcome(name: str, defendant: _Defendant) -> Outcome:
    """An acquittal on one charge leaves the sentence for another."""
    if defendant.cleared and not any(count.penalty for count in defendant.counts.values()):
        return Outcome(name, {}, Sentence(defendant.cleared, 0))
    return Outcome(name, defendant.counts, _to_serve(defendant), defendant.earlier)


def _to_serve(defendant: _Defendant) -> Sentence:
    counts = list(defendant.counts.values())
    sentence = defendant.combined or next((c for c in counts[::-1] if c.penalty), counts[-1])
    if not defendant.combined and len({c for c in counts if c.penalty != Penalty.EXEMPT}) > 1:
        custodial = [c for c in counts if c.penalty not in (None, Penalty.EXEMPT, Penalty.FINE)]
        sentence = custodial[0] if len(custodial) == 1 else UNREADABLE
    if sentence.fine == 0:  # fines are added up, by article 69
        fines = [count.fine for count in counts if count.fine is not None]
        sentence = replace(sentence, fine=sum(fines) if len(fines) == len(counts) else None)
    return UNREADABLE if sentence == Sentence() else sentence

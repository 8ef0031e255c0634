"""Where a name ends. Nothing marks it, so the name's other mentions and the next word decide."""

import re
from collections.abc import Sequence
from math import inf

from decisis.languages.zh.name_characters import (
    COMMON_SURNAMES,
    GIVEN_NAME,
    NOT_IN_NAME,
    SURNAME,
    SURNAMES,
    TRANSLITERATED,
)

Endings = dict[tuple[str, str, bool], bool]  # the answers of `_takes_next`

_MENTIONS_COMPARED = 20  # of one name; more add nothing

_HAN = "[\u4e00-\u9fff]"
_FUNCTION_WORDS = (
    "在于的与及因以将系犯对到被把等是又即便就也都均已曾还并而但却则或其该此之所后遂未不没亦另"
)
# What tells apart two people with one masked name: 王某甲, 王某A, 王某1.
_SUFFIX = (
    "[甲乙丙丁戊己庚辛壬癸]|[A-W](?![0-9A-Za-z×])|[0-9]{1,2}(?![0-9.年月日时点元万克次人名个余])"
)
# Words that follow a name, and whose first character could also end one.
_NEXT_WORDS = (
    "明[知确]|伙同|负责|联[系络]|邀[约请集]|纠[集结]|雇[佣请用]|商[量议定]|[预共合密]谋|利用|使用|采[用取]"
    "|通过|先后|多次|共[同计]|分别|各自|[二两三四五]人|一[起同直]|单独|独自|主动|自[愿动己行首]|如实|积极"
    "|驾[驶车]|酒后|醉酒|[饮喝]酒|无[证故视]|违[反法规]|非法|故意|擅自|私自|秘密|[盗窃骗抢][窃取得走劫]"
    "|发[现生]|得[知到]|来到|回到|窜至|进[入行]|[购收]买|收[取到购受]|[出销]售|贩卖|容留|介绍|组织|协助"
    "|帮[助忙]|提[供出议]|安排|指[使示]|要求|经[营过被]|担任|作为|承[包担租]|参[与加]|实施|殴打|持[有刀械]"
    "|携带|开[设车始]|[归到投]案|供[述认]|交[代待给]|退[还赔缴出]|赔偿|取得|获[利得]|家[中里属人]|住[处宿]"
    "|有期|拘役|具有|构成|应[当予]|行为|电话|微信|支付|成[立为功]|强[行制]|连续|相[互约识]|同[意时居]|见状"
    "|向[被他其公本]|从[事中轻]|为[了获牟谋]|和被|正[在常]|虚[构开]|谎称|冒[充用]|伪造|租[用赁住]|逃[离跑逸]"
    "|事[先前后]|当[场庭即时]|随[即后身]|再次|继续|立即|陆续|直接|抓获|手[机中持]|身[上份为]|本人|认[罪为识]"
    "|行[窃凶骗贿]|作案|肇事|适用|位于|属于|符合|拒[不绝]|知道"
)
_NEXT_WORD = re.compile(_NEXT_WORDS)
_AFTER_NAME = re.compile(
    f"[^\u4e00-\u9fff]|$|[{_FUNCTION_WORDS}和向从为用持让叫自经]|{_NEXT_WORDS}"
)
# Ordinary words that begin with a surname and often follow 被告人.
_NOT_A_NAME = (
    "应[负从按在到适认赔承]|尚未|达成|申请|妻子|[左右]转"
    "|曾[经因于多在被]|[于向][0-9被]|时[任年]|严重|平时|常住|方[面可]|计[划算]|单位|全[部程]|安装"
    f"|管理|包庇|索[要取]|关[于系]|任[职何]|高[中速]|文化|车[辆内上]|房[间屋]|居住|余[下款]|宣[告判]"
    f"|初[犯中]|代[为表理]|过失|母亲|户籍|都是|陈述|基本|信息|情况|户口|常口|人口|犯罪|刑事|到庭|辩[解称护]|上[诉述]|[于向][同当今次去本该其]|{_NEXT_WORDS}"
)
_NAME_START = re.compile(
    rf"(?P<masked>(?:{SURNAME}(?:(?![{NOT_IN_NAME}]|[{SURNAMES[:60]}]某某|(?<=[向于])[{SURNAMES[:60]}]){_HAN})?"
    rf"|(?!某){_HAN}(?=[0-9]{{0,2}}某))[0-9]{{0,2}}(?:某{{1,3}}|[xX*]{{1,3}}|×{{1,4}}))(?P<suffix>{_SUFFIX})?"
    rf"|(?P<whole>{_HAN}{{1,7}}?(?:[·•・][{TRANSLITERATED}某排祖]{{1,7}})+(?<![某])"
    rf"|(?![{SURNAMES}])[{TRANSLITERATED}]{{3,8}}"
    rf"|[{COMMON_SURNAMES}][1-9](?![0-9.年月日时点元万克次人名个余]))"  # 张3
    rf"|(?!{_NOT_A_NAME})(?:{SURNAME}{_HAN}|(?P<rare>(?![{NOT_IN_NAME}]){_HAN}{{2}}))"
)
# A place or an insurer, with which the name of a company begins.
_COMPANY_START = re.compile(
    f"{_HAN}{{2}}(?:[市县](?![场{_FUNCTION_WORDS}]){_HAN}|省..[市县]|(?:天平)?(?:财产|农业)?保险|财[保险])"
)
_COMMON_WORDS = "应向于方曾尚原车平初居"  # that are surnames too
_NAME_LIKE = re.compile(f"[{GIVEN_NAME}{TRANSLITERATED}]")
_RUNS_ON = re.compile(f"某|{_SUFFIX}")


def name_at(text: str, at: int, known: Sequence[str], endings: Endings) -> str | None:
    """The name that starts at `at` of normalised `text`, which may be one of the `known`.

    `endings` starts empty for each text, and saves comparing a name's mentions at each of them.
    """
    head = _NAME_START.match(text, at)
    for name in known:
        fits = text.startswith(name, at) and not runs_on(text, at + len(name))
        if fits and (not head or len(name) >= len(head[0])):
            return name
    if not head or head["suffix"] or head["whole"]:
        return head[0] if head else None
    name, masked = head[0], bool(head["masked"])
    if not masked and _COMPANY_START.match(text, at) and _begins_a_company(text, at):
        return None
    last = text[head.end() : head.end() + 1]
    if (key := (name, last, masked)) not in endings:
        endings[key] = _takes_next(text, *key)
    if endings[key]:
        name += last
        if not masked and _is_a_unit(text, longer := text[at : head.end() + 2], name):
            name = longer  # four characters, as the Yi have
    if masked or (not head["rare"] and (name != head[0] or name[-1] not in NOT_IN_NAME)):
        return name
    # What is not spelt like a name must behave like one wherever it stands.
    if head["rare"] and not _NAME_LIKE.search(name, 1):
        return None
    ends = _ends(text, name)
    return name if _is_varied(text, ends) and _are_complete(text, ends) else None


def may_be_words(name: str) -> bool:
    """Whether an unmasked name could as well be the next words of its sentence."""
    return name[0] in _COMMON_WORDS


def _begins_a_company(text: str, at: int) -> bool:
    """At every mention, since 被告人李明县城租房 has a person."""
    return all(_COMPANY_START.match(text, end - 2) for end in _ends(text, text[at : at + 2]))


def runs_on(text: str, end: int) -> bool:
    """Whether the name that stops at `end` only begins another, as 王某 begins 王某甲."""
    return bool(_RUNS_ON.match(text, end))


def _takes_next(text: str, head: str, last: str, masked: bool) -> bool:
    """Whether the character `last`, which follows `head` somewhere, belongs to the name."""
    if not "\u4e00" <= last <= "\u9fff" or last in "某等的" or (masked and head[-2] == head[-1]):
        return False
    if last in f"{_FUNCTION_WORDS}家处":
        return not masked and _is_a_unit(text, head + last, head)
    if masked and last not in GIVEN_NAME and text.count(head) > text.count(head + last):
        return f"{head}{last}、" in text  # the usual case: the name stops at its mask
    ends = [end for end in _ends(text, head + last) if not _NEXT_WORD.match(text, end - 1)]
    if not ends:
        return False
    if any(text.startswith(("、", "("), end) for end in ends):
        return True
    always = len(ends) == len(_ends(text, head))
    varied, complete = _is_varied(text, ends), _are_complete(text, ends)
    if masked and last not in GIVEN_NAME:
        return varied and last not in NOT_IN_NAME
    if last in NOT_IN_NAME:
        return always + varied + complete > 1
    return varied or complete or (always and not masked)


def _is_a_unit(text: str, name: str, shorter: str) -> bool:
    """Whether `shorter` occurs only as the start of `name`, and what follows that varies."""
    ends = _ends(text, name)
    return (
        name[-1].isalpha()
        and len(ends) == len(_ends(text, shorter)) > 1 + (name[-1] in NOT_IN_NAME)
        and len({text[end : end + 1] for end in ends}) > 1
        and _are_complete(text, ends)
    )


def _are_complete(text: str, ends: list[int]) -> bool:
    """Whether most mentions are followed by what usually follows a name."""
    return 2 * sum(bool(_AFTER_NAME.match(text, end)) for end in ends) > len(ends)


def mention_ends(text: str, name: str, most: float = inf) -> list[int]:
    """Where each occurrence of `name` ends, up to the `most` first."""
    ends: list[int] = []
    at = text.find(name)
    while at >= 0 and len(ends) < most:
        ends.append(end := at + len(name))
        at = text.find(name, end)
    return ends


def _ends(text: str, name: str) -> list[int]:
    return mention_ends(text, name, _MENTIONS_COMPARED)


def _is_varied(text: str, ends: list[int]) -> bool:
    """Whether different characters follow, or one that can only follow a whole name."""
    following = {text[end : end + 1] for end in ends}
    return len(following) > 1 or following <= {"、", "("}

"""From a charge or an article, as courts write it, to today's names of offences."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache
from itertools import islice

from decisis.judgment.law.offences import offences
from decisis.judgment.law.table_rows import TABLES, listed, optional_day, read_rows

# The acts among which official names offer a choice. They tell an act from its object, so that
# neither 走私、贩卖 nor 票据承兑 passes for a charge.
_ACT = re.compile(
    "走私|贩卖|运输|制造|制作|生产|销售|提供|买卖|邮寄|储存|持有|私藏|携带|出租|出借|出售|购买|"
    "收购|加工|倒卖|出卖|转让|转移|赠送|私赠|使用|盗用|伪造|变造|虚开|骗取|盗窃|抢夺|抢劫|窃取|"
    "刺探|收买|获取|控制|侵入|泄露|披露|报道|隐匿|销毁|毁灭|毁弃|开拆|毁坏|损坏|破坏|损害|扰乱|"
    "窝藏|包庇|纵容|掩饰|隐瞒|谎报|不报|编造|传播|复制|出版|组织|领导|参加|资助|利用|强令|煽动|"
    "宣扬|引诱|容留|介绍|教唆|欺骗|拐卖|猥亵|侮辱|虐待|猎捕|杀害|采伐|盗掘|采集|供应|引进|释放|"
    "丢弃|劫持|抽逃|拒绝|逃避|拒传|假传|擅离|玩忽|失职|滥用|渎职|交易"
)
_ACTS = re.compile(f"(?:{_ACT.pattern})+")
# Courts repeat it before each act or leave it out, so it tells no selection from another.
_UNLAWFULLY = "非法"
_SHORTEST_WORD = 2
_MOST_MARKS = 12  # within one offence's name


@dataclass(frozen=True, slots=True)
class _Name:
    text: str
    offences: tuple[str, ...]
    kind: str
    until: date | None = None
    full: str = ""  # `text` as the table has it


def resolve(name: str) -> tuple[str, ...]:
    """Today's name of the offence, several for a heading, and none if unknown or ambiguous."""
    found = _look_up(name)
    return found.offences if found else ()


def split_charges(written: str) -> list[str]:
    """盗窃、故意伤害 is two, whereas 走私、贩卖毒品 and any unknown name are one."""
    found = []
    while not resolve(written):
        marks = islice(re.finditer(r"\s*[、,，;；+]\s*", written), _MOST_MARKS)
        if not (ends := [mark for mark in marks if resolve(written[: mark.start()])]):
            break
        found.append(written[: ends[-1].start()])
        written = written[ends[-1].end() :]
    return [*found, written] if written or not found else found


def full_name(name: str) -> str:
    """The whole official name, today's or a former one, of which `name` is a form; else `name`."""
    found = _look_up(name)
    if not found or found.kind == "group":
        return name
    return (found.full or found.text) if found.kind == "former" else found.offences[0]


def training_labels(names: Iterable[str]) -> dict[str, str]:
    """One label for all the ways in which courts write an offence.

    A former name stays if today's never occurs, so that answers match the user's own records.
    """
    full = {name: full_name(name) for name in names}
    current = {label for label in full.values() if label in offences()}
    today = {name: resolve(name) for name in full}
    return {n: t[0] if len(t) == 1 and t[0] in current else full[n] for n, t in today.items()}


def provision(article: str, charges: Iterable[str]) -> str:
    """133-1 for 133 in a case of 危险驾驶: records often leave out an inserted article's number."""
    own = [offences()[offence].article for charge in charges for offence in resolve(charge)]
    inserted = [each for each in own if each.startswith(f"{article}-")]
    return inserted[0] if len(set(inserted)) == 1 and article not in own else article


def offence_key(charge: str) -> str:
    """Equal for all names of one offence."""
    return found[0] if len(found := resolve(charge)) == 1 else charge


def former_name_until(name: str) -> date | None:
    """The day on which another name took over from this one. None unless one did."""
    found = _look_up(name)
    return found.until if found else None


def articles_of(charge: str) -> list[str]:
    """The one that defines the offence, then any that only sets its penalty (382, then 383)."""
    own = [offences()[name] for name in resolve(charge)]
    penalties = (tier.article for offence in own for tier in offence.tiers_on(date.max))
    return list(dict.fromkeys((*(offence.article for offence in own), *penalties)))


@lru_cache(4096)
def _look_up(name: str) -> _Name | None:
    wanted = _bare(name)
    if exact := _names().get(wanted):
        return exact
    wanted, letters = wanted.replace(_UNLAWFULLY, ""), set(wanted) - set(_UNLAWFULLY)
    matches = [
        found
        for found in _selective_names()
        if letters.issubset(found.text) and _is_selection(wanted, found.text)
    ]
    # A name that only adds words to another is a special case of it, which a court would spell out.
    matches = [
        found
        for found in matches
        if not any(
            other.offences != found.offences and set(other.text) < set(found.text)
            for other in matches
        )
    ]
    if len({found.offences for found in matches}) != 1:
        return None
    return max(matches, key=lambda found: found.until or date.max)


@cache
def _names() -> dict[str, _Name]:
    others = read_rows(
        TABLES / "names.csv",
        lambda row: _Name(
            row["name"], listed(row["offence"]), row["kind"], optional_day(row["until"])
        ),
    )
    official = [_Name(name, (name,), "official") for name in offences()]
    return {_bare(name.text): name for name in others + official}


@cache
def _selective_names() -> list[_Name]:
    """选择性罪名: names that list acts or objects, of which a court names those that it found."""
    return [
        replace(name, full=name.text, text=_one_spelling(name.text).replace(_UNLAWFULLY, ""))
        for name in _names().values()
        if name.kind in ("official", "former") and "、" in name.text
    ]


def _bare(name: str) -> str:
    return re.sub(r"[\W_]|和|或者?", "", _one_spelling(name)).removesuffix("罪")


def _one_spelling(name: str) -> str:
    """Without the remarks that courts add in brackets, and the words that they vary freely."""
    name = re.sub(r"\((?:未遂|既遂|预备|中止|单位)\)|的", "", unicodedata.normalize("NFKC", name))
    return re.sub(r"(?:国\W?边\W?|边)境", "国境", name).replace("帐", "账")


def _is_selection(wanted: str, name: str) -> bool:
    """Whether `wanted` is `name` with some choices left out, and still an act with its object."""
    name_has_object = bool(_ACT.sub("", name).strip("、"))
    if (name_has_object and not _ACT.sub("", wanted)) or (
        _ACT.search(name) and not _ACT.search(wanted)
    ):
        return False
    # Courts list the acts in the order in which they were done.
    ordered = _ACTS.sub(lambda run: "".join(sorted(_ACT.findall(run[0]), key=name.find)), wanted)
    opens_with_act = _ACT.match(wanted.removeprefix("故意"))
    later_choices = [comma.end() for comma in re.finditer("、", name)] if opens_with_act else []
    return any(
        _continues(text, name[start:])
        for text in {wanted, ordered}
        for start in (0, *later_choices)
    )


def _continues(wanted: str, name: str) -> bool:
    """Both begin alike, and every stretch of `name` that is left out begins or ends with 、."""
    for kept in range(_SHORTEST_WORD, len(wanted) + 1):
        if not name.startswith(wanted[:kept]):
            break
        rest = name[kept:]
        if kept == len(wanted):
            return rest[:1] in ("", "、")
        if any(
            "、" in (rest[0], rest[cut - 1]) and _continues(wanted[kept:], rest[cut:])
            for cut in range(1, len(rest))
        ):
            return True
    return False

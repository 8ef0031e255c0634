"""The defendant's age at the offence (articles 17 and 17a).

Most ages in the facts are those of victims and of accomplices too young to be tried, and a wrong
one would deny a case its sentence. So an age counts only where the words tie it to the defendant.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from decisis.languages.findings import Defendant
from decisis.languages.zh.dates import Period, find_act_dates, find_dates, find_offence_date
from decisis.languages.zh.defendants import is_company
from decisis.languages.zh.numerals import number_value
from decisis.languages.zh.referents import REACH, listed_last, people_before

ADULT, ELDERLY = 18, 75
OLDEST = 120  # stands for no upper bound
_YOUNGEST = 8  # a lower age from two dates shows that one of them was misread
_YOUNGEST_LIABLE = 12  # an earlier date tells of the defendant's life, not of an act
_NEAR = 40  # characters before an age that may say whose it is
_MOST_EVERYDAY_AGES = 20  # in one everyday account; each is weighed against the whole text

_N = "(?<![0-9])(?:[0-9]{1,2}|[一二三四五六七八九]?十[一二三四五六七八九]?|[七八九])"
_UNDER = "[尚还]?(?:[不未没]年?满|不[到足]|[未没]到|未达到?)"
_AGE = re.compile(
    "(?=[0-9一二三四五六七八九十已年刚满尚还不未没系是属为])"  # rules most places out in one test
    f"(?:(?:[已年刚]{{0,2}}满(?P<least>{_N})(?:周?岁[,、但而]{{0,2}}|(?={_UNDER})))?{_UNDER}(?P<under>{_N})周?岁"
    f"|(?:[已年]{{1,2}}满|满)(?P<over>{_N})周?岁|(?P<exact>{_N})(?P<nominal>虚)?周?岁(?!以[上下])"
    "|(?P<minor>(?:[系是属为]于?|还是?|尚)未成年人?|(?<=时)未成年人?|未成年人?犯罪|[还尚][没未]成年))"
)
_BIRTH = re.compile("生(?:(?<=[年月日]出生)|(?<=[年月日]生)(?![产活效意育])|(?=于[0-9一二]))")
_KILLING = re.compile("[杀捅砍刺打掐勒]死|杀害|致[^,;。]{0,12}死亡")
_AT_OFFENCE = "在?(?:实施|参与)?(?:本案|上述)?(?:作案|犯罪|犯案|行为|案发|事发)(?:行为)?的?当?时候?"
_PARTICULARS = (
    f"[,(:、男女均都其系是为仅才只]|(?<=,)[^,;。]{{1,4}}族|{_AT_OFFENCE}|时年|年龄|[二两三四]人"
    "|(?:曾用名|绰号|[别又小化]名)[^,;。()]{1,12}[,)]|[0-9]{4}年[0-9月日]*出?生|出?生于|于"
    f"|(?:[已年]满|{_UNDER})?{_N}周?岁"
)
_ONLY_PARTICULARS = re.compile(f"(?:{_PARTICULARS}| )*+")
_OFFENDER = re.compile(f"(?:^|[,;。(])(?:鉴于|[但且因另])?[其他她]?{_AT_OFFENCE}[均系年龄仅才只]*$")
_OWN_CLAUSE = re.compile("被告人[^;。害伙同与和将对向把带]*,时年$")
_ASIDE = re.compile(r"\([^()]*$")
_UNNAMED = re.compile(f"(?P<all>[二两三四五各]名?)?被告人[某×Xx*]*(?:{_PARTICULARS})*+$")
_TIME_OF_OFFENCE = re.compile("作案|犯罪|犯案")
_ON_TRIAL = re.compile(r"(?:被告人|上诉人|嫌疑人|[,;。):]|^)$")
_SOME_ACTS = re.compile("(?:部分|[第前中][0-9一二两三四五六七八九十]+[次起])[^;。]*$")
_NOT_ON_TRIAL = re.compile("[^()。]{0,20}(?:另案|另处|不起诉|被害人)[^()。]{0,10}\\)")

# In everyday speech the offender is the one with whom the account opens, if that person acts.
_KIN = (
    "儿子|女儿|孩子|小孩|[孙侄][子女]|外甥|[表堂]?[哥弟姐妹]{1,2}|[爸妈爷奶]{1,2}|[父母]亲"
    "|老[公婆伴]|外[公婆]|朋友|同学"
)
_OPENING = re.compile(
    f"(?:请问|[你您]好|律师|[,!:]|[0-9]+[年月日])*(?:我们?[家的]?(?:一个)?(?:{_KIN})?|{_KIN}|本人"
    "|一[个名位]|[^,;。]某{1,2}|小.|[张李王][三四五])?"
)
_NOW = re.compile("(?:[,(他她男女才刚只有都还]|今年|现在|当时|那时候?|已经?)*+")
_PASSIVE = re.compile("被(?![抓拘捕关]|警察|民警|公安|派出所)|遭|挨|[让叫给]人")
_OBJECT = re.compile("[他她]|一?[个名](?![^,]{0,4}[机包车脑])")
_SOMEONE = re.compile(
    f"{_PASSIVE.pattern}|{_KIN}|别?人|男[的子生]|女[的子生孩]|老师|邻居|对方|网友|老板|某|我"
)
# Whom the actor is with or acts upon, and the noun in 15岁的弟弟.
_COMPANION = re.compile(
    f"[和跟同把将与][^,;。]{{0,8}}?(?:{_SOMEONE.pattern})(?<!被)|^的(?:{_KIN}|[男女]孩|少年|学生|老人)"
)
_ACT = re.compile("[偷盗窃抢骗杀捅砍撞砸贩卖]|打[了伤死架成人残断]|殴打|放火|强奸|[醉酒]驾|开车")
_THEN = re.compile("当时|那时|案时")
_LONG_AGO = re.compile("[去前]年|年前")


@dataclass(frozen=True, slots=True)
class Age:
    """The least and the greatest age in full years, and the words that tell it."""

    least: int
    most: int
    start: int
    end: int


def find_age(text: str, accused: Sequence[Defendant], chosen: Defendant | None) -> Age | None:
    """The age of `chosen`, or else the range that holds for all the `accused`."""
    told = [
        age for age in (*_stated(text), *_from_births(text)) if not _is_beside_the_case(text, age)
    ]
    if not told:
        return None
    people = [each.name for each in accused if not is_company(each.name)]
    wanted = [chosen.name] if chosen else people or [""]
    if accused or "被告人" in text:
        ends = sorted(end for each in accused for _, end in each.mentions)
        owned = [(name, age) for age in told for name in _owners(text, age, accused, people, ends)]
    else:
        owned = [("", age) for age in told[:_MOST_EVERYDAY_AGES] if _is_of_the_actor(text, age)]
    ages: dict[str, Age] = {}
    for name, age in owned:
        ages[name] = _narrowed(ages.get(name, age), age)
    if not all(name in ages for name in wanted):
        return None
    found = [ages[name] for name in wanted]
    least, most = min(age.least for age in found), max(age.most for age in found)
    return Age(least, most, found[0].start, found[0].end)


def _stated(text: str) -> Iterator[Age]:
    if "岁" not in text and "成年" not in text:
        return
    for found in _AGE.finditer(text):
        exact, over, lower, under = (
            int(number_value(found[group] or "0")) for group in ("exact", "over", "least", "under")
        )
        if found["nominal"]:  # counted from one at birth, and rising each New Year
            least, most = exact - 2, exact - 1
        elif exact or over:
            least, most = exact or over, exact or OLDEST
        else:
            least, most = lower, (under or ADULT) - 1
        if 0 <= least <= most and not text.endswith(("不", "非"), 0, found.start()):
            yield Age(least, most, *found.span())


def find_births(text: str) -> list[Period]:
    births = []
    for word in _BIRTH.finditer(text):
        at = word.start()
        for born in find_dates(text, max(0, at - 14), at + 14):
            if born.start == at + 2:  # but 生 also ends names: 吴春生于2013年9月行窃
                told = text[born.end : born.end + 1] in ",;。)"
            else:
                told = born.end <= at and text[born.end : at] in ("", "出")
            if told:
                births.append(born)
    return births


def _from_births(text: str) -> Iterator[Age]:
    """At a killing, which decides the sentence, or else from the first act to the last."""
    if not (births := find_births(text)):
        return
    killed = max((found.start() for found in _KILLING.finditer(text)), default=0)
    killing = find_offence_date(text[:killed])
    if not (last := killing or find_offence_date(text)):
        return
    acts = [] if killing else sorted(act.first for act in find_act_dates(text))
    for born in births:
        age_on = partial(full_years, born.last)
        if age_on(last.first) >= _YOUNGEST:
            first = bisect_left(acts, _YOUNGEST_LIABLE, key=age_on)
            least = min(map(age_on, [last.first, *acts[first : first + 1]]))
            yield Age(least, full_years(born.first, last.last), born.start, born.end)


def age_group(least: int, most: int) -> str | None:
    """The circumstance that holds at every age in this range, if one does."""
    return "minor" if most < ADULT else "elderly" if least >= ELDERLY else None


def full_years(born: date, day: date) -> int:
    """In criminal law a year of age is complete on the day after the birthday."""
    return day.year - born.year - ((day.month, day.day) <= (born.month, born.day))


def _narrowed(known: Age, new: Age) -> Age:
    """What both statements allow. If they conflict, as over a series of acts, what either does."""
    least, most = max(known.least, new.least), min(known.most, new.most)
    if least > most:
        least, most = min(known.least, new.least), max(known.most, new.most)
    return Age(least, most, known.start, known.end)


def _is_beside_the_case(text: str, age: Age) -> bool:
    """Whether it is of someone who is not on trial, or holds for only some of the acts."""
    near = max(0, age.start - _NEAR)
    return bool(_NOT_ON_TRIAL.match(text, age.end) or _SOME_ACTS.search(text, near, age.start))


def _owners(
    text: str, age: Age, accused: Sequence[Defendant], names: list[str], ends: list[int]
) -> list[str]:
    """The defendants whose age this is, with "" for one who has no name.

    `names` are those of the people among the `accused`, and `ends` those of all their mentions.
    """
    near = max(0, age.start - _NEAR)
    role = text.rfind("被告人", near, age.start)
    if role >= 0 and (unnamed := _UNNAMED.search(text, max(0, role - 2), age.start)):
        return names or [""] if unnamed["all"] or len(names) < 2 else []
    ends = ends[bisect_left(ends, age.start - REACH) : bisect_right(ends, age.start)]
    if not ends:
        return []
    if text.startswith(("的", "少", "幼", "女", "男"), age.end):
        return []  # it describes someone who is yet to be named
    tied = _ONLY_PARTICULARS.fullmatch(text, ends[-1], age.start)
    alone = len(names) == 1 and _OWN_CLAUSE.search(text, near, age.start)
    if not tied and not alone and not _OFFENDER.search(text, near, age.start):
        return []
    if (aside := _ASIDE.search(text, near, age.start)) and not tied and aside.start() not in ends:
        return []  # it tells of whoever stands before the bracket, named or not
    subjects = listed_last(text, people_before(text, age.start, accused))
    if not subjects or not subjects[-1].accused:
        return []
    titled = _ON_TRIAL.search(text, max(0, subjects[0].start - 4), subjects[0].start)
    if not titled and not _TIME_OF_OFFENCE.search(text, subjects[-1].end, age.end + 8):
        return []  # masking gives a defendant and a relative the same name
    bracketed = text.startswith("(", subjects[-1].end)
    return [each.name for each in subjects[-1 if bracketed else 0 :] if each.accused]


def _is_of_the_actor(text: str, age: Age) -> bool:
    opening = _OPENING.match(text)
    subject = opening[0] if opening else ""
    told = text[len(subject) : age.start]
    if _LONG_AGO.search(text) and not _THEN.search(told):
        return False  # the age is today's
    deed, _, clause = told.rpartition(",")
    if not (_NOW.fullmatch(clause) or _ONLY_PARTICULARS.fullmatch(clause)):
        return False
    if _NOW.fullmatch(deed) or _ONLY_PARTICULARS.fullmatch(deed):
        rest = _COMPANION.sub("", text[age.end :])
        act = _ACT.search(rest)
        return bool(act and not _SOMEONE.search(rest, 0, act.start()))
    # The age follows the deed: it is the actor's if it can be nobody else's.
    if not _ACT.search(deed) or _PASSIVE.search(deed):
        return False
    if "作案" in clause or "犯罪" in clause:
        return True
    another = subject.endswith("我") and ("他" in clause or "她" in clause)
    return not another and not _SOMEONE.search(deed) and not _OBJECT.search(deed)

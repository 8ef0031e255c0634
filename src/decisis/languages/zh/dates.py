"""Dates in the facts of a case, and which of them is the offence's."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from decisis.languages.zh.numerals import number_value

_DIGIT = "0-9〇○Oo零一二三四五六七八九"
_SMALL = "[0-9]{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九]"
_TO_ARABIC = str.maketrans("〇○Oo零一二三四五六七八九", "00000123456789")
# A year, month or day whose value is not needed, so that its digits may be masked.
ANY_DATE = f"[{_DIGIT}×xX*]{{4}}年(?:[{_DIGIT}十×xX*]{{1,3}}[月日]){{0,2}}份?"
_MONTH_AND_DAY = f"(?P<month>{_SMALL}|元)月份?(?:(?P<day>{_SMALL})[日号])?"
# Every date holds one of these characters, and seeking them first is much the fastest.
_MARK = re.compile("[年月日./-](?:(?<=[年月日])|(?<=(?:19|20)[0-9]{2}.)(?=[01]?[0-9][./-][0-9]))")
_DATE = re.compile(
    f"(?<![0-9])(?:(?P<year>(?:19|20)[0-9]{{2}}|(?:一九|二[〇○Oo零0])[{_DIGIT}]{{2}})"
    "(?:年|[./-](?P<m>[01]?[0-9])[./-](?P<d>[0-3]?[0-9]))|(?P<years_on>[同当次翌])年"
    f"|(?=(?:{_SMALL}|元)月))(?:(?:农历)?{_MONTH_AND_DAY})?"
    f"|(?:(?P<months_on>[同当次翌])月|(?<=日[至到]))(?P<only_day>{_SMALL})[日号]|(?P<next>[次翌]日)"
)
_LONGEST_NUMBER = 4  # characters before a mark

# What is dated besides the offence: the proceedings, their aftermath, and the parties' affairs.
# A date of these says nothing of when the offence was, while that of an arrest comes soon after.
_UNRELATED = re.compile("出生|生[,于人]|版(?!权)|参加工作|入[党伍]|毕业(?!生)")
_OTHER_EVENT = re.compile(
    "[抓查挡]获|抓捕|被抓|被发现|[归到投立报]案|自首|供述|拘留|逮捕|羁押|取保|传唤|追逃|讯问|移送|扣押"
    "|公安|民警|派出所|执法|司法局|法院|本院|公诉(?!机关)|起诉(?!书|指控)|开庭|受理|判处|判决(?!书)"
    "|释放|前科|行政处罚|劳动教养|戒毒|鉴定|审查|认定|评估|检[验测]|解救|赔偿|谅解|[和调]解"
    "|退[赃赔还缴出回]|发还|追回|归还|还清|死亡|[出住]院(?!部)|抢救|出生|^生|成立|注册(?!登记)"
    "|案发|事发后|事故发生后|截[至止]|到期|期限|有效期"
)
_CAUGHT_IN_THE_ACT = re.compile("查获|当场")
_HOUR = re.compile("[^,;。]{0,6}[时点晨晚午]")
_CLAUSE_END = re.compile("[,:;。()]")
# After a date may come the hour, or the end of a period, before the event is told.
_REST_OF_DATE = re.compile(
    f"(?:[{_DIGIT}十两年月日号时点分秒:、,至到~—同次当的某份许左右初底末旬天期间晚早晨凌傍夜午上中下-]|以来)*+"
)
_EVIDENCE = re.compile(
    "上述(?:犯罪)?事实|以上事实|上述指控|本院认为|公诉机关认为|下列证据|证据如下"
)


@dataclass(frozen=True, slots=True)
class Period:
    """A day, or the first and last days of a month or a year that is given alone."""

    first: date
    last: date
    start: int
    end: int


def find_dates(text: str, start: int = 0, end: int | None = None) -> Iterator[Period]:
    """The dates in normalised `text`. One without a year continues from the one before."""
    previous: date | None = None
    end = len(text) if end is None else end
    while mark := _MARK.search(text, start, end):
        first = max(start, mark.start() - _LONGEST_NUMBER)
        found = _DATE.search(text, first, mark.end() + 9)
        start = mark.end()
        if not found or found.start() > mark.start():
            continue
        start = max(start, found.end())
        try:
            days = _days(found, previous)
        except ValueError:  # no such day
            continue
        if days:
            previous = days[0]
            yield Period(*days, *found.span())


def find_offence_date(text: str) -> Period | None:
    """The date of the last act. The list of evidence and what follows it only repeat the facts."""
    latest = caught = None
    stop = len(text)
    for period in find_dates(text):
        if period.start > stop:
            break
        if latest and period.first <= latest.first:
            continue
        event = _event(text, period)
        if _UNRELATED.match(event):
            continue
        if not _OTHER_EVENT.search(event):
            if not latest and (evidence := _EVIDENCE.search(text, period.end)):
                stop = evidence.start()
            latest = period
        elif not caught and _is_discovery(text, period, event):
            caught = period
    return latest or caught


def is_unrelated_year(text: str, year: int) -> bool:
    """Whether the text has that year only for a birth or the like."""
    events = [_event(text, period) for period in find_dates(text) if period.first.year == year]
    return bool(events) and all(map(_UNRELATED.match, events))


def find_act_dates(text: str) -> list[Period]:
    """The dates that are not those of the proceedings or of the parties' affairs."""
    return [period for period in find_dates(text) if not _OTHER_EVENT.search(_event(text, period))]


def _is_discovery(text: str, period: Period, event: str) -> bool:
    """Possession and resisting arrest have no other date than that of meeting the police."""
    opens = _HOUR.match(text, period.end) and text.find("。", 0, period.start) < 0
    return bool(opens or _CAUGHT_IN_THE_ACT.search(event))


def _event(text: str, period: Period) -> str:
    """The clause that a date stands in or introduces, less the date."""
    opening = _CLAUSE_END.split(text[max(0, period.start - 16) : period.start])[-1]
    rest = _REST_OF_DATE.match(text, period.end)
    at = rest.end() if rest else period.end
    if opening.endswith("生于"):
        return "出生"
    return _CLAUSE_END.split(text[at : at + 60], 1)[0] + "," + opening


def _days(found: re.Match[str], previous: date | None) -> tuple[date, date] | None:
    month, day = _number(found["month"] or found["m"]), _number(found["day"] or found["d"])
    if found["year"]:
        year = _number(found["year"].translate(_TO_ARABIC))
    elif previous is None:
        return None
    elif found["next"]:
        return previous + timedelta(1), previous + timedelta(1)
    elif found["only_day"]:
        year, month = divmod(
            12 * previous.year + previous.month - 1 + _step(found["months_on"]), 12
        )
        month, day = month + 1, _number(found["only_day"])
    elif month or _step(found["years_on"]):
        year = previous.year + _step(found["years_on"])
    else:
        return None
    if day:
        return date(year, month, day), date(year, month, day)
    last = date(year, month, monthrange(year, month)[1]) if month else date(year, 12, 31)
    return date(year, month or 1, 1), last


def _number(numeral: str | None) -> int:
    if not numeral or numeral.isdecimal():
        return int(numeral or 0)
    return 1 if numeral == "元" else int(number_value(numeral))


def _step(word: str | None) -> int:
    return int(word in ("次", "翌"))

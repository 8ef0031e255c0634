"""Reports of earlier convictions, whose offences, dates and fines are not those of this case."""

import re
from collections.abc import Sequence

from decisis.languages.findings import Defendant
from decisis.languages.zh.ages import ADULT, find_births, full_years
from decisis.languages.zh.dates import ANY_DATE, Period, find_dates, find_offence_date
from decisis.languages.zh.referents import REACH, people_before
from decisis.text.rewriting import Edit, rewrite

RECORD = "有前科"  # "has a record": all that such a report says of this case
RECENT = f"{RECORD},刑满释放后五年内"  # "within five years of release", as article 65 requires

_SEQUEL = (
    f"[,;](?:(?:后|并|已)?于?(?:{ANY_DATE}|同年[0-9月日]+))?[^,;。因]{{0,12}}?"
    "(?:罚金|没收|剥夺政治|缓[刑期]|刑期|决定执行|减刑|释放|刑满|执行完毕|假释|被[^,;。]{0,24}判处)"
    "[^,;。又再]{0,30}(?=[,;。)]|$)|,×+(?=[,;。])"
)
_CONVICTION = re.compile(
    "[因犯以](?:(?<=[年月日曾]犯)[^,;。]{1,40}?|(?<=[年月日曾]以)[^,;。]{2,20}?罪|(?<=因)(?!涉嫌|本案|此|其)"
    "(?:(?:犯|[^,;。]{1,20}?罪)[^,;。]{0,40}?(?:,[^,;。因]{0,40}?){0,2}?|[^,;。因]{1,40}?))"
    "(?:被(?![告害])|受)[^,;。]{0,30}?(?:判处|判过?刑|判决[^,;。]{0,6}徒刑|刑事处罚)"
    f"[^,;。)又再]{{0,40}}(?:{_SEQUEL})*"
)
_LEAD_IN = re.compile(f"(?:曾经?|[又后再])?(?:[于在]?{ANY_DATE},?)?(?:曾经?|[又后再])?$")
_DATED_SUBJECT = re.compile(f"({ANY_DATE},?)(?:被告人)?[^,;。]{{2,4}}$")
_SUSPENDED_OR_NEGLIGENT = re.compile("缓[刑期]|过失|肇事|失火|事故|玩忽职守|失职|未成年")
_RECIDIVISM_YEARS = 5


def with_recent_releases(text: str, edits: list[Edit]) -> list[Edit]:
    """Marks the reports of a prison term for an intentional offence that ended shortly before."""
    releases = [_release(text[start:end]) for start, end, _ in edits]
    if not any(releases) or not (offence := find_offence_date(rewrite(text, edits).text)):
        return edits

    births = find_births(text)

    def is_recent(release: Period, start: int) -> bool:
        convicted = next(find_dates(text, start), release)
        if len(births) == 1 and full_years(births[0].first, convicted.last) < ADULT:
            return False  # an offence committed under 18 makes no recidivist
        limit = (release.first.year + _RECIDIVISM_YEARS, release.first.month, release.first.day)
        return release.last <= offence.last and offence.last.timetuple()[:3] < limit

    return [
        (start, end, RECENT if release and is_recent(release, start) else new)
        for (start, end, new), release in zip(edits, releases, strict=True)
    ]


def _release(report: str) -> Period | None:
    if "徒刑" not in report or _SUSPENDED_OR_NEGLIGENT.search(report):
        return None
    clause = max(map(report.rfind, ("释放", "刑满", "执行完毕")))
    days = list(find_dates(report, 0, max(clause, 0)))
    return days[-1] if days and days[-1].start > report.rfind("判", 0, clause) else None


def find_convictions(text: str, accused: Sequence[Defendant]) -> list[Edit]:
    """The start, the end and the replacement of each report about a defendant, in order.

    Someone else's conviction stays, since it may be part of the offence, as in harbouring.
    """
    edits: list[Edit] = []
    if "判" not in text and "刑事处罚" not in text:
        return edits
    done = 0
    for report in _CONVICTION.finditer(text):
        start, end = report.span()
        people = people_before(text, start, accused) if accused else []
        # Without a subject in its sentence, it is the defendant's.
        opening = max(done, text.rfind("。", max(0, start - REACH), start))
        if people and not people[-1].accused and people[-1].end > opening:
            continue
        if lead_in := _LEAD_IN.search(text, max(done, start - 20), start):
            start = lead_in.start()
        if dated := _DATED_SUBJECT.search(text, max(done, start - 20), start):
            edits.append((*dated.span(1), ""))
        edits.append((start, end, RECORD))
        done = end
    return edits

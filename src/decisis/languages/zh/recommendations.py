"""The sentence that the prosecution recommends, where the facts report one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from decisis.corpus.records import Penalty
from decisis.languages.zh.circumstances import find_circumstances
from decisis.languages.zh.durations import DURATION_IN_PROSE, length_of, with_units

_PROPOSAL = re.compile("建议[^。]{0,240}")
_SENTENCING_WORD = re.compile("判处|量刑|处以|刑罚|徒刑|拘役|管制|幅度")
_PROBATION = re.compile("(?:缓刑|缓期)(?!二年执行)(?:执行|考验期限?)?为?")
_NO_PROBATION = re.compile("不[^,;。]{0,6}缓刑")
# Durations that are not the term: of probation, and of the supplementary penalties.
_OTHER_PERIOD = re.compile("(?:缓刑|缓期|考验期|政治权利|禁止)[^,;。]*")
_COMBINED = re.compile("(?:决定|合并)执行|(?:数罪|[二两三]罪)?并罚")
_RANGE = re.compile("(?:以上|[至到~—-]|[,、]|有期徒刑|拘役|管制|×)*")
_PENALTIES = {
    "有期徒刑": Penalty.FIXED_TERM,
    "拘役": Penalty.DETENTION,
    "管制": Penalty.SURVEILLANCE,
}
_PENALTY = re.compile("|".join(_PENALTIES))
_DEFENCE = re.compile("辩护(?:(?!公诉|检察)[^。])*$")
_ACCEPTANCE = re.compile("认罚|具结|量刑建议")
_OBJECTION = re.compile(
    "量刑(?:建议)?(?:[过偏畸太]重|(?:提出|持?有)异议)|不(?:同意|接受)[^,;。]{0,8}量刑"
    "|撤回[^,;。]{0,4}(?:认罪|具结)"
)


@dataclass(frozen=True, slots=True)
class Recommendation:
    """A range in months, with None for an open end. The span covers the recommending clause."""

    low: int | None
    high: int | None
    start: int
    end: int
    agreed: bool = False  # the defendant accepted it
    penalty: Penalty | None = None  # if it names one
    probation: bool = False  # it proposes or allows a suspended sentence
    probation_months: int | None = None  # for how long, if it says


def find_recommendation(
    text: str, name: str | None = None, others: Sequence[str] = ()
) -> Recommendation | None:
    """The first recommendation in normalised `text`, or the first for `name` among `others`."""
    for proposal in _PROPOSAL.finditer(text):
        if not _SENTENCING_WORD.search(proposal[0]):
            continue
        if _DEFENCE.search(text, max(0, proposal.start() - 200), proposal.start()):
            continue
        advice = with_units(proposal[0])
        advice = _combined(_part_for(advice, name, others) if name else advice)
        if term := _term(_OTHER_PERIOD.sub("", advice)):
            penalty = _PENALTY.search(advice)
            probation = None if _NO_PROBATION.search(advice) else _PROBATION.search(advice)
            period = probation and DURATION_IN_PROSE.match(advice, probation.end())
            return Recommendation(
                *term,
                *proposal.span(),
                agreed=_is_agreed(text),
                penalty=_PENALTIES[penalty[0]] if penalty else None,
                probation=bool(probation),
                probation_months=_months(period) if period else None,
            )
    return None


def _part_for(advice: str, name: str, others: Sequence[str]) -> str:
    """From `name` to the next defendant who is given a term of their own."""
    if not any(other in advice for other in others):
        return advice
    rest = advice.partition(name)[2]
    term = DURATION_IN_PROSE.search(rest)
    ends = [rest.find(other, term.end() if term else 0) for other in others]
    return rest[: min((end for end in ends if end >= 0), default=len(rest))]


def _combined(advice: str) -> str:
    """For several charges, the part that gives the single term to be served (article 69)."""
    for combined in reversed(list(_COMBINED.finditer(advice))):
        if DURATION_IN_PROSE.search(_OTHER_PERIOD.sub("", advice[combined.end() :])):
            return advice[combined.end() :]
    return advice


def _term(advice: str) -> tuple[int | None, int | None] | None:
    durations = list(DURATION_IN_PROSE.finditer(advice))[:2]
    if not durations:
        return None
    if not _RANGE.fullmatch(advice[durations[0].end() : durations[-1].start()]):
        durations.pop()  # it is for another charge or defendant
    months = sorted(map(_months, durations))
    before, after = advice[: durations[0].start()], advice[durations[0].end() :]
    at_most = len(months) == 1 and (before.endswith(("至", "到", "-")) or after[:2] == "以下")
    at_least = len(months) == 1 and after.startswith(("以上", "至"))
    if (
        (charge := after.find("罪")) >= 0
        and "罪" in before
        and DURATION_IN_PROSE.search(after, charge)
    ):
        at_least = True  # a term for each charge, and none for them all
    return None if at_most else months[0], None if at_least else months[-1]


def _months(duration: re.Match[str]) -> int:
    """Whole months: the days of a short detention are dropped."""
    return length_of(duration)[0]


def _is_agreed(text: str) -> bool:
    """Admitting guilt (认罪) is not enough: the defendant must accept the penalty as well."""
    if not _ACCEPTANCE.search(text) or _OBJECTION.search(text):
        return False
    pleas = [
        mention.present
        for mention in find_circumstances(text)
        if mention.name == "guilty_plea"
        and (not mention.present or _ACCEPTANCE.search(text, mention.start, mention.end))
    ]
    return bool(pleas) and pleas[-1]

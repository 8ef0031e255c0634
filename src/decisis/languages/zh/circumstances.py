"""Aggravating and mitigating circumstances, and whether the facts affirm or deny each."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from decisis.languages.findings import Circumstance
from decisis.languages.zh.context import sentence_after, sentence_before
from decisis.languages.zh.registers import is_prosecution
from decisis.text.normalising import Normalised, normalise

# The table's wordings are patterns, in which <gap> is a character that neither ends the clause nor
# negates it. Each begins with a literal character, which lets the regex engine skip ahead.
_LINES = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()[1:]
_TABLE = [f"{line}\t\t".replace("<gap>", "[^,;。、不未没]").split("\t")[:5] for line in _LINES]
CIRCUMSTANCES = {key: name for key, name, *_ in _TABLE}
"""The Chinese name of each kind of circumstance."""

_FORMAL = {key: formal for key, _, formal, _, _ in _TABLE}
_ANY = {key: f"{formal}|{everyday}".rstrip("|") for key, _, formal, everyday, _ in _TABLE}
_IMPLIED = {key: wider for key, *_, wider in _TABLE if wider}
# What may stand between a negation and the thing denied. Whole words must be tried first.
_AFTER_NEGATION = (
    "足以|构成|具备|存在|符合|认定|视为|成立|取得|获得|达成|进行|作出|给予|表示|造成|致人|承担|主动"
    "|自动|自愿|积极|及时|实际|任何|全部|被[害告]人|受害人|家属|亲属|对方|[^,;。]某+|公安机关|犯罪"
    "|违法|发现|查到|掌握|证据证[明实]|法定|刑事|民事|重大|事故|区分|标准|[能予应当宜得是系属于有向对与其的到为算以作按达具构负愿肯]"
)
_DENIED_BEFORE = re.compile(f"(?:不|未|没|无[法力]?|非|否认|拒绝?|难以)(?:{_AFTER_NEGATION})*+$")
_DOUBLE_NEGATIVE = re.compile("(?:不[得能]不|(?:并非|不是)(?:没有|不|未|无)|不无)$")
_DENIED_AFTER = re.compile(
    r"(?:情节|行为|表现)?(?:依法|尚|均)?(?:不能?成立|不予认定|不能认定|未果|未成|不成)"
)
_REJECTION = re.compile(
    r"不能?成立|不予?采[纳信]|不予?支持|不予认定|不能认定|与[^,;。]{0,8}不符|于法无据"
)
_PLEA = re.compile("辩|提出|所提|意见|关于")
_COURT_FINDING = re.compile("(?:经审?查|本院认为|认定的事实)[^辩]*$")
_HYPOTHETICAL = re.compile("(?:是否|要求|请求|如果|谎称|劝其|规劝|为由)[^,;。]{0,10}$")
_NOTICE = re.compile("告知[^,;。]*$")  # of rights, which mentions a plea without reporting one
_DEFENCE = re.compile("(?:辩[护称解]|上诉)(?:(?!本院|公诉|检察|经查)[^。])*$")
# What precedes a ruling. 从轻或者减轻处罚 is none: it only recites the statute.
_RULING = re.compile("(?:[可以应当予法定议]|[对议][^,;。或、和]{0,6}[其某人位]|^|[,;。])$")
_SUBMISSION = re.compile("[^。;]{0,30}(?:辩护意见|上诉理由|为由)")
_ADMISSION = re.compile("(?:供述|供认|交[代待]|坦白)[^,;。]*$")
_OTHER_KIND = re.compile("[^,;。]{0,12}(?<![不非])同种|[^,;。]{0,8}(?:其[他余]|部分)")
_PREGNANT_DEFENDANT = re.compile(
    "(?:审判的?时候?|(?:被告人|鉴于其|^我(?:老婆|妻子|女儿|[姐妹]{1,2})?)(?:某|\\([^()]*\\))?)"
    "(?:,女,?|在|现在?|目前|当时|已经?|正在?|正?处于|[系是因]|在?(?:审判|羁押)(?:时|期间))*$"
)
_ASKED_BEFORE = re.compile("(?:算不算|是不是|能不能|属不属于|构不构成|能否)[^,;。]{0,8}$")
_ASKED_AFTER = re.compile("[^,;。]{0,8}(?:[吗吧么?]|还是)")
_CLAIM = re.compile(
    "(?:辩[护称解]|上诉|[自声谎]称|主张|觉得|以为|[我他她己师]认为|[他她]说)"
    "(?:(?!本院|法院|公诉|检察|经查|鉴定[,为]).)*$"
)
_ANSWERED = re.compile("[^。;]{0,60}(?:采[纳信]|成立|支持|不符)")
_AUTHORITY = re.compile("认定|鉴定|法院|检察")
_PERSON = "被告人|嫌疑人|被害人|受害人|同案|另案|对方|明知"
_LAST_PERSON = re.compile(f"({_PERSON})(?:(?!{_PERSON}).)*$")
_ANOTHER_AFTER = re.compile("[^,;。()]{0,6}\\)|的?(?:被害人|妇女|女子|人)")
_COLLISION = re.compile("撞|车祸|事故|肇事")
_ACCIDENT = re.compile("交通事故|肇事|发生[^,;。]{0,4}(?:事故|碰撞)|事故发生")
_POLICE_CALLED = re.compile("报[警案]|110|122|[民交]警|警[察方]|公安|处[理置]")
_LYING_IN_WAIT = re.compile(
    "(?:被害人|受害人|[民交]警|[未没不][^,;。]{0,4})(?:某?在|留在)?[^,;。]{0,2}$"
)
_VERIFIED = re.compile("[^。;不未]{0,30}查证属实")
_AGREEMENT = re.compile("赔偿|调解|和解")
_NOT_YET_PAID = re.compile(
    "(?:(?<!自)愿意?|同意|承诺|答应|保证|应当?|判令|保险[^,;。和及、]{0,12})(?:积极|尽力|依法|予以|继续|[给向]?被害人)*$"
)
# Whether the facts amount to one of these is for the court to say. In real cases it accepts fewer
# than half of the pleas, so a plea alone is no finding.
_FOR_THE_COURT = frozenset(
    {"surrender", "meritorious_service", "major_meritorious_service", "accessory", "attempt"}
    | {"first_offence", "victim_fault", "petty"}
)
_PLEADING = re.compile(
    "(?:辩护(?:人|律师)[^,;]{0,12}(?:提出|认为|意见|所提|称)|辩护意见[是为:]|辩解?称|上诉(?:称|提出|理由))"
    "(?:(?!本院|公诉[机人]关?[认对提]|经审?查).)*$"
)
_RULING_ON_PLEA = re.compile(f"(?P<rejected>{_REJECTION.pattern})|采[纳信]|成立|属实|支持|相符")
# As in 无违法违纪及前科记录.
_NO_RECORD = re.compile("(?:无(?!证|业|视|故)|没有|未[发查见])[^,;。但]{0,12}$")
_NONE = ("无", "无犯罪")  # 无前科、自首 denies only the first
_THREAT = re.compile("(?:[要想欲]|扬言|威胁|差点|险些)[^,;。]{0,8}$")
_VICTIM = re.compile("(?:被害人|受害人|明知|容留|卖淫)[^;。告]*$")
_CONJUNCTIONS = ("、", "和", "或", "及", "或者")
_NEGATOR = re.compile("[不未没无非否拒难]")
_REACH = 200  # characters between a mention and the words that make it a plea or a finding


@dataclass
class _Account:
    """What depends on the whole text, and so is sought once for all its mentions."""

    text: str

    @cached_property
    def prosecuted(self) -> bool:
        return is_prosecution(self.text)

    def tells_of_collision(self, before: int) -> bool:
        first = self._first_collision
        return bool(first and first.re.search(self.text, first.start(), before))

    @cached_property
    def _first_collision(self) -> re.Match[str] | None:
        return (_ACCIDENT if "被告人" in self.text else _COLLISION).search(self.text)


def find_circumstances(given: str | Normalised) -> list[Circumstance]:
    """Every mention, in order, except in a question (是否) or a demand (要求)."""
    normalised = normalise(given)
    text = normalised.text
    found: list[Circumstance] = []
    account, denied, previous_end = _Account(text), False, 0
    for match in _wording(everyday="被告人" not in text).finditer(text):
        start, end = match.span()
        name, before = _circumstance_name(match[0]), text[max(0, start - 24) : start]
        if _HYPOTHETICAL.search(before) or not _is_meant(name, match, before, account):
            continue
        # One negation covers a whole list: 不具有自首、立功情节.
        listed = start - previous_end < 3 and text[previous_end:start] in _CONJUNCTIONS
        denied_outright = (denied and listed) or _is_negated(match, before)
        denied = denied_outright or _is_rejected(match)
        previous_end = 0 if name == "prior_record" and text.endswith(_NONE, 0, start) else end
        if (denied or name in _FOR_THE_COURT) and _is_only_pleaded(match, denied_outright):
            continue
        found.append(Circumstance(name, not denied, *normalised.span(start, end)))
        if name in _IMPLIED and not denied:
            found.append(Circumstance(_IMPLIED[name], True, *normalised.span(start, end)))
    return found


@cache
def _wording(everyday: bool) -> re.Pattern[str]:
    """Everyday wordings are loose, so they are not sought in the text of a prosecution."""
    return re.compile("|".join((_ANY if everyday else _FORMAL).values()))


@lru_cache(4096)
def _circumstance_name(wording: str) -> str:
    """The wording is matched alone, so the table's patterns cannot require a context."""
    for key, wordings in _ANY.items():
        if re.fullmatch(wordings, wording):
            return key
    raise LookupError(wording)


def _is_meant(name: str, match: re.Match[str], before: str, account: _Account) -> bool:
    """Some wordings name their circumstance only in the right context."""
    text, (start, end) = match.string, match.span()
    match name:
        case "minor":
            return not _VICTIM.search(before)
        case "guilty_plea":
            return not _NOTICE.search(before)
        case "surrender" if "掌握" in match[0]:
            # Owning up to an unknown crime is surrender, but not to more of the known one (67).
            return bool(_ADMISSION.search(before)) and not _OTHER_KIND.match(text, end)
        case "surrender" if "等" in match[0]:
            # To wait for the police is to give oneself up (法发〔2010〕60号, 1).
            told = _POLICE_CALLED.search(text, max(0, start - 30), end + 8)
            return bool(told) and not _LYING_IN_WAIT.search(before)
        case "surrender" if match[0].startswith("主动"):
            return not _VICTIM.search(before)
        case "meritorious_service" if match[0].endswith("他人"):
            return bool(_VERIFIED.match(text, end))  # as article 68 requires
        case "compensation" if "履行" in match[0]:
            return bool(_AGREEMENT.search(before))
        case "compensation" | "restitution":
            return not _NOT_YET_PAID.search(before)
        case "mitigated" | "exempted":
            pleaded = _DEFENCE.search(text, max(0, start - _REACH), start)
            return bool(_RULING.search(before)) and not (pleaded or _SUBMISSION.match(text, end))
        case "excessive_defence" | "excessive_necessity" | "discontinuation" | "coerced":
            return _is_found(match)
        case "insanity" | "self_defence" | "necessity":
            return _is_found(match) and _exculpates(match, account)
        case "pregnant":
            return bool(_PREGNANT_DEFENDANT.search(before))
        case "flight" if match[0] != "逃逸":
            return account.tells_of_collision(before=start)
        case "death" if match[0] not in ("死亡", "身亡", "致死"):
            return not _THREAT.search(before)
    return True


def _is_found(match: re.Match[str]) -> bool:
    """A ground that binds the court must be more than a plea or a question. A denial counts."""
    text, (start, end) = match.string, match.span()
    opening = sentence_before(text, start, _REACH)
    if _ASKED_AFTER.match(text, end) or _ASKED_BEFORE.search(opening):
        return False
    pleaded = _CLAIM.search(opening) or _SUBMISSION.match(text, end)
    return not pleaded or bool(_ANSWERED.match(text, end))


def _exculpates(match: re.Match[str], account: _Account) -> bool:
    """It must be said of the defendant, and by someone who decides it."""
    text, (start, end) = match.string, match.span()
    opening = sentence_before(text, start, _REACH)
    person = _LAST_PERSON.search(opening)
    if (person and person[1] not in ("被告人", "嫌疑人")) or _ANOTHER_AFTER.match(text, end):
        return False
    return account.prosecuted or bool(_AUTHORITY.search(opening))


def _is_only_pleaded(match: re.Match[str], negated: bool) -> bool:
    """Whether the defence says so, and the court has not agreed.

    A claim that the court rejects is still reported, as denied.
    """
    text, (start, end) = match.string, match.span()
    if not _PLEADING.search(sentence_before(text, start, _REACH)):
        return False
    ruling = _RULING_ON_PLEA.search(sentence_after(text, end, _REACH))
    return not ruling or (negated and bool(ruling["rejected"]))


def _is_negated(match: re.Match[str], before: str) -> bool:
    text, end = match.string, match.end()
    if _DENIED_BEFORE.search(before):
        return not _DOUBLE_NEGATIVE.search(before)
    if _DENIED_AFTER.match(text, end) or (match[0] == "前科" and _NO_RECORD.search(before)):
        return True
    return match[0].endswith("过错") and bool(_NEGATOR.search(match[0]))


def _is_rejected(match: re.Match[str]) -> bool:
    text, (start, end) = match.string, match.span()
    rest = sentence_after(text, end, 80).partition(";")[0]
    if "不" not in rest and "无据" not in rest:
        return False
    opening = sentence_before(text, start, 60)
    rejected = _REJECTION.search(rest)  # the court rejects a plea: 关于自首的意见,不予采纳
    return bool(
        rejected
        and _PLEA.search(opening + rest[: rejected.start()].partition(",")[0])
        and not _COURT_FINDING.search(opening)
        and "予以采" not in rest[: rejected.start()]
    )

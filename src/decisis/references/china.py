"""Citations in the Chinese style, such as 《刑法》第二百六十四条第一款."""

import re
from functools import lru_cache

from decisis.languages.zh.numerals import number_value
from decisis.languages.zh.words import unwrap
from decisis.references.citations import CACHE_SIZE, NO_ACT, Citation, Provision
from decisis.references.guessing import resolve_bare_provisions
from decisis.references.ranges import range_after
from decisis.references.scanning import scan_normalised

_UNITS = ("条",)  # articles; below them are paragraphs (款) and items (项), which are not reported
_REPUBLIC = "中华人民共和国"
_ABBREVIATIONS = {"刑诉法": "刑事诉讼法", "民诉法": "民事诉讼法", "道交法": "道路交通安全法"}
# Laws that are often cited without the title marks 《》.
_WELL_KNOWN = (
    "刑事诉讼法|民事诉讼法|行政诉讼法|刑法|宪法|民法典|民法通则|民法总则|劳动合同法|合同法|侵权责任法"
    "|物权法|担保法|婚姻法|继承法|公司法|保险法|劳动法|商标法|专利法|著作权法|行政处罚法|治安管理处罚法"
    f"|道路交通安全法|国家赔偿法|食品安全法|森林法|禁毒法|{'|'.join(_ABBREVIATIONS)}"
)
_NUM = "(?:[0-9]{1,4}|[零〇一二两三四五六七八九十百千]{1,7})"
_LIST = rf"{_NUM}(?:(?:[、,和及至到-]第?){_NUM}){{0,20}}"
_ITEMS = rf"第?\(?{_NUM}\)?(?:[、,和及至]第?\(?{_NUM}\)?){{0,20}}项"
_PROVISION = rf"第\s?{_LIST}\s?(?:条(?:之{_NUM})?|款)|第\({_NUM}\)款"
_TITLE = r"《(?:[^《》]|《[^《》]{1,40}》){1,100}+》"
# An act's name with any alias defined for it, or a list of provisions. The lookahead is for speed.
_MENTION = re.compile(
    rf"(?=[《第中0-9一二三四五六七八九十{''.join({law[0] for law in _WELL_KNOWN.split('|')})}])"
    rf"(?:(?P<name>{_TITLE}|{_REPUBLIC}[一-鿿]{{1,14}}?(?:法典|法(?![律规院定])|条例)"
    rf"|(?:{_WELL_KNOWN})(?:实施条例|实施细则)?)"
    r"(?:\s?\((?:以下|下)[简统]?称为?[:,]?[《“\"]?(?P<alias>[^()《》“”\"]{1,20})[》”\"]?\))?"
    rf"|(?P<cited>(?:{_PROVISION}|(?<=[》法]){_LIST}条(?:之{_NUM})?)"
    rf"(?:[、,和及与至到]?\s?(?:{_PROVISION}|{_ITEMS}|{_LIST}(?:款|条(?:之{_NUM})?)))"
    r"{0,40}+))"
)
_TOKEN = re.compile(rf"([至到-])?第?\s?\(?({_NUM})\)?\s?(?:(条)(?:之({_NUM}))?|([款项]))?")
_LEGISLATION_TITLE = re.compile(
    r"(?:(?<![方做说疗想看算书魔])法|法典|条例|规定|解释|细则|[规通总]则|修正案|公约|纪要|指导意见"
    r"|关于.*(?:决定|意见|批复|答复)|(?:最高|国务院|公安部).*通知)(?:（[^（）]{1,12}）|[一二三四五])?$"
)
_LEAD_IN = "我国|[根依]据|[依按参]照|触犯了?|违反了?|适用"  # words such as "under"
_ENDS_IN_LEAD_IN = re.compile(f"(?:{_LEAD_IN})$")
# Without title marks, only the word before a name shows where the name begins.
_UNMARKED_NAME = re.compile(
    rf"(?:{_LEAD_IN}|(?<=[条款项])(?:[、和及与]|以及))"
    rf"((?:(?!{_LEAD_IN}|[该本此同的第]|[上前]述)[一-鿿]){{2,12}}(?:法|条例))$"
)
_CONTRACT = re.compile(r"(?:合同|协议|章程|条款|保单)书?的?$")
# 条 also counts streets and the like (第三条巷子), so a bare article needs one of these next.
_AFTER_ARTICLE = re.compile(
    r"$|[\W之的和及与或等所对中]|规定|明确|处[罚理]|从[轻重]|减轻|定罪|予以|[认判]定|是|则|又|也"
)
_FULL_WIDTH = str.maketrans("(),:《》<>", "（），：〈〉〈〉", " \n")


def find_citations(text: str) -> list[Citation]:
    return scan_normalised(unwrap(text), _scan)


def _scan(text: str) -> list[Citation]:
    matches = list(_MENTION.finditer(text))
    aliases = {m["alias"]: _canonical(m["name"]) for m in reversed(matches) if m["alias"]}
    latest: dict[str, str] = {}  # by a name's last two characters, for 《解释》 and the like
    citations: list[Citation] = []
    for match in matches:
        start, end = match.span()
        before = text[max(0, start - 20) : start]
        if match["cited"]:
            _add_provisions(citations, match, before, aliases)
        elif (
            match[0][0] in "《中"
            or _ENDS_IN_LEAD_IN.search(before)
            or text.startswith(("第", "规定"), end)
        ):
            name = _canonical(match["name"])
            act = aliases.get(name) or latest.get(name) or name
            if not _LEGISLATION_TITLE.search(act) or (len(act) == 2 and act[1] != "法"):
                act = NO_ACT
                if not text.startswith("第", end):
                    continue  # a document in evidence must not capture the bare articles after it
            latest[act.partition("（")[0][-2:]] = act
            citations.append(Citation(start, end, act, _UNITS))
    return resolve_bare_provisions(citations)


def _add_provisions(
    citations: list[Citation], match: re.Match[str], before: str, aliases: dict[str, str]
) -> None:
    """Join provisions to the name just before them, or else add them as a new citation."""
    start, end = match.span()
    provisions = _parse_provisions(match["cited"])
    article = provisions[0][0]  # empty if only paragraphs are cited
    previous = citations[-1] if citations else None
    adjoins = previous and _adjoins(match.string, previous.end, start)
    if previous and adjoins and not previous.provisions and article:
        previous.end, previous.provisions = end, provisions
    elif _CONTRACT.search(before):
        citations.append(Citation(start, end, NO_ACT, _UNITS, provisions))
    elif alias := next((before[i:] for i in range(len(before)) if before[i:] in aliases), None):
        act = aliases[alias] if article else None
        citations.append(Citation(start - len(alias), end, act, _UNITS, provisions))
    elif article and (law := _UNMARKED_NAME.search(before)) and _LEGISLATION_TITLE.search(law[1]):
        citations.append(Citation(start - len(law[1]), end, law[1], _UNITS, provisions))
    elif match[0][-1] != "条" or _AFTER_ARTICLE.match(match.string, end):
        citations.append(Citation(start, end, None, _UNITS, provisions))


def _adjoins(text: str, end: int, start: int) -> bool:
    return text[end : min(start, end + 3)].strip() in ("", "的", "中")


def _canonical(written: str) -> str:
    name = written.removeprefix("《").removesuffix("》").translate(_FULL_WIDTH)
    name = name.removeprefix(_REPUBLIC)
    return _ABBREVIATIONS.get(name, name)


@lru_cache(CACHE_SIZE)
def _parse_provisions(cited: str) -> tuple[Provision, ...]:
    found: list[Provision] = []
    numbers: list[tuple[bool, str]] = []  # in 第一、二款 the unit comes only after the list
    for ranged, numeral, article, inserted, lower_unit in _TOKEN.findall(cited):
        number = arabic(numeral) + (f"-{arabic(inserted)}" if inserted else "")
        numbers.append((bool(ranged), number))
        if not (article or lower_unit):
            continue
        for in_range, number in numbers if lower_unit != "项" else ():
            section, paragraph = found[-1] if found else ("", "")
            if article:
                found += [(s, "") for s in (range_after(section, number) if in_range else [number])]
            else:
                if found and not paragraph:
                    found.pop()
                found += [
                    (section, p) for p in (range_after(paragraph, number) if in_range else [number])
                ]
        numbers = []
    return tuple(dict.fromkeys(found))


def arabic(numeral: str) -> str:
    if numeral.isascii() or any(scale in numeral for scale in "十百千"):
        return str(int(number_value(numeral)))
    return "".join(str(number_value(digit)) for digit in numeral)  # digit by digit: 第二六四条

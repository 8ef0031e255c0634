"""Numbers with their units in the facts of a case (judgment paper, 3.5)."""

import re
from collections.abc import Iterator
from decimal import Decimal

from decisis.languages.findings import Quantity, Role
from decisis.languages.zh import speech, units
from decisis.languages.zh.context import sentence_before
from decisis.languages.zh.measures import name_drugs, thing_measure
from decisis.languages.zh.name_digits import without_name_digits
from decisis.languages.zh.numerals import DIGITS, NUMBER, RANGE_MARKS, SCALES, number_value
from decisis.languages.zh.sums.classifier import shipped
from decisis.languages.zh.units import BLOOD_ALCOHOL, CURRENCIES, MONEY, UNITS
from decisis.languages.zh.words import unwrap
from decisis.text.normalising import Normalised, Span, normalise

CONTEXT_BEFORE, CONTEXT_AFTER = 48, 24  # characters of context on either side of a number
MAX_LIST_LENGTH = 200  # characters of numbers that may share one unit

_UNIT = "|".join(map(re.escape, ["元", *sorted(UNITS, key=len, reverse=True)]))  # commonest first
_UNIT_START = "".join(sorted({spelling[0] + spelling[0].upper() for spelling in UNITS}))
_CONCENTRATION = (
    r"(?P<solute>mg|毫克|g|克) ?(?:(?:[/∕╱⁄\\每]|(?=100)) ?(?P<hundred>[1li][0o]{2}|一?百)? ?"
    r"(?P<solvent>m[l1i]|毫升|dl|l|升)|%)"
)
_JIAO_AND_FEN = rf"零?(?:[0-9{DIGITS}][角毛])?零?(?:[0-9{DIGITS}]分(?![别给得两三成钟]))?"
# The start of a number that is no date or address. An opening character class makes it fast.
_START = re.compile(
    rf"[0-9{DIGITS}十拾百千万半](?<![0-9第].)(?!(?<=[0-9])[0-9]*+[年月日时号栋幢室楼岁点分](?![元币圆钱]))"
    rf"(?=[0-9.,、 ±点余多几来{DIGITS}{SCALES}{_UNIT_START}])"
)
_QUANTITY = re.compile(
    rf"(?P<number>半|{NUMBER})"
    r"(?:[余多几来]|(?: ?± ?[0-9.]{1,8})\)?)? ?"
    rf"(?:(?=[{_UNIT_START}])(?!{units.LOOK_ALIKES})(?i:{_CONCENTRATION}|(?P<unit>{_UNIT})(?!(?<=[a-z])[a-z]))"
    rf"(?P<rest>(?<=[斤吨亩克方])半|(?<=斤)[1-9{DIGITS}]两|(?<=亩)[1-9{DIGITS}]分(?!别)"
    rf"|(?<=[wWkK])[1-9]?多?(?:块钱?|元)?"
    rf"|(?<=块)[1-9{DIGITS}](?=[钱,。;]|$)|(?<=[元圆块角]){_JIAO_AND_FEN})?"
    rf"|(?<![0-9])(?<![{DIGITS}])|(?<=[{SCALES}].)|(?![0-9.:年月日时点分号岁、-]))"
)
_ARABIC = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,8})?")
# The start of 100-200元 or 1000、2000、5000元. Small numbers before a 、 may just number a list.
_SHARED_UNIT_LIST = re.compile(
    rf"(?<![0-9A-Za-z.,×*某第-])(?:{_ARABIC.pattern}[{RANGE_MARKS}]"
    r"|(?:(?:[0-9]{1,9}\.[0-9]{1,8}|[1-9][0-9]{2,14})、)+)$"
)
_STOP_AS_POINT = re.compile(r"。(?<=[0-9]。)(?=[0-9]{1,3}[万元克])")  # 3。5克
_LIST_MARK = re.compile("[①-⒛]")  # these would normalise to digits, and join the next number
# Text before a number which shows that its first digits are masked or vague: 3××0元, 数万元.
_PARTIAL = re.compile(rf"(?:[×*几数第]|[xX]{{2}}|[0-9][xX]|[0-9]\.)[{SCALES}.,]?$|[0-9{DIGITS}]$")
_MASKED_WORD = re.compile(r"[^0-9.,×*xX币为计值约重金款][×*xX]{2,}[1-9][0-9]$")
_CONCENTRATION_AFTER = re.compile(r" ?/ ?(?:100)?(?i:千?克|k?g|公斤|升|毫升|m?l)")
_CURRENCY_BEFORE = re.compile(rf"({'|'.join(CURRENCIES)})(?:现金|[共合]?计|[为约共])* ?$")
_CURRENCY_AFTER = re.compile(rf"\(?({'|'.join(CURRENCIES)})(?![0-9{DIGITS}])")
_WEIGHT_CONTEXT = re.compile("[重毒因胺酮]|[共合]计")
_PER_HUNDRED_ML = re.compile(r"(?i)每(?:100|一?百)(?:毫升|ml)")
_RATE_BEFORE = re.compile(
    r"(?:每[^,;。、0-9共计]{1,7}|单价[^,;。0-9]{0,5}|[月日年时](?:薪|租金?)[为约]?)$"
)
_RATE_AFTER = re.compile(r" ?/|每[^,;。]|[一1][克斤吨个包条张只粒件天次瓶盒](?:的|[,;。]|$)")
_TOTAL = re.compile(
    r"(?:[共合总累]计|[总一]共|总(?:价|金?额|重|面积|数)|(?<!公)共(?![同和产有])|价税合计)"
    r"[^,;。、0-9]{0,12}$"
)
_SENTENCE_END = re.compile("[。!?\n]")
_LIST_JOINS = f"、{RANGE_MARKS}"
_NO_AMOUNT = ("上", "某", "X", "x", "面值", "面额")  # before a bare 百元 or 万元
_BANKNOTES = frozenset({"1元", "5元", "10元", "20元", "50元", "100元"})
_IDIOMS = frozenset({"一起", "一次", "一发", "一头", "一方", "一角", "一两", "一本", "一把"})
_INDEFINITE = frozenset(f"一{word}" for word, (unit, _) in UNITS.items() if unit == units.ITEMS)


def find_quantities(text: str | Normalised, *, brief: bool = False) -> list[Quantity]:
    """Money, mass, blood alcohol, volume, area and counts, in the order of the text.

    `brief` saves time: it finds `measures` only for money and mass, and skips 一部 ("a") and such.
    """
    normalised = normalise(unwrap(_LIST_MARK.sub("、", text)) if isinstance(text, str) else text)
    found = classify_sums(normalised.text, scan_quantities(normalised.text, brief=brief))
    if not normalised.starts:
        return found
    return [
        Quantity(q.value, q.unit, *normalised.span(q.start, q.end), q.measures, q.role, q.purpose)
        for q in found
    ]


def scan_quantities(text: str, *, brief: bool) -> list[Quantity]:
    """The quantities of normalised text, before its sums of money are classified."""
    text = _STOP_AS_POINT.sub(".", text)
    found: list[Quantity] = []
    end = 0
    for opening in _START.finditer(text):
        if (start := opening.start()) < end or not (match := _QUANTITY.match(text, start)):
            continue
        written, end = match[0], match.end()
        if match.lastgroup == "number" and not _may_lack_unit(text, match["number"], start, end):
            continue  # half of all matches
        if not match["number"] or (brief and written in _INDEFINITE):
            continue
        before = sentence_before(text, start, CONTEXT_BEFORE)
        after = _SENTENCE_END.split(text[end : end + CONTEXT_AFTER], 1)[0]
        if not (parsed := _parse(match, before, after)):
            continue
        value, unit = parsed
        if unit in units.ALL_MONEY or (brief and unit != units.MASS):
            measures = None
        else:
            measures = _measures(unit, before, after, found[-1].measures if found else None)
        role = _role(written, unit, before, after)
        if text[start - 1] in _LIST_JOINS:
            for listed, offsets in _listed_before(match, value, unit):
                if not found or found[-1].end <= offsets[0]:
                    found.append(Quantity(listed, unit, *offsets, measures, role))
        number = float(value)
        number = number if number.is_integer() else round(number, 6)
        found.append(Quantity(number, unit, start, start + len(written.rstrip()), measures, role))
    return name_drugs(text, without_name_digits(text, found)) if found else found


def classify_sums(text: str, scanned: list[Quantity]) -> list[Quantity]:
    """The `scanned` quantities of `text`, with the purpose and the role of each sum of money."""
    return shipped().label(_STOP_AS_POINT.sub(".", text), scanned) if scanned else scanned


def _may_lack_unit(text: str, number: str, start: int, end: int) -> bool:
    """A quick test that rules out most numbers without a unit."""
    if len(number) > 1 and not number.isascii():
        return True
    if text[start - 1] in speech.BEFORE_PLAIN_DIGITS and len(number) > 1:
        return text[end : end + 1] in speech.AFTER_PLAIN_DIGITS
    return text.endswith(speech.YUAN_SIGNS, 0, start)


def _listed_before(match: re.Match[str], value: Decimal, unit: str) -> Iterator[tuple[float, Span]]:
    """Earlier numbers of a list or range, which take the unit of the last."""
    text, start = match.string, match.start()
    if unit in units.COUNTS or not value:
        return
    if not _ARABIC.fullmatch(digits := match["number"].rstrip(SCALES)) or not float(digits):
        return
    if listed := _SHARED_UNIT_LIST.search(text, max(0, start - MAX_LIST_LENGTH), start):
        for number in _ARABIC.finditer(text, *listed.span()):
            size = value / Decimal(digits)
            if text[start - 1] != "、" and Decimal(number[0]) >= Decimal(digits):
                size = value / number_value(match["number"])  # 5000至2万元 shares only the 元
                if Decimal(number[0]) * size >= value:
                    return
            yield round(float(Decimal(number[0]) * size), 6), number.span()


def _parse(match: re.Match[str], before: str, after: str) -> tuple[Decimal, str] | None:
    """The value and standard unit, unless the context shows that this is no quantity."""
    number, written, solute, rest = match.group("number", "unit", "solute", "rest")
    if written == "元" and not rest and number.isascii() and before.endswith("人民币"):
        return number_value(number), MONEY  # the commonest case, which needs no other test
    spelling = written.lower() if written else ""
    if not (spelling or solute):
        if speech.is_bare_alcohol(number, before, after):
            return number_value(number), BLOOD_ALCOHOL
        if not speech.is_bare_money(number, before, after):
            return None
    elif spelling in ("w", "k") and not speech.is_spoken_sum(before, after):
        return None  # watts, or carats of gold
    if _PARTIAL.search(before[-3:]) and not _is_complete(number, before):
        return None
    value = Decimal("0.5") if number == "半" else number_value(number)
    if solute:
        return _blood_alcohol(value, match, before)
    unit, size = UNITS[spelling or "元"]
    if spelling == "块" and (rest or speech.is_money_in_kuai(number, before, after)):
        unit = MONEY
    if _is_idiom(number, spelling, unit, before, after):
        return None
    specification = written in ("G", "T") and not _WEIGHT_CONTEXT.search(before[-12:])  # 16G, 1.8T
    if unit == units.MASS and (specification or _CONCENTRATION_AFTER.match(after)):
        return None
    if spelling in ("毫克", "mg") and _PER_HUNDRED_ML.search(before):
        return value, BLOOD_ALCOHOL
    if unit == MONEY and "人民币" not in before[-3:] + spelling:
        named = _CURRENCY_BEFORE.search(before[-10:])
        if named and before[: -len(named[0])][-1:].isnumeric():
            named = None  # it is the unit of the number before
        if foreign := named or _CURRENCY_AFTER.match(after):
            unit = CURRENCIES[foreign[1]]
    return value * size + _remainder(rest, size) if rest else value * size, unit


def _is_complete(number: str, before: str) -> bool:
    """Whether the number follows a name (张三500元, 刘××4000元) and not more of its digits."""
    if before[-1] in DIGITS:
        return number[0].isdigit()
    return bool(_MASKED_WORD.search(before[-8:] + number[:2]))


def _is_idiom(number: str, spelling: str, unit: str, before: str, after: str) -> bool:
    """Whether numeral and unit form a word (一起, 三角), part of a name, or a "per" (每一克)."""
    if before.endswith(("每", "/")) and unit != MONEY:
        return True
    if number[0].isdigit():
        return (
            (spelling in ("t", "g", "w", "k") or unit in units.COUNTS)
            and before[-1:].isascii()
            and before[-1:].isalpha()
            and before[-1] not in "Xx"
        ) or (unit in units.COUNTS and len(number) == 1 and before.endswith("某"))
    if number in SCALES and number not in "十拾":
        return unit != MONEY or before.endswith(_NO_AMOUNT) or after.startswith(("面", "大钞"))
    if spelling in ("方", "角", "两", "升", "圆", "人民币"):
        return len(number) == 1 and not (spelling == "两" and number != "一")
    return number + spelling in _IDIOMS and spelling in "起发头" and not before.endswith("案")


def _blood_alcohol(value: Decimal, match: re.Match[str], before: str) -> tuple[Decimal, str] | None:
    solvent = (match["solvent"] or "dl").lower()
    millilitres = {"dl": 100, "l": 1000, "升": 1000}.get(solvent, 100 if match["hundred"] else 1)
    milligrams = 1 if match["solute"].lower() in ("mg", "毫克") else 1000
    if (milligrams, millilitres) != (1, 100) and not _is_alcohol(before, millilitres):
        return None
    reading = value * milligrams * 100 / millilitres
    miswritten = reading >= speech.MAX_ALCOHOL > value  # 158mg/ml for 158mg/100ml
    return value if miswritten else reading, BLOOD_ALCOHOL


def _is_alcohol(before: str, millilitres: int) -> bool:
    """Other concentrations are those of pollutants (per litre) or medicines (per millilitre)."""
    return bool(
        re.search("乙醇|酒|血" if millilitres == 1000 else "乙醇|酒|血|驾|检[验测]", before)
    )


def _remainder(rest: str, size: Decimal) -> Decimal:
    """What follows the unit: the 半 of 两斤半, the 4角5分 of 86元4角5分."""
    if rest == "半":
        return size / 2
    total = Decimal(0)
    for digit, part in re.findall(r"([^零角毛分两])(.?)", rest):
        cents = part == "分" and size <= 1
        total += number_value(digit) * (Decimal("0.01") if cents else size / 10)
    return total


def _measures(unit: str, before: str, after: str, previous: str | None) -> str | None:
    if unit == BLOOD_ALCOHOL:
        return "乙醇"
    if unit == units.PEOPLE:
        outcome = re.match("当场死亡|死亡|重伤|轻伤|轻微伤|受伤", after)
        return outcome[0].removeprefix("当场") if outcome else None
    if unit == units.TIMES:
        return None
    return thing_measure(before, after, previous, weighed=unit not in units.COUNTS)


def _role(written: str, unit: str, before: str, after: str) -> Role:
    if unit == BLOOD_ALCOHOL:
        return Role.AMOUNT
    if _RATE_AFTER.match(after) or _RATE_BEFORE.search(before[-10:]):
        return Role.UNIT_PRICE
    if written in _BANKNOTES and after.startswith(("面值", "面额")):
        return Role.UNIT_PRICE
    if before.endswith("元") and _RATE_AFTER.match(written + after):  # 150元一克
        return Role.UNIT_PRICE
    return Role.TOTAL if _TOTAL.search(before[-16:]) else Role.AMOUNT

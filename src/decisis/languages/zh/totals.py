"""The amounts of a case as a court reckons them, each with the range that the text leaves open."""

import re
from collections.abc import Sequence
from math import inf
from operator import itemgetter

from decisis.languages.findings import Purpose, Quantity, Role
from decisis.languages.zh import units
from decisis.languages.zh.adding import Amount, add_up
from decisis.languages.zh.adjustments import is_net_of, repaid_in_time, sold_unvalued
from decisis.languages.zh.measures import DRUGS, WEAKER_DRUGS
from decisis.languages.zh.numerals import DIGITS, RANGE_MARKS, upper_bound
from decisis.languages.zh.passages import STORIES, SUMMARIES, Passage, own_parts, split_passages
from decisis.languages.zh.selection import INDIRECT, RANKS, Purposes, select

INVOLVED = "involved"
AGREEMENT = 0.01  # relative difference within which two passages give the same total
PARTIAL = 0.5  # a summing up below this share of a single sum is about something else
AMOUNT_NAMES = {
    (units.MONEY, INVOLVED): "money",
    (units.MONEY, "proceeds"): "proceeds",
    (units.MASS, "drugs"): "drugs",
    (units.MASS, INVOLVED): "mass",
    (units.BLOOD_ALCOHOL, INVOLVED): "alcohol",
    (units.VOLUME, INVOLVED): "volume",
    (units.AREA, INVOLVED): "area",
    (units.PLANTS, INVOLVED): "plants",
    (units.ITEMS, INVOLVED): "items",
    (units.PEOPLE, INVOLVED): "people",
    (units.TIMES, INVOLVED): "times",
}

_MONEY, _DRUGS = (units.MONEY, INVOLVED), (units.MASS, "drugs")
_PROCEEDS, _RESTITUTION = (units.MONEY, "proceeds"), (units.MONEY, "restitution")
_KINDS: dict[Purpose | None, str] = {
    Purpose.RETURNED: "restitution",
    Purpose.REPAID: "restitution",
    Purpose.FINE: "fine",
    Purpose.SALE: "proceeds",
    Purpose.GAIN: "proceeds",
}
_RANGE = re.compile(rf"[～－{RANGE_MARKS}][\d{DIGITS}]++(?![年月日时点])")  # follows a lower bound
# A masked or vague figure that is no fine, found from its unit: ××元, 3××0元, 数万元.
_ILLEGIBLE = re.compile(
    "[元克](?:(?<=[×X*].)(?<!罚金...)(?<!罚金人民币...)|(?<=[×X*][0-9万余].)|(?<=[数几][十百千万].))"
)
_UNVALUED = re.compile(
    "无法(?:估价|鉴定|作价|评估|核价|确定价|认定价)|未[能予作]?(?:估价|作价|鉴定价|核价)|价值(?:无法|不[详明])"
)
_NARROW = dict(zip("，；：（）．", ",;:().", strict=True))


def kind_of(quantity: Quantity) -> str:
    """One of "restitution", "fine" and "proceeds" for such money, "drugs", or else "involved"."""
    if quantity.unit in units.ALL_MONEY:
        return _KINDS.get(quantity.purpose, INVOLVED)
    return "drugs" if quantity.unit == units.MASS and quantity.measures in DRUGS else INVOLVED


def total_amounts(text: str, quantities: Sequence[Quantity]) -> dict[tuple[str, str], float]:
    """The total for each unit and `kind_of`, from `find_quantities(text)`."""
    if "，" in text:  # normalised text has none
        for wide, narrow in _NARROW.items():
            text = text.replace(wide, narrow)
    return {key: amount.value for key, amount in _amounts(text, quantities).items()}


def reckon_amounts(
    text: str, quantities: Sequence[Quantity], narrowed: bool = False
) -> dict[tuple[str, str], Amount]:
    """`total_amounts` of normalised text, in full. Proceeds stand in for a missing amount.

    If the text is `narrowed` to one defendant, a summing up of that person's part rules.
    """
    amounts = _amounts(text, quantities, narrowed)
    money, proceeds = amounts.get(_MONEY), amounts.get(_PROCEEDS)
    if money and RANKS[money.parts[0].purpose] >= INDIRECT:
        amounts[_MONEY] = (proceeds or money)._replace(high=inf)
    elif proceeds and not money:
        amounts[_MONEY] = proceeds._replace(high=inf)
    for key in _MONEY, _DRUGS:
        if (amount := amounts.get(key)) and (high := _most(text, amount)) > amount.high:
            amounts[key] = amount._replace(high=high)
    return amounts


def by_name(totals: dict[tuple[str, str], Amount]) -> dict[str, Amount]:
    """Those of `reckon_amounts` that bear on the sentence, under their AMOUNT_NAMES."""
    return {AMOUNT_NAMES[key]: total for key, total in totals.items() if key in AMOUNT_NAMES}


def heroin_share(drugs: Sequence[Quantity]) -> float:
    """The grams of heroin that the law counts for a gram of these, such as an amount's parts."""
    grams = sum(drug.value for drug in drugs)
    heroin = sum(drug.value / WEAKER_DRUGS.get(drug.measures or "", 1) for drug in drugs)
    return heroin / grams if grams else 1


def _amounts(
    text: str, quantities: Sequence[Quantity], narrowed: bool = False
) -> dict[tuple[str, str], Amount]:
    groups: dict[tuple[str, str], list[Quantity]] = {}
    rate = Role.UNIT_PRICE
    for quantity in quantities:
        if quantity.role is not rate and not _RANGE.match(text, quantity.end):
            groups.setdefault((quantity.unit, kind_of(quantity)), []).append(quantity)
    amounts = {}
    for key, group in groups.items():
        found, purposes = select(text, key[1], group)
        if len(found) == 1:
            amounts[key] = add_up(text, found, purposes)
        elif narrowed and key in (_MONEY, _DRUGS) and (own := own_parts(text, found)):
            amounts[key] = max([add_up(text, each, purposes) for each in own], key=itemgetter(0))
        elif found:
            amounts[key] = _several(text, key, found, purposes)
    if _MONEY in amounts and len(groups) > 1:
        amounts[_MONEY] = _adjusted(text, amounts[_MONEY], groups)
    return amounts


def _adjusted(text: str, money: Amount, groups: dict[tuple[str, str], list[Quantity]]) -> Amount:
    if _PROCEEDS in groups and (sold := sold_unvalued(text, money.parts, groups[_PROCEEDS])):
        extra = sum(sale.value for sale in sold)
        money = Amount(money.value + extra, money.low, money.high + extra, money.parts + sold)
    if _RESTITUTION in groups and is_net_of(money.parts, groups[_RESTITUTION]):
        net = money.parts[-1]
        return Amount(net.value, net.value, money.high, [net])
    summed_up = len(money.parts) < len(groups[_MONEY]) and money.parts[0].role is Role.TOTAL
    returned = None if summed_up else groups.get(_RESTITUTION)
    repaid = repaid_in_time(text, money.parts, returned) if returned else 0
    if 0 < repaid < money.value:
        money = money._replace(value=round(money.value - repaid, 6), low=max(money.low - repaid, 0))
    return money


def _several(text: str, key: tuple[str, str], found: list[Quantity], purposes: Purposes) -> Amount:
    if key[0] == units.BLOOD_ALCOHOL:  # a second analysis is ordered to replace the first
        values = [reading.value for reading in found]
        return Amount(values[-1], min(values), max(values), found[-1:])
    if key[0] == units.ITEMS:  # things of many sorts, whose sum is too rough to deserve more
        distinct = {(count.value, count.measures): count for count in found}
        value = sum([number for number, _ in distinct])
        return Amount(value, max([count.value for count in found]), value, [*distinct.values()])
    return _by_passage(text, found, purposes)


def _by_passage(text: str, found: list[Quantity], purposes: Purposes) -> Amount:
    """The accusation, the findings and a summing up repeat the sums, so each is added on its own.

    The passage of the highest authority gives the total, and the others show how sure it is.
    """
    sums = [(kind, add_up(text, part, purposes)) for kind, part in split_passages(text, found)]
    if len(sums) > 1:
        story = [part for kind, (_, _, _, parts) in sums if kind in STORIES for part in parts]
        least = PARTIAL * max([part.value for part in story], default=0)
        sums = [(Passage.ASIDE if k in SUMMARIES and s.value < least else k, s) for k, s in sums]
    kind, (value, low, high, parts) = max(sums, key=lambda each: (each[0], each[1].value))
    if len(sums) > 1:
        rivals = [other.value for rival, other in sums if rival is not Passage.ASIDE] or [value]
        if sum([abs(other.value - value) <= value * AGREEMENT for _, other in sums]) > 1:
            low = high = value
        else:  # a story that falls short of its summing up has merely left sums out
            low, high = low if kind in SUMMARIES else min(low, *rivals), max(high, *rivals)
    return Amount(value, low, high, parts)


def _most(text: str, amount: Amount) -> float:
    """`high`, allowing for figures that are vague (十几万), masked or missing."""
    if _ILLEGIBLE.search(text) or ("价" in text and _UNVALUED.search(text)):
        return inf
    return amount.high + sum(
        [upper_bound(text[q.start : q.end], q.value) - q.value for q in amount.parts]
    )

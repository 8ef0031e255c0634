"""Choosing, among a case's quantities of one unit, those that measure the offence."""

import re
from collections.abc import Mapping

from decisis.languages.findings import Purpose, Quantity
from decisis.languages.zh import units
from decisis.languages.zh.context import sentence_after, sentence_before
from decisis.languages.zh.purposes import purpose_of

Purposes = dict[int, Purpose | None]  # by each quantity's start

CLAUSE, SENTENCE = 12, 40  # characters before a count, or a measure, that may say what it is
TEST_REPORT = 80  # the same for a reading of alcohol, since a laboratory's name is long
LEGAL_LIMITS = (20, 80, 150, 180, 200)  # mg/100 ml: the figures that the law on drink driving names
INDIRECT = 4  # from this rank on, a sum only hints at the amount of the offence

# Only the quantities of the lowest rank present are added. What has no rank is never counted.
RANKS: dict[Purpose | None, int] = {
    **dict.fromkeys((Purpose.STANDING, Purpose.BLOOD), 0),
    **dict.fromkeys((None, Purpose.TAKEN, Purpose.PAID, Purpose.VALUE, Purpose.TAX), 1),
    **dict.fromkeys((Purpose.NET, Purpose.GROSS, Purpose.STOCK), 1),
    **dict.fromkeys((Purpose.RETURNED, Purpose.REPAID, Purpose.FINE, Purpose.SALE), 1),
    **dict.fromkeys((Purpose.PRINCIPAL, Purpose.FELLED, Purpose.BREATH, Purpose.GAIN), 2),
    **{Purpose.LOSS: 3, Purpose.INVOICE: 3, Purpose.INTEREST: 4},
    **{Purpose.PRICE: 5, Purpose.SEIZED: 6, Purpose.ASKED: 7},
}
_RANKS_FOR: dict[str, Mapping[Purpose | None, int]] = {
    "drugs": RANKS | {Purpose.ASKED: 1, Purpose.SEIZED: 1},  # both count as sold
    "people": {Purpose.TAKEN: 1},  # otherwise 二人 mostly means "the two of them"
}
_TABLE_NAMES = {
    units.VOLUME: "timber",
    units.AREA: "land",
    units.BLOOD_ALCOHOL: "alcohol",
    units.TIMES: "times",
    units.PEOPLE: "people",
}
# Offences that the law measures by one sort of sum, and the words that show them.
_MEASURED_BY: dict[Purpose | None, re.Pattern[str]] = {
    Purpose.TAX: re.compile("发票|税务|逃税|偷税|偷逃|走私"),
    Purpose.PRINCIPAL: re.compile("信用卡|透支|贷记卡"),
}
_LIMIT = re.compile("标准|以上|阈值|临界|超过|大于|高于|[≥>]|规定")
_WEIGHED_BOTH_WAYS = frozenset({Purpose.NET, Purpose.GROSS})


def select(text: str, kind: str, found: list[Quantity]) -> tuple[list[Quantity], Purposes]:
    """Those of `found` that count, and their purposes. All have one unit and one `kind_of`."""
    unit = found[0].unit
    name = kind if kind == "drugs" else _TABLE_NAMES.get(unit, "")
    purposes: Purposes
    if name:
        purposes = {quantity.start: _purpose(text, name, quantity) for quantity in found}
    elif unit in units.ALL_MONEY:
        purposes = {quantity.start: quantity.purpose for quantity in found}
    else:
        return found, {}
    ranks, present = _RANKS_FOR.get(name, RANKS), set(purposes.values())
    if len(present) == 1:
        return found if present.pop() in ranks else [], purposes
    if present >= _WEIGHED_BOTH_WAYS:
        ranks = {**ranks, Purpose.GROSS: 2}
    for purpose, offence in _MEASURED_BY.items():
        if purpose in present and offence.search(text):
            ranks = {**ranks, purpose: 0}
    best = min([ranks[purpose] for purpose in present if purpose in ranks], default=-1)
    return [quantity for quantity in found if ranks.get(purposes[quantity.start]) == best], purposes


def _purpose(text: str, name: str, quantity: Quantity) -> Purpose | None:
    start, end = quantity.start, quantity.end
    after = sentence_after(text, end, CLAUSE)
    if name in ("times", "people") or (name == "alcohol" and quantity.value in LEGAL_LIMITS):
        clause = sentence_before(text, start, CLAUSE).rpartition(",")[2]
        after = after.partition(",")[0]
        if name != "alcohol":
            return purpose_of(name, clause, after)
        if _LIMIT.search(clause + after):
            return Purpose.BACKGROUND
    width = TEST_REPORT if name == "alcohol" else SENTENCE
    return purpose_of(name, sentence_before(text, start, width), after)

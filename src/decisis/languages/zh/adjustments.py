"""Sums of other kinds that a court adds to the amount of an offence, or takes off it."""

from bisect import bisect
from math import isclose

from decisis.languages.findings import Purpose, Quantity
from decisis.languages.zh.adding import ITEM


def sold_unvalued(text: str, parts: list[Quantity], proceeds: list[Quantity]) -> list[Quantity]:
    """Where a list values its items one by one, loot without a value counts at its sale price."""
    values = [part for part in parts if part.purpose is Purpose.VALUE]
    if len(values) < 2:
        return []
    starts = [item.start() for item in ITEM.finditer(text)]
    valued = {bisect(starts, value.start) for value in values}
    sales = {bisect(starts, q.start): q for q in proceeds if q.purpose is Purpose.SALE}
    last = max(valued) if len(valued) > 1 else 0  # a single appraisal may cover every item
    return [sale for item, sale in sales.items() if item not in valued and 0 < item < last]


def repaid_in_time(text: str, parts: list[Quantity], returned: list[Quantity]) -> float:
    """What a fraudster paid back before the case began. A thief has no such deduction."""
    if "骗" not in text or "盗" in text or "窃" in text:
        return 0
    # A total that is stated afterwards has allowed for it.
    return sum(
        {q.value for q in returned if q.purpose is Purpose.REPAID and q.start > parts[0].start}
    )


def is_net_of(parts: list[Quantity], returned: list[Quantity]) -> bool:
    """Whether the last of `parts` is what remains of the others after the repayments before it."""
    *others, last = parts
    repaid = sum([payment.value for payment in returned if payment.start < last.start])
    return repaid > 0 and isclose(sum([part.value for part in others]) - repaid, last.value)

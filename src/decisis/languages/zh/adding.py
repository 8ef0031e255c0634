"""Adding up the quantities of one passage, without counting any twice."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import isclose
from typing import NamedTuple

from decisis.languages.findings import Purpose, Quantity, Role
from decisis.languages.zh.purposes import ASKED, NET, PAID, TAKEN, VALUE

MAX_PARTS = 64  # neighbours that a total is compared with; this keeps the time linear
ROUNDING = 0.02  # relative tolerance, since stated totals are often rounded: 3700余元
LIST_GAP = 20  # characters between the items of a list, at most
ITEM_LENGTH = 600  # characters from the number of an item to its first quantity, at most
ITEM_SHARE = 0.7  # a total of which its own item explains less than this is of the whole list
SAME_PACKET = 0.6, 1.3  # what a packet weighs, as a share of what it was sold or guessed as

# The number that opens an item of a list: 2、 (二) 第三起.
ITEM = re.compile(
    r"[。;:,\n] ?(?:\(?(?:[0-9]{1,2}|[一二三四五六七八九十]{1,3})[、.)]"
    r"(?![0-9]{1,2}[^0-9月])|第.{1,2}[起笔次])"
)
DATE = re.compile("[0-9]月|[0-9]日|[0-9]{4}年|次日|同日|同年|同月|天后|又|再次")
_REFERS_BACK = re.compile(
    "(?:上述|将其中|该笔?|这|此|[将把][^,;。]{0,6}(?:[骗盗窃][取得来走]?|所得|收[受取到])的)[^,;。、和及]{0,7}$"
)
_IN_FACT = re.compile("实[际得收付]")
_OWN_SUBJECT = re.compile("鉴定|估价|实物|被盗")  # such a total is of goods, and not of the cash
_JOINED = re.compile("[^,;。]{0,4}[及和、][共合总]计?价值(?:人民币)?")  # 200元及共计价值900元的香烟
_EVERYTHING = re.compile("上述|以上|财物|款物|钱物")
_LISTS = re.compile("[^,。]{0,10}(?:[、;及和与]|,(?:被害人|另))|.{0,4}$")
# The text between a sum and its first part: ,其中 or an opening bracket.
_BREAKDOWN = re.compile(
    r"[^元克]{0,20}(?:其中|包括|[,(内]含)[^元克。)]*$| ?\((?!内)[^)元]{0,8}$|中的?[^,。]{0,6}$"
)
_CONVERSION = re.compile(r"[ ,(]*(?:折合?|即|约?合(?!计)|相当于)(?:人民币)?")
_FOLLOWING = (PAID, Purpose.SEIZED, NET)  # later steps in the story of one sum
_WEIGHED = (NET, Purpose.GROSS, Purpose.SEIZED)
_UNSURE = (PAID, Purpose.STOCK, ASKED, Purpose.GROSS)
_ROUGH = (Purpose.GROSS, ASKED)


@dataclass(slots=True)
class Entry:
    """A quantity and its place in the story."""

    quantity: Quantity
    value: float
    purpose: Purpose | None
    gap: str  # the text since the quantity before
    sentence: int
    occasion: int  # rises with each date
    item: int  # of a numbered list
    stated: bool  # whether the text calls it a total
    checked: bool = False  # whether it equals the sum of other quantities


class Amount(NamedTuple):
    """A total, the least and most that it may plausibly be, and the quantities counted in it.

    `high` is infinite where the text shows that there was more: a masked sum, goods with no value.
    """

    value: float
    low: float
    high: float
    parts: list[Quantity]


def add_up(text: str, found: list[Quantity], purposes: Mapping[int, Purpose | None]) -> Amount:
    """A total replaces its parts, before it or after. `purposes` are by each quantity's start.

    `low` leaves out what was counted on a guess, and `high` adds what was left out on one.
    """
    if len(found) == 1:
        return Amount(found[0].value, found[0].value, found[0].value, found)
    entries = _entries(text, found, purposes)
    counted: list[Entry] = []
    seen: dict[float, Entry] = {}
    doubted, unproved, at = 0.0, 0.0, 0
    while at < len(entries):
        entry, at = entries[at], at + 1
        same, seen[entry.value] = seen.get(entry.value), entry
        earlier, later = counted[: -MAX_PARTS - 1 : -1], entries[at : at + MAX_PARTS]
        parts = _summing_to(entry, earlier)
        if parts > 1 and _follows_closely(entry, earlier[0]):
            entry.checked = True
        elif _refers_back(entry, earlier):
            at += _parts_after(entry, later)
            continue
        elif same and not _is_another(entry, same):
            doubted += entry.value * (entry.occasion != same.occasion and not entry.stated)
            at += _parts_after(entry, later)
            continue
        elif earlier and _CONVERSION.fullmatch(entry.gap):
            parts = 1
        else:
            if covered := _parts_after(entry, later):
                seen.update({part.value: part for part in later[:covered]})
                if entry.purpose is Purpose.STOCK:  # the rest may have been for the buyer's own use
                    unproved += max(0, entry.value - sum([part.value for part in later[:covered]]))
                at += covered
            parts = 0 if entry.checked else _parts_before(entry, earlier)
            while parts < len(earlier) and _leads_up_to(earlier[parts], entry):
                parts += 1
            doubted += sum([part.value for part in earlier[:parts]])
        counted[len(counted) - parts :] = [entry]
    counted = _sum_of_the_rest(counted) or counted
    value = round(sum([entry.value for entry in counted]), 6)
    guessed = [e.value for e in counted if e.purpose in _UNSURE and not e.checked]
    low = max(value - sum(guessed), *guessed) if 0 < len(guessed) < len(counted) else value
    low = max(0, min(low, value - unproved))
    return Amount(value, low, value + doubted, [entry.quantity for entry in counted])


def _entries(
    text: str, found: Sequence[Quantity], purposes: Mapping[int, Purpose | None]
) -> list[Entry]:
    entries = []
    sentence = occasion = 0
    end = found[0].start
    item = int(bool(ITEM.search(text, max(0, end - ITEM_LENGTH), end)))
    for quantity in found:
        if gap := text[end : quantity.start]:
            numbered = bool(ITEM.search(gap))
            sentence += "。" in gap or numbered
            occasion += numbered or bool(DATE.search(gap))
            item += numbered
        purpose, stated = purposes.get(quantity.start), quantity.role is Role.TOTAL
        entries.append(
            Entry(quantity, quantity.value, purpose, gap, sentence, occasion, item, stated)
        )
        end = quantity.end
    return entries


def _sum_of_the_rest(counted: list[Entry]) -> list[Entry]:
    """The first or last quantity if all the others add up to it, and hardly by chance."""
    if len(counted) <= 2:
        return []
    half = sum([entry.value for entry in counted]) / 2
    ends = [entry for entry in (counted[0], counted[-1]) if isclose(entry.value, half)]
    return [entry for entry in ends if entry.stated or _is_precise(half)]


def _is_precise(value: float) -> bool:
    """Whether it has three significant digits or more. Round figures add up by chance."""
    return float(f"{value:.2g}") != value


def _follows_closely(total: Entry, last: Entry) -> bool:
    """Otherwise it is chance that the quantities before it add up to it."""
    return total.item == last.item and (
        total.stated or total.item > 0 or total.occasion == last.occasion
    )


def _leads_up_to(payment: Entry, entry: Entry) -> bool:
    """Whether a payment is only a step in the story of what the text then says was taken."""
    if payment.purpose is not PAID or payment.stated or payment.item != entry.item:
        return False
    if entry.purpose is TAKEN:
        return entry.stated or payment.occasion == entry.occasion
    return entry.purpose is VALUE and entry.stated


def _refers_back(entry: Entry, earlier: list[Entry]) -> bool:
    """Whether this is "the said 500 yuan", all or part of what was counted."""
    if entry.purpose is VALUE or entry.purpose is NET or entry.stated:
        return False
    if entry.quantity.purpose:  # money, whose role has been classified
        if entry.quantity.role is not Role.REPEATED:
            return False
    elif not _REFERS_BACK.search(entry.gap[-20:]):
        return False
    return entry.value <= sum([e.value for e in earlier if e.item == entry.item])


def _is_another(entry: Entry, same: Entry) -> bool:
    """Whether a value that occurred before is a new sum: on a new occasion, or next in a list."""
    if entry.item != same.item:
        return not same.checked
    if entry.occasion != same.occasion:
        if entry.item and entry.purpose is not same.purpose:
            return False  # one item of a list tells one story, whatever its dates
        follows = entry.purpose in _FOLLOWING and entry.purpose is not same.purpose
        return not follows and not (entry.stated and not same.stated)
    if entry.stated:
        return False
    cash = "现金" in (entry.quantity.measures, same.quantity.measures)
    if cash and {entry.purpose, same.purpose} == {TAKEN, VALUE}:
        return True  # cash, and goods that happen to be worth as much
    if entry.sentence != same.sentence or len(entry.gap) > LIST_GAP:
        return False
    return bool(_LISTS.match(entry.gap)) and not entry.gap.startswith("(") and "将" not in entry.gap


def _summing_to(total: Entry, neighbours: list[Entry]) -> int:
    """How many of the nearest neighbours add up to `total`, or 0 if they don't."""
    tolerance = ROUNDING if total.stated else 1e-9
    running, parts = 0.0, 0
    for n, neighbour in enumerate(neighbours, 1):
        running += neighbour.value
        if isclose(running, total.value, rel_tol=tolerance):
            parts = n
        elif running > total.value:
            break
    return parts


def _fitting_in(total: Entry, neighbours: list[Entry]) -> int:
    """How many of the nearest neighbours fit into `total`."""
    running = 0.0
    for n, neighbour in enumerate(neighbours):
        running += neighbour.value
        if running > total.value * (1 + ROUNDING):
            return n
    return len(neighbours)


def _parts_after(total: Entry, later: list[Entry]) -> int:
    """How many of the next quantities are parts of this one."""
    if not later:
        return 0
    opening, parts = later[0].gap, _summing_to(total, later)
    announced = bool(_BREAKDOWN.match(opening)) and not _CONVERSION.fullmatch(opening)
    listed = later[0].item > total.item == 0  # an overview, and then a numbered list
    if parts and (announced or (parts > 1 and (total.stated or listed or "分别" in opening))):
        total.checked = True
        return parts
    if announced:
        close = later[0].sentence
        return _fitting_in(total, [e for e in later if listed or e.sentence == close])
    if total.purpose is Purpose.STOCK:
        if later[0].purpose is NET and _weighs_again(later[0], total):
            return 0
        drawn = takewhile(
            lambda e: e.purpose is not total.purpose and total.item in (0, e.item), later
        )
        return _fitting_in(total, list(drawn))
    if listed and total.stated:
        return len(later) if all(e.value < total.value for e in later) else 0
    return 0


def _weighs_again(weight: Entry, last: Entry) -> bool:
    """Whether this is the last packet once more, now on the scales."""
    if last.purpose in (NET, weight.purpose):
        return False
    similar = SAME_PACKET[0] * last.value <= weight.value <= SAME_PACKET[1] * last.value
    if weight.purpose is NET:
        return last.item == weight.item and (similar or last.purpose in _ROUGH)
    return similar and last.occasion == weight.occasion


def _parts_before(total: Entry, earlier: list[Entry]) -> int:
    """How many of the last quantities this one replaces, though they do not add up to it."""
    if not earlier:
        return 0
    last = earlier[0]
    if total.purpose in _WEIGHED and _weighs_again(total, last):
        return 1
    if last.purpose is ASKED and last.occasion == total.occasion:
        return 1
    if last.item == total.item and _IN_FACT.search(total.gap[-16:]):
        return 1
    if not total.stated:
        return 0
    if isclose(last.value, total.value, rel_tol=ROUNDING) and last.item == total.item:
        return 1
    if last.stated and last.sentence == total.sentence:
        return 0  # totals side by side
    if total.purpose is TAKEN and last.occasion == total.occasion:
        # It concludes a story (共骗得…), in which money may have been named twice or paid back.
        story = [e for e in earlier if e.item == total.item]
        beyond_item = (
            last.sentence < total.sentence
            and sum([e.value for e in story]) < total.value * ITEM_SHARE
        )
        if beyond_item and all(e.value < total.value for e in earlier):
            return len(earlier)
        if all(e.value < total.value for e in story):
            return len(story)
    if _JOINED.fullmatch(total.gap) or total.gap.rfind("(") > total.gap.rfind(")"):
        return 0  # it is one item of a list, or describes one in brackets
    if _OWN_SUBJECT.search(total.gap) and not _EVERYTHING.search(total.gap[-20:]):
        return 0
    place = total.sentence, total.occasion
    return _fitting_in(total, [e for e in earlier if (e.sentence, e.occasion) == place])

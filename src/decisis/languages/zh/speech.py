"""Numbers whose unit is left out or clipped, as in speech: 偷了公司五十万, 三千块, 酒精含量180."""

import re

from decisis.languages.zh.numerals import number_value
from decisis.languages.zh.sums.features import speaks_of_money

YUAN_SIGNS = ("人民币", "¥", "RMB")
MIN_ALCOHOL, MAX_ALCOHOL = 10, 1000  # mg/100 ml; less is not reported, and nobody survives more
# Plain digits are mostly dates and house numbers, so only those between these are looked at.
BEFORE_PLAIN_DIGITS = frozenset("了走值用贿污骗窃我他她人司家量度是为到达精醇检血驾出有果来: ")
AFTER_PLAIN_DIGITS = frozenset(["", *",。;?! 多左会能算被的判该要怎"])

# A number that has no unit ends its phrase. Otherwise it counts what follows.
_PHRASE_ENDS = re.compile(
    "$|[,;、() ]|左右|[的给后就了吧吗呢啊被会能要算不没还已以某判该怎]"
    "|现金|人民币|[^,;]{0,2}[款钱费]"
)
_PURPOSE = re.compile("[帮去来用替为拿做买赌]")  # a verb, which cannot be what is counted
_TAKING = re.compile(
    "(?:[偷骗抢贪借欠赔赚收拿]了|[偷骗抢]走|价值|挪用|受贿|贪污|诈骗|盗窃)[^,;。0-9]{0,3}$"
)
_MONEY_BEFORE = re.compile(
    r"(?:人民币|[款金费资钱价欠输赢押]|利润|鉴定|[总一]共)[了得]?"
    r"(?:[共合总]?计|[为达约共:,]|\([^()]{0,8}同\))* ?$"
)
_MONEY_AFTER = re.compile("某|的?现金|[^,;]{0,2}款")
_NOT_YUAN = re.compile("[股户字点米]|公里|积分|[^,;]{1,4}币")
_IN_PIECES = re.compile("[砖片板表池瓶牌石玉肉皂][^,;值了]{0,2}$")
_ALCOHOL = re.compile(
    "(?:酒精|乙醇|血检|验血|抽血|吹[了出气]|[酒醉]驾)"
    "(?:含量|浓度|[检测试验结果数值出来是为有达到了:]){0,6} ?$"
)


def is_bare_money(number: str, before: str, after: str) -> bool:
    """Whether a number without a unit is money, as in 人民币两千五 or 借款5万."""
    if after.startswith(("×", "*", "X", "x")) and number[-1].isdigit():
        return False  # the rest is masked
    if before.endswith(YUAN_SIGNS):
        return number[0].isdigit() or len(number) > 1
    if number.isascii():
        return len(number) > 2 and bool(_TAKING.search(before[-8:]))
    if len(number) < 2 or not any(scale in number for scale in "万千亿百"):
        return False
    if _NOT_YUAN.match(after) and "人民币" not in after[:4]:
        return False
    if number[-1] == "万" and _TAKING.search(before[-8:]) and _PURPOSE.match(after):
        return True
    return is_spoken_sum(before, after) or bool(_MONEY_AFTER.match(after))


def is_spoken_sum(before: str, after: str) -> bool:
    """Whether a number ends its phrase, in a clause that speaks of money."""
    if not _PHRASE_ENDS.match(after):
        return False
    return speaks_of_money(before[-16:].rpartition(",")[2]) or bool(
        _MONEY_BEFORE.search(before[-16:])
    )


def is_money_in_kuai(number: str, before: str, after: str) -> bool:
    """Whether 块 is yuan and not pieces: 给了三百块, but 扣押手表1块."""
    if len(number) < 2 or _IN_PIECES.search(before[-3:]):
        return False
    return is_spoken_sum(before, after) or bool(number[-1] in "千万" and _PHRASE_ENDS.match(after))


def is_bare_alcohol(number: str, before: str, after: str) -> bool:
    if number == "半" or not _ALCOHOL.search(before[-12:]) or not _PHRASE_ENDS.match(after):
        return False
    return MIN_ALCOHOL <= number_value(number) < MAX_ALCOHOL

"""The length of a penalty: 三年六个月, 一年半, 拘役一个月十五日."""

import re

from decisis.languages.zh.numerals import DIGITS, number_value

_NUMBER = f"(?:(?<![0-9])[0-9]{{1,3}}|[{DIGITS}]?[十拾][{DIGITS}]?|[{DIGITS}])"
DURATION = re.compile(
    f"(?=[0-9{DIGITS}十拾半])(?:(?:(?P<years>{_NUMBER})年)?(?P<half>(?<=年)半(?!个?月)|半年)?"
    f"(?:[零又〇]?(?P<months>{_NUMBER})(?:个(?P<fortnight>半)?月?|月))?"
    f"(?:[零又〇]?(?P<days>{_NUMBER})[日天])?)(?<=[年半个月日天])"
)
# In running text, 3月 and 5日 are dates and 三个 counts anything.
DURATION_IN_PROSE = re.compile(f"(?={_NUMBER}(?:年|个半?月)|半年){DURATION.pattern}")
_SHARED_UNIT = re.compile(f"({_NUMBER})(?=[至到~-]{_NUMBER}(年|个月))")


def with_units(text: str) -> str:
    """Gives the start of each range the unit of its end, so 六至八个月 becomes 六个月至八个月."""
    return _SHARED_UNIT.sub(r"\1\2", text)


def length_of(duration: re.Match[str]) -> tuple[int, int]:
    """Whole months, and further days, of a match of DURATION."""
    years, months, days = (
        int(number_value(duration[name] or "0")) for name in ("years", "months", "days")
    )
    extra, days = divmod(days + 15 * bool(duration["fortnight"]), 30)
    return 12 * years + 6 * bool(duration["half"]) + months + extra, days

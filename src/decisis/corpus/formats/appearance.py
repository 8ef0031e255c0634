"""Whether text can be seen, by the same rule for every format that has formatting."""

import re
from functools import lru_cache
from typing import NamedTuple

Colour = tuple[int, ...]  # red, green and blue, from 0 to 255
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
MIN_CONTRAST = 16  # between text and background in at least one channel
MIN_POINTS = 1.5  # smaller text is printed as a line of dots

GAP = "\uffff"  # stands for hidden text until `close_gaps`; Unicode reserves it for such uses
_GAPS = re.compile(f"{GAP}(?:(?<= {GAP})[{GAP} ]*|{GAP}*)")


class Appearance(NamedTuple):
    """A `colour` of None is automatic: black, or white on dark `shading`.

    `shading` is None where it is unknown, as on a picture. `highlight` lies over it.
    """

    hidden: bool = False
    colour: Colour | None = None
    shading: Colour | None = WHITE
    highlight: Colour | None = None
    points: float = 12

    @property
    def is_visible(self) -> bool:
        if self.hidden or self.points < MIN_POINTS:
            return False
        if self.highlight:
            return contrasts(self.colour or BLACK, self.highlight)
        return not (self.colour and self.shading) or contrasts(self.colour, self.shading)


def contrasts(first: Colour, second: Colour) -> bool:
    return any(abs(a - b) >= MIN_CONTRAST for a, b in zip(first, second, strict=True))


@lru_cache(256)
def hex_colour(written: str | None) -> Colour | None:
    """None for "auto", "transparent" and the like."""
    digits = re.fullmatch("#?([0-9A-Fa-f]{6})", written or "")
    return tuple(bytes.fromhex(digits[1])) if digits else None


def close_gaps(text: str) -> str:
    """Remove the marks of hidden text, with the second space where one stood on each side."""
    return _GAPS.sub("", text)

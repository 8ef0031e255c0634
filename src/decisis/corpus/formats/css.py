"""The appearance of a page's elements, from its own style sheets and attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError
from tinycss2.color3 import parse_color

from decisis.corpus.formats.appearance import Appearance, Colour

Style = dict[str, str]
Declarations = tuple[tuple[str, str, bool], ...]  # a property, its value, and "!important"

_PROPERTY = re.compile(
    "display|visibility|mso-hide|opacity|color|background|font-size|overflow|(max-)?height"
    "|position|left|top|text-indent"
)
_SCREEN = re.compile(r"\s*(all|(only )?screen)?\s*")
_LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "rem": 12, "in": 72, "cm": 28.3, "mm": 2.83, "": 0.75}
_FAR = 700  # points; text that is moved further left or up has left the screen
_INLINE = ("span", "font", "mark", "b", "i", "u", "em", "strong")
_SPECIFICITY = (r"#", r"[.\[:]", r"(?:^|[\s>+~])[a-z]")


def styles_of(page: LexborHTMLParser) -> dict[int, Style]:
    """The properties that bear on visibility, by the `mem_id` of each element that has any."""
    found: dict[int, list[tuple[bool, tuple[int, ...], str, str]]] = defaultdict(list)

    def declare(node: LexborNode, rank: tuple[int, ...], declarations: Declarations) -> None:
        found[node.mem_id] += [(urgent, rank, name, value) for name, value, urgent in declarations]

    for attribute, name in (("color", "color"), ("bgcolor", "background")):
        for node in page.css(f"[{attribute}]"):
            declare(node, (), ((name, node.attrs.get(attribute) or "", False),))
    for sheet in page.css("style"):
        if _is_for_screen(sheet.attrs.get("media") or ""):
            for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet.text())):
                rank = (0, *(len(re.findall(part, selector)) for part in _SPECIFICITY))
                with suppress(SelectolaxError):  # a browser also skips a selector it does not know
                    for node in page.css(selector):
                        declare(node, rank, declarations)
    for node in page.css("[style]"):
        if declarations := _declarations(node.attrs.get("style") or ""):
            declare(node, (1,), declarations)
    return {
        node: {name: value for *_, name, value in sorted(declared, key=lambda d: d[:2])}
        for node, declared in found.items()
    }


def is_removed(style: Style) -> bool:
    """Whether nothing inside the element can be seen, whatever its own style."""
    heights = (_points(style.get(name)) for name in ("height", "max-height"))
    is_placed = style.get("position", "static") != "static"
    offsets = (_points(style.get(name)) for name in ("text-indent", *("left", "top") * is_placed))
    return (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or re.fullmatch(r"0*\.?0+%?", style.get("opacity", "")) is not None
        or (style.get("overflow") == "hidden" and any(h is not None and h < 1 for h in heights))
        or any(offset is not None and offset < -_FAR for offset in offsets)
    )


def styled(parent: Appearance, style: Style, tag: str) -> Appearance:
    look = parent
    if "visibility" in style:
        look = look._replace(hidden=style["visibility"] in ("hidden", "collapse"))
    if style.get("color", "inherit") != "inherit":
        colour = _colour(style["color"])
        look = look._replace(colour=colour, hidden=look.hidden or style["color"] == "transparent")
    if style.get("background", "none") not in ("none", "transparent", "inherit", "initial"):
        colour = _colour(style["background"])
        highlight = colour if tag in _INLINE else None
        look = look._replace(shading=colour, highlight=highlight)
    if "font-size" in style:
        points = _points(style["font-size"], parent.points)
        look = look._replace(points=Appearance().points if points is None else points)
    return look


def _is_for_screen(media: str) -> bool:
    return any(map(_SCREEN.fullmatch, media.lower().split(",")))


def _rules(rules: list[Any]) -> Iterator[tuple[str, Declarations]]:
    for rule in rules:
        if rule.type == "qualified-rule":
            if declarations := _declarations(tinycss2.serialize(rule.content)):
                selectors = re.split(r",(?![^(\[]*[)\]])", tinycss2.serialize(rule.prelude))
                yield from ((selector.strip(), declarations) for selector in selectors)
        elif _is_screen_block(rule):
            yield from _rules(tinycss2.parse_rule_list(rule.content))


def _is_screen_block(rule: Any) -> bool:
    is_media = rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content
    return bool(is_media) and _is_for_screen(tinycss2.serialize(rule.prelude))


@lru_cache(4096)
def _declarations(source: str) -> Declarations:
    found = []
    for item in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if item.type == "declaration":
            name = re.sub(
                "^background-(color|image)$|^mso-highlight$", "background", item.lower_name
            )
            value = tinycss2.serialize(item.value).strip().lower()
            is_no_picture = item.lower_name == "background-image" and value == "none"
            if _PROPERTY.fullmatch(name) and not is_no_picture:
                found.append((name, value, item.important))
    return tuple(found)


@lru_cache(256)
def _colour(value: str) -> Colour | None:
    """None unless it is one opaque colour."""
    colour = parse_color(value)
    is_opaque = isinstance(colour, tuple) and colour[3] == 1
    return tuple(round(255 * channel) for channel in colour[:3]) if is_opaque else None


def _points(value: str | None, em: float = 12) -> float | None:
    length = _LENGTH.fullmatch(value or "")
    unit = length and (_POINTS | {"em": em, "%": em / 100}).get(length[2])
    return float(length[1]) * unit if length and unit is not None else None

"""The text of a PDF page that can be seen: not painted over, white on white or off the page.

Where the page's objects leave any doubt, it is rendered with and without its text. A character
is visible if that changes a pixel in its box.
"""

from collections.abc import Sequence
from ctypes import addressof, c_uint, c_ulong, c_ushort
from itertools import groupby
from typing import Any, NamedTuple

from pypdfium2 import raw

from decisis.corpus.formats.appearance import GAP, MIN_CONTRAST, MIN_POINTS, close_gaps

Box = tuple[float, float, float, float]  # left, bottom, right, top

SCALE, MAX_PIXELS = 2, 4000  # pixels for each point, and along the longer side
RULE_POINTS = 3  # a thinner shape is an underline or a border, and covers nothing
LIGHT = 200  # of 255; text that is darker in any channel shows on a white page
_INVISIBLE = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


class _Rendering(NamedTuple):
    pixels: bytes  # grey
    stride: int

    def rows(self, box: Sequence[int]) -> list[bytes]:
        left, top, right, bottom = box
        starts = range(top * self.stride, bottom * self.stride, self.stride)
        return [self.pixels[start + left : start + right] for start in starts]


def visible_text(page: Any) -> str:
    characters = page.get_textpage()
    objects = list(page.get_objects())
    texts = [item for item in objects if item.type == raw.FPDF_PAGEOBJ_TEXT]
    shapes = [item for item in objects if _is_shape(item)]
    if not texts or not (shapes or _has_markup(page) or _any_unusual(texts, page.get_bbox())):
        return characters.get_text_range()
    shown = _shown(page, characters, texts, _overlays(objects, shapes))
    runs = [list(run) for _, run in groupby(range(len(shown)), shown.__getitem__)]
    return close_gaps(
        "".join(characters.get_text_range(r[0], len(r)) if shown[r[0]] else GAP for r in runs)
    )


def _is_shape(item: Any) -> bool:
    if item.type in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM):
        return False
    left, bottom, right, top = item.get_bounds()
    return bool(item.level) or min(right - left, top - bottom) > RULE_POINTS


def _has_markup(page: Any) -> bool:
    """Whether the page has annotations other than links."""
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind != raw.FPDF_ANNOT_LINK:
            return True
    return False


def _any_unusual(texts: list[Any], page: Box) -> bool:
    *channels, alpha = colour = [c_uint() for _ in range(4)]
    for text in texts:
        raw.FPDFPageObj_GetFillColor(text, *colour)
        left, bottom, right, top = text.get_bounds()
        if (
            text.level  # in a form, whose own settings apply too
            or raw.FPDFTextObj_GetTextRenderMode(text) in _INVISIBLE
            or min(channel.value for channel in channels) > LIGHT
            or alpha.value < LIGHT
            or not (page[0] <= left <= right <= page[2] and page[1] <= bottom <= top <= page[3])
            or top - bottom < MIN_POINTS < right - left
            or _is_in_layer(text)
        ):
            return True
    return False


def _is_in_layer(item: Any) -> bool:
    """Whether it is marked as optional content, which may be switched off."""
    name, size = (c_ushort * 3)(), c_ulong()
    for number in range(raw.FPDFPageObj_CountMarks(item)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, number), name, 6, size)
        if size.value == 6 and list(name[:2]) == list(b"OC"):
            return True
    return False


def _overlays(objects: list[Any], shapes: list[Any]) -> set[int]:
    """The texts that lie on a shape which lies on earlier text, such as initials over a name."""
    earlier: list[Box] = []
    covers: list[Box] = []
    found, is_shape = set(), set(map(id, shapes))
    for item in objects if shapes else ():
        box = item.get_bounds()
        if item.type == raw.FPDF_PAGEOBJ_TEXT:
            earlier.append(box)
            if any(_overlap(box, cover) for cover in covers):
                found.add(addressof(item.raw.contents))
        elif id(item) in is_shape and any(_overlap(box, text) for text in earlier):
            covers.append(box)
    return found


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _shown(page: Any, characters: Any, texts: list[Any], overlays: set[int]) -> list[bool]:
    """Whether each character can be seen. It leaves the page's text invisible."""
    page.set_rotation(0)
    left, bottom, right, top = page.get_bbox()
    scale = min(SCALE, MAX_PIXELS / max(right - left, top - bottom))
    width, height = int((right - left) * scale), int((top - bottom) * scale)
    by_address = {addressof(text.raw.contents): text for text in texts}
    unpainted = {
        a for a, t in by_address.items() if raw.FPDFTextObj_GetTextRenderMode(t) in _INVISIBLE
    }

    def rendered_without(addresses: Any) -> _Rendering:
        for address in addresses:
            raw.FPDFTextObj_SetTextRenderMode(by_address[address], _INVISIBLE[0])
        bitmap = page.render(scale, grayscale=True)
        return _Rendering(bytes(bitmap.buffer), bitmap.stride)

    whole = rendered_without(())
    overlays_only = rendered_without(by_address.keys() - overlays)
    bare = rendered_without(overlays) if overlays else overlays_only

    def is_shown(index: int) -> bool:
        owner = raw.FPDFText_GetTextObject(characters, index)
        if not owner or chr(raw.FPDFText_GetUnicode(characters, index)).isspace():
            return True  # white space paints nothing
        x0, y0, x1, y1 = characters.get_charbox(index, loose=True)
        if max(x1 - x0, y1 - y0) < MIN_POINTS:
            return False
        x0, y0, x1, y1 = characters.get_charbox(index)
        box = (
            max(0, int((x0 - left) * scale)),
            max(0, int((top - y1) * scale)),
            max(0, min(width, int((x1 - left) * scale) + 1)),
            min(height, int((top - y0) * scale) + 1),
        )
        address = addressof(owner.contents)
        if address in unpainted:  # OCR lays such text over the picture of the page
            pixels = b"".join(bare.rows(box))
            return bool(pixels) and max(pixels) - min(pixels) >= MIN_CONTRAST
        with_it, without = (overlays_only, bare) if address in overlays else (whole, overlays_only)
        pairs = zip(b"".join(with_it.rows(box)), b"".join(without.rows(box)), strict=True)
        return any(abs(a - b) >= MIN_CONTRAST for a, b in pairs)

    return list(map(is_shown, range(characters.count_chars())))

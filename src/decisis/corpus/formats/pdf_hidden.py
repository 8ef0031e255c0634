"""The text of a PDF page that can be seen: not painted over, white on white or off the page.

Where the page's objects leave any doubt, it is rendered with and without its text. A character
is visible if that changes a pixel in its box.
"""

from collections.abc import Iterable, Sequence
from ctypes import addressof, c_float, c_uint, c_ulong, c_ushort
from itertools import groupby
from math import hypot, inf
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
    doubtful, overlays = _doubtful_texts(page)
    if not doubtful:
        return characters.get_text_range()
    shown = _shown(page, characters, doubtful, overlays)
    runs = [list(run) for _, run in groupby(range(len(shown)), shown.__getitem__)]
    return close_gaps(
        "".join(characters.get_text_range(r[0], len(r)) if shown[r[0]] else GAP for r in runs)
    )


def _doubtful_texts(page: Any) -> tuple[dict[int, Any], set[int]]:
    """The text objects that may be hidden, by address, and the overlays among them.

    An overlay lies on a shape that covers earlier text, as initials do that replace a name.
    """
    texts: dict[int, tuple[Any, Box]] = {}
    covers: list[Box] = []
    shapes, overlays = _markup(page), set()
    for item in page.get_objects():
        box = _bounds(item)
        if item.type == raw.FPDF_PAGEOBJ_TEXT:
            texts[address := addressof(item.raw.contents)] = item, box
            if _overlaps(box, covers):
                overlays.add(address)
        elif item.type != raw.FPDF_PAGEOBJ_FORM and _is_wide(box):
            shapes.append(box)
            if _overlaps(box, (earlier for _, earlier in texts.values())):
                covers.append(box)
    edges = page.get_bbox()
    doubtful = {
        address: item
        for address, (item, box) in texts.items()
        if _overlaps(box, shapes) or _is_unusual(item, box, edges)
    }
    return doubtful, overlays


def _bounds(item: Any) -> Box:
    """An object in a form has coordinates of its own, and so may be anywhere."""
    return (-inf, -inf, inf, inf) if item.level else item.get_bounds()


def _is_wide(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) > RULE_POINTS


def _overlaps(a: Box, others: Iterable[Box]) -> bool:
    return any(a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for b in others)


def _markup(page: Any) -> list[Box]:
    """Where the annotations are, other than links."""
    boxes, box = [], raw.FS_RECTF()
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        if raw.FPDFAnnot_GetSubtype(annotation) != raw.FPDF_ANNOT_LINK:
            raw.FPDFAnnot_GetRect(annotation, box)
            (left, right), (bottom, top) = (
                sorted((box.left, box.right)),
                sorted((box.bottom, box.top)),
            )
            boxes.append((left, bottom, right, top))
        raw.FPDFPage_CloseAnnot(annotation)
    return boxes


def _is_unusual(text: Any, box: Box, page: Box) -> bool:
    *channels, alpha = colour = [c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(text, *colour)
    left, bottom, right, top = box
    return (
        raw.FPDFTextObj_GetTextRenderMode(text) in _INVISIBLE
        or min(channel.value for channel in channels) > LIGHT
        or alpha.value < LIGHT
        or not (page[0] <= left <= right <= page[2] and page[1] <= bottom <= top <= page[3])
        or (top - bottom < 2 * MIN_POINTS and _points(text) < MIN_POINTS)
        or _is_in_layer(text)
    )


def _points(text: Any) -> float:
    size, matrix = c_float(), text.get_matrix()
    raw.FPDFTextObj_GetFontSize(text, size)
    return abs(size.value) * hypot(matrix.c, matrix.d)


def _is_in_layer(item: Any) -> bool:
    """Whether it is marked as optional content, which may be switched off."""
    name, size = (c_ushort * 3)(), c_ulong()
    for number in range(raw.FPDFPageObj_CountMarks(item)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, number), name, 6, size)
        if size.value == 6 and list(name[:2]) == list(b"OC"):
            return True
    return False


def _shown(page: Any, characters: Any, texts: dict[int, Any], overlays: set[int]) -> list[bool]:
    """Whether each character can be seen. It leaves `texts` invisible."""
    page.set_rotation(0)
    left, bottom, right, top = page.get_bbox()
    scale = min(SCALE, MAX_PIXELS / max(right - left, top - bottom))
    width, height = int((right - left) * scale), int((top - bottom) * scale)
    unpainted = {a for a, t in texts.items() if raw.FPDFTextObj_GetTextRenderMode(t) in _INVISIBLE}

    def rendered_without(addresses: Any) -> _Rendering:
        for address in addresses:
            raw.FPDFTextObj_SetTextRenderMode(texts[address], _INVISIBLE[0])
        bitmap = page.render(scale, grayscale=True)
        return _Rendering(bytes(bitmap.buffer), bitmap.stride)

    whole = rendered_without(())
    overlays_only = rendered_without(texts.keys() - overlays)
    bare = rendered_without(overlays) if overlays else overlays_only

    def is_shown(index: int) -> bool:
        owner = raw.FPDFText_GetTextObject(characters, index)
        if not owner or (address := addressof(owner.contents)) not in texts:
            return True
        if chr(raw.FPDFText_GetUnicode(characters, index)).isspace():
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
        if address in unpainted:  # OCR lays such text over the picture of the page
            pixels = b"".join(bare.rows(box))
            return bool(pixels) and max(pixels) - min(pixels) >= MIN_CONTRAST
        with_it, without = (overlays_only, bare) if address in overlays else (whole, overlays_only)
        pairs = zip(b"".join(with_it.rows(box)), b"".join(without.rows(box)), strict=True)
        return any(abs(a - b) >= MIN_CONTRAST for a, b in pairs)

    return list(map(is_shown, range(characters.count_chars())))

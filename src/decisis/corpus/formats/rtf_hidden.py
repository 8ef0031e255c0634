"""Removing hidden and deleted text from RTF, since striprtf follows no formatting."""

import re
from typing import NamedTuple

from decisis.corpus.formats.appearance import WHITE, Appearance, Colour

_FORMATTING = re.compile(
    rb"\\[\\{}]|[{}]|\\(v|deleted|cf|highlight|chcbpat|cb|cbpat|fs|plain|pard|intbl|shptxt"
    rb"|footnote|bin)(?![a-zA-Z])(\d{1,10})? ?"
)
_WORD = re.compile(rb"\\([a-zA-Z]+)-?\d* ?|\\\*|\\'..|\\.|[^\\]+", re.DOTALL)
_CHARACTER = re.compile(rb"u|tab|line|bullet|[lr](dbl)?quote|e[mn]dash|(e[mn]|qm)space")
_COLOUR_TABLE = re.compile(rb"\\colortbl([^}]*)")
_SKIPPED_GROUP = rb"\*\hidden "
_GAP = rb"{\uc0\u-1 }"  # appearance.GAP


class _State(NamedTuple):
    """Colours are as Appearance has them. `fill` is that of the characters themselves."""

    vanished: bool = False
    deleted: bool = False
    colour: Colour | None = None
    highlight: Colour | None = None
    fill: Colour | None = None
    points: float = 12
    shading: Colour | None = WHITE
    page: Colour | None = WHITE

    @property
    def is_visible(self) -> bool:
        hidden, behind = self.vanished or self.deleted, self.fill or self.shading
        return Appearance(hidden, self.colour, behind, self.highlight, self.points).is_visible


def without_hidden(data: bytes) -> bytes:
    """Writers repeat a style's formatting wherever it is used, so styles need not be read."""
    colours = _colours(data)
    state, is_visible, at = _State(), True, 0
    outer: list[tuple[_State, bool]] = []
    pieces, kept_from = [], 0
    while found := _FORMATTING.search(data, at):
        if not is_visible:
            pieces += [data[kept_from:at], _emptied(data[at : found.start()])]
            kept_from = found.end() if found[0] in (b"\\\\", b"\\{", b"\\}") else found.start()
        at = found.end()
        if found[0] == b"{":
            outer.append((state, is_visible))
        elif found[0] == b"}" and outer:
            state, is_visible = outer.pop()
        elif found[1] == b"bin":
            at += int(found[2] or 0)
        elif found[1] == b"footnote":
            if not is_visible:  # its text has a formatting of its own
                pieces.append(_SKIPPED_GROUP)
                kept_from = at
        elif found[1]:
            changed = _changed(state, found[1], int(found[2] or 1), colours)
            state, is_visible = changed, changed.is_visible
    return b"".join([*pieces, data[kept_from:]])


def _changed(state: _State, word: bytes, number: int, colours: dict[int, Colour]) -> _State:
    colour = colours.get(number)
    match word:
        case b"v":
            return state._replace(vanished=bool(number))
        case b"deleted":
            return state._replace(deleted=bool(number))
        case b"cf":
            return state._replace(colour=colour)
        case b"highlight":
            return state._replace(highlight=colour if number else None)
        case b"chcbpat" | b"cb":
            return state._replace(fill=colour if number else None)
        case b"fs":
            return state._replace(points=number / 2 or _State().points)
        case b"plain":
            return _State(shading=state.shading, page=state.page)
        case b"cbpat" | b"pard":
            return state._replace(shading=(word == b"cbpat" and colour) or state.page)
        case b"intbl":  # a cell's shading is declared apart from its text
            return state._replace(shading=None)
    return state._replace(shading=None, page=None)  # in a text box


def _colours(data: bytes) -> dict[int, Colour]:
    table = _COLOUR_TABLE.search(data)
    entries = table[1].split(b";") if table else []
    channels = (re.findall(rb"\\(?:red|green|blue)(\d{1,3})", entry) for entry in entries)
    return {at: tuple(map(int, rgb)) for at, rgb in enumerate(channels) if len(rgb) == 3}


def _emptied(source: bytes) -> bytes:
    """Only the control words, which may still set the font or end the paragraph."""

    def kept(token: re.Match[bytes]) -> bytes:
        if token[0] == b"\\*" or (token[1] and not _CHARACTER.fullmatch(token[1])):
            return token[0].rstrip() + b" " * bool(token[1])
        return _GAP if token[0].strip(b"\r\n") else b""

    return _WORD.sub(kept, source)

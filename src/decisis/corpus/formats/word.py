"""DOCX: the body with its tables and text boxes, then the footnotes and endnotes.

python-docx's text leaves out footnotes and tracked insertions, so lxml reads the parts themselves.
"""

import io
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from lxml import etree

from decisis.corpus.formats.appearance import GAP, close_gaps
from decisis.corpus.formats.word_styles import Styles
from decisis.corpus.formats.xml_tree import attributes, local_name, parse_part
from decisis.errors import InputError

# Tracked deletions, the old place of moved text, the second copy of a text box, ruby glosses,
# formatting as it was before a tracked change, and tab stops, which are also named "tab".
_LEFT_OUT = ("del", "moveFrom", "Fallback", "rt", "rPrChange", "pPrChange", "tabs")
_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote")
# A court's documents share a template, whose styles take longer to parse than a decision does.
_styles = lru_cache(4)(Styles)


def read_text(data: bytes, encoding: str | None) -> str:
    with ZipFile(io.BytesIO(data)) as package:
        name = next(_related_parts(package, PurePosixPath(), "officeDocument"), None)
        if name is None or not name.parent.name.startswith("word"):
            raise InputError("is not a Word document. Check its extension.", "unsupported-format")
        body = parse_part(package, name)
        sheets = (str(n).lstrip("/") for n in _related_parts(package, name, "styles"))
        page = attributes(body.find("{*}background")).get("color")
        styles = _styles(tuple(map(package.read, sheets)), page)
        marks = _note_marks(body)
        texts = [_text(body, styles)]
        gone = marks - _note_marks(body)  # the notes of deleted and hidden text
        for kind in _NOTES:
            parts = (parse_part(package, n) for n in _related_parts(package, name, f"{kind}s"))
            notes = (note for part in parts for note in part.iterfind("*"))
            texts += [_text(n, styles) for n in notes if (kind, _id(n)) not in gone]
        return close_gaps("".join(texts))


def _note_marks(body: Any) -> set[tuple[str, str | None]]:
    return {(kind, _id(mark)) for kind in _NOTES for mark in body.iter(f"{{*}}{kind}Reference")}


def _id(element: Any) -> str | None:
    return attributes(element).get("id")


def _related_parts(package: Any, part: PurePosixPath, kind: str) -> Iterator[PurePosixPath]:
    links = part.parent / "_rels" / f"{part.name}.rels"
    if str(links).lstrip("/") in package.namelist():
        for link in parse_part(package, links):
            if link.get("Type", "").endswith(f"/{kind}"):
                yield part.parent / link.get("Target")


def _text(root: Any, styles: Styles) -> str:
    """Also removes from `root` all that is not read."""
    if next(root.iter("{*}altChunk"), None) is not None:
        cause = "has content that Word has yet to convert. Open and save it in Word."
        raise InputError(cause, "unsupported-format")
    for row in root.findall(".//{*}trPr/{*}del/../.."):
        row.clear()
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _LEFT_OUT))
    for hidden in list(styles.hidden_elements(root)):
        hidden.clear()
        etree.SubElement(hidden, "gap")
    characters = _CHARACTERS | {"gap": GAP}
    wanted = [f"{{*}}{name}" for name in ("t", *characters)]
    return "".join(characters.get(local_name(e)) or e.text or "" for e in root.iter(wanted))

"""DOCX: the body with its tables and text boxes, then the footnotes and endnotes.

python-docx's text leaves out footnotes and tracked insertions, so lxml reads the parts themselves.
"""

import io
from collections import defaultdict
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
_CHARACTERS["gap"] = GAP  # an element of this module's, in the place of hidden text
_READ = [f"{{*}}{name}" for name in ("t", *_CHARACTERS)]
_NOTES = ("footnote", "endnote")
_PARTS = ("officeDocument", "styles", "footnotes", "endnotes")
# A court's documents share a template, whose styles take longer to parse than a decision does.
_styles = lru_cache(4)(Styles)


def read_text(data: bytes, encoding: str | None) -> str:
    with ZipFile(io.BytesIO(data)) as package:
        name = next(iter(_related_parts(package, PurePosixPath())["officeDocument"]), None)
        if name is None or not name.parent.name.startswith("word"):
            raise InputError("is not a Word document. Check its extension.", "unsupported-format")
        body = parse_part(package, name)
        related = _related_parts(package, name)
        sheets = (str(n).lstrip("/") for n in related["styles"])
        page = attributes(body.find("{*}background")).get("color")
        styles = _styles(tuple(map(package.read, sheets)), page)
        marks = _note_marks(body) if related["footnotes"] or related["endnotes"] else set()
        texts = [_text(body, styles)]
        gone = marks and marks - _note_marks(body)  # the notes of deleted and hidden text
        for kind in _NOTES:
            parts = (parse_part(package, n) for n in related[f"{kind}s"])
            notes = (note for part in parts for note in part.iterfind("*"))
            texts += [_text(n, styles) for n in notes if (kind, _id(n)) not in gone]
        return close_gaps("".join(texts))


def _note_marks(body: Any) -> set[tuple[str, str | None]]:
    marks = body.iter([f"{{*}}{kind}Reference" for kind in _NOTES])
    return {(local_name(mark).removesuffix("Reference"), _id(mark)) for mark in marks}


def _id(element: Any) -> str | None:
    return attributes(element).get("id")


def _related_parts(package: Any, part: PurePosixPath) -> dict[str, list[PurePosixPath]]:
    related = defaultdict(list)
    links = part.parent / "_rels" / f"{part.name}.rels"
    if str(links).lstrip("/") in package.namelist():
        for link in parse_part(package, links):
            if (kind := link.get("Type", "").rpartition("/")[2]) in _PARTS:
                related[kind].append(part.parent / link.get("Target"))
    return related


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
    return "".join([_character(e.tag) or e.text or "" for e in root.iter(_READ)])


@lru_cache(64)
def _character(tag: str) -> str | None:
    return _CHARACTERS.get(etree.QName(tag).localname)

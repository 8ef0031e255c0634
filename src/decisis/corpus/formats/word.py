"""DOCX: the body with its tables and text boxes, then the footnotes and endnotes.

python-docx's text leaves out footnotes and tracked insertions, so lxml reads the parts themselves.
"""

import io
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from lxml import etree

from decisis.errors import InputError

# Tracked deletions, the old place of moved text, the second copy of a text box, ruby glosses,
# and paragraph settings, whose tab stops are also named "tab".
_LEFT_OUT = ("del", "moveFrom", "Fallback", "rt", "pPr")
_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote")
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)


def read_text(data: bytes, encoding: str | None) -> str:
    with ZipFile(io.BytesIO(data)) as package:
        body = next(_related_parts(package, PurePosixPath(), "officeDocument"), None)
        if body is None or not body.parent.name.startswith("word"):
            raise InputError("is not a Word document. Check its extension.", "unsupported-format")
        parts = [_parse_part(package, body)]
        deleted = {
            (kind, _id(mark))
            for kind in _NOTES
            for mark in parts[0].iterfind(f".//{{*}}del//{{*}}{kind}Reference")
        }
        for kind in _NOTES:
            for name in _related_parts(package, body, f"{kind}s"):
                parts += [n for n in _parse_part(package, name) if (kind, _id(n)) not in deleted]
        return "".join(map(_text, parts))


def _id(element: Any) -> str | None:
    return element.get(element.tag.removesuffix(_name(element)) + "id")


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _parse_part(package: Any, name: PurePosixPath) -> Any:
    with package.open(str(name).lstrip("/")) as part:
        return etree.parse(part, _PARSER).getroot()


def _related_parts(package: Any, part: PurePosixPath, kind: str) -> Iterator[PurePosixPath]:
    links = part.parent / "_rels" / f"{part.name}.rels"
    if str(links).lstrip("/") in package.namelist():
        for link in _parse_part(package, links):
            if link.get("Type", "").endswith(f"/{kind}"):
                yield part.parent / link.get("Target")


def _text(root: Any) -> str:
    if next(root.iter("{*}altChunk"), None) is not None:
        cause = "has content that Word has yet to convert. Open and save it in Word."
        raise InputError(cause, "unsupported-format")
    for row in root.findall(".//{*}trPr/{*}del/../.."):
        row.clear()
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _LEFT_OUT))
    wanted = [f"{{*}}{name}" for name in ("t", *_CHARACTERS)]
    return "".join(
        _CHARACTERS.get(_name(element)) or element.text or "" for element in root.iter(wanted)
    )

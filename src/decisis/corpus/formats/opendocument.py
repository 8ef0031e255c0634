"""ODT: the body with its tables and frames, then the notes. ODS cells hold the same markup.

The text that odfdo and odfpy give includes hidden text, so lxml reads the parts themselves.
"""

import io
import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from decisis.corpus.formats.appearance import GAP, Appearance, close_gaps, hex_colour
from decisis.corpus.formats.xml_tree import attributes, local_name, parse_part
from decisis.errors import InputError

_LEFT_OUT = frozenset(
    ("tracked-changes", "annotation", "note-citation", "ruby-text", "forms", "script", "scripts")
) | {"title", "desc", "binary-data", "hidden-text", "hidden-paragraph"}
_PARAGRAPHS, _DRAWINGS = ("p", "h"), ("frame", "custom-shape")
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_SPACES = re.compile(r"[\t\n\r][\t\n\r ]*")  # the indentation of the source
_TEXT = "text-properties"
_MANIFEST = "META-INF/manifest.xml"
_MAX_SPACES = 100  # that one element stands for

Properties = dict[str, str]


def read_text(data: bytes, encoding: str | None) -> str:
    with ZipFile(io.BytesIO(data)) as package:
        check_package(package, "text")
        content = parse_part(package, "content.xml")
        return text_of(content.find("{*}body"), Styles(package, content), Appearance())


def check_package(package: Any, kind: str) -> None:
    names = package.namelist()
    if "mimetype" not in names or f"opendocument.{kind}".encode() not in package.read("mimetype"):
        cause = f"is not an OpenDocument {kind}. Check its extension."
        raise InputError(cause, "unsupported-format")
    if _MANIFEST in names and b":encryption-data" in package.read(_MANIFEST):
        raise InputError("is protected by a password. Save it without one.", "unsupported-format")


class Styles:
    """The properties of each style, with those that it inherits."""

    def __init__(self, package: Any, content: Any) -> None:
        roots = [parse_part(package, "styles.xml")] if "styles.xml" in package.namelist() else []
        styles = [s for root in (*roots, content) for s in root.iterfind("*/{*}style")]
        # A name may be used once in each family, as by a paragraph's and a span's style.
        self._styles = {
            (a.get("family"), a.get("name")): s for s in styles for a in [attributes(s)]
        }
        self._found: dict[tuple[str, str | None], dict[str, Properties]] = {}

    def of(self, family: str, name: str | None) -> dict[str, Properties]:
        """By the element that holds them, such as "text-properties"."""
        if (family, name) not in self._found:
            found: dict[str, Properties] = {}
            self._found[family, name] = found  # set first, so that a cycle of parents ends
            if (style := self._styles.get((family, name))) is not None:
                found |= self.of(family, attributes(style).get("parent-style-name"))
                for group in style:
                    found[local_name(group)] = found.get(local_name(group), {}) | attributes(group)
        return self._found[family, name]

    def apply(self, look: Appearance, element: Any, name: str) -> Appearance:
        family = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}.get(name, name)
        if name in _DRAWINGS:
            return look._replace(shading=None, highlight=None)
        groups = self.of(family, attributes(element).get("style-name"))
        for group, properties in groups.items():
            if fill := hex_colour(properties.get("background-color")):
                look = look._replace(**{"highlight" if group == _TEXT else "shading": fill})  # type: ignore[arg-type]
            if properties.get("fill", "none") != "none":
                solid = properties.get("fill-color") if properties["fill"] == "solid" else None
                look = look._replace(shading=hex_colour(solid))
        text = groups.get(_TEXT, {})
        if "display" in text:
            look = look._replace(hidden=text["display"] != "true")
        if text.get("use-window-font-color") == "true":
            look = look._replace(colour=None)
        elif "color" in text:
            look = look._replace(colour=hex_colour(text["color"]))
        if size := re.fullmatch(r"(\d*\.?\d+)pt", text.get("font-size", "")):
            look = look._replace(points=float(size[1]))
        return look


def text_of(element: Any, styles: Styles, look: Appearance) -> str:
    notes: list[str] = []
    body = "".join(_pieces(element, styles, look, notes, in_paragraph=False))
    return close_gaps(body + "".join(notes))


def _pieces(
    element: Any, styles: Styles, look: Appearance, notes: list[str], in_paragraph: bool
) -> Iterator[str]:
    name = local_name(element)
    if not name or name in _LEFT_OUT or _is_hidden(element, name):
        return
    look = styles.apply(look, element, name)
    is_visible = look.is_visible
    if name == "note":
        bodies = element.iterfind("{*}note-body") if is_visible else ()
        notes += [text_of(body, styles, Appearance()) for body in bodies]
    elif name == "s":
        yield " " * min(int(attributes(element).get("c", 1)), _MAX_SPACES) if is_visible else GAP
    elif name in _CHARACTERS:
        yield _CHARACTERS[name] if is_visible else GAP
    elif name not in _DRAWINGS or is_visible:
        in_paragraph = name in _PARAGRAPHS or (in_paragraph and name not in ("frame", "text-box"))

        def shown(text: str | None) -> str:
            if not (text and in_paragraph):
                return ""
            return _SPACES.sub(" ", text) if is_visible else GAP

        yield ("\n" if name in _PARAGRAPHS else "") + shown(element.text)
        for child in element:
            yield from _pieces(child, styles, look, notes, in_paragraph)
            yield shown(child.tail)


def _is_hidden(element: Any, name: str) -> bool:
    """Conditions are not evaluated: what one could hide is left out, unless it is marked shown."""
    if name in _PARAGRAPHS:
        fields = element.iter("{*}hidden-paragraph")
        return any(attributes(field).get("is-hidden") == "true" for field in fields)
    given = attributes(element) if name in ("section", *_DRAWINGS) else {}
    is_shown = given.get("display", "true") in ("true", "always", "screen", "printer")
    return not is_shown and given.get("is-hidden") != "false"

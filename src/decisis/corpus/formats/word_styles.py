"""Which parts of a Word document cannot be seen, by their own formatting or by a style's."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any

from lxml import etree

from decisis.corpus.formats.appearance import BLACK, WHITE, Appearance, hex_colour
from decisis.corpus.formats.xml_tree import OPTIONS, attributes, local_name

Format = dict[str, Any]  # values for the fields of an Appearance

MAX_COMBINATIONS = 1000  # of colours; with more, it is quicker to look at each run

_OFF = ("0", "false", "off")
_HIGHLIGHTS = {
    "blue": "0000FF",
    "cyan": "00FFFF",
    "green": "00FF00",
    "magenta": "FF00FF",
    "red": "FF0000",
    "yellow": "FFFF00",
    "darkBlue": "000080",
    "darkCyan": "008080",
    "darkGreen": "008000",
    "darkMagenta": "800080",
    "darkRed": "800000",
    "darkYellow": "808000",
    "darkGray": "808080",
    "lightGray": "C0C0C0",
    "black": "000000",
    "white": "FFFFFF",
}
_RUN_PROPERTIES = tuple(
    f"{{*}}{n}" for n in ("rStyle", "vanish", "color", "highlight", "shd", "sz")
)
_MAY_HIDE = (*_RUN_PROPERTIES, "{*}pStyle", "{*}tblStyle", "{*}docPr")


class Styles:
    """It is made from the bytes of the styles' part, if there is one, and the page's colour."""

    def __init__(self, sources: tuple[bytes, ...], page: str | None) -> None:
        parts = [etree.fromstring(source, etree.XMLParser(**OPTIONS)) for source in sources]
        styles = [(attributes(s), s) for part in parts for s in part.iterchildren("{*}style")]
        self._styles = {given.get("styleId"): style for given, style in styles}
        self._found: dict[str | None, Format] = {}
        defaults = (g for g, _ in styles if g.get("default", "0") not in _OFF)
        self._normal = next((g["styleId"] for g in defaults if g.get("type") == "paragraph"), None)
        self._start: Format = {"shading": hex_colour(page) or WHITE}
        for properties in (p for part in parts for p in part.iterfind("*/{*}rPrDefault/{*}rPr")):
            self._start |= self._run_format(properties)

    def hidden_elements(self, root: Any) -> Iterator[Any]:
        """Runs of text, and drawings with the text boxes in them."""
        used = {(e.tag, *e.items()): e for e in root.iter(_MAY_HIDE)}.values()
        if not _may_combine_to_hide(
            [self._start, self._style(self._normal), *map(self._format, used)]
        ):
            return
        for drawing in root.iter("{*}docPr"):
            if self._format(drawing)["hidden"]:
                yield drawing.getparent()
        for paragraph in root.iter("{*}p"):
            settings = _child(paragraph, "{*}pPr")
            style = self._style(_value(settings, "pStyle") or self._normal)
            around = self._start | self._surroundings(paragraph) | style | _shading(settings)
            is_visible = Appearance(**around).is_visible
            for run in _runs(paragraph):
                own = self._run_format(_child(run, "{*}rPr"))
                if not (Appearance(**around | own).is_visible if own else is_visible):
                    yield run

    def _run_format(self, properties: Any) -> Format:
        style: Format = {}
        own: Format = {}
        for element in () if properties is None else properties.iterchildren(_RUN_PROPERTIES):
            (style if local_name(element) == "rStyle" else own).update(self._format(element))
        return style | own

    def _format(self, element: Any) -> Format:
        """What one of the elements in `_MAY_HIDE` sets."""
        given = attributes(element)
        value = given.get("val", "")
        match local_name(element):
            case "docPr":
                return {"hidden": given.get("hidden", "0") not in _OFF}
            case "vanish":
                return {"hidden": value not in _OFF}
            case "color":
                return {"colour": hex_colour(value)}
            case "highlight":
                return {"highlight": hex_colour(_HIGHLIGHTS.get(value))}
            case "shd":
                return _fill(given)
            case "sz":
                return {"points": int(value) / 2} if value.isdecimal() else {}
        return self._style(value)

    def _style(self, name: str | None) -> Format:
        if name not in self._found:
            found: Format = {}
            self._found[name] = found  # set first, so that a cycle of styles ends
            if (style := self._styles.get(name)) is not None:
                found |= self._style(_value(style, "basedOn"))
                found |= _shading(style.find("{*}pPr")) | self._run_format(style.find("{*}rPr"))
                # A table's style may shade some of its cells.
                if attributes(style).get("type") == "table" and style.find(".//{*}shd") is not None:
                    found["shading"] = None
        return self._found[name]

    def _surroundings(self, paragraph: Any) -> Format:
        """What the tables and text boxes around a paragraph give it."""
        found: Format = {}
        for outer in reversed(list(paragraph.iterancestors("{*}tbl", "{*}tc", "{*}txbxContent"))):
            settings = _child(outer, "{*}tblPr", "{*}tcPr")
            found |= self._style(_value(settings, "tblStyle")) | _shading(settings)
            if local_name(outer) == "txbxContent":
                found["shading"] = None
        return found


def _may_combine_to_hide(formats: list[Format]) -> bool:
    """In most documents no choice among the values in use does, which spares a look at each run."""
    values = {
        field: {default} | {format[field] for format in formats if field in format}
        for field, default in Appearance._field_defaults.items()
    }
    values["points"] = {min(values["points"])}
    if prod(map(len, values.values())) > MAX_COMBINATIONS:
        return True
    return not all(Appearance(*chosen).is_visible for chosen in product(*values.values()))


def _runs(element: Any) -> Iterator[Any]:
    """Also those in links, insertions and the like, but not those of a text box inside a run."""
    for child in element:
        if local_name(child) == "r":
            yield child
        elif len(child) and local_name(child) != "pPr":
            yield from _runs(child)


def _child(element: Any, *tags: str) -> Any:
    return None if element is None else next(element.iterchildren(*tags), None)


def _value(settings: Any, name: str) -> str | None:
    return attributes(_child(settings, f"{{*}}{name}")).get("val")


def _shading(settings: Any) -> Format:
    return _fill(attributes(_child(settings, "{*}shd")))


def _fill(given: dict[str, str]) -> Format:
    if given.get("val", "clear") in ("clear", "nil"):
        return {"shading": fill} if (fill := hex_colour(given.get("fill"))) else {}
    is_solid = given["val"] == "solid"  # any other is a pattern of two colours
    return {"shading": (hex_colour(given.get("color")) or BLACK) if is_solid else None}

"""XML: Akoma Ntoso and Rechtspraak with their metadata, and any other as its text.

The elements become HTML's, whose reader knows blocks, white space and hidden text.
"""

import re
from collections.abc import Iterable
from html.entities import html5
from typing import Any

from lxml import etree

from decisis.corpus.formats.html import FOOTNOTE, shown_text
from decisis.corpus.formats.xml_tree import OPTIONS, attributes, local_name
from decisis.corpus.reading.decoding import decode
from decisis.errors import InputError

Fields = dict[str, Any]

# What word processors save as plain XML, with hidden text that only their own readers know.
_OFFICE = re.compile(r"schemas.microsoft.com.office|schemas\.openxmlformats|opendocument:xmlns")
_PARAGRAPHS = frozenset(("p", "para", "block", "heading", "subheading", "title", "tocItem"))
_NUMBERS = ("num", "nr")
_AFTER_NUMBER = "\ufdd0"  # a non-character, which keeps a number on the line of its paragraph
_SPACES = ("marker", "tab")
_NOTES = ("authorialNote", "footnote")
_BLOCKS = frozenset(("p", "para", "paragraph", "block", "br", "eol", "li", "td", "th", *_NOTES))
_LEFT_OUT = ("del", "script")
# Akoma Ntoso's elements that mark a field in the text, for files whose metadata lack it.
_MARKED = {
    "court": "courtType",
    "title": "docTitle",
    "citation": "neutralCitation",
    "number": "docketNumber",
}
_NATIONAL_ARCHIVES = "https://caselaw.nationalarchives.gov.uk/akn"
_TRUE = ("", "hidden", "true", "yes", "1")


def read_text(data: bytes, encoding: str | None) -> Fields:
    source = decode(data, encoding).lstrip()
    root = etree.fromstring(source.encode(), etree.XMLParser(encoding="utf-8", **OPTIONS))
    if local_name(root) == "html":
        return {"text": shown_text(source)}
    if _OFFICE.search(root.tag):
        cause = "is an office document saved as XML. Save it as .docx or .xlsx."
        raise InputError(cause, "unsupported-format")
    if schema := _SCHEMAS.get(local_name(root)):
        return schema(root)
    return {"text": _text([root], _style_sheets(root))}


def _akoma_ntoso(root: Any) -> Fields:
    def value(path: str, name: str) -> str | None:
        return attributes(root.find(f"*/{{*}}meta//{{*}}{path}")).get(name)

    author = (value("FRBRWork/{*}FRBRauthor", "href") or "").removeprefix("#")
    bodies = map(attributes, root.iterfind("*/{*}meta//{*}TLCOrganization"))
    court = next((b.get("showAs") for b in bodies if b.get("eId", b.get("id")) == author), None)
    keywords = map(attributes, root.iterfind("*/{*}meta/{*}classification/{*}keyword"))
    fields = {
        "court": court,
        "date": value("FRBRWork/{*}FRBRdate", "date"),
        "title": value("FRBRname", "value") or value("FRBRalias[@name='title']", "value"),
        "citation": root.findtext("*/{*}meta/{*}proprietary/{*}cite"),
        "uri": value("FRBRWork/{*}FRBRuri", "value"),
        "label": [k.get("showAs") or k.get("value") for k in keywords] or None,
    }
    marked = {field: _first(root, name) for field, name in _MARKED.items() if not fields.get(field)}
    sheets = _style_sheets(root)
    for document in root.iterfind("*"):  # The National Archives' selectors begin with its name
        document.set("id", document.get("name", ""))
    notes = root.findall("*/{*}meta/{*}notes")
    etree.strip_elements(root, "{*}meta", with_tail=False)
    if _NATIONAL_ARCHIVES in root.nsmap.values():  # its cover page is Word's page header
        etree.strip_elements(root, "{*}coverPage", with_tail=False)
    text = _text([root, *notes], sheets)
    shown = " ".join(text.split())
    return fields | {field: v for field, v in marked.items() if v in shown} | {"text": text}


def _rechtspraak(root: Any) -> Fields:
    bodies = [*root.iterfind("{*}uitspraak"), *root.iterfind("{*}conclusie")]
    if not bodies:
        raise InputError("has only a decision's metadata, and no text. Remove it.", "bad-input")
    names = {"court": "creator", "date": "date", "title": "title", "citation": "identifier"}
    names |= {"number": "zaaknummer", "procedure": "procedure"}
    about = next(root.iterfind("{*}RDF"), etree.Element("RDF"))
    areas = [area for s in about.iter("{*}subject") for area in (s.text or "").split(";")]
    return {field: _first(about, name) for field, name in names.items()} | {
        "label": areas or None,
        "summary": _text(root.iterfind("{*}inhoudsindicatie")),
        "text": _text(bodies),
    }


_SCHEMAS = {"akomaNtoso": _akoma_ntoso, "open-rechtspraak": _rechtspraak}


def _first(root: Any, name: str) -> str:
    element = root.find(f".//{{*}}{name}")
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _style_sheets(root: Any) -> str:
    """They are taken out of the tree. A `style` without a rule may be the style of cause."""
    sheets = [sheet for sheet in root.iter("{*}style") if "{" in (sheet.text or "")]
    rules = "\n".join(sheet.text for sheet in sheets)
    for sheet in sheets:
        sheet.text = None
    return rules


def _text(roots: Iterable[Any], sheets: str = "") -> str:
    body = "".join(etree.tostring(_as_html(r), method="html", encoding="unicode") for r in roots)
    text = shown_text(f"<style>{sheets.replace('<', ' ')}</style><body>{body}")
    return re.sub(rf"{_AFTER_NUMBER}\s*", " ", text)


def _as_html(element: Any, is_inline: bool = False) -> Any:
    """A copy in `div` and `span`. Elements are inline in a paragraph, and beside text."""
    name, given = local_name(element), element.attrib
    is_inline = (is_inline and name not in _BLOCKS) or name in _NUMBERS
    copy = etree.Element("span" if is_inline else "div")
    copy.attrib.update({key: given[key] for key in ("style", "class", "id") if key in given})
    if name in _LEFT_OUT or given.get("hidden", "no").lower() in _TRUE:
        copy.set("hidden", "")
    if name in _NOTES:
        copy.set("role", FOOTNOTE)
    copy.text = " " if name in _SPACES else element.text
    texts = (element.text, *(child.tail for child in element))
    holds_text = is_inline or name in _PARAGRAPHS or any(text and text.strip() for text in texts)
    for child in element:
        copy.append(_as_html(child, holds_text) if local_name(child) else _character(child))
        copy[-1].tail = _AFTER_NUMBER * (local_name(child) in _NUMBERS) + (child.tail or "")
    return copy


def _character(entity: Any) -> Any:
    """HTML's names for characters are known. No entity's declaration is followed."""
    if f"{entity.name};" not in html5:
        cause = f"uses the entity &{entity.name[:40]};, which is not expanded. Write its text out."
        raise InputError(cause, "unsupported-format")
    span = etree.Element("span")
    span.text = html5[f"{entity.name};"]
    return span

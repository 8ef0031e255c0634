"""Parsing XML without entities, DTDs or the network."""

from typing import Any

from lxml import etree

OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "huge_tree": True,  # lifts the limit of 10 MB on one text
    "remove_comments": True,
    "remove_pis": True,
}


def parse_part(package: Any, name: object) -> Any:
    """The root of an XML file in a ZIP package."""
    with package.open(str(name).lstrip("/")) as part:
        return etree.parse(part, etree.XMLParser(**OPTIONS)).getroot()


def local_name(element: Any) -> str:
    """Empty for a reference to an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attributes(element: Any) -> dict[str, str]:
    """By their names without a namespace. An element that is None has none."""
    return {} if element is None else {n.rpartition("}")[2]: v for n, v in element.items()}

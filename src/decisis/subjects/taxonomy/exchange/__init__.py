"""Vocabularies as other systems keep them. Each module has `read_concepts` and `write`."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from decisis.files import PathLike

MODULES = {
    **dict.fromkeys((".ttl", ".nt", ".rdf", ".xml", ".owl", ".skos"), "skos"),
    **dict.fromkeys((".csv", ".xlsx", ".xlsm"), "tables"),
    ".tsv": "annif",
    ".txt": "names",
}


def module_for(path: PathLike) -> ModuleType | None:
    name = MODULES.get(Path(path).suffix.lower())
    return import_module(f"{__name__}.{name}") if name else None

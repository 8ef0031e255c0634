"""Reading and writing a taxonomy, in the format that its file's extension names."""

import re
from collections.abc import Mapping
from pathlib import Path

from decisis.corpus.reading.decoding import decode
from decisis.errors import InputError
from decisis.files import PathLike, cannot_be_read, replacing
from decisis.progress import log
from decisis.subjects.taxonomy.exchange import MODULES, module_for
from decisis.subjects.taxonomy.exchange.concepts import assemble
from decisis.subjects.taxonomy.mistakes import TaxonomyError
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.taxonomy.yaml_format import from_yaml, to_yaml

LARGEST_FILE = 100_000_000  # bytes
YAML_SUFFIXES = (".yaml", ".yml")
_LABELS_KEY = re.compile(rb"^labels:", re.MULTILINE)


def read_taxonomy(path: PathLike, language: str | None = None) -> Taxonomy:
    """From our YAML file or, by its extension, a vocabulary in SKOS, a table or a list.

    A vocabulary with names in several languages is named in `language`, if it has that one.
    """
    if Path(path).is_dir():
        raise TaxonomyError(f"{path} is a folder. Name the taxonomy's file in its place.")
    if not Path(path).is_file():
        raise TaxonomyError(f"{path}: no such file.", "no-taxonomy-file")
    if Path(path).stat().st_size > LARGEST_FILE:
        raise TaxonomyError(f"{path}: too large, at over {LARGEST_FILE:,} bytes.", "too-large")
    try:
        data, module = Path(path).read_bytes(), module_for(path)
        if not module or (Path(path).suffix.lower() == ".txt" and _LABELS_KEY.search(data)):
            return from_yaml(path, decode(data, None))
        return assemble(module.read_concepts(Path(path), data), path, language)
    except OSError as error:
        raise TaxonomyError(cannot_be_read(path, error)) from None
    except InputError:
        cause = f"{path}: cannot be read as text. Save it as UTF-8."
        raise TaxonomyError(cause, "bad-encoding") from None


def write_taxonomy(
    taxonomy: Taxonomy,
    target: PathLike,
    preface: str = "",
    comments: Mapping[str, str] | None = None,
) -> None:
    """In the format that `target`'s extension names. In YAML, `comments` go above labels, by id."""
    suffix, module = Path(target).suffix.lower(), module_for(target)
    if preface and module and suffix != ".txt":  # it would be read back as that other format
        cause = f"{target}: a draft is written in YAML. End the name in .yaml."
        raise InputError(cause, "unsupported-format")
    if preface or suffix in YAML_SUFFIXES:
        with replacing(target) as path:
            path.write_text(to_yaml(taxonomy, preface, comments), "utf-8")
        return
    if not module or suffix == ".xlsm":
        known = ", ".join(s for s in (*YAML_SUFFIXES, *MODULES) if s != ".xlsm")
        cause = f"{target}: unknown output format. End the name in {known}."
        raise InputError(cause, "unsupported-format")
    used = {key for label in taxonomy.model_dump(exclude_defaults=True)["labels"] for key in label}
    if lost := sorted(used - {"name", "term", *module.KEPT}):
        log.warning("A %s file has no place for the labels' %s.", suffix, ", ".join(lost))
    module.write(taxonomy, Path(target))

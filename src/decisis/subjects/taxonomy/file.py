"""Reading and writing a taxonomy. Each mistake in our YAML file is reported by its line."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from decisis.corpus.reading.decoding import decode
from decisis.errors import InputError
from decisis.files import PathLike, replacing
from decisis.progress import log
from decisis.subjects.taxonomy.exchange import MODULES, module_for
from decisis.subjects.taxonomy.exchange.concepts import assemble
from decisis.subjects.taxonomy.mistakes import (
    TaxonomyError,
    in_plain_words,
    listing,
    unusable_terms,
)
from decisis.subjects.taxonomy.schema import FORMAT, Location, Taxonomy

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
            return _read_yaml(path, decode(data, None))
        return assemble(module.read_concepts(Path(path), data), path, language)
    except OSError as error:
        raise TaxonomyError(f"{path}: cannot be read ({error.strerror}).") from None
    except InputError:
        cause = f"{path}: cannot be read as text. Save it as UTF-8."
        raise TaxonomyError(cause, "bad-encoding") from None


def _read_yaml(path: PathLike, content: str) -> Taxonomy:
    try:
        fields = YAML(typ="base").load(content)  # all text: "No" and "1.10" stay what they are
    except (YAMLError, RecursionError) as error:
        raise TaxonomyError(f"{path}, {_syntax_error(error, content)}") from None
    version = str(fields.get("format", "")) if isinstance(fields, dict) else ""
    if version.isdecimal() and int(version) > FORMAT:
        raise TaxonomyError(f"{path}: made by a newer Decisis. Upgrade to open it.", "newer-format")
    try:
        taxonomy = Taxonomy.model_validate(fields)
        if not (mistakes := list(unusable_terms(taxonomy))):
            return taxonomy
    except ValidationError as error:
        mistakes = in_plain_words(error)
    root = YAML(typ="base").compose(content)
    by_line = sorted({(_line(root, location), message) for location, message in mistakes})
    raise listing([f"{path}, line {line}: {message}" for line, message in by_line])


def write_taxonomy(
    taxonomy: Taxonomy,
    target: PathLike,
    preface: str = "",
    comments: Mapping[str, str] | None = None,
) -> None:
    """In the format that `target`'s extension names. In YAML, `comments` go above labels, by id."""
    suffix = Path(target).suffix.lower()
    if not (preface or suffix in YAML_SUFFIXES):
        if not (module := module_for(target)) or suffix == ".xlsm":
            known = ", ".join(s for s in (*YAML_SUFFIXES, *MODULES) if s != ".xlsm")
            cause = f"{target}: unknown output format. End the name in {known}."
            raise InputError(cause, "unsupported-format")
        used = {
            key for label in taxonomy.model_dump(exclude_defaults=True)["labels"] for key in label
        }
        if lost := sorted(used - {"name", "term", *module.KEPT}):
            log.warning("A %s file has no place for the labels' %s.", suffix, ", ".join(lost))
        module.write(taxonomy, Path(target))
        return
    fields = taxonomy.model_dump(mode="json", exclude_defaults=True)
    top: dict[str, Any] = {"format": FORMAT}
    top |= {"language": taxonomy.language} if taxonomy.language else {}
    if taxonomy.areas:
        top["areas"] = [area if "spellings" in area else area["name"] for area in fields["areas"]]
    labels = _dumped(fields["labels"])
    if comments:
        entries = (_comment(comments[label["id"]]) + _dumped([label]) for label in fields["labels"])
        labels = "\n".join(entries)
    with replacing(target) as path:
        heading = f"{_comment(preface)}\n" if preface else ""
        path.write_text(f"{heading}{_dumped(top)}\nlabels:\n{labels}", "utf-8")


def _comment(text: str) -> str:
    return indent(f"{text}\n", "# ", lambda line: True).replace("# \n", "#\n")


def _dumped(value: Any) -> str:
    yaml, out = YAML(typ="safe"), io.StringIO()
    yaml.width, yaml.default_flow_style = 1000, False
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.dump(value, out)
    return out.getvalue()


def _syntax_error(error: Exception, content: str) -> str:
    if (position := getattr(error, "position", None)) is not None:
        line = content[:position].count("\n") + 1
        return f"line {line}: there is a control character. Retype the line."
    if (mark := getattr(error, "problem_mark", None)) is None:
        return "line 1: this is not a taxonomy."
    return (
        f"line {mark.line + 1}: {getattr(error, 'problem', '')}. Indent with spaces, give each key "
        "once, and put single quotes around text that has a colon, brackets or a backslash."
    )


def _line(node: Node | None, location: Location) -> int:
    """The line of the deepest part of `location` that the file has."""
    line = node.start_mark.line if node else 0
    for step in location:
        if isinstance(node, MappingNode):
            key, node = next((pair for pair in node.value if pair[0].value == step), (None, None))
            line = key.start_mark.line if key else line
        elif isinstance(node, SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line if node else line
    return line + 1

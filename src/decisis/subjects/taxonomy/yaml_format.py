"""Our own format for a taxonomy. Each mistake in a file is reported by its line."""

import io
from collections.abc import Mapping
from textwrap import indent
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from decisis.files import PathLike
from decisis.subjects.taxonomy.mistakes import TaxonomyError, listing, validated
from decisis.subjects.taxonomy.schema import FORMAT, Location, MistakesError, Taxonomy


def from_yaml(path: PathLike, content: str) -> Taxonomy:
    try:
        fields = YAML(typ="base").load(content)  # all text: "No" and "1.10" stay what they are
    except (YAMLError, RecursionError) as error:
        raise TaxonomyError(f"{path}, {_syntax_error(error, content)}") from None
    version = str(fields.get("format", "")) if isinstance(fields, dict) else ""
    if version.isdecimal() and float(version) > FORMAT:
        raise TaxonomyError(f"{path}: made by a newer Decisis. Upgrade to open it.", "newer-format")
    try:
        return validated(fields)
    except MistakesError as error:
        mistakes = error.mistakes
    root = YAML(typ="base").compose(content)
    by_line = sorted({(_line(root, location), message) for location, message in mistakes})
    raise listing([f"{path}, line {line}: {message}" for line, message in by_line])


def to_yaml(taxonomy: Taxonomy, preface: str, comments: Mapping[str, str] | None) -> str:
    fields = taxonomy.to_fields()
    top: dict[str, Any] = {"format": FORMAT}
    top |= {"language": taxonomy.language} if taxonomy.language else {}
    if taxonomy.areas:
        top["areas"] = [area if "spellings" in area else area["name"] for area in fields["areas"]]
    labels = _dumped(fields["labels"])
    if comments:
        entries = (_comment(comments[label["id"]]) + _dumped([label]) for label in fields["labels"])
        labels = "\n".join(entries)
    heading = f"{_comment(preface)}\n" if preface else ""
    return f"{heading}{_dumped(top)}\nlabels:\n{labels}"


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

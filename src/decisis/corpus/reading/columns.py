"""The names of the columns that are read. `cases` has those of a criminal case."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

from decisis.corpus.reading import cases, paths
from decisis.corpus.reading.cells import column_key
from decisis.corpus.reading.settings import Reading
from decisis.errors import Problem

# The columns of exports from China Judgements Online and the databases that copy it.
CASE_NUMBER, CAUSE_OF_ACTION = "案号", "案由"
WHOLE_TEXT = ("全文", "正文", "文书内容", "文书正文", "裁判文书内容")
METADATA = ("area", "subject", "language")
HEADING_NAMES = {
    "court": ("court", "法院", "审理法院", "法院名称"),
    "date": ("date", "裁判日期"),
    "year": ("year",),
    "citation": ("citation", CASE_NUMBER),
    "title": ("title", "案件名称"),
}
HEADING_COLUMNS = frozenset(name for names in HEADING_NAMES.values() for name in names)
_NESTED = ("meta", "term_of_imprisonment")
_OTHER = ("label", "complete", CASE_NUMBER, CAUSE_OF_ACTION, *METADATA, *_NESTED)
_KNOWN = cases.COLUMNS.union(_OTHER)


def text_columns(reading: Reading) -> tuple[str, ...]:
    name = column_key(reading.text_column)
    return (name, "fact", *WHOLE_TEXT) if name == Reading.text_column else (name,)


def known_columns(reading: Reading) -> frozenset[str]:
    """With the first step of each path, which is the column that holds it."""
    named = [column_key(name) for name in named_columns(reading)]
    return _KNOWN.union(named, (paths.steps(name)[0] for name in named), map(field_name, named))


def named_columns(reading: Reading) -> tuple[str, ...]:
    return reading.text_column, reading.id_column, reading.labels_column, *reading.kept


@lru_cache(1024)
def field_name(column: object) -> str:
    """Flattening CAIL's records gives columns such as `meta.accusation`."""
    name = column_key(str(column))
    return name.rpartition(".")[2] if name.startswith(_NESTED) else name


def flatten_fields(row: Mapping[Any, Any]) -> dict[str, Any]:
    """CAIL nests the judgment under `meta`; spreadsheets hold the same fields flat."""
    fields = {field_name(name): value for name, value in row.items()}
    for parent in _NESTED:
        if isinstance(fields.get(parent), dict):
            nested = fields.pop(parent)
            fields = {field_name(name): value for name, value in nested.items()} | fields
    return fields


def missing_column(setting: str, reading: Reading, found: Mapping[str, Any]) -> Problem:
    names = ", ".join(column[:60] for column in islice(paths.leaves(found), 12)) or "none"
    cause = f'no "{getattr(reading, setting)}" column (found: {names}).'
    return Problem(cause, "missing-column", setting, "Name it with {}.")

"""Parsing cells: text, lists, booleans and numbers, as people and programs write them."""

import ast
import json
import re
import unicodedata
import warnings
from collections.abc import Mapping
from datetime import datetime, time
from functools import lru_cache
from typing import Any

from decisis.corpus.records import Label
from decisis.errors import InputError

_CONTROLS = [point for point in (*range(32), 127) if not chr(point).isspace()]
_INVISIBLE = dict.fromkeys([*_CONTROLS, *map(ord, "\u00ad\u200b\u2060\ufeff")])
_BOOLEANS = dict.fromkeys(("true", "1", "1.0", "yes", "igaz", "igen", "是"), True) | dict.fromkeys(
    ("false", "0", "0.0", "no", "hamis", "nem", "否", ""), False
)
_NULLS = frozenset(("", "NA", "<NA>", "NaN", "nan", "NULL", "null", r"\N"))
_LIST_START = re.compile(r"""\[\s*(["'{\]]|[\d.,\s]+\]$)""")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
# With thousands separators, as a spreadsheet shows them: 3,000 or 3 000 or 1.200.000,00.
_GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}(?:([,. ])\d{3})(?:\1\d{3}){0,3}(?:(?!\1)[.,]0+)?")
_PLAIN_NUMBER = re.compile(r"\d{1,15}(?:[.,]\d+)?(?:[eE]\+?0?\d)?")
_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?]|HIÁNYZIK)")


@lru_cache(4096)
def clean_text(text: str) -> str:
    """Compose accents, collapse white space and remove invisible characters."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


@lru_cache(1024)
def column_key(name: str) -> str:
    """A column's name for matching: `Death penalty ` becomes `death_penalty`."""
    return re.sub(r"[ -]", "_", clean_text(unicodedata.normalize("NFKC", name[:200])).casefold())


def is_missing(value: object) -> bool:
    """None, NaN, pandas' NA and NaT, an empty cell, or a marker such as NULL."""
    if isinstance(value, str):
        return value.strip() in _NULLS
    return (
        value is None
        or (isinstance(value, float) and value != value)
        or type(value).__name__ in ("NAType", "NaTType")
    )


def parse_text(value: object) -> str:
    """A scalar as text. Spreadsheets store whole numbers as floats, so 8.0 gives "8"."""
    if isinstance(value, str):
        return value.strip()
    if value is None or isinstance(value, int):
        return "" if value is None else str(value)
    if isinstance(value, InputError):  # a broken cell is an error only if its column is used
        raise value
    if isinstance(value, list | tuple | Mapping):
        raise InputError(f"expected one value, not {str(value)[:60]}.", "bad-value")
    if is_missing(value):
        return ""
    if isinstance(value, datetime) and value.time() == time():  # a spreadsheet's day
        value = value.date()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def parse_list(value: Any) -> list[Any]:
    """Accepts a list, or text that holds one: JSON, Python's notation, `a; b` or `a|b`.

    The items are returned as normalised text, except for dicts and `Label` records.
    """
    if isinstance(value, str):
        value = value.strip()
        if _SHEET_ERROR.fullmatch(value):
            raise InputError(f"holds the spreadsheet error {value}. Mend it.", "bad-value")
        value = _parse_bracketed(value) if _LIST_START.match(value) else _split_list(value)
    elif hasattr(value, "tolist"):
        value = value.tolist()
    elif isinstance(value, (set, frozenset)):
        value = sorted(value, key=str)
    listed = value if isinstance(value, (list, tuple)) else [value]
    cleaned = [v if isinstance(v, (dict, Label)) else clean_text(parse_text(v)) for v in listed]
    return [item for item in cleaned if item != ""]


def _split_list(cell: str) -> list[str]:
    if re.search("[;；]", cell) and re.search("[|｜]", cell):
        cause = f'"{cell[:60]}" has both ; and |. Use one, or write ["a", "b"].'
        raise InputError(cause, "bad-value")
    return re.split(r"[;；|｜\r\n]", cell)


def _parse_bracketed(cell: str) -> Any:
    try:
        # pandas writes lists as ['a', 'b'], and arrays as ['a' 'b'].
        only_texts = re.fullmatch(r"\[[,\s]*\]", _QUOTED.sub("", cell))
        if only_texts and re.match(r"\[\s*'|.*?[,\s]'", cell):
            with warnings.catch_warnings(action="ignore"):
                return [ast.literal_eval(quoted) for quoted in _QUOTED.findall(cell)]
        return json.loads(cell)
    except (ValueError, SyntaxError, RecursionError):
        cause = f'{cell[:60]} is no valid list. Write ["a", "b"] or a; b.'
        raise InputError(cause, "bad-value") from None


def parse_bool(value: object) -> bool:
    if isinstance(value, bool):
        return value
    try:
        return _BOOLEANS[parse_text(value).lower()]
    except KeyError:
        raise InputError(f'"{str(value)[:60]}" is neither true nor false.', "bad-value") from None


def parse_amount(value: object, what: str) -> float | None:
    if type(value) is int and 0 <= value < 10**15:
        return float(value)
    text = unicodedata.normalize("NFKC", parse_text(value))
    if isinstance(value, str) and (grouped := _GROUPED_NUMBER.fullmatch(text)):
        if grouped[1] == "." and text.count(".") == 1 and "," not in text:
            cause = f'{what} is "{text}", which is ambiguous. Leave out the point.'
            raise InputError(cause, "bad-value")
        text = text.replace(grouped[1], "")
    if text and not _PLAIN_NUMBER.fullmatch(text):
        cause = f'{what} is "{text[:60]}". Give a plain number of zero or more.'
        raise InputError(cause, "bad-value")
    return float(text.replace(",", ".")) if text else None


def first_value(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    """The cell of the first of these columns that the row has. None if it is empty."""
    for name in names:
        if name in fields:
            return None if is_missing(fields[name]) else fields[name]
    return None

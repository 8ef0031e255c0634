"""Fields inside nested records, named as in `casebody.opinions.text` or `opinions[0].text`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from decisis.corpus.reading.cells import column_key

_DEPTH_LISTED = 5


def is_path(name: str) -> bool:
    return "." in name or "[" in name


@lru_cache(256)
def steps(path: str) -> list[str]:
    """JSONPath's `$` and `[*]` are accepted, and add nothing."""
    return [column_key(s) for s in re.split(r"[.\[\]]", path) if s not in ("", "*", "$")] or [""]


def follow(record: Mapping[Any, Any], path: str) -> Any:
    """None if nothing is there. A list is passed through whole, unless a number picks an item."""
    found: list[Any] = [record]
    for step in steps(path):
        if step.isdecimal() and any(isinstance(value, list | tuple) for value in found):
            lists = (value for value in found if isinstance(value, list | tuple))
            found = [item for value in lists for item in value[int(step) : int(step) + 1]]
        else:
            records = (item for item in items(found) if isinstance(item, Mapping))
            found = [v for r in records for key, v in r.items() if column_key(str(key)) == step]
    return found[0] if len(found) == 1 else list(items(found)) or None


def items(value: Any) -> Iterator[Any]:
    """The values in a list, in lists within it, or the one value. Nulls are left out."""
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        yield from (item for each in value for item in items(each))
    elif value is not None:
        yield value


def leaves(record: Mapping[Any, Any], depth: int = _DEPTH_LISTED) -> Iterator[str]:
    """The path of each value, for messages. A list's first item stands for all."""
    for key, value in record.items():
        inner = next(items(value), None)
        if depth and inner and isinstance(inner, Mapping):
            yield from (f"{key}.{path}" for path in leaves(inner, depth - 1))
        else:
            yield str(key)

"""Ids and paths in the form that a database can hold."""

import re


def storable(name: str) -> str:
    """An id or path with lone surrogates and NULs escaped, which text columns cannot hold."""
    if name.isprintable():
        return name
    return name.encode("utf-8", "backslashreplace").decode().replace("\0", "\\0")


def as_given(stored: str) -> str:
    """Undo `storable`'s escaping of surrogates, which stand for a file name's invalid bytes."""
    if "\\ud" not in stored:
        return stored
    return re.sub(r"\\u(d[89a-f][0-9a-f]{2})", lambda escape: chr(int(escape[1], 16)), stored)

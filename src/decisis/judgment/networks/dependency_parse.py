"""Finds collocations as the paper does, as the arcs of a dependency parse. The parser is spaCy.

Parsing is far slower than training, so each text's pairs are cached on disk, as hashes.
"""

import os
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import numpy as np

from decisis import __version__
from decisis.errors import DecisisError, MissingExtraError, require_extra
from decisis.judgment.networks.collocations import MAX_PAIRS, Item, pack_pairs
from decisis.judgment.networks.ragged import Ragged
from decisis.languages.zh.quantities import find_quantities
from decisis.learning.hashes import digest
from decisis.text.normalising import clean

PIPELINE = "zh_core_web_sm"
MAX_CHARACTERS = 2000  # parsed of each text: more than enough for MAX_PAIRS
_parser_lock = threading.Lock()  # spaCy does not promise that threads can share a pipeline


def parser_name() -> str:
    require_extra("parser", "spacy", "A dependency parse")
    try:
        return f"spaCy {PIPELINE} {version(PIPELINE)}"
    except PackageNotFoundError:
        raise MissingExtraError(
            f"spaCy's Chinese model is missing. Run: python -m spacy download {PIPELINE}"
        ) from None


def dependency_pairs(texts: Sequence[str]) -> Ragged:
    source = f"{parser_name()} {__version__}"
    texts = [clean(text[:MAX_CHARACTERS]).lower() for text in texts]
    keys = [digest(source, text) for text in texts]
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "decisis"
    cache_file = folder / "collocations.sqlite"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with _parser_lock, closing(sqlite3.connect(cache_file, timeout=60)) as database, database:
            found = _load_or_parse(database, dict(zip(keys, texts, strict=True)))
    except (OSError, sqlite3.Error) as error:
        raise DecisisError(
            f"{cache_file}: the cache cannot be used ({error}). Delete it, or set XDG_CACHE_HOME.",
            "database",
        ) from error
    pairs = np.frombuffer(bytearray().join(found[key] for key in keys), np.int64).reshape(-1, 2)
    return Ragged.of(pairs, [len(found[key]) // (2 * pairs.itemsize) for key in keys])


def _load_or_parse(database: sqlite3.Connection, texts: dict[str, str]) -> dict[str, bytes]:
    database.execute("CREATE TABLE IF NOT EXISTS parses (key TEXT PRIMARY KEY, pairs BLOB)")
    rows = (database.execute("SELECT * FROM parses WHERE key = ?", [k]).fetchone() for k in texts)
    found = dict(filter(None, rows))
    if missing := [key for key in texts if key not in found]:
        parses = _pipeline().pipe((texts[key] for key in missing), batch_size=32)
        parsed = {k: pack_pairs(arcs(p)).tobytes() for k, p in zip(missing, parses, strict=True)}
        database.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", parsed.items())
        found |= parsed
    return found


@cache
def _pipeline() -> Any:
    import spacy

    return spacy.load(PIPELINE, exclude=["tagger", "attribute_ruler", "ner"])


def arcs(parse: Any) -> list[tuple[Item, Item]]:
    """(Head, dependent) pairs. A number with its unit is one item, and such pairs come first."""
    quantity_at = {at: q for q in find_quantities(parse.text) for at in range(q.start, q.end)}
    items: list[Item] = [
        next(
            (quantity_at[i] for i in range(t.idx, t.idx + len(t.text)) if i in quantity_at), t.text
        )
        for t in parse
    ]
    pairs = [
        (items[token.head.i], items[token.i])
        for token in parse
        if not (token.is_punct or token.is_space) and items[token.head.i] is not items[token.i]
    ]
    return sorted(pairs, key=lambda pair: all(isinstance(i, str) for i in pair))[:MAX_PAIRS]

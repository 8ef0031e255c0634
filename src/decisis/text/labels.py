"""Deciding when two spellings name the same label."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from decisis.text.normalising import clean


def label_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or the encoding of accents."""
    folded = clean(name).casefold().replace("õ", "ő").replace("û", "ű")  # Hungarian in Latin-1
    return " ".join(folded.split())


def slug(name: str) -> str:
    """An id made from a name: "Hibás teljesítés" gives "hibas-teljesites"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label_key(name)))
    return "-".join(re.findall(r"[^\W_]+", bare))


def commonest_first(spellings: Counter[str]) -> list[str]:
    """Ties go to the alphabetically first."""
    return sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling))


def commonest_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each `label_key`, its most frequent spelling."""
    spellings: dict[str, str] = {}
    for name in commonest_first(Counter(names)):
        spellings.setdefault(label_key(name), name)
    return spellings

"""The articles of China's Criminal Law that a verdict rests on."""

from functools import lru_cache

from decisis.references.china import find_citations

FIRST_SPECIAL = 102  # the articles before it are the general part


@lru_cache(4096)
def cited_articles(basis: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those of the special part, which defines the offences, and those of the general part."""
    citations = [each for each in find_citations(basis) if (each.act or "").endswith("刑法")]
    found = dict.fromkeys(number for each in citations for number, _ in each.provisions if number)
    special = tuple(a for a in found if int(a.partition("-")[0]) >= FIRST_SPECIAL)
    return special, tuple(article for article in found if article not in special)

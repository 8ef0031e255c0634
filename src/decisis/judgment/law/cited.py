"""Which of the articles that a court cites belong to a defendant's charges."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from decisis.judgment.law.names import articles_of, provision
from decisis.references.china import find_citations

FIRST_SPECIAL = 102  # the articles before it are the general part


@lru_cache(4096)
def cited_articles(basis: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The Criminal Law's articles in a citation: those of the special part, and the general."""
    citations = [each for each in find_citations(basis) if (each.act or "").endswith("刑法")]
    found = dict.fromkeys(
        article for each in citations for article, _ in each.provisions if article
    )
    special = tuple(a for a in found if int(a.partition("-")[0]) >= FIRST_SPECIAL)
    return special, tuple(article for article in found if article not in special)


def articles_for(charges: Sequence[str], basis: str, others: Collection[str] = ()) -> list[str]:
    """The cited articles, less those of the `others`, which are other defendants' charges.

    A charge whose article is not cited gets the one that defines it.
    """
    own = {charge: articles_of(charge) for charge in charges}
    theirs = {a for charge in others for a in articles_of(charge)}.difference(*own.values())
    cited = [provision(a, charges) for a in cited_articles(basis)[0] if a not in theirs]
    uncited = [each[0] for each in own.values() if each and set(each).isdisjoint(cited)]
    return list(dict.fromkeys((*cited, *uncited))) if charges else []

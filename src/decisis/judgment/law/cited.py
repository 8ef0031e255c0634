"""Which of the articles that a court cites belong to a defendant's charges."""

from collections.abc import Collection, Sequence

from decisis.judgment.law.names import articles_of, provision
from decisis.references.criminal_law import cited_articles


def articles_for(charges: Sequence[str], basis: str, others: Collection[str] = ()) -> list[str]:
    """The cited articles, less those of the `others`, which are other defendants' charges.

    A charge whose article is not cited gets the one that defines it.
    """
    own = {charge: articles_of(charge) for charge in charges}
    theirs = {a for charge in others for a in articles_of(charge)}.difference(*own.values())
    cited = [provision(a, charges) for a in cited_articles(basis)[0] if a not in theirs]
    uncited = [each[0] for each in own.values() if each and set(each).isdisjoint(cited)]
    return list(dict.fromkeys((*cited, *uncited))) if charges else []

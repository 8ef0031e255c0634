"""A shortlist of the decided cases of some charges, for a judgment model to compare."""

from collections.abc import Sequence

import numpy as np

from decisis.corpus.records import Case, Document
from decisis.similar.analysis import profiles
from decisis.similar.entries import AMOUNTS, Filter
from decisis.similar.facets import Facets
from decisis.similar.file import IndexFile
from decisis.similar.ranking import Vectors, amount_ratios, best_first

Amount = tuple[str, float]


def shortlist(
    file: IndexFile,
    facets: Facets,
    vectors: Vectors,
    text: str,
    labels: Sequence[str],
    amount: Amount | None,
    most: int,
) -> list[tuple[Case, str]]:
    """Up to `most` that are nearest in wording, then as many that are nearest in `amount`."""
    among = np.zeros(len(facets.days), np.bool_)
    for label in labels:
        among |= facets.passing(file, Filter(label=label))
    [profile] = profiles([Document("", text)], file.language)
    candidates = np.flatnonzero(among)
    [by_wording] = vectors.scores([profile._replace(amounts=(0, 0))], among)
    numbers = best_first(candidates, by_wording, most)
    if amount and amount[0] in AMOUNTS:
        theirs, closeness = vectors.amounts[:, AMOUNTS.index(amount[0])], np.zeros(len(among))
        closeness[vectors.numbers] = amount_ratios(theirs, amount[1])
        numbers += best_first(candidates, closeness, most)
    return [_case(file, number) for number in dict.fromkeys(numbers)]


def _case(file: IndexFile, number: int) -> tuple[Case, str]:
    entry = file.entry(number)
    judgment = {name: getattr(entry, name) for name in ("term", "fine", "penalty", "probation")}
    return Case(entry.id, file.text(number), charges=tuple(entry.labels), **judgment), entry.opening

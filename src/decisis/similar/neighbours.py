"""The documents nearest to whole texts: a shortlist by cosine, reranked by subjects."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from decisis.similar.analysis import Profile
from decisis.similar.entries import Match, Search
from decisis.similar.facets import Facets
from decisis.similar.file import IndexFile
from decisis.similar.ranking import (
    MIN_COSINE,
    SHORTLIST_SIZE,
    Vectors,
    best_first,
    rerank_by_subjects,
)

Subjects = Mapping[str, float]  # a model's probabilities for a text


def nearest(
    file: IndexFile,
    facets: Facets,
    vectors: Vectors,
    queries: Sequence[tuple[Profile, Subjects]],
    settings: Search,
) -> Iterator[list[Match]]:
    """The matches of each of up to SIMD_BATCH queries."""
    found = vectors.scores([profile for profile, _ in queries], facets.passing(file, settings))
    for (_, subjects), cosines in zip(queries, found, strict=True):
        related = np.flatnonzero(cosines >= MIN_COSINE)
        numbers = best_first(related, cosines, max(SHORTLIST_SIZE, settings.top))
        labels = facets.labels_of(file, numbers)
        scores = rerank_by_subjects(cosines[numbers].tolist(), labels, subjects)
        ranked = sorted(zip(scores, numbers, strict=True), key=lambda pair: -pair[0])
        yield [
            Match.model_validate(file.fields(number) | {"score": round(min(score, 1), 3)})
            for score, number in ranked[: settings.top]
        ]

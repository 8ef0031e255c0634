"""Adding edited copies of the rare labels' documents to a training corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from decisis.learning.vocabulary import Vocabulary
from decisis.parallel.threads import in_threads
from decisis.subjects.augmentation.edits import Augmenter
from decisis.subjects.examples import Examples
from decisis.subjects.features import Features, count_features
from decisis.subjects.settings import Edit
from decisis.text.counts import Counts

COPIED_AT_ONCE = 16  # documents


def with_copies(
    examples: Examples,
    texts: Mapping[int, str],
    augmenter: Augmenter,
    edits: Sequence[Edit],
    seed: int,
) -> Examples:
    """`texts` are the documents to copy, by row. Each is copied once for each of `edits`."""
    # Copies must not make one document's words, such as its names, look common enough to store.
    words = Vocabulary.fit(examples.counts)
    grams = Vocabulary.fit([counts.opening for counts in examples.counts])

    def counted(rows: list[int]) -> Features:
        copies = [
            copy
            for row in rows
            for copy in augmenter.copies(texts[row], edits, np.random.default_rng([seed, row]))
        ]
        counts = count_features(copies, examples.language, examples.max_reference_words)
        return Features(**vars(_only_in(words, counts)), opening=_only_in(grams, counts.opening))

    copied = sorted(texts)
    batches = (copied[i : i + COPIED_AT_ONCE] for i in range(0, len(copied), COPIED_AT_ONCE))
    sources = np.concatenate([np.arange(len(examples)), np.repeat(copied, len(edits))]).astype(int)
    return replace(
        examples,
        counts=[*examples.counts, *in_threads(counted, batches)],
        truth=examples.truth[sources],
        areas=examples.areas[sources],
        years=examples.years[sources],
        groups=examples.groups[sources],
        copies=len(sources) - len(examples),
    )


def _only_in(vocabulary: Vocabulary, counts: Counts) -> Counts:
    kept = vocabulary.columns(counts.features) >= 0
    bounds = np.concatenate([[0], np.cumsum(kept)])[counts.bounds]
    return Counts(counts.features[kept], counts.counts[kept], counts.depths[kept], bounds)

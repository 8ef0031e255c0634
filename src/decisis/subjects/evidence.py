"""The passages and law references behind a label."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.languages.findings import Reference
from decisis.languages.language import Language
from decisis.learning.answers import Passage
from decisis.learning.evidence import passages
from decisis.references.finding import find_references
from decisis.references.mentions import most_specific
from decisis.subjects.features import MAX_NGRAM, count_features, first_words, opening_grams
from decisis.subjects.method import Method
from decisis.text.counts import hash_names, ngrams

MAX_PASSAGES, MAX_REFERENCES = 4, 3
MIN_REFERENCE_SHARE = 0.1  # of the weakest passage's weight; a weaker reference is left out


def explainer(
    text: str, area: int, method: Method, language: Language
) -> Callable[[int], list[Passage]]:
    """A function from label to evidence. A feature's weight is split among its occurrences."""
    features = count_features([text], language, method.max_reference_words)
    tokens = language.tokenize([text])
    contributions = method.contributions(features, area)
    [opening] = first_words([text], tokens, method.max_reference_words)
    references = most_specific(find_references(opening, language))

    grams = ngrams(tokens.hashes, MAX_NGRAM)
    cited = [reference.features() for reference in references]
    reference_of = np.repeat(np.arange(len(cited)), [len(names) for names in cited])
    word_grams = [grams[n, : max(0, len(tokens.ids) - n)] for n in range(MAX_NGRAM)]
    letter_grams, middle_tokens, _ = opening_grams(tokens)
    reference_hashes = hash_names([name for names in cited for name in names])
    # For each occurrence of a word n-gram, reference or character n-gram, in that order: its
    # index among the text's distinct features, and its offset in the text.
    occurrences = np.concatenate(
        [
            _indices(features.features, np.concatenate([*word_grams, reference_hashes])),
            _indices(features.opening.features, ngrams(letter_grams, 1)[0])
            + len(features.features),
        ]
    )
    offsets = np.concatenate(
        [
            *(tokens.starts[: len(grams_of_size)] for grams_of_size in word_grams),
            np.array([reference.start for reference in references], np.int64)[reference_of],
            tokens.starts[middle_tokens],
        ]
    )
    repeats = np.bincount(occurrences)[occurrences]
    of_references = occurrences[sum(map(len, word_grams)) :][: len(reference_hashes)]

    def evidence(label: int) -> list[Passage]:
        added = contributions(label)
        best = passages(text, offsets, added[occurrences] / repeats, MAX_PASSAGES)
        min_weight = MIN_REFERENCE_SHARE * best[-1].weight if best else 0
        sums = np.bincount(reference_of, added[of_references], len(references))
        return best + _top_references(text, references, sums, min_weight)

    return evidence


def _indices(distinct: NDArray[np.uint32], wanted: NDArray[np.uint32]) -> NDArray[np.int64]:
    order = np.argsort(distinct)
    return order[np.searchsorted(distinct, wanted, sorter=order)]


def _top_references(
    text: str, references: list[Reference], weights: NDArray[Any], min_weight: float
) -> list[Passage]:
    """The first mention of each of the provisions with the highest weights."""
    chosen: dict[str, Passage] = {}
    for i in np.argsort(-weights, kind="stable"):
        if weights[i] <= min_weight or len(chosen) == MAX_REFERENCES:
            break
        cited, weight = references[i], round(float(weights[i]), 4)
        name = cited.features()[-1].removeprefix("§ ")
        quote = {"start": cited.start, "end": cited.end, "text": text[cited.start : cited.end]}
        chosen.setdefault(name, Passage(**quote, weight=weight, reference=name))
    return list(chosen.values())

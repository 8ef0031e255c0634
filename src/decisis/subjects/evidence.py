"""The passages and law references behind a label."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.languages.findings import Reference
from decisis.languages.language import Language
from decisis.learning.answers import Passage
from decisis.learning.evidence import Sentences
from decisis.references.finding import citation_features, find_citations
from decisis.references.mentions import most_specific, references_of
from decisis.subjects.features import MAX_NGRAM, Features, first_words, opening_grams
from decisis.subjects.method import Method
from decisis.text.counts import count_with_occurrences

MAX_PASSAGES, MAX_REFERENCES = 4, 3
MIN_REFERENCE_SHARE = 0.1  # of the weakest passage's weight; a weaker reference is left out


class LocatedFeatures:
    """Counts texts as `count_features` does, and keeps where in them each feature occurs."""

    def __init__(self, texts: Sequence[str], language: Language, method: Method) -> None:
        self._texts, self._method = texts, method
        self._tokens = tokens = language.tokenize(texts)
        openings = first_words(texts, tokens, method.max_reference_words)
        self._citations = [find_citations(opening, language) for opening in openings]
        self._names = list(map(citation_features, self._citations))
        words, self._of_words = count_with_occurrences(
            tokens.hashes, tokens.bounds, MAX_NGRAM, self._names
        )
        grams, middle_tokens, bounds = opening_grams(tokens)
        opening, self._of_grams = count_with_occurrences(grams, bounds, 1)
        self._gram_offsets = np.split(tokens.starts[middle_tokens], bounds[1:-1])
        self.counts = Features(**vars(words), opening=opening)

    def explainer(self, row: int, vector: csr_array, area: int) -> Callable[[int], list[Passage]]:
        """A function from label to evidence. A feature's weight is split among its occurrences."""
        text, counts = self._texts[row], self.counts.of_text(row)
        known, weights = self._method.in_vocabulary(counts), self._method.explainer(vector, area)
        entries = np.flatnonzero(known)
        starts = self._tokens.starts[slice(*self._tokens.bounds[row : row + 2])]

        # Each occurrence is given by its index among the text's distinct features.
        ends = np.cumsum([max(0, len(starts) - n) for n in range(MAX_NGRAM)])
        *of_words, of_names = np.split(self._of_words[row], ends)
        references, reference_of, of_references = self._references(row, of_names)
        others = np.concatenate([of_references, self._of_grams[row] + len(counts.features)])
        repeats = np.bincount(np.concatenate([*of_words, others]), minlength=len(known))
        shares = vector.data / np.maximum(repeats[entries], 1)
        cited_at = np.array([reference.start for reference in references], np.int32)[reference_of]
        sentences = Sentences(text, np.concatenate([starts, cited_at, self._gram_offsets[row]]))

        def evidence(label: int) -> list[Passage]:
            added = np.zeros(len(known))  # by each occurrence
            added[entries] = shares * weights(label)
            by_place = np.concatenate([added[of_words[0]], added[others]])
            for longer in of_words[1:]:  # an n-gram stands at its first word
                by_place[: len(longer)] += added[longer]
            best = sentences.best(by_place, MAX_PASSAGES)
            min_weight = MIN_REFERENCE_SHARE * best[-1].weight if best else 0
            whole = added[of_references] * repeats[of_references]
            sums = np.bincount(reference_of, whole, len(references))
            return best + _top_references(text, references, sums, min_weight)

        return evidence

    def _references(
        self, row: int, of_names: NDArray[np.int64]
    ) -> tuple[list[Reference], NDArray[np.int64], NDArray[np.int64]]:
        """A text's references and, for each of their features, its reference and its index."""
        found = (r for each in self._citations[row] for r in references_of(self._texts[row], each))
        references = most_specific(list(found))
        index = dict(zip(self._names[row], of_names.tolist(), strict=True))
        pairs = [(n, index[name]) for n, each in enumerate(references) for name in each.features()]
        numbers, indices = np.array(pairs, np.int64).reshape(-1, 2).T
        return references, numbers, indices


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

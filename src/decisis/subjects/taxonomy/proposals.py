"""Filter terms for the editor to consider: terms of a label's documents and few others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from decisis.languages.language import Language
from decisis.learning.selection import best
from decisis.learning.vocabulary import Vocabulary
from decisis.references.finding import reference_features
from decisis.subjects.examples import Examples
from decisis.subjects.features import MAX_NGRAM
from decisis.subjects.sparse import document_frequency
from decisis.subjects.taxonomy.negatives import cited_features
from decisis.subjects.truth import Truth
from decisis.subjects.validation import FEW_EXAMPLES
from decisis.text.counts import hash_names, ngrams
from decisis.text.labels import label_key
from decisis.text.normalising import clean

PROPOSED = 3  # for each label
CANDIDATES = 40  # many cannot be turned back into words, or are names
TEXTS_KEPT = 8  # of each label, to turn a feature's hash back into words
STOP_WORD_SHARE = 0.7  # a word in such a share of all documents is no part of a legal expression
MIN_RECALL = 0.2  # the share of the label's documents that have the term
MIN_PRECISION = 0.5  # of the documents with the term, the share that have the label


@dataclass(frozen=True)
class Proposal:
    """A term in `labelled` of the label's documents, which would filter out `removed` others."""

    label: str
    term: str
    reference: bool
    labelled: int
    removed: int


def propose_terms(
    examples: Examples, texts: Mapping[str, Mapping[int, str]], most_removed: float
) -> Iterator[Proposal]:
    """`texts` has a few of each label's texts. `most_removed` is a share of its negatives."""
    vocabulary = Vocabulary.fit(examples.counts)
    rows = vocabulary.matrix(examples.counts)
    in_all, negatives = document_frequency(rows), examples.truth == Truth.PRESUMED_NO
    stop_words = vocabulary.features[in_all > STOP_WORD_SHARE * len(examples)]
    for column, label in enumerate(examples.labels):
        positive, negative = examples.positive[:, column], negatives[:, column]
        if positive.sum() < FEW_EXAMPLES or not negative.any():  # any word might fit by chance
            continue
        in_label = document_frequency(rows[positive])
        frequent = np.flatnonzero(in_label >= MIN_RECALL * positive.sum())
        labelled = in_label[frequent]
        # The rows that are not negatives are fewer, and so quicker to count.
        removed = in_all[frequent] - document_frequency(rows[~negative])[frequent]
        acceptable = (labelled >= MIN_PRECISION * in_all[frequent]) & (removed > 0)
        acceptable &= removed <= most_removed * negative.sum()
        f1 = acceptable * 2 * labelled / (in_all[frequent] + positive.sum())
        chosen = sorted(best(f1, CANDIDATES), key=lambda i: -f1[i])
        if not chosen:
            continue
        features = vocabulary.features[frequent[chosen]].tolist()
        own = list(texts[label_key(label)].values())
        names = expressions(features, own, examples.language, stop_words)
        references = _references(features, own, examples.language)
        names |= references
        found = [
            Proposal(
                label, names[feature], feature in references, int(labelled[i]), int(removed[i])
            )
            for feature, i in zip(features, chosen, strict=True)
            if feature in names
        ]
        yield from found[:PROPOSED]


def expressions(
    features: list[int], texts: Sequence[str], language: Language, stop_words: NDArray[np.uint32]
) -> dict[int, str]:
    """The features' words, where they occur in lower case, which leaves people's names out."""
    names: dict[int, str] = {}
    for text in texts:
        tokens = language.tokenize([text])
        grams = ngrams(tokens.hashes, MAX_NGRAM)
        content_word = ~np.isin(grams[0], stop_words)
        for extra, at in np.argwhere(np.isin(grams, features)):
            if at + extra < len(content_word) and content_word[at] and content_word[at + extra]:
                term = " ".join(clean(text[tokens.starts[at] : tokens.ends[at + extra]]).split())
                if term == term.lower() and term.replace(" ", "").isalpha():
                    names.setdefault(int(grams[extra, at]), term)
    return names


def _references(features: list[int], texts: Sequence[str], language: Language) -> dict[int, str]:
    """The features' provisions, if a taxonomy file would parse them to the same feature."""
    cited = sorted({name for names in reference_features(texts, language) for name in names})
    return {
        feature: term
        for feature, name in zip(hash_names(cited).tolist(), cited, strict=True)
        if feature in features
        and cited_features(term := name.removeprefix("§ "), language) == [name]
    }

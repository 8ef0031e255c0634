"""Subjects proposed from the texts alone: clusters of documents, named by their own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from decisis.languages.language import Language
from decisis.learning.duplicates import near_duplicate_groups
from decisis.learning.selection import Moments, best, explained_variance
from decisis.parallel.blas import serial_blas
from decisis.parallel.threads import in_threads
from decisis.subjects.default.latent import LatentSpace, unit_rows
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.features import MAX_NGRAM, fit_word_vocabulary
from decisis.subjects.sparse import document_frequency
from decisis.subjects.taxonomy.matching import is_han
from decisis.subjects.taxonomy.proposals import STOP_WORD_SHARE, expressions
from decisis.text.counts import count

TEXTS_AT_ONCE = 64
DIMENSIONS_PER_TOPIC = 2  # later directions hold what single cases share, such as their parties
CANDIDATES, TERMS = 80, 8  # for each topic; many candidates are names, or repeat a better one
TEXTS_READ = 6  # the most typical of each topic, to turn a feature's hash back into words
PAIR_BONUS = 1.5  # "matrimonial assets" names a subject better than either word does


@dataclass(frozen=True)
class Topic:
    terms: list[str]  # the most telling first
    members: list[int]  # the texts' indices, the most typical first


def find_topics(texts: Sequence[str], language: Language, least: int, most: int) -> list[Topic]:
    """Up to `most` topics of `least` texts or more, the largest first, by spherical k-means."""
    from sklearn.cluster import KMeans

    if not texts:
        return []
    batches = (texts[i : i + TEXTS_AT_ONCE] for i in range(0, len(texts), TEXTS_AT_ONCE))
    counts = list(in_threads(lambda batch: count(language.tokenize(batch), MAX_NGRAM), batches))
    groups = near_duplicate_groups(counts)
    words = fit_word_vocabulary(counts, groups, PARAMETERS.latent_features)
    rows = words.matrix(counts)
    originals = np.unique(groups, return_index=True)[1]
    wanted = min(most, round(len(originals) ** 0.5))
    with serial_blas():
        space = LatentSpace.fit(rows, np.arange(len(words)), seed=0)
        points = unit_rows(space.project(rows)[:, : DIMENSIONS_PER_TOPIC * wanted + 1])
        clusters = KMeans(wanted, n_init=3, random_state=0).fit(points[originals])
        distances = clusters.transform(points)

    overall, nearest = Moments.of(rows, np.ones(len(texts), bool)), distances.argmin(axis=1)
    frequency = document_frequency(rows)
    fillers = count(language.tokenize(language.stop_words.split() or [""]), 1).features
    stop_words = np.r_[words.features[frequency > STOP_WORD_SHARE * len(texts)], fillers]
    topics: list[Topic] = []
    for cluster in np.argsort(-np.bincount(nearest, minlength=wanted), kind="stable"):
        members = np.flatnonzero(nearest == cluster)
        if len(np.unique(groups[members])) < least:
            continue
        members = members[np.argsort(distances[members, cluster], kind="stable")]
        own = Moments.of(rows, nearest == cluster)
        telling = explained_variance(own, overall) * (
            own.sums / own.rows > overall.sums / overall.rows
        )
        candidates = best(telling, CANDIDATES)
        scores = dict(zip(words.features[candidates].tolist(), telling[candidates], strict=True))
        typical = [texts[i] for i in members[:TEXTS_READ]]
        found = expressions(list(scores), typical, language, stop_words)
        ranked = sorted(found, key=lambda f: -scores[f] * (PAIR_BONUS if " " in found[f] else 1))
        if terms := list(_distinct([found[f] for f in ranked], language))[:TERMS]:
            topics.append(Topic(terms, members.tolist()))
    return topics


def _distinct(terms: list[str], language: Language) -> Iterator[str]:
    """Leaves out a term whose words have all been used, and a word that is a mere letter or two."""
    used: set[str] = set()
    for term in terms:
        stems = set(language.terms(term))
        if not stems <= used and (is_han(term) or min(map(len, term.split())) > 2):
            used |= stems
            yield term

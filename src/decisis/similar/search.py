"""Answering a query: by id or citation, by exact phrase, by its words, or as a description."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from decisis.corpus.records import Document
from decisis.similar.analysis import profiles
from decisis.similar.entries import Hit, Kind, Listing, Paging
from decisis.similar.facets import Facets, Mask
from decisis.similar.file import IndexFile
from decisis.similar.full_text import Phrase, all_of, split_query, words_of
from decisis.similar.names import name_key
from decisis.similar.passages import best_passage
from decisis.similar.ranking import MIN_COSINE, Vectors, best_first
from decisis.similar.vectors import DocumentFrequencies

MAX_KEYWORDS = 3  # more words than this are a description, which a document need not have all of
MAX_TYPED = 1000  # characters; a longer query was pasted, and its quotations are not demands
MAX_WORDS = 16  # of a longer description, only the rarest are shown in passages
COMMON = 0.5  # a word in more than this share of the documents is passed over, unless all are
COUNTED: dict[Kind, int] = {"label": 1000, "area": 1000, "court": 100, "year": 300, "act": 50}
_CITATION = re.compile(
    r"[\[(（]\d{4}[\])）].{2,30}\d+号?(?: \(\w+\))?|ECLI:\S+|\S+/\d{4}(?:/\d+)?\.?"
)


def search(
    file: IndexFile, facets: Facets, vectors: Callable[[], Vectors], query: str, paging: Paging
) -> Listing:
    """The results are groups, best first. Within one, the most similar or else the latest lead."""
    allowed = facets.passing(file, paging)
    phrases, rest = split_query(query) if len(query) <= MAX_TYPED else ([], query)
    whole = "SELECT document AS n FROM names WHERE key = ?"
    named = facets.mask(file.integers(whole, name_key(query)))
    is_citation = _CITATION.fullmatch(rest) or (named.any() and re.search(r"\d", rest))
    if is_citation and not phrases:
        phrases, rest = [Phrase.of(rest)], ""  # the decisions that cite it follow
    groups: dict[Any, Mask] = {"citation": named & allowed}
    if phrases:
        allowed = allowed & facets.mask(file.with_words(all_of(phrases)))

    words, scores = [], np.zeros(len(allowed))
    if found := words_of(rest, file.language):
        words = _telling(found, vectors().frequencies)
        groups["words"] = np.zeros_like(allowed)
        if len(words) <= MAX_WORDS:
            groups["words"] = allowed & facets.mask(file.with_words(all_of(words)))
        described = len(words) > MAX_KEYWORDS
        [profile] = profiles([Document("", rest)], file.language)
        [scores] = vectors().scores([profile], allowed if described else groups["words"])
        groups["description"] = allowed & described & (scores >= MIN_COSINE)
    elif phrases or not query.strip():
        groups["phrase" if phrases else None] = allowed

    seen, ranked = np.zeros_like(allowed), []
    for matched, group in groups.items():
        numbers = facets.latest_first[(group & ~seen)[facets.latest_first]]
        ranked.append((matched, numbers))
        seen |= group
    hits, skipped = list[Hit](), paging.offset
    for matched, numbers in ranked:
        for number in best_first(numbers, scores, skipped + paging.limit - len(hits))[skipped:]:
            entry = file.entry(number).model_dump(exclude_unset=True)
            if matched:
                passage = best_passage(file.text(number), words[:MAX_WORDS], phrases)
                entry |= {"matched": matched} | ({"passage": passage} if passage else {})
            hits.append(Hit(**entry))
        skipped = max(0, skipped - len(numbers))
    counts = {kind: facets.counts(file, kind, seen, most) for kind, most in COUNTED.items()}
    return Listing(total=int(seen.sum()), entries=hits, counts=counts)


def _telling(words: dict[Phrase, str], frequencies: DocumentFrequencies) -> list[Phrase]:
    """The words, rarest first, without the common ones."""
    counts = dict(zip(words, frequencies.of_words(list(words.values())), strict=True))
    ordered = sorted(words, key=counts.__getitem__)
    if len(words) <= MAX_KEYWORDS:
        return ordered
    return [word for word in ordered if counts[word] <= COMMON * frequencies.documents] or ordered

"""The words that describe each label: its names, note and provisions, and its neighbours' names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array, eye_array

from decisis.languages.language import Language
from decisis.references.finding import reference_features
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.default.vectorizer import Vectorizer
from decisis.subjects.examples import Examples
from decisis.subjects.features import MAX_NGRAM
from decisis.subjects.sparse import compact
from decisis.subjects.taxonomy.languages import wording_in
from decisis.subjects.taxonomy.negatives import cited_features
from decisis.subjects.taxonomy.schema import Subject
from decisis.text.counts import count

Term = tuple[str, list[str], float]  # a text, the features of the provisions it cites, a weight


@dataclass(frozen=True)
class Descriptions:
    """TF-IDF vectors of unit length, with a row for each label."""

    own: csr_array
    in_context: csr_array  # with the broader and narrower terms

    @classmethod
    def of(cls, examples: Examples, vectorizer: Vectorizer) -> Self:
        taxonomy, language = examples.taxonomy, examples.language
        listed = {subject.name: subject for subject in taxonomy.labels} if taxonomy else {}
        # The model's labels come first. The taxonomy's others only lend their words.
        rows = {name: row for row, name in enumerate(dict.fromkeys([*examples.labels, *listed]))}
        subjects = [listed.get(name) or Subject(id="-", name=name) for name in rows]
        terms = [list(_terms(subject, language)) for subject in subjects]
        texts, cited, weights = zip(*(term for some in terms for term in some), strict=True)
        vectors = vectorizer.words.vectors(count(language.tokenize(texts), MAX_NGRAM, cited))
        vectors.resize((len(texts), len(vectorizer)))
        bounds = np.cumsum([0, *map(len, terms)])
        own = _unit_rows(csr_array((weights, np.arange(len(texts)), bounds)) @ vectors)

        links = (
            [(rows[p.name], rows[s.name]) for s in subjects for p in taxonomy.parents(s)]
            if taxonomy
            else []
        )
        cells = np.array(links, int).reshape(-1, 2).T
        narrower = coo_array((np.ones(len(links)), tuple(cells)), shape=(len(rows),) * 2).tocsr()
        share, labels = PARAMETERS.neighbour_weight, len(examples.labels)
        mixed = (eye_array(len(rows)) + share * (narrower + narrower.T)).tocsr()[:labels] @ own
        return cls(own[:labels], _unit_rows(mixed))


def _terms(subject: Subject, language: Language) -> Iterator[Term]:
    wording = wording_in(subject, language)
    others = [*wording.synonyms, *subject.phrases, *subject.filter.expressions]
    others = [text for text in dict.fromkeys(others) if text != wording.name]
    yield wording.name or "", [], 1
    # Unrelated vectors add up by their squares, so the other names together weigh as one.
    yield from ((text, [], len(others) ** -0.5) for text in others)
    if note := wording.note:
        yield note, list(reference_features([note], language)[0]), PARAMETERS.note_weight
    # Decisions cite an act in many ways, so the words of its title count as well.
    if citations := [*subject.provisions, *subject.filter.references]:
        cited = [feature for text in citations for feature in cited_features(text, language)]
        yield "", cited, 1
        yield "\n".join(citations), [], PARAMETERS.note_weight


def _unit_rows(rows: csr_array) -> csr_array:
    lengths = np.sqrt((rows * rows).sum(axis=1))
    return compact(diags_array(1 / np.where(lengths > 0, lengths, 1)) @ rows)

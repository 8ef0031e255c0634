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
from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.sparse import compact
from decisis.subjects.taxonomy.languages import wording_in
from decisis.subjects.taxonomy.negatives import cited_features
from decisis.subjects.taxonomy.schema import Subject
from decisis.text.counts import count

Term = tuple[str, list[str], float]  # a text, the features of the provisions it cites, a weight


@dataclass(frozen=True)
class Descriptions:
    """Unit TF-IDF vectors. The rows are the model's labels, then the taxonomy's others."""

    own: csr_array  # of the model's labels only
    in_context: csr_array  # with the broader and narrower terms
    implied: csr_array  # by row and label of the model: 1 for itself and for each ancestor

    @classmethod
    def of(cls, examples: Examples, vectorizer: Vectorizer) -> Self:
        taxonomy, language = examples.taxonomy, examples.language
        listed = {s.name: s for s in taxonomy.labels} if taxonomy else {}
        specific = (name for name, subject in listed.items() if not subject.other)
        rows = {name: row for row, name in enumerate(dict.fromkeys([*examples.labels, *specific]))}
        subjects = [listed.get(name) or Subject(id="-", name=name) for name in rows]
        terms = [list(_terms(subject, language)) for subject in subjects]
        texts, cited, weights = zip(*(term for some in terms for term in some), strict=True)
        vectors = vectorizer.words.vectors(count(language.tokenize(texts), MAX_NGRAM, cited))
        vectors.resize((len(texts), len(vectorizer)))
        bounds = np.cumsum([0, *map(len, terms)])
        own = _unit_rows(csr_array((weights, np.arange(len(texts)), bounds)) @ vectors)

        above = ((s, p) for s in subjects for p in taxonomy.parents(s)) if taxonomy else ()
        links = [(rows[parent.name], rows[s.name]) for s, parent in above if parent.name in rows]
        cells = np.array(links, int).reshape(-1, 2).T
        narrower = coo_array((np.ones(len(links)), tuple(cells)), shape=(len(rows),) * 2).tocsr()
        share, labels = PARAMETERS.neighbour_weight, len(examples.labels)
        mixed = (eye_array(len(rows)) + share * (narrower + narrower.T)).tocsr() @ own
        implied = Hierarchy.of(list(rows), taxonomy).implied[:, :labels]
        return cls(own[:labels], _unit_rows(mixed), compact(implied))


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

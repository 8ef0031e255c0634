"""Negative filtering (subject paper, 3.4): a label's filter terms mark doubtful negatives.

A document with such a term may well have the label, so it is not trained on as a negative.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from decisis.languages.language import Language
from decisis.learning.vocabulary import Vocabulary
from decisis.references.finding import reference_features
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.counts import Counts, hash_names, ngrams
from decisis.text.hashing import hash_terms

# As features name a provision, such as "§ 5 (1)", "§ Sch 1 (4.2)", "§ art. III" or "§ 3 bis".
_CANONICAL_REFERENCE = re.compile(
    r".+ § (?:(?:Sch|Annex|O|Pt|PD|pt\.|art\.|amend\.) \S+|[IVXL]+"
    r"|\d\S*(?: (?:note|bis|ter|quater|[a-z]+ies))?)(?: \([\w.]+\))?"
)


@dataclass(frozen=True)
class Term:
    """A text has the term if it has all the `features`, and contains `stems` if that is set."""

    label: str
    text: str
    features: frozenset[int]
    stems: str = ""  # for three or more words, which the counted pairs cannot confirm


class NegativeFilter:
    """Looks terms up among the features that are counted anyway, so it rarely rereads a text."""

    def __init__(self, taxonomy: Taxonomy, language: Language) -> None:
        self._language = language
        self._has_references = any(subject.filter.references for subject in taxonomy.labels)
        self.terms: list[Term] = []
        for subject in taxonomy.labels:
            for text in subject.filter.expressions:
                self.terms.append(_expression(subject.name, text, language))
            for text in subject.filter.references:
                features = hash_names(cited_features(text, language)).tolist()
                self.terms += [Term(subject.name, text, frozenset([f])) for f in features]
        self._by_first_feature: dict[int, list[Term]] = defaultdict(list)
        for term in self.terms:
            self._by_first_feature[min(term.features)].append(term)
        wanted = np.unique(np.array([f for t in self.terms for f in t.features], np.uint32))
        self._wanted = Vocabulary(wanted, np.ones(len(wanted), np.float32))

    def terms_in(self, texts: Sequence[str], counts: Counts) -> list[list[Term]]:
        wanted = self._wanted.columns(counts.features) >= 0
        found = []
        for text, start, end in zip(texts, counts.bounds, counts.bounds[1:], strict=False):
            present = set(counts.features[start:end][wanted[start:end]].tolist())
            if self._has_references:  # the counts may hold only the text's first references
                cited = reference_features([text], self._language)[0]
                present.update(hash_names(cited).tolist())
            candidates = (term for f in present for term in self._by_first_feature.get(f, ()))
            terms = [term for term in candidates if term.features <= present]
            if any(term.stems for term in terms):
                stems = _joined(self._language.terms(text))
                terms = [term for term in terms if term.stems in stems]
            found.append(terms)
        return found

    def suspects(self, texts: Sequence[str], counts: Counts) -> list[set[str]]:
        """For each text, the labels whose filter terms it has."""
        return [{term.label for term in terms} for terms in self.terms_in(texts, counts)]


def cited_features(text: str, language: Language) -> list[str]:
    """The narrowest provisions in a citation, without the acts and sections that hold them."""
    if _CANONICAL_REFERENCE.fullmatch(text):
        return [f"§ {text}"]
    names = dict.fromkeys(reference_features([text], language)[0])
    return [name for name in names if not any(other.startswith(f"{name} ") for other in names)]


def expression_error(text: str, language: Language) -> str | None:
    if re.search(r"\d", text) or not language.terms(text):
        return f'"{text}" is not just words. A provision goes under "references".'
    return None


def _expression(label: str, text: str, language: Language) -> Term:
    stems = language.terms(text)
    singles, pairs = ngrams(hash_terms(stems), 2).tolist()
    # A term without words gets a feature that no text has.
    features = frozenset(pairs[:-1] or singles or [0])
    return Term(label, text, features, _joined(stems) if len(stems) > 2 else "")


def _joined(stems: Sequence[str]) -> str:
    return f" {' '.join(stems)} "

"""The training cases of the default method, read once and kept as numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from decisis.corpus.records import Case, chunks
from decisis.errors import InputError
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.facts.characters import Characters
from decisis.judgment.facts.features import Features
from decisis.judgment.facts.reading import read_facts
from decisis.judgment.facts.situation import situation_of
from decisis.judgment.groups import case_groups
from decisis.judgment.hyperparameters import Training
from decisis.judgment.law.assessment import Situation
from decisis.judgment.law.names import provision, training_labels
from decisis.judgment.settings import CaseOptions, JudgmentSettings
from decisis.learning.folds import stratified_folds
from decisis.learning.hashes import digest
from decisis.learning.indicators import Labels
from decisis.learning.vocabulary import MIN_DOCUMENTS, SUBLINEAR, Vocabulary, stack_chunks
from decisis.parallel.threads import in_threads
from decisis.text.counts import Counts


@dataclass
class TrainingSet:
    settings: JudgmentSettings
    cases: list[Case]  # with their text masked for the network, or else without it
    charge_ngrams: list[Counts]  # of each chunk of cases
    bare: list[Characters]  # `Features.bare` of each chunk's cases that have a sentence
    numeric: NDArray[np.float32]
    situations: list[Situation]
    probation_recommended: Flags
    charges: Labels
    articles: Labels
    groups: NDArray[np.int64]  # one for a case's defendants, its appeal and its copies
    held_out: Flags  # a row for each fold, which marks that fold's cases

    # Out-of-fold results, which an output leaves for the later ones.
    predicted_charges: Flags = field(init=False)
    sentence_features: Floats = field(init=False)
    scores: dict[str, float] = field(default_factory=dict)

    @classmethod
    def read(cls, given: Iterable[Case], settings: JudgmentSettings) -> "TrainingSet":
        parts = list(in_threads(lambda chunk: _read_chunk(chunk, settings), chunks(given)))
        cases = [case for part in parts for case in part.cases]
        if len(cases) < Training.min_cases:
            raise InputError(
                f"The default method needs at least {Training.min_cases} cases, and was given "
                f"{len(cases)}. It becomes useful with a few thousand.",
                "too-few",
            )
        cases = _with_one_spelling(cases)
        charges = Labels.of([case.charges for case in cases])
        charge_ngrams = [part.charge_ngrams for part in parts]
        groups = case_groups(charge_ngrams, cases)
        return cls(
            settings,
            cases,
            charge_ngrams,
            [part.bare for part in parts],
            np.concatenate([part.numeric for part in parts]),
            [situation for part in parts for situation in part.situations],
            np.concatenate([part.probation_recommended for part in parts]),
            charges,
            Labels.of([case.articles for case in cases]),
            groups,
            _held_out(charges, groups, settings.seed),
        )

    def sentenced(self) -> "TrainingSet | None":
        """The cases that have a sentence, once the charges are learnt. None if they are too few."""
        self.charge_ngrams = []
        kept = np.array([case.term is not None for case in self.cases])
        groups = self.groups[kept]
        if len(np.unique(groups)) < Training.min_cases:
            return None
        if kept.all():
            return self
        charges = Labels(self.charges.names, self.charges.truth[kept])
        subset = replace(
            self,
            cases=list(compress(self.cases, kept)),
            numeric=self.numeric[kept],
            situations=list(compress(self.situations, kept)),
            probation_recommended=self.probation_recommended[kept],
            charges=charges,
            articles=Labels(self.articles.names, self.articles.truth[kept]),
            groups=groups,
            held_out=_held_out(charges, groups, self.settings.seed),
        )
        subset.predicted_charges = self.predicted_charges[kept]
        return subset

    def folds_then_none(self) -> list[Flags]:
        """The cases to hold out in turn: each fold, and then none for the model that is kept."""
        return [*self.held_out, np.zeros(len(self.cases), bool)]

    def vocabulary(self, ngrams: Sequence[Counts]) -> Vocabulary:
        min_cases = max(MIN_DOCUMENTS, len(self.cases) // Training.cases_per_ngram)
        vocabulary = Vocabulary.fit(ngrams, min_cases, groups=self.groups)
        if not len(vocabulary):
            raise InputError("The cases have no wording in common. Check the text column.")
        return vocabulary

    def vectorised(
        self,
        count: Callable[[Characters], Counts],
        by_count: NDArray[np.float32] = SUBLINEAR,
        further: csr_array | None = None,
    ) -> tuple[Vocabulary, csr_array]:
        """The `bare` facts' n-grams, then any `further` columns.

        They are counted twice, so that the counts and the matrix are never both in memory.
        """
        ngrams = list(in_threads(lambda chunk: count(chunk).memory_mapped(), self.bare))
        vocabulary, entries = self.vocabulary(ngrams), sum(len(c.features) for c in ngrams)
        ends = np.cumsum([0, *map(len, ngrams)])
        del ngrams
        extra = csr_array((ends[-1], 0), dtype=np.float32) if further is None else further

        def vectors(at: int) -> csr_array:
            own = vocabulary.vectors(count(self.bare[at]), by_count)
            return hstack([own, extra[ends[at] : ends[at + 1]]], format="csr")

        width = len(vocabulary) + extra.shape[1]
        return vocabulary, stack_chunks(vectors, range(len(self.bare)), entries + extra.nnz, width)


def _held_out(charges: Labels, groups: NDArray[np.int64], seed: int) -> Flags:
    folds = stratified_folds(charges.truth, Training.folds, seed, groups)
    return folds == np.arange(Training.folds)[:, None]


def _with_one_spelling(cases: list[Case]) -> list[Case]:
    """One label for each offence. An inserted article keeps its number if any case gives it."""
    labels = training_labels({charge for case in cases for charge in case.charges})
    cited = {article for case in cases for article in case.articles}

    @cache
    def spelled(charges: tuple[str, ...], articles: tuple[str, ...]) -> dict[str, Any]:
        exact = (full if (full := provision(a, charges)) in cited else a for a in articles)
        names = (labels[charge] for charge in charges)
        return {"charges": tuple(dict.fromkeys(names)), "articles": tuple(dict.fromkeys(exact))}

    return [replace(case, **spelled(case.charges, case.articles)) for case in cases]


class _Chunk(NamedTuple):
    cases: list[Case]
    charge_ngrams: Counts
    bare: Characters
    numeric: NDArray[np.float32]
    situations: list[Situation]
    probation_recommended: Flags


def _read_chunk(chunk: Sequence[Case], settings: JudgmentSettings) -> _Chunk:
    facts, options = read_facts(chunk), CaseOptions()
    texts = Characters.of(facts).texts() if settings.network else [""] * len(facts)
    cases = [replace(case, text=text) for case, text in zip(chunk, texts, strict=True)]
    for row, each in enumerate(facts):
        if each.source.own:  # one case's defendants have different n-grams, but must share a fold
            cases[row] = replace(cases[row], numbers=(*chunk[row].numbers, digest(chunk[row].text)))
    features = Features.of(facts, options)
    return _Chunk(
        cases,
        features.charge_ngrams.memory_mapped(),
        features.bare.of_cases(np.array([case.term is not None for case in chunk])),
        features.numeric,
        [situation_of(each, options) for each in facts],
        np.array([each.probation_recommended for each in facts]),
    )

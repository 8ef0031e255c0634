"""The corpus of the subject experiments, read and vectorised once for all five."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field
from scipy.sparse import csr_array

from decisis.corpus.records import Document
from decisis.errors import InputError
from decisis.experiments.runner import run_all
from decisis.experiments.subjects.trials import Mask
from decisis.learning.folds import stratified_folds
from decisis.learning.hashes import digest
from decisis.learning.settings import Settings
from decisis.learning.vocabulary import RAW, Vocabulary
from decisis.progress import log
from decisis.subjects.examples import Examples
from decisis.subjects.settings import SubjectSettings
from decisis.subjects.taxonomy.rules import Rules
from decisis.subjects.truth import has_labels
from decisis.text.labels import label_key

FOLDS, REPEATS = 10, 2  # twice-repeated 10-fold cross-validation (section 3.5)
DRAWS = 10  # random training sets of each size (section 4.1)


class StudySettings(Settings):
    label: str | None = Field(None, description="The label to study. The commonest unless given.")
    rare_label: str | None = Field(
        None,
        description="The label for negative filtering. By default, one of about 170 documents.",
    )
    filter_terms: tuple[str, ...] = Field(
        (), description="An expression to filter by. The taxonomy's, or else the label's name."
    )
    area: str | None = Field(None, description="Use only this area's documents, as the paper does.")
    repeats: int | None = Field(
        None,
        ge=1,
        description=f"Unless given: {REPEATS} cross-validations, and {DRAWS} random draws.",
    )
    max_documents: int = Field(20_000, ge=10, description="A larger corpus is sampled down.")


class TooFewError(InputError):
    """The corpus is too small for one experiment, though the others may still run."""

    default_code = "too-few"


class Study:
    """The labelled documents without duplicates, and the label to study. `folder` caches runs."""

    def __init__(
        self,
        documents: Iterable[Document],
        folder: Path,
        settings: StudySettings,
        training: SubjectSettings,
    ) -> None:
        self.folder, self.settings, self.training = folder, settings, training
        self.seed, language = training.seed, training.language
        if taxonomy := training.taxonomy:
            documents = map(Rules(taxonomy).example, documents)
            language = language or taxonomy.language
        sample = _sample(self._usable(documents), settings.max_documents, self.seed)
        self.texts = [document.text for document in sample]
        self.examples = Examples.gather(sample, language)
        self.sizes = dict(
            zip(self.examples.labels, self.examples.positive.sum(axis=0).tolist(), strict=True)
        )
        self.label = self.label_named(settings.label or max(self.sizes, key=self.sizes.__getitem__))
        self.positive, self.negative = self.classes(self.label)

    def label_named(self, name: str) -> str:
        taxonomy = self.training.taxonomy
        key = label_key(taxonomy.current_name(name) if taxonomy else name)
        if found := next((label for label in self.sizes if label_key(label) == key), None):
            return found
        cause = f'No document has the label "{name}". Choose from: {"; ".join(self.sizes)}.'
        raise InputError(cause, "bad-setting")

    def classes(self, label: str) -> tuple[Mask, Mask]:
        """The positive and the negative documents. One that is partly labelled may be neither."""
        column = self.examples.labels.index(label)
        positive = self.examples.positive[:, column]
        return positive, self.examples.known[:, column] & ~positive

    @property
    def description(self) -> str:
        return f"{self.label}: {self.positive.sum():,} positives, {self.negative.sum():,} negatives"

    @property
    def draws(self) -> int:
        return self.settings.repeats or DRAWS

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.fit(self.examples.counts)

    @cached_property
    def rows(self) -> csr_array:
        """TF-IDF of words, word pairs and law references. The IDF includes the test documents."""
        return self.vocabulary.matrix(self.examples.counts, RAW)

    def splits(self, *strata: Mask) -> list[tuple[Mask, Mask]]:
        """Training and test masks for repeated stratified folds of the documents in `strata`."""
        folds = min(FOLDS, *(int(stratum.sum()) for stratum in strata))
        if folds < 2:
            raise TooFewError("There are too few positives or negatives to cross-validate.")
        table = np.stack(strata, axis=1)
        used, repeats = table.any(axis=1), range(self.settings.repeats or REPEATS)
        fold_numbers = [stratified_folds(table, folds, self.seed + repeat) for repeat in repeats]
        return [(used & (f != k), used & (f == k)) for f in fold_numbers for k in range(folds)]

    def run(self, name: str, runs: Mapping[str, Callable[[], Any]], *inputs: str) -> dict[str, Any]:
        """`inputs` are what the cached results depend on besides the corpus, seed and repeats."""
        settings = f"{self.examples.language.code} {self.seed} {self.settings.repeats}"
        inputs_hash = digest(self.examples.data_hash, settings, *inputs)
        return run_all(runs, self.folder / "runs" / name, inputs_hash)

    def _usable(self, documents: Iterable[Document]) -> Iterator[Document]:
        area, taxonomy = self.settings.area, self.training.taxonomy
        wanted = area and label_key((taxonomy and taxonomy.area_named(area)) or area)
        seen: set[str] = set()
        for document in documents:
            in_area = not wanted or label_key(document.area or "") == wanted
            if in_area and has_labels(document) and (key := digest(document.text)) not in seen:
                seen.add(key)
                yield document
        if area and not seen:
            cause = f'No labelled document is of the area "{area}".'
            raise InputError(cause, "bad-setting", "area", "Check {}.")


def _sample(documents: Iterable[Document], limit: int, seed: int) -> list[Document]:
    """Reservoir sampling, since the corpus may not fit in memory."""
    kept: list[Document] = []
    rng, count = random.Random(seed), 0
    for count, document in enumerate(documents, 1):
        if count <= limit:
            kept.append(document)
        elif (index := rng.randrange(count)) < limit:
            kept[index] = document
    if count > limit:
        log.info("Using a random %s of the %s documents.", f"{limit:,}", f"{count:,}")
    return kept

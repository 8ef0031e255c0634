"""The subject model, whichever method it uses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter
from scipy.sparse import csr_array

from decisis.corpus.records import Document, chunks
from decisis.files import PathLike
from decisis.languages.catalogue import language_named
from decisis.languages.known import LanguageTally, declining
from decisis.learning.estimator import Estimator
from decisis.learning.metrics import Evaluation
from decisis.learning.model_file import Arrays, Header, ModelFile, Pipeline
from decisis.learning.sparse import row_range
from decisis.learning.targets import Key
from decisis.learning.vocabulary import MIN_DOCUMENTS
from decisis.parallel.threads import in_threads
from decisis.progress import track
from decisis.subjects.answers import ScoredSubject, Subjects
from decisis.subjects.decisions import select_labels, select_sparse
from decisis.subjects.default.method import DefaultMethod
from decisis.subjects.evaluation import measure
from decisis.subjects.evidence import LocatedFeatures
from decisis.subjects.examples import area_indices
from decisis.subjects.features import Features, count_features
from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.method import Method, Scores
from decisis.subjects.migration import from_format_1
from decisis.subjects.paper import PaperMethod
from decisis.subjects.settings import SubjectOptions, SubjectSettings
from decisis.subjects.taxonomy.constraints import constrained, current_names, identity
from decisis.subjects.taxonomy.rules import as_scored, renamed
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.training import training_examples
from decisis.subjects.unrecorded_languages import UnrecordedLanguages
from decisis.subjects.validation import LabelValidation, validate

METHODS: dict[str, type[Method]] = {"default": DefaultMethod, "paper": PaperMethod}
MAX_RUNNERS_UP, MIN_RUNNER_UP_SCORE = 3, 0.05
OUT_OF_DOMAIN = "The text is empty, or unlike the documents that the model was trained on."


class SubjectClassifier(Estimator[SubjectSettings, SubjectOptions, Subjects]):
    """Labels decisions by subject matter. See `SubjectSettings` for the keywords."""

    task = "subjects"
    target = "subject"
    settings_type = SubjectSettings
    options_type = SubjectOptions

    def fit(self, inputs: Any, y: Any = None) -> Self:
        """Learn from documents, or from texts with a label or a list of them in `y`.

        With a taxonomy, none of the documents needs a label.
        """
        given, self.form_ = self._with_targets(inputs, y)
        languages: list[str] = []
        documents = LanguageTally(languages, MIN_DOCUMENTS).watch(track(given, "Reading"))
        method = METHODS[self.settings.method]
        examples = training_examples(documents, self.settings, method)
        self.method_, held_out = method.fit(examples, self.settings.seed)
        # A sparse row of scores for each labelled document. It is not saved.
        self.cross_validated_ = held_out[examples.original]
        hierarchy = Hierarchy.of(examples.labels, self.settings.taxonomy)
        overall, labels = validate(examples, select_sparse(held_out, self.method_, hierarchy))
        self.header_ = Header(
            task=self.task,
            method=self.settings.method,
            settings=self._stored_settings(),
            pipeline=Pipeline.of(examples.language),
            labels={"subjects": examples.labels, "areas": examples.area_names},
            counts={"documents": len(examples) - examples.copies, "unlabelled": examples.unlabelled}
            | {kind: n for kind in ("copies", "filtered") if (n := getattr(examples, kind))},
            data_hash=examples.data_hash,
            validation=overall,
            details={
                "languages": languages,
                "labels": {
                    name: label.model_dump(exclude_none=True) for name, label in labels.items()
                },
            },
        )
        self._load_taxonomy()
        return self

    @property
    def taxonomy(self) -> Taxonomy | None:
        """The one that it was trained with, or a later one that it was told to `adopt`."""
        return self._taxonomy if hasattr(self, "header_") else self.settings.taxonomy

    def adopt(self, taxonomy: Taxonomy | PathLike) -> Self:
        """Answer with an edited taxonomy's names and merged labels, without training again."""
        settings = self.set_params(taxonomy=taxonomy)._stored_settings()
        details = self.header.details | {"adopted": settings["taxonomy"]}
        self.header_ = self.header.model_copy(update={"details": details})
        self._load_taxonomy()
        return self

    def _stored_settings(self) -> dict[str, Any]:
        taxonomy = self.settings.taxonomy
        stored = taxonomy and taxonomy.to_fields()
        return self.settings.model_dump(mode="json", exclude={"taxonomy"}) | {"taxonomy": stored}

    def _load_taxonomy(self) -> None:
        stored, later = self.header.settings.get("taxonomy"), self.header.details.get("adopted")
        trained, adopted = self.settings.taxonomy, None
        if later:
            trained, adopted = (Taxonomy.model_validate(s) if s else None for s in (stored, later))
        self._taxonomy = adopted or trained
        self.names_ = current_names(self.header.labels["subjects"], trained, self._taxonomy)
        self.hierarchy_ = Hierarchy.of(list(self.names_.values()), self._taxonomy)
        self._identities = [identity(name, self._taxonomy) for name in self.names_.values()]
        if adopted:
            self.set_params(taxonomy=adopted)

    @property
    def labels(self) -> dict[str, LabelValidation]:
        """Each label, with its number of examples and its cross-validated scores."""
        stored = self.header.details["labels"]
        return {name: LabelValidation(**stored[name]) for name in self.header.labels["subjects"]}

    @property
    def languages(self) -> list[str]:
        """The codes of those that it was trained on. It declines others. 0.1.0 recorded none."""
        return self.header.details.get("languages", [])

    @property
    def validated(self) -> bool:
        """Whether it had labelled documents enough to be measured on."""
        return bool(self.header.validation)

    @property
    def learnt_from_unlabelled(self) -> bool:
        return bool(self.header.counts.get("unlabelled") and self.method_.space)

    def projections(self, documents: Iterable[Document]) -> list[NDArray[np.float32]]:
        """Each document in the latent space, for a model that has one."""
        space = self.method_.space
        assert space

        def project(chunk: list[Document]) -> NDArray[np.float32]:
            return space.project(self.method_.vectors(self._counts(chunk)))

        return [row for rows in in_threads(project, chunks(documents)) for row in rows]

    def _counts(self, documents: Sequence[Document]) -> Features:
        texts, language = [d.text for d in documents], language_named(self.header.pipeline.language)
        return count_features(texts, language, self.method_.max_reference_words)

    def pairs(self, inputs: Any, **options: Any) -> Iterator[tuple[Document, Subjects]]:
        """The documents' labels have their current names and their ancestors, down to `depth`."""
        pairs, depth = super().pairs(inputs, **options), options.get("depth")
        if not (taxonomy := self.taxonomy):
            return pairs
        return ((as_scored(document, taxonomy, depth), answer) for document, answer in pairs)

    def measure(self, pairs: Iterator[tuple[Document, Subjects]]) -> Evaluation:
        examples: Counter[str] = Counter()
        for name, label in self.labels.items():
            examples[self.names_[name]] += label.examples
        return measure(pairs, examples)

    def _answer(self, documents: Sequence[Document], options: SubjectOptions) -> list[Subjects]:
        if not (taxonomy := self.taxonomy):
            return self._raw_answers(documents, options)
        current = [renamed(document, taxonomy) for document in documents]
        return [
            constrained(answer, document.area, taxonomy, options)
            for document, answer in zip(current, self._raw_answers(current, options), strict=True)
        ]

    def _raw_answers(
        self, documents: Sequence[Document], options: SubjectOptions
    ) -> list[Subjects]:
        language = language_named(self.header.pipeline.language)
        areas = area_indices(documents, self.header.labels["areas"])
        texts = [document.text for document in documents]
        located = LocatedFeatures(texts, language, self.method_) if options.explain else None
        counts = located.counts if located else self._counts(documents)
        vectors = self.method_.vectors(counts)
        scores, declined = self._scores(documents, counts, vectors)
        scores, predicted = select_labels(scores, self.method_, options, self.hierarchy_)
        notice = {} if self.validated else {"unvalidated": True}

        def answer(row: int, document: Document) -> Subjects:
            if declined[row]:
                return Subjects(id=document.id, labels=[], **declined[row], **notice)
            shown = np.flatnonzero(predicted[row] | (scores[row] >= MIN_RUNNER_UP_SCORE))
            order = shown[np.argsort(-scores[row, shown], kind="stable")]
            chosen, others = order[predicted[row, order]], order[~predicted[row, order]]
            labels, runners_up = (
                [
                    ScoredSubject(**self._identities[j], score=round(float(scores[row, j]), 4))
                    for j in some
                ]
                for some in (chosen, others[:MAX_RUNNERS_UP])
            )
            if located and labels:
                vector = row_range(vectors, slice(row, row + 1))
                evidence = located.explainer(row, vector, areas[row])
                labels = [
                    scored.model_copy(update={"evidence": evidence(j)})
                    for scored, j in zip(labels, chosen, strict=True)
                ]
            return Subjects(id=document.id, labels=labels, runners_up=runners_up, **notice)

        return [answer(row, document) for row, document in enumerate(documents)]

    def _scores(
        self, documents: Sequence[Document], counts: Features, vectors: csr_array
    ) -> tuple[Scores, list[dict[str, Any]]]:
        """Also, for each document, the fields of an answer that declines it, or none."""
        areas = area_indices(documents, self.header.labels["areas"])
        scores, in_domain = self.method_.scores(vectors, areas)
        return scores, [
            self._declining(d.text, counts, row) or ({} if is_in else {"reason": OUT_OF_DOMAIN})
            for row, (d, is_in) in enumerate(zip(documents, in_domain, strict=True))
        ]

    def _declining(self, text: str, counts: Features, row: int) -> dict[str, Any]:
        if "languages" in self.header.details:
            return declining(text, self.languages, "model")
        return self._unrecorded.declining(text, counts, row)

    def _backlog_for_worker(self, options: SubjectOptions) -> int:
        """Without evidence a chunk is quick, and threads already share much of its work."""
        return 4 if options.explain else 30

    def _labels(self) -> list[str]:
        return list(dict.fromkeys(self.names_.values()))

    def _probabilities(self, documents: Sequence[Document]) -> Scores:
        """Labels that an adopted taxonomy has merged share a column, with their best score."""
        if taxonomy := self.taxonomy:
            documents = [renamed(document, taxonomy) for document in documents]
        counts = self._counts(documents)
        scores, declined = self._scores(documents, counts, self.method_.vectors(counts))
        scores = self.hierarchy_.raised(scores) * [[not fields] for fields in declined]
        columns = {name: column for column, name in enumerate(self._labels())}
        merged = np.zeros((len(columns), len(documents)), np.float32)
        np.maximum.at(merged, [columns[name] for name in self.names_.values()], scores.T)
        return merged.T

    def _label_key(self) -> Key:
        return partial(_subject_key, self.taxonomy)

    def _relabelled(self, document: Document, entry: Document) -> Document:
        return replace(document, labels=entry.labels, complete=entry.complete, subject=None)

    def _arrays(self) -> Arrays:
        return self.method_.arrays()

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        if isinstance(file.header.settings.get("taxonomy"), str):  # it would be read as a path
            raise file.damaged("its taxonomy")
        return super().restore(file)

    @classmethod
    def _migrated(cls, file: ModelFile) -> ModelFile:
        return from_format_1(file)

    def _restore(self, file: ModelFile) -> None:
        self.method_ = METHODS[self.settings.method].restore(file)
        TypeAdapter(list[str]).validate_python(self.languages)
        if "languages" not in file.header.details:
            self._unrecorded = UnrecordedLanguages.of(file)
        _ = self.labels  # validates them, so that a damaged header fails on opening
        self._load_taxonomy()


def _subject_key(taxonomy: Taxonomy | None, name: str) -> str:
    return identity(name, taxonomy)["id"]

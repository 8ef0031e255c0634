"""The judgment model, whichever method it uses."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, Self

from numpy.typing import NDArray

from decisis.corpus.reading.cases import charge_name
from decisis.corpus.reading.inputs import as_records
from decisis.corpus.records import Case, Document, Unreadable, chunks, readable
from decisis.corpus.writing.frames import Answers
from decisis.errors import InputError, require_extra
from decisis.garbage_collection import collection_paused
from decisis.judgment import law_model
from decisis.judgment.answers import Judgment
from decisis.judgment.decided import Intake, as_case
from decisis.judgment.evaluation.protocol import VALID, CaseFilter
from decisis.judgment.evaluation.scoring import evaluate_answers
from decisis.judgment.facts.documents import only_facts
from decisis.judgment.law.names import resolve
from decisis.judgment.method import Method
from decisis.judgment.settings import JudgmentOptions, JudgmentSettings
from decisis.languages.catalogue import language_named
from decisis.learning.estimator import Estimator
from decisis.learning.hashes import digest
from decisis.learning.metrics import Evaluation
from decisis.learning.model_file import Arrays, Header, ModelFile, Pipeline
from decisis.learning.targets import Key
from decisis.parallel.blas import serial_blas
from decisis.progress import track
from decisis.text.normalising import Span

# Methods that need no PyTorch, by module and class. Every other name is a network.
_METHODS: dict[str, tuple[str, str]] = {
    "default": ("default", "DefaultMethod"),
    "svm": ("svm", "SvmMethod"),
}
_NETWORKS = ("networks.method", "NetworkMethod")
_NO_FACTS = (
    "The document is a ruling, is not of a criminal case, or has no readable facts. Give the facts "
    "of an offence, an indictment or a criminal judgment."
)


def method_named(name: str) -> type[Method]:
    if name not in _METHODS:
        require_extra("judgment", "torch", f"The method {name}")
    module, attribute = _METHODS.get(name, _NETWORKS)
    return getattr(import_module(f"decisis.judgment.{module}"), attribute)


def _with_spans(answer: Judgment, facts: list[Span] | None) -> Judgment:
    """The answer to a whole document says what was read, or that it held nothing to read."""
    if facts is None:
        return answer
    update: dict[str, Any] = {"facts": facts}
    if not (facts or answer.term):
        update |= {"reason": _NO_FACTS, "reason_code": "no-facts"}
    return answer.model_copy(update=update)


def charge_key(name: str) -> Hashable:
    return resolve(charge_name(name)) or charge_name(name)


class JudgmentPredictor(Estimator[JudgmentSettings, JudgmentOptions, Judgment]):
    """Predicts article, charge and sentence from facts. See `JudgmentSettings` for the keywords."""

    task = "judgment"
    target = "charge"
    chunk_records = 128  # as quick as more, and it shares a short input evenly
    settings_type = JudgmentSettings
    options_type = JudgmentOptions

    def fit(self, inputs: Any, y: Any = None, *, validation: Any = ()) -> Self:
        """Learn from decided cases or whole judgments. `intake_` then tells which were not used.

        `y` may give their charges. `validation` cases are scored, and stop a network early.
        """
        hashes: list[str] = []
        counts = {"cases": 0}
        settings = self.settings
        method, case_filter = method_named(settings.method), CaseFilter(settings.min_count)
        complete = settings.method != "default" or bool(settings.network or settings.min_count)
        self.intake_ = Intake(complete)
        documents, self.form_ = self._with_targets(inputs, y)
        training: Iterable[Case] = self.intake_.cases(track(documents, "Reading"), hide=True)
        held_out = list(Intake(complete).cases(readable(as_records(validation)), hide=True))
        if case_filter.min_count:
            training = case_filter.training(training)
            held_out = list(case_filter.held_out(VALID, held_out))

        def cases() -> Iterator[Case]:
            for chunk in chunks(training):
                hashes.append(digest(*(f"{c.text}{c.articles}{c.charges}{c.term}" for c in chunk)))
                counts["cases"] += len(chunk)
                yield from chunk
            if not hashes:
                raise InputError(
                    "There is nothing to train on: the input holds no case.", "too-few"
                )

        self.method_ = method.fit(cases(), held_out, settings)
        self.filter_report_ = case_filter.report() if case_filter.min_count else None
        summary = self.method_.summary()
        with_words = settings.method != "default" or bool(summary.details.get("network"))
        self.header_ = Header(
            task=self.task,
            method=settings.method,
            settings=settings.model_dump(mode="json"),
            pipeline=Pipeline.of(language_named("zh"), with_words),
            labels=summary.labels,
            counts=counts,
            data_hash=digest(*hashes),
            validation=summary.validation,
            details=summary.details,
        )
        return self

    def predict(self, inputs: Any = "", **options: Any) -> Answers[Judgment | Unreadable]:
        """One answer for each case. With `charges` among the options, no text is needed."""
        # The collector would otherwise scan all earlier answers after each chunk.
        with collection_paused():
            return super().predict(inputs, **options)

    def _stream(self, *arguments: Any, **named: Any) -> Iterator[Any]:
        answers = super()._stream(*arguments, **named)  # which checks the options at once

        def serially() -> Iterator[Any]:
            with serial_blas(with_scipy=False):
                yield from answers

        return serially()

    def pairs(
        self, inputs: Any, intake: Intake | None = None, **options: Any
    ) -> Iterator[tuple[Document, Judgment]]:
        """Each decided case with its answer. A whole judgment gives a case for each defendant."""
        cases = (intake or Intake()).cases(readable(as_records(inputs)))
        return super().pairs(cases, **options)

    def evaluate(self, inputs: Any, **options: Any) -> Evaluation:
        intake = Intake()
        return intake.added_to(super().evaluate(inputs, intake=intake, **options))

    def measure(self, pairs: Iterator[tuple[Document, Judgment]]) -> Evaluation:
        return evaluate_answers(pairs)

    def _answer(self, documents: Sequence[Document], options: JudgmentOptions) -> list[Judgment]:
        with collection_paused():
            visible, spans = zip(*map(only_facts, documents), strict=True)
            answers = self.method_.answer(visible, options)
            return list(map(_with_spans, answers, spans))

    def _backlog_for_worker(self, options: JudgmentOptions) -> int | None:
        """PyTorch releases the interpreter's lock, and is too large to load in each process."""
        method, has_network = self.header.method, self.header.details.get("network")
        return 8 if method in ("default", law_model.METHOD) and not has_network else None

    def _labels(self) -> list[str]:
        return self.method_.charges

    def _probabilities(self, documents: Sequence[Document]) -> NDArray[Any]:
        return self.method_.charge_probabilities([only_facts(d)[0] for d in documents])

    def _label_key(self) -> Key:
        return charge_key

    def _relabelled(self, document: Document, entry: Document) -> Document:
        case, charges = as_case(document), tuple(map(charge_name, entry.label_names))
        articles = case.articles if set(case.charges) <= set(charges) else ()
        return replace(case, charges=charges, articles=articles)

    def _arrays(self) -> Arrays:
        return self.method_.arrays()

    @classmethod
    def _migrated(cls, file: ModelFile) -> ModelFile:
        from decisis.judgment.migration import from_format_1

        return from_format_1(file) if file.header.method == "default" else file

    def _restore(self, file: ModelFile) -> None:
        self.method_ = method_named(self.settings.method).restore(file)

"""The default judgment method: a list of outputs, which are trained, stored and asked in order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, cast

from decisis.corpus.records import Case, Document, chunks
from decisis.errors import InputError, require_extra
from decisis.judgment import law_model
from decisis.judgment.answers import Judgment
from decisis.judgment.arrays import Floats
from decisis.judgment.charges.from_descriptions import DescribedCharges
from decisis.judgment.charges.labels import ChargeLabels
from decisis.judgment.charges.model import ChargeModel
from decisis.judgment.evaluation.scoring import evaluate_answers
from decisis.judgment.explain.abstention import Abstention
from decisis.judgment.explain.further_offences import FurtherOffences
from decisis.judgment.explain.grounds import Grounds
from decisis.judgment.explain.precedents import Precedents
from decisis.judgment.explain.warnings import Warnings
from decisis.judgment.method import Summary
from decisis.judgment.output import Batch, Output
from decisis.judgment.sentencing.fines import FineModel
from decisis.judgment.sentencing.from_law import LawSentence
from decisis.judgment.sentencing.guideline import GuidelineSteps
from decisis.judgment.sentencing.model import SentenceModel
from decisis.judgment.sentencing.penalties import PenaltyModel
from decisis.judgment.sentencing.probation import ProbationModel
from decisis.judgment.sentencing.tiers import Tiers
from decisis.judgment.settings import JudgmentOptions, JudgmentSettings
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import Arrays, ModelFile
from decisis.parallel.blas import serial_blas

OUTPUTS: tuple[type[Output], ...] = (
    ChargeModel,
    Abstention,
    Tiers,
    FurtherOffences,
    SentenceModel,
    LawSentence,
    GuidelineSteps,
    PenaltyModel,
    ProbationModel,
    FineModel,
    Grounds,
    Precedents,
    Warnings,
)
FROM_SENTENCES = (SentenceModel, ProbationModel, FineModel)  # a model of charges alone has none
LEARNT = (ChargeModel, *FROM_SENTENCES)  # which the model of the law alone does without


@dataclass
class DefaultMethod:
    outputs: list[Output]
    labels: dict[str, list[str]]
    validation: dict[str, float]

    @classmethod
    @serial_blas()
    def fit(
        cls, cases: Iterable[Case], validation: Sequence[Case], settings: JudgmentSettings
    ) -> Self:
        """`validation` cases are only scored. Without any, out-of-fold scores are reported."""
        if settings.network:
            require_extra("judgment", "torch", "Training with the network")
        training = TrainingSet.read(cases, settings)
        labels = {"charges": training.charges.names, "articles": training.articles.names}
        fitted = {
            output: output.fit(training) for output in OUTPUTS if output not in FROM_SENTENCES
        }
        if sentenced := training.sentenced():
            fitted |= {output: output.fit(sentenced) for output in FROM_SENTENCES}
        method = cls([fitted[o] for o in OUTPUTS if o in fitted], labels, training.scores)
        if validation:
            method.validation = method._scores(validation)
        return method

    @classmethod
    def restore(cls, file: ModelFile) -> Self:
        header = file.header
        if not (header.labels["charges"] and header.labels["articles"]):
            raise file.damaged("its labels")
        if header.method == law_model.METHOD:
            untrained = (output() for output in OUTPUTS if output not in LEARNT)
            return cls([DescribedCharges(ChargeLabels([])), *untrained], header.labels, {})
        sentences = "sentence_features" in header.details
        outputs = [o.restore(file) for o in OUTPUTS if sentences or o not in FROM_SENTENCES]
        return cls(outputs, header.labels, header.validation)

    def summary(self) -> Summary:
        details = {key: item for output in self.outputs for key, item in output.details().items()}
        return Summary(self.labels, self.validation, details)

    def arrays(self) -> Arrays:
        return {name: array for output in self.outputs for name, array in output.arrays().items()}

    def answer(self, documents: Sequence[Document], options: JudgmentOptions) -> list[Judgment]:
        if not options.law:
            cause = (
                "The default method always applies the law. Only the paper's models can do without."
            )
            raise InputError(cause, "bad-setting", "law")
        batch = Batch.read(documents, options)
        for output in self.outputs:
            output.answer(batch)
        return list(map(Judgment.model_validate, batch.answers))

    @property
    def charges(self) -> list[str]:
        return cast(DescribedCharges, self.outputs[0]).labels.names

    def charge_probabilities(self, documents: Sequence[Document]) -> Floats:
        batch = Batch.read(documents, JudgmentOptions())
        for output in self.outputs:
            if isinstance(output, DescribedCharges | Abstention):
                output.answer(batch)
        return batch.charge_probabilities * [["runners_up" in answer] for answer in batch.answers]

    def _scores(self, cases: Sequence[Case]) -> dict[str, float]:
        answers = (a for chunk in chunks(cases) for a in self.answer(chunk, JudgmentOptions()))
        evaluation = evaluate_answers(zip(cases, answers, strict=True))
        accuracies = {f"{task}_accuracy": s.accuracy for task, s in evaluation.scores.items()}
        return accuracies | evaluation.measures

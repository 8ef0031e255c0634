"""How far each subject can be relied on, in terms that need no statistics."""

from collections.abc import Iterable
from typing import Literal

from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import rates
from decisis.review.progress import Outcomes
from decisis.subjects.validation import FEW_EXAMPLES, GOOD_F1, LabelValidation

FAIR_F1 = 60  # below it, about every other suggestion is wrong or missing
MIN_MEASURED = 5  # documents; fewer tell nothing


class Quality(FrozenModel):
    """In percent: the share of a subject's documents that are `found`, and of its suggestions
    that are `right`. They rest on so many `documents`, which make them `rough` if they are few.
    """

    rating: Literal["good", "fair", "poor"]
    found: float
    right: float
    documents: int
    rough: bool
    source: Literal["validation", "review"]


def quality(validation: LabelValidation | None, outcomes: Outcomes | None) -> Quality | None:
    """From cross-validation or, where that has too few documents, from what editors corrected."""
    if validation and validation.f1 is not None and validation.examples >= MIN_MEASURED:
        return _rated(validation, "validation")
    if (
        outcomes
        and (met := outcomes.confirmed + outcomes.missed + outcomes.rejected) >= MIN_MEASURED
    ):
        hits = outcomes.confirmed
        measured = rates(hits, hits + outcomes.rejected, hits + outcomes.missed)
        return _rated(LabelValidation(examples=met, **dict(measured)), "review")
    return None


def overall_quality(validations: Iterable[LabelValidation], documents: int) -> Quality | None:
    """Of all cross-validated labels together, each counting as often as it is used."""
    hits = given = true = 0.0
    for label in validations:
        if label.recall is not None:
            hits += (own := label.examples * label.recall / 100)
            given += own * 100 / label.precision if label.precision else 0
            true += label.examples
    if not true:
        return None
    measured = rates(round(hits), round(given), round(true))
    return _rated(LabelValidation(examples=documents, **dict(measured)), "validation")


def _rated(measured: LabelValidation, source: Literal["validation", "review"]) -> Quality:
    f1 = measured.f1 or 0
    return Quality(
        rating="good" if f1 >= GOOD_F1 else "fair" if f1 >= FAIR_F1 else "poor",
        found=measured.recall or 0,
        right=measured.precision or 0,
        documents=measured.examples,
        rough=measured.examples < FEW_EXAMPLES,
        source=source,
    )

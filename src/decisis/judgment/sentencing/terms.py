"""From a distribution over all sentences to an answer that keeps to the law."""

from dataclasses import dataclass

import numpy as np

from decisis.judgment.answers import DIGITS
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import Plea
from decisis.judgment.output import Batch, Fields
from decisis.judgment.sentencing import bins
from decisis.judgment.sentencing.lawful_bins import LawfulBins, restricted, where_any
from decisis.judgment.terms import LONGEST_MONTHS, TERM_LABELS
from decisis.languages.zh.recommendations import Recommendation

_MONTHS = (*bins.FIXED, None, None)


@dataclass(frozen=True)
class Forecast:
    """With a row for each case. `overall` and `tail` are as `bins` takes them."""

    probabilities: Floats
    lawful: LawfulBins
    overall: Floats
    tail: float
    mitigation: Floats | None = None  # the probability of a sentence below the allowed ones
    estimates: Flags | None = None  # the bins to choose the estimate from, if not all


def give_terms(batch: Batch, rows: list[int], forecast: Forecast, source: str) -> None:
    """Set `term` and `mitigated` in the answers of these rows."""
    lawful = forecast.lawful
    agreed = np.zeros_like(lawful.allowed)
    for flags, row in zip(agreed, rows, strict=True):
        if advice := batch.agreement(row):
            flags[:] = _recommended(advice)
    within, in_tier = _summaries(forecast, lawful.allowed, lawful.likely, agreed & lawful.allowed)
    further = lawful.further | (agreed & lawful.below)
    lower, below_tier = _summaries(forecast, further, further, agreed & further)
    inside, under = (np.any(agreed & side, axis=1) for side in (lawful.allowed, lawful.below))
    chances: list[float | None] = [None] * len(rows)
    if forecast.mitigation is not None:
        anchored = Plea.followed * (under & ~inside) + (1 - Plea.followed) * forecast.mitigation
        chances = np.where(inside | under, anchored, forecast.mitigation).round(DIGITS).tolist()
    can_go_below = np.any(lawful.below, axis=1)
    below = (np.array([chance or 0 for chance in chances]) * can_go_below)[:, None]
    batch.lawful_terms.update(zip(rows, in_tier, strict=True))
    batch.any_terms.update(zip(rows, (1 - below) * in_tier + below * below_tier, strict=True))
    for i, row in enumerate(rows):
        mitigated = {key: lower[i][key] for key in ("months", "interval")} | {"score": chances[i]}
        batch.answers[row]["term"] = within[i] | {"source": "agreement" if inside[i] else source}
        batch.answers[row]["mitigated"] = mitigated if can_go_below[i] else None


def _recommended(advice: Recommendation) -> Flags:
    if advice.penalty == "surveillance":  # whose months are not spent in custody
        return bins.MONTHS == 0
    low, high = (bins.nearest(m) for m in (advice.low or 1, advice.high or LONGEST_MONTHS))
    return (bins.MONTHS[low] <= bins.MONTHS) & (bins.MONTHS[high] >= bins.MONTHS)


def _summaries(
    forecast: Forecast, allowed: Flags, estimates: Flags, agreed: Flags
) -> tuple[list[Fields], Floats]:
    """With the distribution within `allowed`, most of which goes to any `agreed` bins."""
    probabilities = restricted(forecast.probabilities, allowed)
    if forecast.estimates is not None:
        estimates = where_any(estimates & forecast.estimates, estimates)
    anchored = (
        Plea.followed * restricted(probabilities, agreed) + (1 - Plea.followed) * probabilities
    )
    is_agreed = agreed.any(axis=1, keepdims=True)
    probabilities = np.where(is_agreed, anchored, probabilities)
    best = bins.best_bins(probabilities, forecast.overall, where_any(agreed, estimates))
    low, high = bins.interval(probabilities, np.where(is_agreed, Plea.tail, forecast.tail))
    # An interval starts at a fixed term where the law allows one, even if life is far likelier.
    low = np.where((low >= bins.LIFE) & allowed[:, bins.FIFTEEN_YEARS], bins.FIFTEEN_YEARS, low)
    chosen = [bins.CLASSES[best], best, np.minimum(low, best), np.maximum(high, best)]
    scores = [bins.class_probabilities(probabilities, best), probabilities[:, bins.LIFE :]]
    return [
        {
            "label": TERM_LABELS[label],
            "score": score,
            "months": _MONTHS[estimate],
            "interval": (_MONTHS[start], _MONTHS[end]) if start < bins.LIFE else None,
            "life": life,
            "death": death,
        }
        for (label, estimate, start, end), (score, life, death) in zip(
            np.column_stack(chosen).tolist(),
            np.column_stack(scores).round(DIGITS).tolist(),
            strict=True,
        )
    ], probabilities

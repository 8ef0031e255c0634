"""Logistic regression on a few inputs, penalised towards a prior that suits a tiny corpus.

scikit-learn's only penalises towards zero, and takes no probabilities as targets.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_STEPS, TOLERANCE = 30, 1e-3


def logistic(logits: NDArray[Any]) -> NDArray[Any]:
    return (1 + np.tanh(logits / 2)) / 2  # unlike exp, tanh cannot overflow


def logit(probabilities: NDArray[Any]) -> NDArray[Any]:
    return np.log(probabilities / (1 - probabilities))


def fit_logistic(
    signals: NDArray[Any],
    outcomes: NDArray[Any],
    prior: ArrayLike,
    l2_penalty: ArrayLike,
    weights: NDArray[Any] | float = 1.0,
) -> NDArray[np.float64]:
    """A coefficient for each column of `signals`. `l2_penalty` may differ between columns."""
    signals, centre = signals.astype(np.float64), np.asarray(prior, np.float64)
    penalty = np.broadcast_to(l2_penalty, centre.shape)

    def loss(coefficients: NDArray[np.float64]) -> float:
        logits = signals @ coefficients
        log_loss = np.sum(weights * (np.logaddexp(0, logits) - outcomes * logits))
        return log_loss + penalty @ (coefficients - centre) ** 2 / 2

    coefficients, current = centre, loss(centre)
    for _ in range(MAX_STEPS):  # Newton's method, halving a step that overshoots
        predicted = logistic(signals @ coefficients)
        gradient = (weights * (predicted - outcomes)) @ signals + penalty * (coefficients - centre)
        hessian = (signals.T * (weights * predicted * (1 - predicted))) @ signals
        step = np.linalg.solve(hessian + np.diag(penalty), gradient)
        while (reached := loss(coefficients - step)) > current and abs(step).max() > TOLERANCE:
            step /= 2
        coefficients, current = coefficients - step, reached
        if abs(step).max() <= TOLERANCE:
            break
    return coefficients

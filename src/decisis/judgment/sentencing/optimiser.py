"""Minimising a loss over weights whose signs are constrained."""

from collections.abc import Callable

import numpy as np

from decisis.judgment.arrays import Floats

ITERATIONS = 100


def minimise(loss: Callable[[Floats], tuple[float, Floats]], signs: Floats) -> Floats:
    """`loss` also gives its gradient. Each weight keeps to its sign, unless that is 0."""
    from scipy.optimize import Bounds, minimize

    bounds = Bounds(np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf))
    start, options = np.zeros(len(signs)), {"maxiter": ITERATIONS}
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x

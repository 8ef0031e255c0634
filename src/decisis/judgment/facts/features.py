"""The inputs of the charge and sentence models, for a chunk of cases."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from decisis.judgment.facts.characters import Characters
from decisis.judgment.facts.charge_ngrams import ChargeNgrams
from decisis.judgment.facts.numeric_features import numeric_features
from decisis.judgment.facts.reading import Facts
from decisis.judgment.settings import CaseOptions
from decisis.text.counts import Counts


@dataclass(frozen=True)
class Features:
    """`bare` are the facts without their circumstances, so that a user can override those."""

    charge_ngrams: Counts
    bare: Characters
    numeric: NDArray[np.float32]

    @classmethod
    def of(cls, cases: Sequence[Facts], options: CaseOptions) -> "Features":
        bare = Characters.of(cases, circumstances=False)
        return cls(
            ChargeNgrams.of(cases),
            bare,
            numeric_features(cases, np.diff(bare.bounds), options),
        )

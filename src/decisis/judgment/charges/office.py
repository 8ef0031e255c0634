"""The offences that differ in whether a state functionary (国家工作人员, article 93) acts."""

import re
from collections.abc import Sequence

import numpy as np

from decisis.judgment.arrays import Floats
from decisis.judgment.charges.labels import ChargeLabels
from decisis.judgment.charges.plausibility import move_probability
from decisis.judgment.facts.reading import Facts
from decisis.judgment.hyperparameters import Decision

# What the same act is if a functionary commits it (articles 271, 272 and 163).
_AS_FUNCTIONARY = {"职务侵占": "贪污", "挪用资金": "挪用公款", "非国家工作人员受贿": "受贿"}
_PUBLIC_POST = re.compile(
    "任[^,;。]{0,25}?(?:政府|[^结布格]局|[财税政法管]所|街道办|法院|[小中大]学|学校|卫生院|国有|事业单位)"
    "[^,;。]{0,20}(?:期间|职务|便利|时)"
)
# A private body, a village's own affairs, or work that is no public duty.
_NOT_PUBLIC = re.compile(
    "民办|私立|民营|培训|驾驶|临时|协管|非国家|村[委主支会民]|任[^,;。]{0,30}(?<!国有)公司"
)


def weigh_by_office(probabilities: Floats, labels: ChargeLabels, cases: Sequence[Facts]) -> None:
    """Where the facts tell of a public post, move probability to the functionary's offence."""
    for offences in _AS_FUNCTIONARY.items():
        private, public = (probabilities[:, labels.columns[offence]] for offence in offences)
        for row in np.flatnonzero(private >= Decision.compared).tolist():
            text = cases[row].source.text  # masking takes 任某 for a name
            if _PUBLIC_POST.search(text) and not _NOT_PUBLIC.search(text):
                move_probability(private, public, row, Decision.by_office)

"""What a judgment model says about a case. Only the default method fills the optional parts."""

import datetime
from typing import Literal

from pydantic import ConfigDict, Field

from decisis.corpus.records import Penalty
from decisis.learning.answers import Answer, FrozenModel, Scored

CAUTION = (
    "This is an estimate, not legal advice. It cannot foresee acquittal or non-prosecution, and no "
    "lawyer has checked its tables of the law."
)
DIGITS = 4  # of a probability
ReasonCode = Literal[
    "too-short",
    "not-chinese",
    "not-criminal",
    "no-facts",
    "unfamiliar",
    "no-such-defendant",
    "no-offence",
    "not-liable",
    "fine-only",
    "needs-facts",
]


class TermAnswer(FrozenModel):
    """`months` is None for death or life, and so is an interval's end that reaches them. There
    is no interval where the law allows nothing else.

    `score` is the probability of the class `label`; `life` and `death` are those outcomes' own.
    `source` is what the figures rest on: training cases, the law alone, or a plea agreement.
    """

    label: str
    score: float
    months: int | None
    interval: tuple[int, int | None] | None = None
    life: float | None = None
    death: float | None = None
    source: Literal["cases", "law", "agreement"] | None = None


class Mitigated(FrozenModel):
    """The sentence if the court goes below the tier, on a ground that the facts leave out.

    `score` is the probability of that, or None without training cases to tell it.
    """

    score: float | None
    months: int | None
    interval: tuple[int, int | None]


class Penalties(FrozenModel):
    """Months of custody, which are None where only life or death is allowed."""

    least_months: int | None
    most_months: int | None
    life: bool
    death: bool


class PossibleTier(Penalties):
    """`name` is the statute's term for the tier. The weights of one charge's tiers sum to 1."""

    charge: str
    name: str
    article: str
    weight: float


class TierAnswer(Penalties):
    """Spans the `possible` tiers. `grounds` in the facts allow a sentence below it."""

    basis: list[str]
    grounds: list[str]
    possible: list[PossibleTier]


class Probation(FrozenModel):
    """`score` is None where nothing was learnt of probation.

    With `recommended`, the facts report that the prosecution proposes or accepts it.
    """

    eligible: bool
    score: float | None
    basis: str
    recommended: bool = False


class PenaltyKind(FrozenModel):
    """A principal penalty that the law allows. `score` is None where nothing was learnt of it."""

    label: Penalty
    score: float | None


class GuidelineStep(FrozenModel):
    """`change` is a lowest and a highest, in `unit`. `months` are those after the step."""

    model_config = ConfigDict(from_attributes=True)

    name: str
    unit: Literal["percent", "months"]
    change: tuple[float, float]
    months: tuple[float, float]
    source: str


class GuidelineAnswer(FrozenModel):
    """The sentencing guidelines' arithmetic for one charge's likeliest tier, in months."""

    charge: str
    tier: str
    start: tuple[float, float]
    steps: list[GuidelineStep]
    months: tuple[float, float]
    source: str


class Question(FrozenModel):
    """What the answer needs to know. `setting` is the option that takes one of the `names`."""

    setting: Literal["charges", "amounts", "circumstances"]
    names: list[str]
    message: str


class Fine(FrozenModel):
    """In yuan, supposing that the court imposes one, with an 80% interval."""

    amount: int
    interval: tuple[int, int]


class RunnersUp(FrozenModel):
    articles: list[Scored]
    charges: list[Scored]


class Amount(FrozenModel):
    """A total that bore on the sentence. `spans` are empty where the user has `given` it."""

    name: str
    value: float
    unit: str
    spans: list[tuple[int, int]]
    given: bool


class Factor(FrozenModel):
    """A sentencing circumstance; not `present` where it is denied. `wording` is in Chinese."""

    name: str
    wording: str
    present: bool
    spans: list[tuple[int, int]]
    given: bool


class StatutoryRange(FrozenModel):
    """The lightest and heaviest sentence over all of a charge's tiers, before any mitigation.

    `text` is the article's, where the user has supplied the statute.
    """

    charge: str
    article: str
    least_months: int
    most_months: int
    life: bool
    death: bool
    fine: bool
    law: str
    text: str | None = None


class Precedent(FrozenModel):
    """A decided case with a charge in common. `months` is None for death or life.

    With `same_tier` it has the same charges and tiers, and its `score` is at least a half.
    `penalty`, `probation_months` and `fine` are None where its record does not give them.
    """

    id: str
    score: float
    charges: list[str]
    term: str | None
    months: int | None
    text: str
    defendant: str | None = None
    same_tier: bool = False
    amounts: dict[str, float] = Field(default_factory=dict)
    circumstances: list[str] = Field(default_factory=list)
    penalty: Penalty | None = None
    probation_months: int | None = None
    fine: float | None = None


class Spread(FrozenModel):
    """The sentences of the most comparable cases with the same charges and tiers.

    `months` are the least, the three quartiles and the most, with None for life or death.
    `probation` is the share that was suspended, of those that record it.
    """

    cases: int
    months: tuple[int | None, int | None, int | None, int | None, int | None]
    probation: float | None


class Caveat(FrozenModel):
    code: Literal[
        "few-cases",
        "large-amount",
        "uncertain",
        "several-defendants",
        "after-training",
        "after-law",
        "no-range",
        "from-law",
    ]
    message: str


class Judgment(Answer):
    """Without a `term` there is a `reason`, and any likely charges are among the `runners_up`.

    `support` counts the training cases of each charge. `defendants` are all those that the facts
    name, and `defendant` is the one whom the answer is about, if one was chosen.
    `recommendation` is the prosecution's, in months, where the facts report one.
    With `charges_given` the user has supposed the charges; their scores are still the model's.
    `date`, `province` and `age` (the least and the greatest) are the offence's, as read or given.
    `facts` are the spans that were read, where the text is a whole judgment or indictment.
    """

    articles: list[Scored]
    charges: list[Scored]
    term: TermAnswer | None
    runners_up: RunnersUp | None = None
    reason: str | None = None
    reason_code: ReasonCode | None = None
    charges_given: bool = False
    facts: list[tuple[int, int]] | None = None
    mitigated: Mitigated | None = None
    tier: TierAnswer | None = None
    probation: Probation | None = None
    penalties: list[PenaltyKind] = Field(default_factory=list)
    guideline: GuidelineAnswer | None = None
    questions: list[Question] = Field(default_factory=list)
    date: datetime.date | None = None
    province: str | None = None
    age: tuple[int, int] | None = None
    fine: Fine | None = None
    support: dict[str, int] = Field(default_factory=dict)
    ranges: list[StatutoryRange] = Field(default_factory=list)
    amounts: list[Amount] = Field(default_factory=list)
    circumstances: list[Factor] = Field(default_factory=list)
    recommendation: tuple[int | None, int | None] | None = None
    defendants: list[str] = Field(default_factory=list)
    defendant: str | None = None
    precedents: list[Precedent] = Field(default_factory=list)
    spread: Spread | None = None
    warnings: list[Caveat] = Field(default_factory=list)

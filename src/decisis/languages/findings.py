"""The records that extractors return. Offsets count characters of the text as given."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


def feature_names(act: str, provisions: Iterable[tuple[str | None, str | None]]) -> list[str]:
    """A feature for the act, for each section and for each subsection (subject paper, 3.2)."""
    names = [f"§ {act}"]
    for section, subsection in provisions:
        if section:
            names.append(f"§ {act} § {section}")
            if subsection:
                names.append(f"§ {act} § {section} ({subsection})")
    return names


@dataclass(frozen=True, slots=True)
class Reference:
    """One mention of an act or provision. `guessed`: the text leaves the act to be inferred."""

    act: str
    section: str | None
    subsection: str | None
    start: int
    end: int
    guessed: bool = False

    def features(self) -> list[str]:
        return feature_names(self.act, [(self.section, self.subsection)])


@dataclass(frozen=True, slots=True)
class SubjectPhrase:
    """What a decision's own header says it is about."""

    text: str
    start: int
    end: int


class Role(StrEnum):
    """How a quantity counts towards a total."""

    AMOUNT = "amount"
    TOTAL = "total"
    UNIT_PRICE = "unit_price"  # or any other rate: per gram, per month, per person
    REPEATED = "repeated"  # all or part of an earlier quantity


class Purpose(StrEnum):
    """What a quantity was for. Those from NET on are of weights, timber and alcohol."""

    TAKEN = "taken"  # stolen, received, sold or done: what the offence is measured by
    PAID = "paid"  # changed hands, which the text does not itself call a crime
    VALUE = "value"
    LOSS = "loss"  # damage, or what is still owed
    TAX = "tax"
    INVOICE = "invoice"
    PRINCIPAL = "principal"
    INTEREST = "interest"
    SALE = "sale"  # what goods were sold or pawned for
    PRICE = "price"  # what they were bought for
    GAIN = "gain"
    SEIZED = "seized"
    RETURNED = "returned"  # or recovered, or paid in compensation
    REPAID = "repaid"  # by the offender, before the case began
    FINE = "fine"
    ASKED = "asked"  # demanded, promised, agreed, permitted, or part of a pretext
    BACKGROUND = "background"  # spent, a credit limit, a legal threshold
    NET = "net"
    GROSS = "gross"
    STOCK = "stock"  # drugs bought, of which those sold and seized later are a part
    STANDING = "standing"  # timber as it stood, which the law measures
    FELLED = "felled"
    BLOOD = "blood"
    BREATH = "breath"


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number in a standard unit, and the noun for what it measures."""

    value: float
    unit: str
    start: int
    end: int
    measures: str | None = None
    role: Role = Role.AMOUNT
    purpose: Purpose | None = None  # of a sum of money
    defendants: tuple[str, ...] = ()  # who answer for it, where that was asked and the text tells


@dataclass(frozen=True, slots=True)
class Circumstance:
    """An aggravating or mitigating circumstance. `present` is false if the text denies it."""

    name: str
    present: bool
    start: int
    end: int
    defendants: tuple[str, ...] = ()  # as for a `Quantity`


@dataclass(frozen=True, slots=True)
class Defendant:
    """An accused person or company, with the span of every mention."""

    name: str
    mentions: tuple[tuple[int, int], ...]

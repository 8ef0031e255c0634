"""How comparable two criminal cases are, by charge, tier, amount and circumstances."""

from dataclasses import dataclass

from decisis.judgment.facts.numeric_features import AGGRAVATING, MITIGATING
from decisis.judgment.hyperparameters import Comparing
from decisis.judgment.law.assessment import Assessment, Situation
from decisis.judgment.law.criteria import version_on
from decisis.judgment.law.names import offence_key


@dataclass(frozen=True)
class Profile:
    """`tiers` and `amount` are None where the facts leave them open."""

    charges: frozenset[str]
    tiers: frozenset[tuple[str, int]] | None
    amount: tuple[str, float] | None  # the one by which the law measures the gravest charge
    circumstances: frozenset[str]

    @classmethod
    def of(cls, charges: list[str], situation: Situation, found: Assessment) -> "Profile":
        conduct, gravest = situation.conduct, found.gravest
        likeliest = [(count.offence, count.selection.likeliest) for count in found.counts]
        known = all(tier.weight >= Comparing.settled_tier for _, tier in likeliest)
        name = (gravest and version_on(gravest.offence, conduct.day).amount) or ""
        present = {name for name, holds in conduct.circumstances.items() if holds}
        return cls(
            frozenset(map(offence_key, charges)),
            frozenset((o, p.tier.tier) for o, p in likeliest) if likeliest and known else None,
            (name, conduct.amounts[name]) if conduct.amounts.get(name) else None,
            frozenset(present & (AGGRAVATING | MITIGATING)),
        )

    def same_law(self, other: "Profile") -> bool:
        """Whether the charges are the same, and so are the tiers if this case's are known."""
        return self.charges == other.charges and self.tiers in (None, other.tiers)

    def similarity(self, other: "Profile") -> float:
        """From 0 to 1. A case under the same law always outranks one that is not."""
        amount = 0.0 if self.amount else 1.0
        if self.amount and other.amount and self.amount[0] == other.amount[0]:
            least, most = sorted((self.amount[1], other.amount[1]))
            amount = least / most
        differing = self.circumstances ^ other.circumstances
        weights = (Comparing.weights.get(name, 1) for name in differing)
        alike = amount**Comparing.amount_power * Comparing.per_circumstance ** sum(weights)
        return (self.same_law(other) + alike) / 2

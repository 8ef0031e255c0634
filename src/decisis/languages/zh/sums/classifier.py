"""A linear classifier of sums. fitting.py makes its weights from examples.txt."""

import json
from functools import cache
from pathlib import Path
from struct import Struct

from decisis.languages.findings import Purpose, Quantity, Role
from decisis.languages.zh.purposes import TAKEN
from decisis.languages.zh.sums.features import Context, contexts
from decisis.languages.zh.units import ALL_MONEY

WEIGHTS = Path(__file__).with_name("weights.json")

Weights = dict[str, dict[str, int]]
"""Each feature's weights for purposes and roles, in hundredths. Those near zero are left out."""


class Classifier:
    def __init__(self, weights: Weights) -> None:
        labels = weights["bias"]
        self.purposes = [purpose for purpose in Purpose if purpose in labels]
        self.roles = [role for role in Role if role in labels]
        lanes = {str(label): 16 * at for at, label in enumerate([*self.purposes, *self.roles])}
        # A feature's weights are packed into one integer, 16 bits to a label, so that adding
        # integers adds all the scores at once. That is several times faster than NumPy here.
        self.packed = {
            feature: sum([weight << lanes[label] for label, weight in row.items()])
            for feature, row in weights.items()
        }
        self.zero = sum([0x8000 << lane for lane in lanes.values()])  # keeps each score positive
        self.scores = Struct(f"<{len(lanes)}H")

    def predict(self, features: list[str]) -> tuple[Purpose, Role]:
        total = sum(filter(None, map(self.packed.get, features)), self.zero)
        scores = self.scores.unpack(total.to_bytes(self.scores.size, "little"))
        purposes, roles = scores[: len(self.purposes)], scores[len(self.purposes) :]
        return self.purposes[purposes.index(max(purposes))], self.roles[roles.index(max(roles))]

    def label(self, text: str, found: list[Quantity]) -> list[Quantity]:
        """`found`, with a purpose, a role and a word for each sum. It goes from left to right."""
        places = [at for at, quantity in enumerate(found) if quantity.unit in ALL_MONEY]
        if not places:
            return found
        sums, labelled = [found[at] for at in places], found.copy()
        purposes: list[Purpose] = []
        for at, q, context in zip(places, sums, contexts(text, sums, purposes), strict=True):
            purpose, role = self.predict(context.features)
            purposes.append(purpose)
            word = _word_for(purpose, context)
            labelled[at] = Quantity(q.value, q.unit, q.start, q.end, word, role, purpose)
        return labelled


def _word_for(purpose: Purpose, context: Context) -> str | None:
    """The nearest cue that agrees with the purpose. A verb of taking does not describe a sum."""
    suggested = Purpose.RETURNED if purpose is Purpose.REPAID else purpose
    for word, cue in context.cues:
        if cue.suggests == suggested and (purpose is not TAKEN or cue.part.endswith("noun")):
            return word
    return None


@cache
def shipped() -> Classifier:
    return Classifier(json.loads(WEIGHTS.read_bytes()))

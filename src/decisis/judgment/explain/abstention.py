"""When the text allows no prediction, or only a question back."""

import re
from dataclasses import dataclass

from decisis.judgment import hyperparameters
from decisis.judgment.answers import ReasonCode
from decisis.judgment.charges.criminal_matter import THRESHOLD, criminal_probability
from decisis.judgment.facts.reading import Facts
from decisis.judgment.hyperparameters import Asking
from decisis.judgment.output import Batch, Output
from decisis.languages.zh.registers import without_formulas
from decisis.languages.zh.words import han_share

REASONS: dict[ReasonCode, str] = {
    "too-short": "The text is too short. Describe who did what, to whom and with what result.",
    "not-chinese": "The text is not in Chinese, and this model reads only Chinese.",
    "not-criminal": "The text does not seem to describe a crime. It may be a civil matter. "
    "If it is a crime, say more of what was done, or give its charge.",
    "no-such-defendant": "The facts do not name that defendant.",
    "needs-facts": "The facts leave the charge open.",
}

_LIMITS = hyperparameters.Abstention
_HAN = re.compile("[\u4e00-\u9fff]+")
_KANA = re.compile("[\u3041-\u30ff]")


@dataclass(frozen=True)
class Abstention(Output):
    calibrated: bool = True  # whether the charges' scores are probabilities

    def answer(self, batch: Batch) -> None:
        options = batch.options
        criminal = criminal_probability(batch.features.charge_ngrams)
        for row, facts, answer in batch.answered():
            probability = answer["charges"][0]["score"] if self.calibrated else 1
            if options.defendant and not facts.defendant:
                names = ", ".join(facts.defendants)
                named = f"They name {names}." if names else "They name nobody as 被告人."
                batch.refuse(row, "no-such-defendant", f"{REASONS['no-such-defendant']} {named}")
            elif (code := _unreadable(facts)) and (code == "not-chinese" or not options.charges):
                batch.refuse(row, code, REASONS[code])
            elif options.charges:
                continue
            elif criminal[row] < THRESHOLD:
                batch.refuse(row, "not-criminal", REASONS["not-criminal"])
            elif _is_open(facts, probability, criminal[row]):
                _ask_for_the_charge(batch, row)


def _is_open(facts: Facts, charge: float, criminal: float) -> bool:
    """From the probabilities of the top charge and of a crime. A court's full account never is."""
    if facts.formal:
        return not facts.full_account and charge < Asking.min_charge_if_formal
    return charge < Asking.min_charge or criminal < Asking.min_criminal


def _ask_for_the_charge(batch: Batch, row: int) -> None:
    answer = batch.answers[row]
    names = [charge["label"] for charge in (*answer["charges"], *answer["runners_up"]["charges"])]
    message = f"Is it {' or '.join(names)}? Say more of what was done, or give the charge."
    batch.refuse(row, "needs-facts", f"{REASONS['needs-facts']} {message}", "candidates")
    batch.answers[row]["questions"] = [{"setting": "charges", "names": names, "message": message}]


def _unreadable(facts: Facts) -> ReasonCode | None:
    text = facts.text
    if len(_KANA.findall(opening := text[:200])) > _LIMITS.max_kana * len(opening):
        return "not-chinese"
    if _distinct_han(text[:100]) >= 5 * _LIMITS.min_characters:
        return None  # the usual case, which is settled without a pass over the whole text
    if han_share(text) < 0.5 and any(map(str.isalpha, _HAN.sub("", text))):
        return "not-chinese"
    least = _LIMITS.min_beside_amount if facts.totals else _LIMITS.min_characters
    return "too-short" if _distinct_han(without_formulas(text)) < least else None


def _distinct_han(text: str) -> int:
    return len(set("".join(_HAN.findall(text))))

"""What the law allows for the charges: the tier and probation, or why there is no sentence."""

from collections.abc import Iterator

from decisis.judgment.law.assessment import Assessment, Count, assess
from decisis.judgment.law.criteria import CODE_IN_FORCE
from decisis.judgment.law.general_part import Effect
from decisis.judgment.law.limits import Limits
from decisis.judgment.law.offences import offences
from decisis.judgment.output import Batch, Fields, Output
from decisis.judgment.sentencing.defendants import defendants_differ
from decisis.judgment.sentencing.objections import objections
from decisis.judgment.sentencing.questions import open_questions
from decisis.judgment.terms import LIFE_MONTHS

_OPENINGS = {
    "no-offence": "The facts show no offence",
    "not-liable": "The defendant is not liable",
    "fine-only": "There is no prison term",
}
_EFFECTS = (
    (Effect.MUST_MITIGATE, "the sentence must be mitigated or waived: {0}"),
    (Effect.MUST_EXEMPT, "the punishment must be waived: {0}"),
    (Effect.MUST_LIGHTEN, "the sentence must be lighter than it would be otherwise: {0}"),
    (Effect.COMBINED, "what is left of the earlier sentence comes on top: {0}"),
    (Effect.HEAVIER, "heavier within the tier: {0}"),
)
_NAME_ONE = "The law allows different sentences for the defendants, so one must be named."
_BEFORE_THE_CODE = (
    "The conduct is from before October 1997, and the tables lack the law of that time, "
    "which applies unless it is heavier (刑法, article 12). "
    "If the offence went on later, give the day on which it ended."
)


class Tiers(Output):
    def answer(self, batch: Batch) -> None:
        batch.assessments = [None] * len(batch.answers)
        for row, facts, answer in batch.answered():
            charges = [charge.offence or charge.label for charge in batch.charges[row]]
            found = assess(charges, batch.situations[row], batch.law)
            if defendants_differ(charges, found, batch, row):
                batch.refuse(row, "needs-facts", _NAME_ONE, "charges")
                continue
            if found.barred and not (found.counts or found.unknown):
                code, why = found.barred[0].bar or ("", "")
                reason = f"{_OPENINGS[code]}: {why}."
                batch.refuse(row, code, reason, "charges" if code == "fine-only" else "candidates")
                continue
            if batch.situations[row].conduct.day < CODE_IN_FORCE:
                batch.refuse(row, "needs-facts", _BEFORE_THE_CODE, "charges")
                continue
            for count in found.barred:
                _withdraw(batch, row, count.offence)
            questions, needed = open_questions(found.counts, batch, row)
            if needed:
                asked = " ".join(question["message"] for question in questions)
                batch.refuse(row, "needs-facts", f"The tier is open. {asked}", "charges")
            else:
                batch.assessments[row] = found
                eligible, why = found.probation()
                answer["probation"] = {"eligible": eligible, "score": None, "basis": why}
                answer["probation"]["recommended"] = facts.probation_recommended
            tier = _tier(found, objections(found.counts, batch, row)) if found.counts else None
            batch.answers[row] |= {"tier": tier, "questions": questions}


def _withdraw(batch: Batch, row: int, offence: str) -> None:
    """Take one of several charges out of the answer, with its article."""
    answer = batch.answers[row]
    labels = {charge.label for charge in batch.charges[row] if charge.offence == offence}
    batch.charges[row] = [charge for charge in batch.charges[row] if charge.label not in labels]
    answer["charges"] = [charge for charge in answer["charges"] if charge["label"] not in labels]
    answer["support"] = {k: cases for k, cases in answer["support"].items() if k not in labels}
    own = offences()[offence].article
    others = [a for a in answer["articles"] if a["label"] not in (own, own.partition("-")[0])]
    answer["articles"] = others or answer["articles"]


def _tier(found: Assessment, doubts: Iterator[str]) -> Fields:
    several = len(found.counts) + len(found.unknown) > 1
    basis = [f"{f'{c.offence}: ' * several}{line}" for c in found.counts for line in _basis(c)]
    basis += [f"{c.offence} is not counted: {c.bar[1]}" for c in found.barred if c.bar]
    if several:
        basis.append("from the heaviest single sentence up to their sum (刑法, article 69)")
    return _limits(found.limits) | {
        "basis": [*basis, *doubts],
        "grounds": list({rule.cited: None for c in found.counts for rule in c.grounds}),
        "possible": [
            _limits(limits)
            | {"charge": count.offence, "name": p.tier.name, "article": p.tier.article}
            | {"weight": round(p.weight, 2)}
            for count in found.counts
            for p, limits in zip(count.selection.tiers, count.by_tier, strict=True)
        ],
    }


def _basis(count: Count) -> dict[str, None]:
    selection = count.selection
    lines = [line for possible in selection.tiers for line in possible.basis]
    lines += filter(None, [selection.law_basis, _property_penalty(count)])
    for rule in count.rules:
        if Effect.NO_DEATH in rule.effects and any(p.tier.death for p in selection.tiers):
            lines.append(f"no death penalty: {rule.cited}")
        lines += [line.format(rule.cited) for effect, line in _EFFECTS if effect in rule.effects]
    return dict.fromkeys(lines)


def _property_penalty(count: Count) -> str | None:
    """What all the possible tiers say of a fine or confiscation."""
    tiers = [possible.tier for possible in count.selection.tiers]
    fined, confiscating = any(t.fine != "no" for t in tiers), any(t.confiscation for t in tiers)
    if not (fined or confiscating) or count.rule(Effect.MUST_EXEMPT):
        return None
    source = f"刑法, article {tiers[0].article.split()[0]}"
    if not all(tier.fine_required for tier in tiers):
        if fined:
            return f"a fine may be imposed ({source})"
        return f"the law provides for confiscating property ({source})"
    if confiscating:
        return f"a fine must be imposed, or property confiscated ({source})"
    return f"a fine must be imposed ({source})"


def _limits(limits: Limits) -> Fields:
    fixed = limits.least < LIFE_MONTHS
    return {
        "least_months": limits.least if fixed else None,
        "most_months": limits.most if fixed else None,
        "life": limits.life,
        "death": limits.death,
    }

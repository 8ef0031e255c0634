"""What an answer shows of the facts and the law that it rests on."""

from decisis.judgment.facts.overrides import AMOUNT_UNITS, HARMS, circumstance_terms
from decisis.judgment.facts.reading import Facts
from decisis.judgment.law.assessment import Count
from decisis.judgment.output import Batch, Fields, Output
from decisis.judgment.settings import CaseOptions
from decisis.languages.findings import Circumstance


class Grounds(Output):
    def answer(self, batch: Batch) -> None:
        options = batch.options
        for row, (facts, answer) in enumerate(zip(batch.facts, batch.answers, strict=True)):
            if "runners_up" not in answer:  # the text is no account of a crime
                continue
            advice, found = facts.recommendation, batch.assessments[row]
            counts = found.counts if found else []
            answer["ranges"] = [
                batch.ranges.of(c.offence, c.selection.likeliest.version.tiers) for c in counts
            ] + [
                batch.ranges.own[c.label]
                for c in batch.charges[row]
                if not c.offence and c.label in batch.ranges.own
            ]
            answer["date"] = options.date or facts.day
            answer["province"] = options.province or facts.province
            answer["age"] = facts.age if options.age is None else (options.age, options.age)
            answer["amounts"] = _amounts(facts, options)
            answer["circumstances"] = _circumstances(facts, options, counts)
            answer["recommendation"] = (advice.low, advice.high) if advice else None
            answer["defendants"], answer["defendant"] = facts.defendants, facts.defendant


def _amounts(facts: Facts, options: CaseOptions) -> list[Fields]:
    found = []
    for name, value in (facts.amounts | facts.harm | options.amounts).items():
        given = name in options.amounts
        if given or name in HARMS:
            spans = [] if given else facts.spans(name)
        else:
            spans = [facts.original(part.start, part.end) for part in facts.totals[name].parts]
        found.append(
            {
                "name": name,
                "value": value,
                "unit": AMOUNT_UNITS[name],
                "spans": spans,
                "given": given,
            }
        )
    return found


def _circumstances(facts: Facts, options: CaseOptions, counts: list[Count]) -> list[Fields]:
    """With the manners that were found in selecting a tier."""
    terms = circumstance_terms()
    manners = [
        e
        for c in counts
        for e in c.selection.elements
        if e.name in terms and e.name not in facts.circumstances
    ]
    mentions = facts.mentions + [Circumstance(e.name, True, e.start, e.end) for e in manners]
    read = facts.circumstances | {manner.name: True for manner in manners}
    found: dict[str, Fields] = {
        name: {
            "name": name,
            "wording": terms[name],
            "present": present,
            "spans": [],
            "given": name in options.circumstances,
        }
        for name, present in (read | options.circumstances).items()
    }
    for mention in mentions:
        factor = found[mention.name]
        if not factor["given"] and factor["present"] == mention.present:
            factor["spans"].append(facts.original(mention.start, mention.end))
    implied = () if options.age is None else ("minor", "elderly")  # of which one at most applies
    return [factor for name, factor in found.items() if factor["present"] or name not in implied]

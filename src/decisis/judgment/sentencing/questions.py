"""What the user has to say before the law can give a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from decisis.judgment.facts.reading import read_facts
from decisis.judgment.facts.situation import situation_of
from decisis.judgment.law.assessment import Count, assess
from decisis.judgment.law.basis import MEASURES
from decisis.judgment.law.conduct import Inquiry
from decisis.judgment.law.general_part import too_young
from decisis.judgment.output import Batch, Fields
from decisis.languages.zh.defendants import is_company

_QUESTIONS = {
    "money": "How much money was involved?",
    "proceeds": "How large were the proceeds?",
    "drugs": "Which drug was it, and how many grams?",
    "alcohol": "What was the blood alcohol, in mg/100 ml?",
    "volume": "How many cubic metres were involved?",
    "area": "How large was the area?",
}
_HARM = "How badly was anyone hurt: a minor injury (轻伤), a serious one (重伤), or killed?"
_FROM_16 = "What is the total of the acts from the age of 16? Earlier ones do not count."


def open_questions(counts: Sequence[Count], batch: Batch, row: int) -> tuple[list[Fields], bool]:
    """What would settle the tier, and whether there can be no sentence without it.

    A court's full account lets the training cases weigh the tiers. Nothing less does.
    """
    if totals := _totals_from_childhood(counts, batch, row):
        return [{"setting": "amounts", "names": totals, "message": _FROM_16}], True
    questions = list({q["message"]: q for count in counts for q in _questions(count)}.values())
    untrained = set(batch.answers[row].get("support", {}).values()) == {0}
    return questions, bool(questions) and (untrained or not batch.facts[row].full_account)


def _questions(count: Count) -> Iterator[Fields]:
    missing = count.selection.missing
    if "death" in missing:
        yield {"setting": "circumstances", "names": missing, "message": _HARM}
    elif missing:
        message = _QUESTIONS.get(missing[0], f"What was {MEASURES[missing[0]][0]}?")
        yield {"setting": "amounts", "names": missing, "message": message}


def _totals_from_childhood(counts: Sequence[Count], batch: Batch, row: int) -> list[str]:
    """Those that may include acts for which the defendant was too young."""
    situation = batch.situations[row]
    if not situation.youngest:
        return []
    inquiry = Inquiry(situation.conduct)
    measures = {
        count.selection.likeliest.version.amount
        for count in counts
        if too_young(count.offence, situation.youngest, inquiry)
    }
    return sorted(situation.summed & measures)


def defendants_differ(charges: Sequence[str], batch: Batch, row: int) -> bool:
    """Whether none of several was chosen, and their own circumstances set different limits.

    One answer for all would then lend one defendant's surrender or record to another.
    """
    facts, shared = batch.facts[row], batch.situations[row]
    people = [] if facts.defendant else [name for name in facts.defendants if not is_company(name)]
    if len(people) < 2:
        return False
    situations = [shared]
    for name in people:
        own = situation_of(read_facts([batch.documents[row]], name)[0], batch.options)
        conduct = replace(shared.conduct, circumstances=own.conduct.circumstances)
        situations.append(replace(shared, conduct=conduct, oldest=own.oldest))
    found = (assess(charges, situation, batch.law) for situation in situations)
    return len({(each.lawful, each.probation()[0]) for each in found}) > 1

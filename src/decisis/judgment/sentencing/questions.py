"""What the user has to say before the law can give a sentence."""

from collections.abc import Iterator, Sequence

from decisis.judgment.law.assessment import Count
from decisis.judgment.law.basis import MEASURES
from decisis.judgment.law.conduct import Inquiry
from decisis.judgment.law.general_part import Effect, too_young
from decisis.judgment.output import Batch, Fields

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
_SERIOUS = "Were the circumstances serious (情节严重)? A lesser attempt is otherwise no offence."


def open_questions(counts: Sequence[Count], batch: Batch, row: int) -> tuple[list[Fields], bool]:
    """What would settle the tier, and whether there can be no sentence without it.

    A court's full account lets the training cases weigh the tiers. Nothing less does.
    """
    if totals := _totals_from_childhood(counts, batch, row):
        return [{"setting": "amounts", "names": totals, "message": _FROM_16}], True
    if _is_lesser_attempt(counts, batch, row):
        return [{"setting": "circumstances", "names": ["serious"], "message": _SERIOUS}], True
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


def _is_lesser_attempt(counts: Sequence[Count], batch: Batch, row: int) -> bool:
    """Whoever prosecuted one has found it serious, or has joined it to completed acts."""
    prosecuted = batch.facts[row].formal and not batch.options.circumstances.get("attempt")
    return not prosecuted and any(count.rule(Effect.ONLY_IF_SERIOUS) for count in counts)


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

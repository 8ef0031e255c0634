"""What could take the whole sentence away, and the facts do not settle."""

from collections.abc import Iterator, Sequence
from datetime import date

from decisis.judgment.law.assessment import Count
from decisis.judgment.law.conduct import Inquiry
from decisis.judgment.law.conversions import conversion_of
from decisis.judgment.law.general_part import Effect
from decisis.judgment.law.selection import time_barred
from decisis.judgment.output import Batch


def objections(counts: Sequence[Count], batch: Batch, row: int) -> Iterator[str]:
    """Lines for the basis of the tier."""
    facts, situation, options = batch.facts[row], batch.situations[row], batch.options
    for count in counts:
        other = conversion_of(count.offence, Inquiry(situation.conduct), situation.oldest)
        if other and all(each.offence != other.becomes for each in counts):
            yield f"on these facts {count.offence} is punished as {other.becomes} ({other.source})"
        if rule := count.rule(Effect.ONLY_IF_SERIOUS):
            yield rule.only_if_serious
    if situation.youngest:
        yield (
            "the defendant may have been under 16 at the first act; "
            "leave out any for which they were too young (刑法, article 17)"
        )
    if options.date or not facts.formal:  # what a court wrote was prosecuted in its day
        last = max(time_barred(count.limits.heaviest, situation.conduct.day) for count in counts)
        if last < date.today():
            yield (
                f"prosecution has been time-barred since {last.year}, unless the case was opened "
                "or a further offence committed before then (刑法, articles 87 to 89)"
            )

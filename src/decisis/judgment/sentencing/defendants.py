"""Whether one sentence can stand for all the defendants that the facts name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from decisis.judgment.facts.reading import Facts, read_facts
from decisis.judgment.facts.situation import situation_of
from decisis.judgment.law.assessment import Assessment, assess
from decisis.judgment.output import Batch
from decisis.languages.zh.defendants import is_company

_ACCUSED = r"(?<!诉讼)(?<!民事)(?:被告人|上诉人|嫌疑人)(?:[^,;。、()]{2,5}(?:\([^()]*\))?[、和与])*"
_SLIP = 1 / 3  # of the mentions of the defendant who has most


def defendants_differ(charges: Sequence[str], for_all: Assessment, batch: Batch, row: int) -> bool:
    """Whether none of several was chosen, and their own circumstances set different limits.

    One answer for all would then lend one defendant's surrender or record to another.
    """
    facts, shared = batch.facts[row], batch.situations[row]
    if facts.defendant or len(facts.defendants) < 2 or len(people := _on_trial(facts)) < 2:
        return False

    def differs(name: str) -> bool:
        own = situation_of(read_facts([batch.documents[row]], name)[0], batch.options)
        conduct = replace(shared.conduct, circumstances=own.conduct.circumstances)
        found = assess(charges, replace(shared, conduct=conduct, oldest=own.oldest), batch.law)
        return (found.lawful, found.probation()[0]) != (for_all.lawful, for_all.probation()[0])

    return any(map(differs, people))


def _on_trial(facts: Facts) -> list[str]:
    """Those whom the text keeps calling accused. A slip of the pen must not cost a sentence."""
    text, names = facts.source.text, [name for name in facts.defendants if not is_company(name)]
    counts = {}
    for name in names:
        longer = "".join(f"(?!{re.escape(n)})" for n in names if len(n) > len(name))
        counts[name] = len(re.findall(_ACCUSED + longer + re.escape(name), text))
    least = _SLIP * max(counts.values(), default=0)
    return [name for name, count in counts.items() if count > least]

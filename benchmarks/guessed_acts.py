"""How often each rule for a bare English section recovers an act that the text states and we hide.

Writers name an act most often where it changes, so the rules that go by order score lower here
than on sections that are really bare. The rules were chosen on the training files.
"""

import json
from collections import Counter
from dataclasses import replace

from harness import corpus, table

from decisis.references.common_law.inventory import Inventory
from decisis.references.common_law.scanner import find_citations

CORPORA = ("sg_judgments", "echr")


def trials(text):
    """Each trial's rule, and whether it was right. Only an act that was named before is hidden."""
    stated = [c for c in find_citations(text) if not c.guessed]
    first = {c.act: c for c in reversed(stated)}
    hideable = [c for c in stated if c.provisions and first[c.act] is not c]
    for hidden in hideable:
        others = [c for c in stated if c is not hidden]
        before = [c for c in others if c.start < hidden.start and hidden.units[0] in c.units]
        if before:
            bare = replace(hidden, act=None, doubtful=False)
            act, rule = Inventory(text, others, {}).guess(bare, before[-1])
            yield rule, (act or before[-1].act) == hidden.act


def guessed_acts():
    counts = {}
    for name in CORPORA:
        with corpus(name, "valid").open(encoding="utf-8") as lines:
            counts[name] = Counter(t for line in lines for t in trials(json.loads(line)["text"]))
    rules = sorted({rule for counted in counts.values() for rule, _ in counted})
    rows = [
        [rule, *(f"{c[rule, True]} of {c[rule, True] + c[rule, False]}" for c in counts.values())]
        for rule in rules
    ]
    table("Hidden acts that a rule recovers", ["rule", *CORPORA], rows)


if __name__ == "__main__":
    guessed_acts()

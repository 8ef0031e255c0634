"""The features of a sum: the cue words on either side of it, and the sum before it.

The cues are in cues.csv, which is model-written. The words of one `kind` share their weights, so a
new word needs no example of its own. A word's `part` is one of:

- verb, noun: it mostly settles what the sum was for (退赔, 税额);
- weak verb, weak noun: it says little if there is another (支付, 现金);
- hint: it bears on the verbs (案发前), or on the sum's role (上述);
- mark: it ends a clause or another sum, or makes a verb describe a noun (的);
- look-alike: it only contains a cue (支付宝).

A feature "position|kind" is evidence for the label that the kind `suggests`; see fitting.py.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from decisis.languages.findings import Quantity
from decisis.languages.zh.adding import DATE
from decisis.languages.zh.context import sentence_before
from decisis.languages.zh.lexicon import Lexicon

BEFORE, AFTER = 56, 40  # characters of context, within the sentence
CLAUSES = 3  # how many clauses before the sum's own may hold its verb
CHAIN = 4  # characters between two verbs of which the first governs the second: 要求某支付
LIST_GAP = 12  # characters between two sums of one list, at most

_BRACKETS = re.compile(r"\([^()]*\)")
# The rest of a sum's clause, past the other sums of a list that shares the verb after it.
_AFTER = re.compile(
    r"(?:[、和及至或](?:人民币)?[0-9.,万余]+元)*(?:人民币)?((?:[^,;。元(]+|\([^()]*\))*)"
)
_FILLER = "人民币共合总累计约为达了 :"


class Cue(NamedTuple):
    kind: str
    part: str
    suggests: str


class Context(NamedTuple):
    features: list[str]
    cues: list[tuple[str, Cue]]  # its verbs and nouns: before it, the nearest first, then after


@cache
def cues() -> Lexicon[Cue]:
    words = Lexicon[Cue]()
    with Path(__file__).with_name("cues.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            cue = Cue(row["kind"], row["part"], row["suggests"])
            for word in row["words"].split():
                words.add(word, cue)
    return words


def speaks_of_money(clause: str) -> bool:
    return any(cue.part.endswith(("verb", "noun")) for _, cue, _ in cues().backwards(clause))


def contexts(text: str, sums: Sequence[Quantity], purposes: Sequence[str]) -> Iterator[Context]:
    """The context of each sum. Of `purposes`, which may grow, it reads the sum before's."""
    ends: dict[float, int] = {}  # of the last sum of each value
    end = -BEFORE - 1
    for at, this in enumerate(sums):
        before = sentence_before(text, this.start, BEFORE)
        gap, end = this.start - end, this.end
        follows = gap <= len(before)
        before = _BRACKETS.sub("", before) if ")" in before else before
        after = rest[1] if (rest := _AFTER.match(text, end, end + AFTER)) else ""
        after = _BRACKETS.sub("", after) if ")" in after else after
        last = before.rstrip(_FILLER)[-1:]
        features = ["bias", "role|" + this.role, f"first {after[:2]}"]
        if last != "某":  # a name says nothing
            features.append(f"last {last}")
        context = Context(features, [])
        verb, hint, own = _look_back(before, context)
        # The sum of 以500元卖出 belongs to the verb after it, whatever stands before.
        following = _look_ahead(after, "以" if last == "以" else own, context) if after else ""
        features += f"{verb} then {following}", f"{verb} with {hint}"
        if follows:
            features.append(f"{'list' if gap <= LIST_GAP else 'sentence'} {own}|{purposes[at - 1]}")
        if this.value in ends and not DATE.search(text, ends[this.value], this.start):
            features += "same value", f"same value {verb}", f"same value with {hint}"
        ends[this.value] = end
        yield context


def _look_back(before: str, context: Context) -> tuple[str, str, str]:
    """Returns the nearest verb and hint, and the `part` that rules the sum's own clause."""
    features, found = context
    verb = noun = hint = own = form = ""
    clause = start = 0
    zone, describes, settled = "own", False, False
    for word, cue, end in cues().backwards(before):
        kind, part, suggests = cue
        if part == "mark":
            describes = word == "的"
            if not describes:
                clause += word != "元"
                zone = f"{'other sum' if word == '元' else min(clause, 2)} {own}"
                settled = settled or form == "verb" or own == "noun"
                # Only of a repayment does it matter when it was made.
                if clause > CLAUSES or (settled and not verb.startswith("returned")):
                    break
        elif part == "hint":
            if kind in ("early", "late"):
                features += [f"time {verb}|{kind}", f"time {form}|{kind}"] if verb else []
            elif zone == "own" and not settled:
                features.append(f"hint {form}|{kind}")
                hint = hint or f"{kind} {form}"
            settled = settled or kind == "pretext"
        elif settled or not suggests:
            continue
        elif part.endswith("verb"):
            part = "relative" if before.startswith("的", end) else part
            if verb:
                if part != "verb":
                    continue
                near = start - end <= CHAIN
                features += (
                    f"before {form} {zone} {near}|{kind}",
                    f"before {verb} {zone} {near}|{kind}",
                )
                settled = True
            else:
                form = "far verb" if describes and part == "verb" else part
                verb = f"{kind} {form}" if zone == "own" else f"{kind} elsewhere"
                features += f"{form} {zone}|{kind}", f"{form} over {own}|{kind}", word
                own, start = form if zone == "own" else own, end - len(word)
            found.append((word, cue))
            if kind == "taken" and form == "verb":
                break  # the commonest case, which no earlier word changes
        elif not verb and (not noun or part == "noun"):
            features += f"{part} {zone} {describes} {bool(noun)}|{kind}", f"{part}|{kind}", word
            noun, own = kind, part if zone == "own" else own
            found.append((word, cue))
    features += f"{verb} and {noun}", f"{form} with {hint}"
    return verb, hint, own


def _look_ahead(after: str, own: str, context: Context) -> str:
    """Returns the kind of the next cue in the sum's clause."""
    features, found = context
    following, place = "", "next"
    for word, cue, _ in reversed([*cues().backwards(after)]):
        kind, part, _ = cue
        if part.endswith("verb"):
            features.append(f"{place} {part} after {own}|{kind}")
            if own != "verb":
                features.append(f"{place} {part}|{kind}")
            if place == "next":
                following = kind
            place = "later" if part == "verb" or kind == "paid" else place
        elif place == "next" and (part.endswith("noun") or kind in ("pretext", "rate", "admitted")):
            features.append(f"next {part} after {own}|{kind}")
            following = following or kind
        else:
            continue
        found.append((word, cue))
    return following

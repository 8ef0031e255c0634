"""Whether the amounts read from the facts are the courts'. Takes half a minute.

The classifier of sums and the rules of adding were developed on one half of cn_amounts and on
cail's training split. The other half of cn_amounts and cail's other splits were only ever scored.
"""

import hashlib
import re
import timeit
from dataclasses import replace
from itertools import combinations
from math import inf, isclose
from time import process_time

from harness import records, table

from decisis.corpus.records import Document
from decisis.judgment.facts.reading import read_facts
from decisis.languages.findings import Purpose, Role
from decisis.languages.zh.quantities import find_quantities, scan_quantities
from decisis.languages.zh.sums.classifier import Classifier, shipped
from decisis.languages.zh.sums.fitting import Example, fit, read_examples
from decisis.languages.zh.totals import heroin_share, reckon_amounts
from decisis.text.normalising import Normalised

TOLERANCE, FOLDS = 0.01, 5
MONEY, DRUGS = ("CNY", "involved"), ("g", "drugs")
# Amounts from which every province is in a higher tier, with that tier's least months.
TIERS = [
    ("theft and fraud", {"盗窃", "诈骗"}, MONEY, {100_000: 36, 500_000: 120}),
    ("drug dealing", {"走私、贩卖、运输、制造毒品"}, DRUGS, {10: 84, 50: 180}),
]
# A sentence that sums the case up, and so gives the answer.
SUMMING_UP = re.compile(
    "[^。元]*(?:综上|认为)[^。元]*(?:[共合总累]计|总价值)[^,;。元]{1,20}元[^。元]*"
)
WORST_CASES = [
    "共计1元,其中",
    "骗取李某13元、",
    "。1、2015年窃得5元。综上",
    "净重1克",
    "退还1元,骗取2元",
]


def amounts(cases, key):
    facts = read_facts([Document(id="", text=case["fact"]) for case in cases])
    return [reckon_amounts(each.text, each.quantities).get(key) for each in facts]


def share(hits):
    return f"{sum(hits)} of {len(hits)} ({100 * sum(hits) / max(1, len(hits)):.0f}%)"


def drawn(text, lots):
    return hashlib.sha256(text.encode()).digest()[0] % lots


def masked(cases):
    return [each.text for each in read_facts([Document(id="", text=c["fact"]) for c in cases])]


def sums_of(text):
    return [q for q in scan_quantities(text, brief=True) if q.unit == "CNY"]


def adds_up(text, sums, total):
    amount = reckon_amounts(text, sums).get(MONEY)
    return bool(amount) and isclose(amount.value, total, rel_tol=TOLERANCE)


def inferred(text, total):
    """The case as an example: the shipped labels, with the fewest changes that give its total."""
    sums = sums_of(text)
    guessed = shipped().label(text, sums)
    counted = reckon_amounts(text, guessed).get(MONEY)
    changed = [
        replace(q, purpose=Purpose.BACKGROUND)
        if counted and q in counted.parts
        else replace(q, purpose=Purpose.TAKEN, role=Role.AMOUNT)
        for q in guessed
    ]
    for size in range(4):
        for chosen in combinations(range(len(sums)), size):
            tried = [changed[at] if at in chosen else q for at, q in enumerate(guessed)]
            if adds_up(text, tried, total):
                return Example(text, sums, [q.purpose for q in tried], [q.role for q in tried])
    return None


def cross_validation():
    """Each fold's classifier has also learnt from the other folds. Copies share a fold."""
    cases, written = records("cn_amounts", "facts"), list(read_examples())
    texts = masked(cases)
    examples = [inferred(text, case["total"]) for text, case in zip(texts, cases, strict=True)]
    right = [[], []]
    for fold in range(FOLDS):
        others = [each for each in examples if each and drawn(each.text, FOLDS) != fold]
        classifier = Classifier(fit(written + others))
        for text, case in zip(texts, cases, strict=True):
            if drawn(text, FOLDS) == fold:
                sums = classifier.label(text, sums_of(text))
                right[drawn(case["id"], 2)].append(adds_up(text, sums, case["total"]))
    results = [[*map(share, right), share(right[0] + right[1])]]
    table("Cross-validated on cn_amounts", ["Development half", "Held-out half", "All"], results)


def stated_totals():
    """With the summing up cut out, where two or more sums are left and some of them make it."""
    results = []
    for split in "train", "valid", "test":
        right = []
        for text in dict.fromkeys(masked(records("cail", split))):
            sentences = text.split("。")
            stated = [each for each in sentences if SUMMING_UP.fullmatch(each)]
            answers = {q.value for each in stated for q in sums_of(each)}
            rest = "。".join(each for each in sentences if each not in stated)
            if len(answers) == 1 and len(sums := sums_of(rest)) > 1 and can_make(sums, *answers):
                right.append(adds_up(rest, shipped().label(rest, sums), *answers))
        results.append([split, share(right)])
    table("Totals that the facts state themselves", ["cail", "Right"], results)


def can_make(sums, total):
    cents, reached = round(100 * total), {0}
    for each in sums[:16]:  # bounds the search
        reached |= {before + round(100 * each.value) for before in reached}
    return cents in reached


def totals():
    results, cases = [], records("cn_amounts", "facts")
    for half, name in enumerate(["development half", "held-out half"]):
        chosen = [c for c in cases if drawn(c["id"], 2) == half]
        right, inside, sure = [], [], []
        for amount, case in zip(amounts(chosen, MONEY), chosen, strict=True):
            value, low, high, _ = amount or (0, 0, 0, [])
            right.append(isclose(value, case["total"], rel_tol=TOLERANCE))
            inside.append(low * (1 - TOLERANCE) <= case["total"] <= high * (1 + TOLERANCE))
            sure.append(0 < low == high)
        by_doubt = [
            [r for r, s in zip(right, sure, strict=True) if s is each] for each in (True, False)
        ]
        results.append([name, share(right), share(inside), *map(share, by_doubt)])
    header = ["cn_amounts", "Right", "Within low and high", "Right where sure", "Where unsure"]
    table("Total amounts", header, results)


def months(case):
    term = case["meta"]["term_of_imprisonment"]
    return inf if term["death_penalty"] or term["life_imprisonment"] else term["imprisonment"]


def charges_of(case):
    return {re.sub(r"[\[\]]", "", charge) for charge in case["meta"]["accusation"]}


def tiers():
    """Some of these sentences rest on a ground for mitigation, so none is not the aim."""
    results = []
    for split in "train", "valid":
        cases = records("cail", split)
        for name, charges, key, floors in TIERS:
            chosen = [c for c in cases if charges_of(c) <= charges]
            below = {"value": [], "low": []}
            for amount, case in zip(amounts(chosen, key), chosen, strict=True):
                for field, hits in below.items() if amount else ():
                    size = getattr(amount, field) * (
                        heroin_share(amount.parts) if key == DRUGS else 1
                    )
                    if reached := [least for start, least in floors.items() if size >= start]:
                        hits.append(months(case) < max(reached))
            results.append([f"{split}, {name}", *map(share, below.values())])
    table("Sentences below the tier of the amount read", ["cail", "By value", "By low"], results)


def growth():
    def seconds(text):
        def read():
            reckon_amounts(text, find_quantities(Normalised(text), brief=True))

        return min(timeit.repeat(read, timer=process_time, number=1, repeat=3))

    results = [
        [piece, f"{seconds(piece * 4000) / seconds(piece * 1000):.1f}"] for piece in WORST_CASES
    ]
    table("Time for four times the text", ["Repeated", "Ratio"], results)


if __name__ == "__main__":
    totals()
    cross_validation()
    stated_totals()
    tiers()
    growth()

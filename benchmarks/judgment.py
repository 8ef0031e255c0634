"""The default judgment method: accuracy, intervals, limits and speed beside the plain MPBFN.

python benchmarks/judgment.py                  all of that, on cail_single and cail
python benchmarks/judgment.py --unseen         offences that were held out of training
python benchmarks/judgment.py --memory [CASES] peak memory on a large corpus (a quarter of an hour)
"""

import argparse
import itertools
import json
import random
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean, median
from unittest.mock import patch

import peer_character_svm
from case_edits import joined, with_identity, without_hints
from harness import (
    ACCOUNTS,
    corpus,
    decisis,
    plain_rates,
    read_jsonl,
    records,
    score,
    scratch,
    table,
    write_jsonl,
)

from decisis import JudgmentPredictor, load, read
from decisis.judgment.evaluation.scoring import months_measures
from decisis.judgment.law.names import resolve
from decisis.judgment.terms import CAPITAL, LONGEST_MONTHS, term_label
from decisis.learning.metrics import calibration_error

TARGETS = {
    "cail_single": ["", "96/92.5", "45/41", 73, "77 to 85", "≤ 125", "≤ 1"],
    "cail": ["", "89/73", "", "", "77 to 85", "", "≤ 1"],
}
TASKS, MEASURES = ("article", "charge", "term"), ("months", "coverage", "width", "abstained")
SUPPORTS = {"under 30": 30, "30 to 99": 100, "100 to 499": 500, "500 or more": float("inf")}
LENGTHS = {"0": 1, "1 to 6": 7, "7 to 12": 13, "13 to 36": 37, "37 to 120": 121, "more": 999}
MINIMA = {"under 36": 36, "36 to 59": 60, "60 to 119": 120, "120 or more": 999}
AMOUNTS = {
    ("盗窃", "money"): (0, 30_000, 100_000),
    ("诈骗", "money"): (0, 30_000, 100_000, 500_000),
    ("走私、贩卖、运输、制造毒品", "drugs"): (0, 10, 50),
}
LARGE = 150_000


def share(flags: Iterable[object]) -> str:
    found = list(map(bool, flags))
    return f"{100 * fmean(found):.1f}% of {len(found):,}"


def top(answer) -> str | None:
    return answer.charges[0].label if answer.charges else None


def scored(answers: list, name: str) -> list[object]:
    path = write_jsonl("judgments.jsonl", (answer.to_dict() for answer in answers))
    found = score("judgment", path, corpus(name, "test"))
    pairs = (f"{found[f'{task}_micro']}/{found[f'{task}_macro']}" for task in TASKS)
    return [*pairs, *(found[measure] for measure in MEASURES)]


def evaluated(model: JudgmentPredictor, cases: list, answers: list) -> list[object]:
    """Unlike the independent scorer, it resolves names and counts the mitigated interval."""
    found = model.measure(zip(cases, answers, strict=True))
    pairs = (f"{found.scores[t].micro.f1:.1f}/{found.scores[t].macro.f1:.1f}" for t in TASKS)
    return [*pairs, *(f"{found.measures[measure]:.1f}" for measure in MEASURES)]


def accuracy(name: str, model: JudgmentPredictor, cases: list, answers: list) -> None:
    rows = [
        ["Target", *TARGETS[name]],
        ["As published", *scored(answers, name)],
        ["By `decisis evaluate`", *evaluated(model, cases, answers)],
        ["Without hints", *scored(model.predict(map(without_hints, cases)), name)],
    ]
    header = ["Facts", *map(str.capitalize, TASKS + MEASURES)]
    table(f"The default method on {name} (micro/macro-F1)", header, rows)


def intervals(name: str, cases: list, answers: list) -> None:
    judged = [(case, answer) for case, answer in zip(cases, answers, strict=True) if answer.term]
    groups = defaultdict(list)
    for case, answer in judged:
        if term_label(case.term) != CAPITAL:
            said = LONGEST_MONTHS if answer.term.months is None else answer.term.months
            for kind, bands, value in (
                ("Training cases of the charge", SUPPORTS, answer.support[top(answer)]),
                ("The court's months", LENGTHS, case.term.months),
                ("Predicted months", LENGTHS, said),
                ("The tier's minimum", MINIMA, answer.tier.least_months or 0 if answer.tier else 0),
            ):
                band = bisect(list(bands.values()), value)
                groups[kind, band, list(bands)[band]].append((case.term.months, answer))
    rows = []
    for (kind, _, band), group in sorted(groups.items()):
        found = months_measures(group)
        rows.append([kind, band, len(group), f"{found['coverage']:.1f}", f"{found['width']:.0f}"])
    table(f"80% intervals on {name}", ["By", "Band", "Cases", "Coverage", "Width"], rows)

    rows = []
    for task in ("charges", "articles"):
        said = [(s.score, s.label in getattr(c, task)) for c, a in judged for s in getattr(a, task)]
        error = 100 * calibration_error(*zip(*said, strict=True))
        rows.append([f"Calibration error of asserted {task}, points", f"{error:.1f}"])
    capital = sum(term_label(case.term) == CAPITAL for case, _ in judged)
    expected = sum((answer.term.life or 0) + (answer.term.death or 0) for _, answer in judged)
    rows.append(["Life or death: expected, imposed", f"{expected:.0f}, {capital}"])
    lower = [(c, a) for c, a in judged if a.mitigated and a.mitigated.score is not None]
    went = sum(
        term_label(c.term) != CAPITAL and c.term.months < a.tier.least_months * (not a.tier.grounds)
        for c, a in lower
        if a.tier and a.tier.least_months
    )
    foreseen = sum(a.mitigated.score for _, a in lower if a.tier and not a.tier.grounds)
    rows.append(
        ["Below the tier with no ground read: expected, imposed", f"{foreseen:.0f}, {went}"]
    )
    fined = [(a.fine.interval, c.fine) for c, a in judged if a.fine and c.fine]
    rows.append(["Fines within their interval", share(a <= fine <= b for (a, b), fine in fined)])
    table(f"Probabilities and fines on {name}", ["Measure", "Found"], rows)


def by_amount(cases: list, answers: list) -> None:
    groups = defaultdict(list)
    for case, answer in zip(cases, answers, strict=True):
        for amount in answer.amounts if len(case.charges) == 1 and answer.term else ():
            if floors := AMOUNTS.get((case.charges[0], amount.name)):
                floor = floors[bisect(floors, amount.value) - 1]
                imposed = None if term_label(case.term) == CAPITAL else case.term.months
                months = [LONGEST_MONTHS if m is None else m for m in (imposed, answer.term.months)]
                groups[case.charges[0], floor, amount.unit].append(months)
    rows = [
        [charge, f"{floor:,} {unit}", len(group), *map(median, zip(*group, strict=True))]
        for (charge, floor, unit), group in sorted(groups.items())
    ]
    table("Median months by amount, on cail", ["Charge", "From", "Cases", "Court", "Model"], rows)


def limits(model: JudgmentPredictor, cases: list) -> None:

    pairs = list(joined(cases))[:200]
    together = model.predict([text for text, *_ in pairs])
    people = [(text, case) for text, *both in pairs for case in both]
    named = [model.predict(text, defendant=case.defendants[0])[0] for text, case in people]
    alone = model.predict([case for _, case in people])
    same = [(a, b) for a, b in zip(named, alone, strict=True) if b.term]
    group = model.predict(sorted({c.text for c in read(corpus("cail", "several_defendants"))}))
    rows = [
        ["Two cases joined: flagged", share(map(_flagged, together))],
        [
            "Joined, one named: the charge of their own case",
            share(top(a) == top(b) for a, b in same),
        ],
        ["Joined, one named: months within its interval", share(_within(a, b) for a, b in same)],
        ["Real cases of several defendants: flagged", share(map(_flagged, group))],
    ]

    before = model.predict(
        [with_identity(case, "浙江省杭州市", "汉族") for case in cases], province="河南"
    )
    after = model.predict(
        [with_identity(case, "新疆喀什市", "维吾尔族", True) for case in cases], province="河南"
    )
    same = [(a.charges, a.term) == (b.charges, b.term) for a, b in zip(before, after, strict=True)]
    rows.append(["Other names, place and ethnicity: the very same answer", share(same)])
    table("Limits, with the model of cail", ["Check", "Found"], rows)


def _flagged(answer) -> bool:
    return any(warning.code == "several-defendants" for warning in answer.warnings)


def _within(answer, other) -> bool:
    if not answer.term:
        return False
    months, (low, high) = answer.term.months, other.term.interval
    return high is None if months is None else low <= months <= (months if high is None else high)


def is_right(label: str | None, charges: Iterable[str]) -> bool:
    """A heading such as 走私 is matched by any of its offences."""
    return bool(label) and any({*resolve(label)} & {*resolve(charge)} for charge in charges)


def beyond_the_corpus(models: dict[str, JudgmentPredictor]) -> None:
    civil = list(read(corpus("cn_not_crimes", "texts")))
    recent = records("cn_recent", "cases")
    accounts = [a for a in read_jsonl(ACCOUNTS) if a["set"] == "held out"]
    crimes, others = ([a for a in accounts if bool(a["charge"]) == kind] for kind in (True, False))
    columns = []
    for model in models.values():
        of_recent = list(zip(recent, model.predict([case["fact"] for case in recent]), strict=True))
        of_crimes = list(zip(crimes, model.predict(crimes), strict=True))
        columns.append(
            {
                "cn_not_crimes: a sentence": share(answer.term for answer in model.predict(civil)),
                "cn_recent: the right charge": share(
                    is_right(top(a), c["charges"]) for c, a in of_recent
                ),
                "Plain accounts: the right charge": share(
                    is_right(top(a), [c["charge"]]) for c, a in of_crimes
                ),
                "Plain accounts: a wrong charge": share(
                    top(a) and not is_right(top(a), [c["charge"]]) for c, a in of_crimes
                ),
                "Plain accounts: a question back": share(
                    a.reason_code == "needs-facts" for _, a in of_crimes
                ),
                "Other plain texts: a sentence": share(
                    answer.term for answer in model.predict(others)
                ),
            }
        )
    rows = [[check, *(column[check] for column in columns)] for check in columns[0]]
    table("Texts unlike the corpus", ["", *models], rows)


def law_alone() -> None:
    model, rows = load("law:cn"), []
    for split in ("valid", "test"):
        pairs = list(model.pairs(read(corpus("cail", split))))
        listed = [
            (c, [*a.charges, *(a.runners_up.charges if a.runners_up else ())]) for c, a in pairs
        ]
        first, three = (
            share(any(is_right(s.label, c.charges) for s in said[:n]) for c, said in listed)
            for n in (1, 3)
        )
        found = model.measure(pair for pair in pairs if pair[1].term).measures
        rows.append(
            [
                split,
                first,
                three,
                share(a.term for _, a in pairs),
                *(f"{found[m]:.1f}" for m in MEASURES[:3]),
            ]
        )
    header = ["cail", "First charge", "Among three", "A sentence", "Months", "Coverage", "Width"]
    table("law:cn, with months over the cases that get a sentence", header, rows)


def character_svm() -> None:
    found, *_ = peer_character_svm.benchmark(*(corpus("cail_single", s) for s in ("train", "test")))
    table("A character SVM on cail_single", list(found), [list(found.values())])


def rate(model: JudgmentPredictor, texts: list[str]) -> float:
    model.predict(texts[:256])  # warms up, as the plain model does
    start = time.perf_counter()
    model.predict(texts)
    return len(texts) / (time.perf_counter() - start)


def speed_with_the_network() -> None:
    """The network is kept only where it helps, so this forces it. speed.py times the usual case."""
    cases = list(read(corpus("cail_single", "train")))
    with patch("decisis.judgment.charges.network.helpful_share", return_value=0.3):
        blended = JudgmentPredictor(network=True, epochs=1).fit(cases[:1500])
    texts = [case.text for case in read(corpus("cail_single", "test"))]
    plain, found = plain_rates()["predict"], median(rate(blended, texts) for _ in range(3))
    row = [f"{plain:,.0f}", f"{found:,.0f}", f"{found / plain:.1f}×", "8×"]
    header = ["Plain MPBFN", "Decisis", "Ratio", "Target"]
    table("Cases a second on cail_single, with the network kept", header, [row])


def everything() -> None:
    models = {}
    for name in TARGETS:
        path, cases = scratch(f"{name}.decisis"), list(read(corpus(name, "test")))
        decisis("train", "judgment", corpus(name, "train"), "-o", path)
        models[name] = load(path)
        answers = models[name].predict(cases)
        accuracy(name, models[name], cases, answers)
        intervals(name, cases, answers)
    by_amount(cases, answers)
    limits(models["cail"], cases)
    beyond_the_corpus({"Trained on cail": models["cail"], "law:cn": load("law:cn")})
    law_alone()
    character_svm()
    speed_with_the_network()


def unseen() -> None:
    """Each quarter of the charges is left out in turn."""
    training, test = (list(read(corpus("cail_single", split))) for split in ("train", "test"))
    charges = sorted({case.charges[0] for case in training})
    found = defaultdict(list)
    for quarter in range(4):
        held = charges[quarter::4]
        model = JudgmentPredictor().fit(case for case in training if case.charges[0] not in held)
        for case, answer in zip(test, model.predict(map(without_hints, test)), strict=True):
            right = is_right(top(answer), case.charges)
            sure = bool(answer.charges) and answer.charges[0].score >= 0.9
            found["Held out" if case.charges[0] in held else "Known"].append(
                (right, sure and not right)
            )
    rows = [[kind, *map(share, zip(*cases, strict=True))] for kind, cases in sorted(found.items())]
    header = ["Offence", "The right charge", "A wrong one at 90% or more"]
    table("Offences held out of cail_single, facts without hints", header, rows)


def memory(count: int, *options: str) -> None:
    """Real cases again and again, each with the end of another, so that no two are the same."""
    real = [case for split in ("train", "valid", "test") for case in records("cail", split)]
    cases, model, chooser = scratch("large.jsonl"), scratch("large.decisis"), random.Random(0)
    with cases.open("w", encoding="utf-8") as out:
        for case in itertools.islice(itertools.cycle(real), count):
            fact = case["fact"][:-20] + chooser.choice(real)["fact"][-20:]
            out.write(json.dumps(case | {"fact": fact}, ensure_ascii=False) + "\n")
    run = decisis("train", "judgment", cases, *options, "-o", model)
    cases.unlink()
    row = [f"{count:,}", " ".join(options), f"{run.peak_gb:.2f}", 6, f"{run.seconds / 60:.1f}"]
    table("Training the default method", ["Cases", "Options", "Peak GB", "Limit", "Minutes"], [row])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument("--memory", type=int, nargs="?", const=LARGE, metavar="CASES")
    parser.add_argument("--network", action="store_true", help="for --memory")
    arguments = parser.parse_args()
    if arguments.memory:
        memory(arguments.memory, *["--network", "--epochs=1"] * arguments.network)
    elif arguments.unseen:
        unseen()
    else:
        everything()

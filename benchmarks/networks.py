"""The judgment networks beside the plain MPBFN, on the same cores.

python benchmarks/networks.py                  rates, and MPBFN-WCA's accuracy on cail_single
python benchmarks/networks.py --memory [CASES] peak memory at CAIL-big's size (half an hour)
"""

import argparse
import itertools
import json
import random
import time

from harness import corpus, decisis, plain_rates, records, score, scratch, table

from decisis import JudgmentPredictor, read

CAIL_BIG = 1_600_000
PLAIN_BATCHES = {"mpbfn-wca": 5, "mpbfn": 8}
TARGETS = {("mpbfn-wca", "train"): 10, ("mpbfn-wca", "predict"): 12, ("mpbfn", "train"): 35}
EPOCHS = {"mpbfn-wca": 2, "mpbfn": 8}


def our_rates(method: str, precision: str, cases: list) -> dict[str, float]:
    """Cases a second from raw text, so the training rate includes segmenting the cases."""
    model = JudgmentPredictor(method=method, precision=precision, epochs=1)
    model.fit(cases[:512]).predict(
        cases[:512], law=False
    )  # a warm-up, which the plain model has too
    start = time.perf_counter()
    model.set_params(epochs=EPOCHS[method]).fit(cases)
    trained = time.perf_counter()
    found = {"train": EPOCHS[method] * len(cases) / (trained - start)}
    if precision == "float32":  # prediction has no other precision
        model.predict([case.text for case in cases], law=False)
        found["predict"] = len(cases) / (time.perf_counter() - trained)
    return found


def rates() -> None:
    from decisis.judgment.networks.hardware import training_precision

    cases, rows = list(read(corpus("cail_single", "train"))), []
    for method in PLAIN_BATCHES:
        plain = plain_rates(method.split("-")[-1], PLAIN_BATCHES[method])
        ours = our_rates(method, "float32", cases)
        found = [(phase, "float32", rate) for phase, rate in ours.items()]
        if training_precision("auto") == "bfloat16":
            found.append(("train", "bfloat16", our_rates(method, "bfloat16", cases)["train"]))
        for phase, precision, rate in found:
            target = TARGETS.get((method, phase)) if precision == "float32" else None
            figures = f"{plain[phase]:,.0f}", f"{rate:,.0f}", f"{rate / plain[phase]:.1f}×"
            rows.append([method, phase, precision, *figures, f"{target}×" if target else ""])
    header = ["Model", "Phase", "Precision", "Plain, float32", "Decisis", "Ratio", "Target"]
    table("Judgment networks, in cases a second (ours from raw text)", header, rows)


def accuracy() -> None:
    train, test = corpus("cail_single", "train"), corpus("cail_single", "test")
    model, answers = scratch("mpbfn-wca.decisis"), scratch("mpbfn-wca.jsonl")
    run = decisis("train", "judgment", train, "--method", "mpbfn-wca", "-o", model)
    decisis("predict", model, test, "-o", answers)
    scores = score("judgment", answers, test)
    rows = [
        [task.capitalize(), scores[f"{task}_micro"], scores[f"{task}_macro"], target]
        for task, target in {"article": 89, "charge": 89, "term": 37}.items()
    ]
    title = f"MPBFN-WCA on cail_single, default settings (trained in {run.seconds:.0f} s)"
    table(title, ["Task", "Accuracy", "Macro-F1", "Target accuracy"], rows)


def memory(count: int) -> None:
    """Train on the real cases repeated, with shuffled digits so that each number stays rare."""
    real = [case for split in ("train", "valid", "test") for case in records("cail", split)]
    cases, model, shuffler = scratch("big.jsonl"), scratch("big.decisis"), random.Random(0)
    with cases.open("w", encoding="utf-8") as out:
        for case in itertools.islice(itertools.cycle(real), count):
            digits = str.maketrans("123456789", "".join(shuffler.sample("123456789", 9)))
            row = case | {"fact": case["fact"].translate(digits)}
            out.write(json.dumps(row, ensure_ascii=False) + "\n")
    run = decisis("train", "judgment", cases, "--method", "mpbfn-wca", "--epochs", 1, "-o", model)
    cases.unlink()
    row = [f"{count:,}", f"{run.peak_gb:.2f}", 6, f"{run.seconds / 60:.1f}"]
    table("MPBFN-WCA, one epoch from raw text", ["Cases", "Peak GB", "Limit", "Minutes"], [row])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--memory", type=int, nargs="?", const=CAIL_BIG, metavar="CASES")
    arguments = parser.parse_args()
    if arguments.memory:
        memory(arguments.memory)
    else:
        rates()
        accuracy()

"""The speed targets, as ratios within one run on two cores. It needs Linux and an idle machine.

    python benchmarks/speed.py [PART...] [--earlier CHECKOUT_OF_0.1.0] [--peers [PEER...]]

Times are wall-clock, of whole commands. A short command counts with its best of three runs.
"""

import argparse
import compileall
import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import harness
import interfaces
import peer_runner
from harness import best_of, head, scratch, table
from judgment import rate

from decisis import load, read
from decisis.parallel.limits import MAX_WORKERS

PARTS = ("subjects", "judgment", "similar", "start-up", "interfaces")
# Against the published recipe: in training, and in prediction.
TARGETS = {"sg_judgments": ("22×", "16×"), "echr": ("14×", "8×"), "hu_acts": ("", "")}
LARGE = ("sg_judgments", "echr")
PEERS = ["libmultilabel", "fasttext"]  # Annif is slower than both in everything
PROJECTED = (4, 6, 16)  # cores
OUTPUT = scratch("speed.jsonl")


def best(run, *arguments, short=4):
    return best_of(lambda: run(*arguments).seconds, short)


def decisis(command, *arguments):
    """Several ratios rest on each prediction's time, so longer ones are repeated too."""
    return best(harness.decisis, command, *arguments, short=20 if command == "predict" else 4)


@contextmanager
def on_cores(count):
    """Commands inherit the limit."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def ratio(name, first, second, target=""):
    digits = 1 + (first < 2 * second)
    return [name, f"{first:.2f} / {second:.2f}", f"{first / second:.{digits}f}×", target]


def show_ratios(title, rows):
    table(title, ["", "Seconds", "Ratio", "Target"], rows)


def growth(job, command, two):
    """By Amdahl's law. The share includes the cost of sharing the work, as in Karp-Flatt."""
    with on_cores(1):
        one = decisis(*command)
    serial = min(1, max(0, 2 * two / one - 1))
    used = (min(n, MAX_WORKERS + 1) if command[0] == "predict" else n for n in PROJECTED)
    projected = (f"{1 / (serial + (1 - serial) / cores):.1f}×" for cores in used)
    return [*ratio(job, one, two)[:3], f"{serial:.0%}", *projected]


def show_growth(title, rows):
    header = ["", "Seconds on one / two cores", "Ratio", "Serial share"]
    table(title, [*header, *(f"{n} cores, projected" for n in PROJECTED)], rows)


def explained(corpus, command, plain):
    name = f"`--explain` on `{corpus}`, against a plain prediction"
    return ratio(name, decisis(*command, "--explain"), plain, "at most 1.7×")


def subjects(peers):
    seconds, ratios, cores = {}, [], []  # the first is by system: for each corpus, a pair
    for corpus, targets in TARGETS.items():
        train, test = (peer_runner.without_catchwords(corpus, s) for s in ("train", "test"))
        times = {
            title: (
                best(peer_runner.train, peer, corpus, setting, train),
                best(peer_runner.predict, peer, corpus, setting, test, OUTPUT),
            )
            for title, peer, setting in peer_runner.baselines(corpus, peers)
        }
        model, ours = scratch("speed.subjects"), []
        commands = ("train", "subjects", train, "-o", model), ("predict", model, test, "-o", OUTPUT)
        for step, command in enumerate(commands):
            name = f"{command[0].capitalize()} on `{corpus}`"
            harness.decisis(*command)  # a corpus may need kernels that the samples did not
            ours.append(decisis(*command))
            recipe, *others = ((pair[step], title) for title, pair in times.items())
            ratios.append(ratio(f"{name}: the recipe", recipe[0], ours[-1], targets[step]))
            if others:
                fastest, title = min(others)
                ratios.append(ratio(f"{name}: the fastest peer, {title}", fastest, ours[-1], "4×"))
            if corpus in LARGE:
                cores.append(growth(name, command, ours[-1]))
        if corpus in LARGE:
            ratios.append(explained(corpus, command, ours[-1]))
        for title, pair in (times | {"Decisis": ours}).items():
            seconds.setdefault(title, []).append("{:.1f} / {:.1f}".format(*pair))
    header = ["Seconds to train / predict", *(f"`{corpus}`" for corpus in TARGETS)]
    table("Subjects", header, [[title, *cells] for title, cells in seconds.items()])
    show_ratios("Subjects against their baselines", ratios)
    show_growth("Subjects on more cores", cores)


def judgment():
    splits = [harness.corpus("cail_single", split) for split in ("train", "valid", "test")]
    model, cases = scratch("speed.judgment"), scratch("speed.cases.jsonl")
    cases.write_bytes(b"".join(split.read_bytes() for split in splits))
    training = min(decisis("train", "judgment", splits[0], "-o", model) for _ in range(2))
    texts, command = [case.text for case in read(cases)], ("predict", model, cases, "-o", OUTPUT)
    rates, whole, loaded = harness.plain_rates(), decisis(*command), load(model)
    plain, name = len(texts) / rates["predict"], f"Predict {len(texts):,} cases"
    warm = len(texts) / max(rate(loaded, texts) for _ in range(2))  # the first starts the worker
    epoch = len(list(read(splits[0]))) / rates["train"]
    ratios = [
        ratio(f"{name}: the plain MPBFN-WCA", plain, whole, "18×"),
        ratio("The same from Python, with the model loaded", plain, warm, "18×"),
        ratio("Train: one epoch of the plain MPBFN-WCA", epoch, training),
        explained("cail_single", command, whole),
    ]
    show_ratios("Judgment against its baselines", ratios)
    show_growth("Judgment on more cores (target: 1.7× on two)", [growth(name, command, whole)])


def similar():
    corpus, index = harness.corpus("echr", "train"), scratch("speed.index")

    def indexing(rows):
        index.unlink(missing_ok=True)
        return harness.decisis("index", head(corpus, rows), "-o", index).seconds

    indexing(700)  # for the kernels
    seconds, _ = indexing(7000), indexing(700)
    harness.decisis("similar", index, head(corpus, 700), "-o", OUTPUT)
    querying = decisis("similar", index, head(corpus, 7000), "-o", OUTPUT)
    name = "`similar` for 7,000 `echr` texts among 700, against indexing them"
    show_ratios("Similar decisions", [ratio(name, querying, seconds, "at most 1×")])


def start_up(earlier):
    """Each version answers one input with its own model of the same corpus, taking turns."""
    versions, rows = {"now": {}, "earlier": {"PYTHONPATH": str(earlier / "src")}}, []

    compileall.compile_dir(earlier / "src", quiet=1)  # as installing it would

    def run(version, *arguments):
        with patch.dict(os.environ, versions[version]):
            return harness.decisis(*arguments).seconds

    for task, corpus in ("subjects", "sg_judgments"), ("judgment", "cail_single"):
        train, one = harness.corpus(corpus, "train"), head(harness.corpus(corpus, "test"), 1)
        for version in versions:
            run(version, "train", task, train, "-o", scratch(f"speed.{version}"))
        turns = [
            [run(v, "predict", scratch(f"speed.{v}"), one) for v in versions] for _ in range(7)
        ]
        name = f"One input with a {task} model, against 0.1.0"
        rows.append(ratio(name, *map(min, zip(*turns, strict=True)), "at most 0.5×"))
    show_ratios("Start-up", rows)


def main(parts, earlier, peers):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    for peer in peers * ("subjects" in parts):  # stops now, not after minutes, if one is missing
        peer_runner.python_of(peer)
    if earlier and not (earlier / "src" / "decisis").is_dir():
        sys.exit(f"{earlier} is not a checkout of Decisis.")
    if len(os.sched_getaffinity(0)) < 2:
        sys.exit("This needs two cores.")
    skipped = "\nStart-up was not compared: name a checkout of 0.1.0 with --earlier."
    runs = {
        "subjects": lambda: subjects(peers),
        "judgment": judgment,
        "similar": similar,
        "start-up": lambda: start_up(earlier) if earlier else print(skipped),
        "interfaces": interfaces.main,
    }
    with on_cores(2):
        harness.compile_kernels()
        for part in parts:
            started = time.perf_counter()
            runs[part]()
            print(f"{part}: {time.perf_counter() - started:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--earlier", type=Path, metavar="CHECKOUT_OF_0.1.0")
    parser.add_argument("--peers", nargs="*", choices=peer_runner.TITLES, default=PEERS)
    main(**vars(parser.parse_args()))

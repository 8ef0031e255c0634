"""Subject models beside the published recipe and three peers, each at its strongest setting.

    python benchmarks/subjects.py [CORPUS...] [--peers [PEER...]]

`make peers` installs the peers, and peer_search.py chose their settings. Every time is that of a
whole command. speed.py gives the ratios.
"""

import argparse
import itertools
from dataclasses import dataclass

import harness
import peer_runner

import decisis

TARGETS = {"sg_judgments": "75/52", "echr": "60/30", "hu_acts": "58/55"}
METHODS = {"paper": "Decisis, paper's method", "default": "Decisis"}


@dataclass(frozen=True)
class Result:
    f1: str
    train: harness.Run
    predict: harness.Run


def f1(predictions, test):
    return "{micro:.1f}/{macro:.1f}".format(**harness.score("subjects", predictions, test))


def model_path(corpus, method):
    return harness.scratch(f"{corpus}.{method}.decisis")


def run_systems(corpus, peers, train, test):
    predictions = harness.scratch("subjects.jsonl")
    results = {}
    for title, peer, setting in peer_runner.baselines(corpus, peers):
        training = peer_runner.train(peer, corpus, setting, train)
        predicting = peer_runner.predict(peer, corpus, setting, test, predictions)
        results[title] = Result(f1(predictions, test), training, predicting)
    for method, title in METHODS.items():
        model = model_path(corpus, method)
        training = harness.decisis("train", "subjects", train, "-o", model, "--method", method)
        predicting = harness.decisis("predict", model, test, "-o", predictions)
        results[title] = Result(f1(predictions, test), training, predicting)
    return results


def show_results(corpus, results, test):
    errors = {
        title: decisis.load(model_path(corpus, method)).evaluate(test).measures["calibration_error"]
        for method, title in METHODS.items()
    }
    rows = []
    for title, r in results.items():
        costs = f"{r.train.seconds:.1f}", f"{r.predict.seconds:.2f}", f"{r.train.peak_gb:.1f}"
        rows.append([title, r.f1, *costs, f"{errors[title]:.3f}" if title in errors else ""])
    header = ["", "Micro/macro-F1", "Train, s", "Predict, s", "Training's GB", "Calibration error"]
    harness.table(f"Subjects on {corpus} (target {TARGETS[corpus]})", header, rows)


def main(corpora, peers):
    # These stop the run now, rather than after minutes, if a peer is not installed or not tuned.
    for peer, corpus in itertools.product(peers, corpora):
        peer_runner.python_of(peer)
        peer_runner.chosen(peer, corpus)
    harness.compile_kernels()
    for corpus in corpora:
        train, test = (peer_runner.without_catchwords(corpus, s) for s in ("train", "test"))
        show_results(corpus, run_systems(corpus, peers, train, test), test)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="*", metavar="CORPUS", default=list(TARGETS))
    peers = peer_runner.TITLES
    parser.add_argument("--peers", nargs="*", choices=peers, default=list(peers))
    main(**vars(parser.parse_args()))

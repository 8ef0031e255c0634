"""Thousands of labels, beside Omikuji.

    python benchmarks/many_labels.py [--split valid] [--no-peer] [--scale]

The labels are the commonest beginnings of sg_judgments' catchword chains, down to three links.
A document gets ten at most. Omikuji's threshold is the best of several on the scored split itself.
--scale trains on 50,000 documents with 6,000 labels, which takes minutes and 2.5 GB of disk.
"""

import argparse
import json
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import harness
import peer_runner
from harness import records, write_jsonl

LABELS, MAX_LABELS = 3000, 10
THRESHOLDS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
SCALE_DOCUMENTS, SCALE_LABELS = 50_000, 6000


def chains(row, links=3):
    for line in row["subject"].lower().splitlines():
        parts = (" ".join(part.split()).strip(".,;:") for part in re.split(r"\s-\s|--|[–—―]", line))
        parts = list(filter(None, parts))[:links]
        yield from (" – ".join(parts[: depth + 1]) for depth in range(len(parts)))


def relabelled(split, most, links=3):
    counts = Counter(
        name
        for row in records("sg_judgments", "train")
        for name in dict.fromkeys(chains(row, links))
    )
    kept = dict(counts.most_common(most))
    for row in records("sg_judgments", split):
        labels = [name for name in dict.fromkeys(chains(row, links)) if name in kept]
        yield {key: row[key] for key in ("id", "text", "year")} | {"labels": labels}


def costs(run, path):
    files = [path] if path.is_file() else filter(Path.is_file, path.rglob("*"))
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    return [
        f"{run.seconds:.1f}",
        f"{run.cpu_seconds:.1f}",
        f"{run.peak_gb:.1f}",
        f"{megabytes:.0f}",
    ]


def run_decisis(train, scored):
    model, answers = harness.scratch("many.decisis"), harness.scratch("many.answers.jsonl")
    training = harness.decisis("train", "subjects", train, "-o", model)
    harness.decisis("predict", model, scored, "-o", answers, "--max-labels", MAX_LABELS)
    return ["Decisis", f1(harness.score("subjects", answers, scored)), *costs(training, model)]


def run_omikuji(train, scored):
    model, answers = harness.scratch("many.omikuji"), harness.scratch("many.omikuji.jsonl")
    shutil.rmtree(model, ignore_errors=True)
    peer = peer_runner.python_of("annif"), Path(__file__).with_name("peer_omikuji.py")
    training = harness.run(*peer, "train", "{}", train, model)
    harness.run(*peer, "predict", "{}", model, scored, answers)
    ranked = [json.loads(line)["labels"] for line in answers.read_text().splitlines()]

    def scores(threshold):
        cut = ({"labels": [s for s in labels if s["score"] >= threshold]} for labels in ranked)
        return harness.score("subjects", write_jsonl("many.cut.jsonl", cut), scored)

    best = max(map(scores, THRESHOLDS), key=lambda figures: figures["micro"])
    return ["Omikuji", f1(best), *costs(training, model)]


def f1(scores):
    return "{micro:.1f}/{macro:.1f}".format(**scores)


def mixtures():
    """Each document is half the lines of two judgments, with the labels of both."""
    sources, choose = list(relabelled("train", SCALE_LABELS, links=4)), random.Random(0)
    for _ in range(SCALE_DOCUMENTS):
        pair = choose.sample(sources, 2)
        lines = [line for row in pair for line in row["text"].splitlines() if choose.random() < 0.5]
        yield {"text": "\n".join(lines), "labels": sorted({*pair[0]["labels"], *pair[1]["labels"]})}


def main(split, peer, scale):
    header = ["Train, s", "Processor, s", "Training's GB", "Model, MB"]
    if scale:
        corpus, model = (
            write_jsonl("many.large.jsonl", mixtures()),
            harness.scratch("many.decisis"),
        )
        training = harness.decisis("train", "subjects", corpus, "-o", model)
        corpus.unlink()
        title = f"{SCALE_DOCUMENTS:,} documents, {SCALE_LABELS:,} labels (target: 8 GB)"
        harness.table(title, header, [costs(training, model)])
        return
    train, scored = (
        write_jsonl(f"many.{s}.jsonl", relabelled(s, LABELS)) for s in ("train", split)
    )
    results = [run_decisis(train, scored), *([run_omikuji(train, scored)] if peer else [])]
    title = f"{LABELS:,} labels, on {split} (target: 58, twice Omikuji's speed, 2.5 GB, 60 MB)"
    harness.table(title, ["", "Micro/macro-F1", *header], results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    parser.add_argument("--no-peer", dest="peer", action="store_false")
    parser.add_argument("--scale", action="store_true")
    main(**vars(parser.parse_args()))

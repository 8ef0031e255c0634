"""From a vocabulary and an unlabelled archive to a model, with an editor's first verdicts.

    python benchmarks/vocabulary.py [CORPUS] [--split valid] [--draws 2]

The archive is the training file without its labels and catchwords. A simulated editor, who answers
with the true labels, works through the real review queue with its default settings, so a tenth of
the verdicts go to the audit set. Random verdicts are all trained on. Each cell costs a training.
"""

import argparse
import json
import random
import time
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import harness

import decisis
from decisis import Document, Label, SubjectClassifier
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents
from decisis.review.progress import progress
from decisis.review.queueing import fill_queue
from decisis.review.session import EditorSession
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import with_verdicts
from decisis.subjects.taxonomy.schema import Taxonomy

STEPS = (50, 100, 300)
TARGETS = ["55/43", "61/44", "64/46", "68/50"]


def read_corpus(name, split):
    """The archive's rows, the rows to score, and the vocabulary."""
    if name == "archaeology":  # Annif's titles; every fifth is scored
        folder = harness.SHARED / "data/vocabularies/archaeology"
        documents = decisis.read(folder / "documents.tsv")
        rows = [{"id": d.id, "text": d.text, "labels": d.label_names} for d in documents]
        archive = [row for number, row in enumerate(rows) if number % 5]
        return archive, rows[::5], decisis.read_taxonomy(folder / "subjects.csv")

    def rows_of(part):
        with harness.corpus(name, part).open("rb") as lines:
            return [
                {key: row[key] for key in ("id", "text", "labels")}
                for row in map(json.loads, lines)
            ]

    archive = rows_of("train")
    if name == "sg_judgments":
        vocabulary = harness.SHARED / "data/sg_judgments/vocabulary.csv"
        return archive, rows_of(split), decisis.read_taxonomy(vocabulary)
    names = sorted({label for row in archive for label in row["labels"]})
    return archive, rows_of(split), Taxonomy(labels=[{"id": n, "name": n} for n in names])


def main(corpus, split, draws):
    rows, scored, taxonomy = read_corpus(corpus, split)
    archive = [Document(row["id"], row["text"]) for row in rows]
    truth = {row["id"]: row["labels"] for row in rows}

    def trained(documents):
        return SubjectClassifier(taxonomy=taxonomy).fit(documents)

    def f1(model):
        scores = model.evaluate(scored, depth=1).scores["subject"]
        return scores.micro.f1, scores.macro.f1

    def at_random(count, draw, unlabelled):
        chosen = set(random.Random(draw).sample(list(truth), count))
        labelled = [
            Document(
                d.id, d.text, tuple(Label(taxonomy.current_name(n)) for n in truth[d.id]), True
            )
            for d in archive
            if d.id in chosen
        ]
        if unlabelled:
            return f1(trained(labelled + [d for d in archive if d.id not in chosen]))
        plain = SubjectClassifier(language=first.header.pipeline.language)
        return f1(plain.fit(labelled).adopt(taxonomy))

    first = trained(archive)
    results, waits = {"From the queue": [f1(first)]}, []
    with TemporaryDirectory() as folder, ReviewDatabase(Path(folder) / "r", create=True) as review:
        store_documents(review, archive)
        fill_queue(review, first, "first", QueueSettings())
        session = EditorSession(review, SubjectResolver(first), "simulated")
        for verdicts in range(1, STEPS[-1] + 1):
            start = time.process_time()
            card = session.next()
            waits.append(time.process_time() - start)
            session.settle(card.key, dict.fromkeys(truth[card.document.id], True))
            if verdicts in STEPS:
                model = trained(with_verdicts(review, archive, session.resolver))
                results["From the queue"].append(f1(model))
        curve = progress(review).curve
    for title, unlabelled in (
        ("At random", True),
        ("At random, with no vocabulary or archive", False),
    ) * (draws > 0):
        runs = ([at_random(count, draw, unlabelled) for draw in range(draws)] for count in STEPS)
        means = [tuple(map(fmean, zip(*figures, strict=True))) for figures in runs]
        results[title] = [results["From the queue"][0] if unlabelled else None, *means]

    lines = [
        [title, *("{:.1f}/{:.1f}".format(*f) if f else "" for f in figures)]
        for title, figures in results.items()
    ]
    lines += [["Target", *TARGETS]] * (corpus == "sg_judgments")
    harness.table(
        f"Micro/macro-F1 on {corpus}, {split}", ["Verdicts", "0", *map(str, STEPS)], lines
    )
    points = [[p.verdicts, f"{p.micro_f1:.1f}/{p.macro_f1:.1f}"] for p in curve]
    harness.table("The suggestions, on the audit set", ["Verdicts", "Micro/macro-F1"], points)
    slowest = sorted(waits)[-len(waits) // 10]
    print(
        f"\nThe next document, in processor time: {median(waits):.3f} s; update: {slowest:.2f} s."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", nargs="?", default="sg_judgments", choices=["sg_judgments", "echr", "archaeology"]
    )
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    parser.add_argument("--draws", type=int, default=2, help="random selections of documents")
    main(**vars(parser.parse_args()))

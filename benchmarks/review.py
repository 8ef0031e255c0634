"""What 300 verdicts from the queue are worth beside 300 random ones.

    python benchmarks/review.py [--split valid] [--draws 3] [--seed 0]

A model learns sg_judgments from each decision's first catchword. A simulated editor, who answers
with the true labels, then works through the real review queue with their default settings.
Each line of the table costs a training, so the default run takes a few minutes. A training's
macro-F1 varies by about a point, as much as the gains do: compare several seeds.
"""

import argparse
import random
import shutil
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from harness import corpus, records, score, table, write_jsonl
from weak_labels import first_catchword, heading_taxonomy

from decisis import Document, SubjectClassifier
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents, stored_documents
from decisis.review.queueing import fill_queue
from decisis.review.session import EditorSession
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.review.training import with_verdicts
from decisis.subjects.validation import ENOUGH_EXAMPLES

VERDICTS = 300


class Simulation:
    def __init__(self, folder: Path, split: str, seed: int) -> None:
        self.folder, self.split, train = folder, split, records("sg_judgments", "train")
        self.truth = {row["id"]: row["labels"] for row in train}
        self.archive = [Document(r["id"], r["text"], subject=first_catchword(r)) for r in train]
        taxonomy = heading_taxonomy("headings.yaml", sorted(set().union(*self.truth.values())))
        self.model = SubjectClassifier(taxonomy=taxonomy, seed=seed).fit(self.archive)
        with ReviewDatabase(folder / "stored", create=True) as database:
            store_documents(database, self.archive)
            self.ids = {key: document.id for key, document in stored_documents(database)}
        with ReviewDatabase(shutil.copy(folder / "stored", folder / "queued")) as database:
            fill_queue(database, self.model, "first", QueueSettings())

    def scores(self, model: SubjectClassifier) -> tuple[float, float]:
        answers = model.stream(
            Document(row["id"], row["text"]) for row in records("sg_judgments", self.split)
        )
        predictions = write_jsonl("review.answers.jsonl", (answer.to_dict() for answer in answers))
        scores = score("subjects", predictions, corpus("sg_judgments", self.split))
        return scores["micro"], scores["macro"]

    def after(self, start: str, work) -> tuple[float, float, int]:
        """Retrain after an editor's `work` on the database `start`: F1s and new rare examples."""
        resolver = SubjectResolver(self.model)
        with ReviewDatabase(shutil.copy(self.folder / start, self.folder / "working")) as database:
            work(EditorSession(database, resolver, "simulated"))
            corrected = with_verdicts(database, self.archive, resolver)
            model = SubjectClassifier(**self.model.get_params()).fit(corrected)
        had = Counter({name: label.examples for name, label in self.model.labels.items()})
        found = (
            label.examples - had[n] for n, label in model.labels.items() if had[n] < ENOUGH_EXAMPLES
        )
        return *self.scores(model), sum(found)

    def settle(self, session: EditorSession, keys) -> None:
        for key in keys:
            session.settle(key, dict.fromkeys(self.truth[self.ids[key]], True))

    def answer(self, session: EditorSession, questions) -> None:
        for key, label in questions:
            session.answer(key, label, label in self.truth[self.ids[key]])

    def queued_documents(self, session: EditorSession) -> None:
        self.settle(session, (session.next().key for _ in range(VERDICTS)))

    def random_documents(self, session: EditorSession, draw: int) -> None:
        self.settle(session, random.Random(draw).sample(list(self.ids), VERDICTS))

    def queued_questions(self, session: EditorSession) -> None:
        """The top question of each label in turn."""
        asked = filter(None, map(session.next, cycle(self.model.labels)))
        self.answer(session, ((a.key, a.label) for a in islice(asked, VERDICTS)))

    def random_questions(self, session: EditorSession, draw: int) -> None:
        rng = random.Random(draw)
        keys = rng.sample(list(self.ids), VERDICTS)
        self.answer(session, ((key, rng.choice(list(self.model.labels))) for key in keys))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    parser.add_argument("--draws", type=int, default=3, help="random selections of documents")
    parser.add_argument("--seed", type=int, default=0, help="of the trainings")
    options = parser.parse_args()

    with TemporaryDirectory() as folder:
        run = Simulation(Path(folder), options.split, options.seed)
        before = run.scores(run.model)
        results = {
            "None": [(*before, 0)],
            "Documents from the queue, audit included": [run.after("queued", run.queued_documents)],
            "Random documents": [
                run.after("stored", lambda session, draw=draw: run.random_documents(session, draw))
                for draw in range(options.draws)
            ],
            "Yes or no, from the queue": [run.after("queued", run.queued_questions)],
            "Yes or no, at random": [run.after("stored", lambda d: run.random_questions(d, 0))],
        }

    def line(name, runs):
        micro, macro, found = map(fmean, zip(*runs, strict=True))
        each = ", ".join(f"{f1 - before[1]:+.1f}" for _, f1, _ in runs) if len(runs) > 1 else ""
        return [
            name,
            round(found),
            f"{micro:.1f}",
            f"{macro:.1f}",
            f"{macro - before[1]:+.1f}",
            each,
        ]

    table(
        f"After {VERDICTS} verdicts, scored on {options.split}",
        [
            "Verdicts",
            "New rare examples",
            "Micro-F1",
            "Macro-F1",
            "Macro gain",
            "Gain of each draw",
        ],
        [line(name, runs) for name, runs in results.items()],
    )
    gains = [fmean(f1 for _, f1, _ in runs) - before[1] for runs in results.values()]
    table(
        "Macro gain from the queue (target: twice the gain at random)",
        ["Verdicts", "Queue", "Twice random"],
        [
            [kind, f"{queued:+.1f}", f"{2 * drawn:+.1f}"]
            for kind, queued, drawn in (("Documents", *gains[1:3]), ("Yes or no", *gains[3:]))
        ],
    )


if __name__ == "__main__":
    main()

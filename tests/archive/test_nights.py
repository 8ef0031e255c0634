"""Random nights of an archive, which the daily job, Ray, the index and the review all follow.

DECISIS_SEEDS=1,2,3 tries other seeds.
"""

import json
import os
import random
import shutil
import signal
import traceback
from dataclasses import dataclass
from itertools import count
from string import ascii_lowercase

import pytest
from sqlalchemy import select

import decisis
from decisis.archive import writing
from decisis.archive.local import LocalStore, file_lock
from decisis.batch.cluster import predict_on_ray
from decisis.batch.incremental import predict_incrementally
from decisis.batch.job import Job
from decisis.corpus.reading.settings import Reading
from decisis.review import schema
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import ReviewStore, stored_documents, sync_documents
from decisis.review.entries import current_verdicts
from decisis.review.publishing import publish_verdicts
from decisis.review.session import EditorSession
from decisis.review.subject_resolver import SubjectResolver
from decisis.samples import sample

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="kills forked processes")

# Few templates, so that most decisions have look-alikes.
TEMPLATES = [document.text for document in decisis.read(sample("decisions_en.jsonl"))][:48:12]
TABLES = ("ids.jsonl", "rows.jsonl", "sub/more.jsonl")  # only the first has ids
STEPS = (
    "add",
    "edit",
    "move",
    "shift",
    "delete",
    "withdraw",
    "restore",
    "empty",
    "rename",
    "judge",
)


@dataclass
class Decision:
    number: int
    template: str
    secret: str  # a word that anonymising keeps
    party: str
    verdict: str | None = None
    withdrawn_as: str | None = None

    @property
    def text(self):
        return f"{self.party} v {self.secret}, claim {4000 + 7 * self.number}. {self.template}"


class Publisher:
    def __init__(self, seed, folder, database, model):
        self.random, self.numbers = random.Random(seed), count()
        self.workspace, self.archive, self.database = folder, folder / "archive", database
        self.job = Job(model, {"explain": True})
        self.resolver = SubjectResolver(self.job.loaded_model)
        self.files = {name: [self.new() for _ in range(4)] for name in TABLES}
        self.files |= {f"{n}.txt": [self.new()] for n in "abcd"}
        self.erased = set()  # words that no file may hold

    def word(self):
        return "".join(self.random.choices(ascii_lowercase, k=14))

    def new(self):
        return Decision(next(self.numbers), self.random.choice(TEMPLATES), self.word(), self.word())

    def expected(self):
        """The decisions that are not withdrawn, by id."""
        return {
            f"d{d.number}" if name == TABLES[0] else f"{name}:{row}" if name in TABLES else name: d
            for name, decisions in self.files.items()
            for row, d in enumerate(decisions, 1)
            if not d.withdrawn_as
        }

    def save(self):
        for name, decisions in list(self.files.items()):
            (path := self.archive / name).parent.mkdir(parents=True, exist_ok=True)
            if not decisions:
                path.unlink()
                del self.files[name]
                continue
            ids = ({"id": f"d{d.number}"} if name == TABLES[0] else {} for d in decisions)
            rows = (json.dumps(i | {"text": d.text}) for i, d in zip(ids, decisions, strict=True))
            text = "\n".join(rows) if name in TABLES else decisions[0].text
            if not path.exists() or path.read_text("utf-8") != text:
                path.write_text(text, "utf-8")

    def take(self):
        """Any decision, though a table keeps two, since an emptied one is refused."""
        spare = [ds for name, ds in self.files.items() if name not in TABLES or self.shown(ds) > 2]
        decisions = self.random.choice(spare)
        return decisions.pop(self.random.randrange(len(decisions)))

    def shown(self, decisions):
        return sum(not decision.withdrawn_as for decision in decisions)

    def put(self, decision):
        name = self.random.choice([*TABLES, f"{next(self.numbers)}.txt"])
        self.files.setdefault(name, []).insert(self.random.randrange(3), decision)

    def add(self):
        self.put(self.new())

    def edit(self):
        everyone = (d for decisions in self.files.values() for d in decisions)
        decision = self.random.choice([d for d in everyone if d.party != "X."])
        self.erased.add(decision.party)
        decision.party = "X."
        if self.random.random() < 0.5:
            self.shift()

    def move(self):
        self.put(self.take())

    def shift(self):
        for table in TABLES:
            self.files[table].insert(0, self.new())

    def delete(self):
        gone = self.take()
        self.erased |= {gone.secret, gone.party} - {"X."}

    def rename(self):
        self.archive = self.archive.rename(self.workspace / f"archive {next(self.numbers)}")
        self.delete()

    def withdraw(self):
        name, decision = self.random.choice(list(self.expected().items()))

        def command():
            decisis.withdraw(name, workspace=self.workspace, stores=[self.database])

        self.wait(self.start(command, killed_at=self.random.randrange(60)))
        command()
        decision.withdrawn_as = name
        self.check()  # at once, with no run in between
        home = next(ds for ds in self.files.values() if decision in ds)
        home.remove(decision)
        self.put(decision)

    def restore(self):
        withdrawn = [d for decisions in self.files.values() for d in decisions if d.withdrawn_as]
        if withdrawn:
            name = self.random.choice(withdrawn).withdrawn_as
            decisis.restore(name, workspace=self.workspace, stores=[self.database])
            for decision in withdrawn:
                decision.withdrawn_as = (
                    None if decision.withdrawn_as == name else decision.withdrawn_as
                )

    def empty(self):
        """An unmounted share, or one that is half copied."""
        away = self.archive.rename(self.workspace.parent / "away")
        self.archive.mkdir()
        if self.random.random() < 0.5:
            shutil.copy(away / TABLES[0], self.archive)
            (self.archive / TABLES[1]).touch()
        for run in self.consumers(self.workspace, self.database):
            with pytest.raises(decisis.DecisisError, match="left as it was"):
                run()
        self.check()
        shutil.rmtree(self.archive)
        away.rename(self.archive)

    def judge(self):
        unjudged = [(name, d) for name, d in self.expected().items() if not d.verdict]
        with ReviewDatabase(self.database) as database:
            keys = {document.id: key for key, document in stored_documents(database)}
            for name, decision in self.random.sample(unjudged, min(4, len(unjudged))):
                decision.verdict = f"Subject {decision.number}"
                session = EditorSession(database, self.resolver, "editor")
                session.settle(keys[name], {decision.verdict: True})
            publish_verdicts(database, [decisis.Index(self.workspace / "a.index")])

    def consumers(self, folder, location):
        def review():
            with ReviewDatabase(location, create=True) as database:
                return sync_documents(database, [self.archive], Reading()).failures

        return [
            lambda: predict_incrementally(self.job, [self.archive], folder / "labels.jsonl"),
            lambda: predict_on_ray(self.job, [self.archive], folder / "parts", "here"),
            lambda: decisis.Index(folder / "a.index").update(self.archive).failures,
            review,
        ]

    def start(self, work, killed_at=None):
        """In another process, which is killed at its statement of that number."""
        if process := os.fork():
            return process
        statements = count()
        for store in (LocalStore, ReviewStore):

            def run(*arguments, run=store.run):
                if next(statements) == killed_at:
                    os.kill(os.getpid(), signal.SIGKILL)
                return run(*arguments)

            store.run = run
        try:
            os._exit(bool(work()))
        except BaseException:
            traceback.print_exc()
        os._exit(2)

    def wait(self, process):
        assert os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]) in (0, -signal.SIGKILL)

    def night(self, trouble):
        self.save()
        for run in self.consumers(self.workspace, self.database):
            if trouble == "kill":
                self.wait(self.start(run, killed_at=self.random.randrange(5, 70)))
            if trouble == "two at once":
                for process in [self.start(run), self.start(run)]:
                    self.wait(process)
            else:
                assert run() == []

    def results(self, folder, location):
        index = decisis.Index(folder / "a.index")
        with ReviewDatabase(location) as database:
            reviewed = sorted((d.id, d.text) for _, d in stored_documents(database))
        return {
            "daily": (folder / "labels.jsonl").read_text("utf-8"),
            "ray": "".join(p.read_text("utf-8") for p in sorted(folder.glob("parts/part-*"))),
            "index": sorted((e.id, index.text(e.id)) for e in index.browse(limit=1000).entries),
            "review": reviewed,
        }

    def check(self):
        expected, found = self.expected(), self.results(self.workspace, self.database)
        assert found["index"] == found["review"] == sorted((i, d.text) for i, d in expected.items())
        assert found["daily"] == found["ray"]
        assert sorted(json.loads(row)["id"] for row in found["daily"].splitlines()) == sorted(
            expected
        )

        judged = {name: [d.verdict] for name, d in expected.items() if d.verdict}
        with ReviewDatabase(self.database) as database, database.reading() as connection:
            verdicts = current_verdicts(connection)
            stored = repr(connection.execute(select(schema.documents.c.body)).all()).encode()
            assert judged == {
                document.id: [verdict.name for verdict, _ in verdicts[key].verdicts.values()]
                for key, document in stored_documents(database)
                if key in verdicts
            }
        entries = decisis.Index(self.workspace / "a.index").browse(limit=1000).entries
        assert {entry.id: entry.labels for entry in entries if entry.reviewed} == judged

        for path in self.workspace.rglob("*"):
            if path.is_file() and not path.is_relative_to(self.archive):
                stored += path.read_bytes()
        withdrawn = {d.secret for ds in self.files.values() for d in ds if d.withdrawn_as}
        # FTS5 leaves out the letters that a word shares with the one before it.
        assert [word for word in self.erased | withdrawn if word[4:].encode() in stored] == []
        assert all(decision.secret.encode() in stored for decision in expected.values())

    def compare_with_a_fresh_run(self):
        fresh = self.workspace / "fresh"
        for run in self.consumers(fresh, fresh / "review.sqlite"):
            run()
        anew = self.results(fresh, fresh / "review.sqlite")
        assert self.results(self.workspace, self.database) == anew
        shutil.rmtree(fresh)


def test_a_new_review_database_is_set_up_by_one_run_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr("decisis.archive.local.WAIT", 0)
    (path := tmp_path / "review.sqlite").touch()
    with file_lock(path), pytest.raises(decisis.DecisisError, match="another run"):
        ReviewDatabase(path)
    with ReviewDatabase(path) as database, database.locked():
        ReviewDatabase(path).close()  # editors do not wait for a run


@pytest.mark.parametrize("seed", os.environ.get("DECISIS_SEEDS", "1").split(","))
def test_every_store_follows_the_archive(
    seed, location, tmp_path, quick_models, shards_in_process, monkeypatch
):
    monkeypatch.setenv("DECISIS_THREADS", "1")  # a fork copies no thread
    monkeypatch.setattr(writing, "MAX_BATCH", 3)
    monkeypatch.setattr(writing, "COMMIT_EVERY", float("inf"))  # a seed decides where a kill falls
    (workspace := tmp_path / "workspace").mkdir()
    location = location.replace(str(tmp_path), str(workspace))
    publisher = Publisher(
        f"{seed} {'://' in location}", workspace, location, quick_models["subjects"]
    )
    publisher.night("two at once")
    publisher.judge()
    for _ in range(2 if "DECISIS_SEEDS" in os.environ else 1):  # a longer search repeats each step
        for step in publisher.random.sample(STEPS, len(STEPS)):
            trouble = publisher.random.choice([None, "kill", "kill", "two at once"])
            print(step, trouble)
            getattr(publisher, step)()
            publisher.night(trouble)
            publisher.check()
        publisher.compare_with_a_fresh_run()

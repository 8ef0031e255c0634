"""Long work in the background, one job at a time, with its progress."""

import json
import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock, Thread
from typing import Any, Literal, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from decisis.errors import DecisisError, Problem, SettingName, keyword
from decisis.files import create_locked, remove_if_abandoned
from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import Unused
from decisis.server.errors import INTERNAL_ERROR, Explanation, explained, log_crash

T = TypeVar("T")
Kind = Literal["training", "adding", "retraining", "applying", "queueing"]
Stage = Literal["waiting", "reading", "drafting", "training", "indexing", "queueing"]

INTERRUPTED = Problem("The service stopped before this was finished. Start it again.", "failed")
_MARKER = ".decisis-{}.job"


class Added(FrozenModel):
    """Counts of documents. A `renamed` one came under the id of another, and got a number.

    `subjects` are the labels that they brought and the model lacks.
    """

    new: int
    replaced: int
    unchanged: int
    renamed: int
    withdrawn: int
    subjects: list[str]


class Job(FrozenModel):
    """In its present `stage`, a running job has `done` so many documents of the `total`.

    `error`, `code`, `setting` and `explanation` are a failed job's. `skipped` counts unreadable
    inputs, and `drafted` the subjects that were proposed for an archive without labels.
    A judgment model's training counts the documents that it `used`, and lists the others.
    """

    id: str
    kind: Kind
    model: str
    state: Literal["running", "done", "failed"]
    stage: Stage = "waiting"
    done: int = 0
    total: int | None = None
    error: str | None = None
    code: str | None = None
    setting: str | None = None
    explanation: Explanation | None = None
    skipped: int = 0
    drafted: int = 0
    added: Added | None = None
    used: int | None = None
    unused: list[Unused] = []  # noqa: RUF012


@dataclass
class Run:
    """A job as its thread sees it. `results` are further fields of its `Job`."""

    kind: Kind
    model: str
    name_of: SettingName = keyword  # words a setting for the client that started the job
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    running: bool = True
    stage: Stage = "waiting"
    done: int = 0
    total: int | None = None
    problem: Problem | None = None
    results: dict[str, Any] = field(default_factory=dict)

    def begin(self, stage: Stage, total: int | None = None) -> None:
        self.stage, self.done, self.total = stage, 0, total

    def counting(self, stage: Stage, items: Iterable[T], total: int | None = None) -> Iterator[T]:
        self.begin(stage, total)
        for item in items:
            yield item
            self.done += 1

    def report(self, request: Request) -> Job:
        running, problem = self.running, self.problem  # in this order: the thread sets them in turn
        fields = {name: getattr(self, name) for name in ("id", "kind", "model", "stage")}
        fields |= {"done": self.done, "total": self.total, **self.results}
        if running or not problem:
            return Job(state="running" if running else "done", **fields)
        fields |= {"error": problem.worded(self.name_of), "code": problem.code}
        explanation = explained(problem, request)
        return Job(state="failed", setting=problem.setting, explanation=explanation, **fields)


class Jobs:
    """`latest` holds the last job on each model and, under None, the last training of a new one."""

    def __init__(self) -> None:
        self.latest: dict[str | None, Run] = {}
        self._starting, self._working = Lock(), Lock()

    def start(self, run: Run, work: Callable[[Run], object], folder: Path) -> Run:
        """Do `work` in a thread. A file in `folder` marks it as unfinished until then."""

        def finish() -> None:
            try:
                with _marked(run, folder), self._working:
                    work(run)
            except DecisisError as error:
                run.problem = error.problem
            except Exception as error:
                log_crash(error)
                run.problem = INTERNAL_ERROR
            run.running = False

        with self._starting:
            self.check_idle(_key(run))
            self.latest = {**self.latest, _key(run): run}
        # Files are written atomically, so the service can exit without waiting for the thread.
        Thread(target=finish, daemon=True).start()
        return run

    def check_idle(self, model: str | None) -> None:
        if (run := self.latest.get(model)) and run.running:
            raise HTTPException(409, f'Work on "{run.model}" is under way. Try again after it.')

    def forget(self, model: str) -> None:
        with self._starting:
            self.latest = {key: run for key, run in self.latest.items() if run.model != model}

    def find_interrupted(self, folder: Path) -> None:
        """Report as failed the jobs that an earlier service left unfinished in `folder`."""
        for marker in folder.glob(_MARKER.format("*")):
            with suppress(OSError, ValueError, TypeError):
                fields = json.loads(marker.read_bytes())
                remove_if_abandoned(marker)
                if not marker.exists():
                    run = Run(**fields, running=False, problem=INTERRUPTED)
                    self.latest = {**self.latest, _key(run): run}


def _key(run: Run) -> str | None:
    return None if run.kind == "training" else run.model


@contextmanager
def _marked(run: Run, folder: Path) -> Iterator[None]:
    """A job may have no need to write in `folder`, so it goes on if it cannot be marked."""
    marker = folder / _MARKER.format(run.id)
    fields = {"id": run.id, "kind": run.kind, "model": run.model}
    with ExitStack() as stack:
        with suppress(OSError):
            file = create_locked(marker)
            stack.callback(marker.unlink, missing_ok=True)
            # Past the buffer, or closing the file would try a failed write again.
            os.write(stack.enter_context(file).fileno(), json.dumps(fields).encode())
        yield

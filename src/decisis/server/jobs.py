"""Training in the background, one job at a time."""

from collections.abc import Callable
from threading import Lock, Thread
from typing import Any, Literal

from starlette.exceptions import HTTPException

from decisis.errors import DecisisError, Problem, SettingName, keyword
from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import Unused
from decisis.server.errors import INTERNAL_ERROR, log_crash

Work = Callable[[], dict[str, Any] | None]  # it may return further fields of its `Job`


class Job(FrozenModel):
    """`error`, `code` and `setting` are a failed job's. `skipped` counts unreadable inputs.

    A judgment model's training counts the documents that it `used`, and lists the others.
    """

    model: str
    state: Literal["running", "done", "failed"]
    error: str | None = None
    code: str | None = None
    setting: str | None = None
    skipped: int = 0
    used: int | None = None
    unused: list[Unused] = []  # noqa: RUF012


class Jobs:
    """`latest` holds the last job of each kind, for clients to poll."""

    def __init__(self) -> None:
        self.latest: dict[str, Job] = {}
        self._busy = Lock()

    def start(self, kind: str, model: str, work: Work, name_of: SettingName = keyword) -> Job:
        """Run `work` in a thread. `name_of` words the setting in an error for the job's client."""
        if not self._busy.acquire(blocking=False):
            raise HTTPException(409, "A model is being trained. Try again when it is done.")

        def failed(problem: Problem) -> Job:
            error, code, setting = problem.worded(name_of), problem.code, problem.setting
            return Job(model=model, state="failed", error=error, code=code, setting=setting)

        def run() -> None:
            try:
                finished = Job(model=model, state="done", **work() or {})
            except DecisisError as error:
                finished = failed(error.problem)
            except Exception as error:
                log_crash(error)
                finished = failed(INTERNAL_ERROR)
            self._busy.release()
            self.latest[kind] = finished

        self.latest[kind] = job = Job(model=model, state="running")
        # Files are written atomically, so the service can exit without waiting for the thread.
        Thread(target=run, daemon=True).start()
        return job

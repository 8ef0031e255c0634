"""Finding out whether the service's models, indexes and review databases can be used."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sqlalchemy import delete, false, select
from sqlalchemy.exc import SQLAlchemyError
from starlette.concurrency import run_in_threadpool

from decisis.errors import DecisisError
from decisis.review.database import ReviewDatabase
from decisis.review.schema import documents, holds
from decisis.server.registry import Registry

PROBE_SECONDS = 0.5  # Kubernetes waits one second for an answer


class Probes:
    """A store has one probe at a time, so a locked one never holds more than one thread."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._latest: dict[tuple[str, str], asyncio.Task[bool]] = {}

    async def problems(self) -> list[str]:
        """They name no file or model, since anybody may ask."""
        registry = self._registry
        probes: dict[tuple[str, str], Callable[[], object]]
        probes = {("An index", name): partial(len, i) for name, i in registry.indexes.items()}
        for name, database in registry.reviews.items():
            probes["A review database", name] = partial(_try_writing, database)
        running = {store: task for store, task in self._latest.items() if not task.done()}
        self._latest = tasks = {
            store: running.get(store) or asyncio.create_task(run_in_threadpool(_succeeds, probe))
            for store, probe in probes.items()
        }
        if tasks:
            await asyncio.wait(tasks.values(), timeout=PROBE_SECONDS)
        found = {
            f"{kind} {'cannot be used' if task.done() else 'is slow to answer'}."
            for (kind, _), task in tasks.items()
            if not (task.done() and task.result())
        }
        if any(file.outdated for file in registry.models.values()):
            found.add("A model's file cannot be loaded, so its earlier version answers.")
        return sorted(found)


def _try_writing(database: ReviewDatabase) -> None:
    """A write that changes nothing, since a standby or a locked database can still be read."""
    if database.is_file:  # an open connection goes on working with a deleted file
        Path(database.name).stat()
    with database.writing() as connection:
        connection.execute(select(documents.c.number).limit(1)).all()
        connection.execute(delete(holds).where(false()))


def _succeeds(probe: Callable[[], object]) -> bool:
    try:
        probe()
    except (DecisisError, OSError, SQLAlchemyError):
        return False
    return True

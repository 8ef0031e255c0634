"""Finding out whether the service's models, indexes and review databases can be used."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError
from starlette.concurrency import run_in_threadpool

from decisis.errors import DecisisError
from decisis.review.database import ReviewDatabase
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
        probes = {("An index", name): partial(len, i) for name, i in registry.indexes.items()}
        for name, database in registry.reviews.items():
            probes["A review database", name] = partial(_query, database)
        for store, probe in probes.items():
            if store not in self._latest or self._latest[store].done():
                self._latest[store] = asyncio.create_task(run_in_threadpool(_succeeds, probe))
        if tasks := dict(self._latest):
            await asyncio.wait(tasks.values(), timeout=PROBE_SECONDS)
        found = {
            f"{kind} {'cannot be used' if task.done() else 'is slow to answer'}."
            for (kind, _), task in tasks.items()
            if not (task.done() and task.result())
        }
        if any(file.outdated for file in registry.models.values()):
            found.add("A model's file cannot be loaded, so its earlier version answers.")
        return sorted(found)


def _query(database: ReviewDatabase) -> int:
    """An open connection would go on working with a SQLite file that has been deleted."""
    if "://" not in database.name:
        Path(database.name).stat()
    with database.reading() as connection:
        return connection.exec_driver_sql("SELECT count(*) FROM alembic_version").scalar_one()


def _succeeds(probe: Callable[[], object]) -> bool:
    try:
        probe()
    except (DecisisError, OSError, SQLAlchemyError):
        return False
    return True

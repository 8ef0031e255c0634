"""Opening the review database, and its transactions."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event, exc, func, inspect, make_url, select

from decisis.archive import local
from decisis.archive.local import busy, file_lock, make_private, remove_leftovers
from decisis.errors import DecisisError, InputError, ModelFileError, require_extra
from decisis.files import PathLike, unwritable

BUSY_TIMEOUT = 60  # seconds that one writer waits for another
_WRITERS_LOCK = int.from_bytes(b"decisis")
_RUN_LOCK = _WRITERS_LOCK + 1
_REFUSALS = ("42501", "42P01", "3F000")  # PostgreSQL's codes for no privilege, table and schema


def now() -> datetime:
    """The time in UTC without a zone, the only form that SQLite and PostgreSQL store alike."""
    return datetime.now(UTC).replace(tzinfo=None)


class ReviewDatabase(AbstractContextManager["ReviewDatabase"]):
    """A SQLite file by its path, or PostgreSQL by a postgresql:// URL."""

    def __init__(self, location: PathLike, *, create: bool = False) -> None:
        self.location = os.fspath(location)  # it may hold a password, so messages use `name`
        url = _url(self.location)
        self.is_file = url.get_backend_name() == "sqlite"
        if self.is_file:
            self.name = str(url.database)
            self.folder = Path(self.name).absolute().parent
            _prepare_file(Path(self.name), create)
        else:
            self.name = str(url.difference_update_query(["password"]).set(drivername="postgresql"))
            self.folder = Path.cwd()  # a server lies in no workspace, so the run's own counts
            require_extra("postgres", "psycopg", "PostgreSQL")
        self._engine = create_engine(
            url,
            hide_parameters=True,  # they hold document text, and errors quote them
            pool_pre_ping=not self.is_file,
            max_overflow=40,
            connect_args={"timeout": BUSY_TIMEOUT} if self.is_file else {},
        )
        if self.is_file:
            event.listen(self._engine, "connect", _configure_sqlite)
        # SQLite fails at once, without waiting, if it changes its journal while another run writes.
        with self.locked() if self.is_file and not self._has_log() else nullcontext():
            self._migrate()

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except exc.DatabaseError as error:
            is_refused = getattr(error.orig, "sqlstate", None) in _REFUSALS
            if isinstance(error, exc.IntegrityError | exc.ProgrammingError) and not is_refused:
                raise  # a bug in Decisis, which the user cannot mend
            cause = str(error.orig).strip().partition("\n")[0]
            raise DecisisError(
                f"{self.name}: the review database cannot be used ({cause}). "
                "Check its address, its permissions and the free space.",
                "database",
            ) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A write transaction. Writers are serialised, so what one reads holds until it commits."""
        with self.reading() as connection:
            if self.is_file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(_WRITERS_LOCK)))
            yield connection
            connection.commit()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the only run that changes the documents. Editors go on working meanwhile."""
        if self.is_file:
            with file_lock(Path(self.name)):
                yield
            return
        with self.reading() as connection:
            try:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{local.WAIT}s'")
                connection.execute(select(func.pg_advisory_lock(_RUN_LOCK)))
            except exc.OperationalError as error:
                raise busy(self.name) from error
            connection.commit()  # the lock is the session's, and an open transaction stalls VACUUM
            try:
                yield
            finally:
                connection.invalidate()  # closing the session releases the lock

    def vacuum(self) -> None:
        """Rewrite the database, since its pages and its log may keep deleted text."""
        with self.reading() as connection:
            if not self.is_file:
                run = connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql
                before = run(file := "SELECT pg_relation_filenode('documents')").scalar()
                run("VACUUM (FULL, ANALYZE) documents, former, pool")  # statistics quote rows too
                if run(file).scalar() != before:  # it passes over another role's tables
                    return
                raise DecisisError(
                    f"{self.name}: only the owner of its tables can rewrite them, so erased text "
                    "may remain in their files. Run this again as that role.",
                    "database",
                )
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise DecisisError(
                    f"{self.name}: another program is reading it, so erased text may remain "
                    "in its log. Close that program and fill the queue again.",
                    "database",
                )

    def _has_log(self) -> bool:
        with self.reading() as connection:
            return connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", f"{__package__}:migrations")
        with self.writing() as connection:
            revision = MigrationContext.configure(connection).get_current_revision()
            if not revision and inspect(connection).get_table_names():
                cause = f"{self.name}: holds other data. Name an empty database."
                raise ModelFileError(cause, "would-overwrite")
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                cause = f"{self.name}: made by a newer Decisis, or by another program."
                raise ModelFileError(f"{cause} Upgrade to open it.", "newer-format") from error
        if self.is_file:
            if revision == "0001":
                make_private(Path(self.name))
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _url(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=location)
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database:
        return URL.create("sqlite", database=url.database)
    raise InputError("A review database is a file or postgresql://USER@HOST/NAME.", "bad-setting")


def _prepare_file(path: Path, create: bool) -> None:
    if path.exists():
        return
    if not create:
        raise InputError(f"{path}: no such review database.", "no-review-database")
    try:
        with file_lock(path):
            if not path.exists():
                remove_leftovers(path)
                path.touch(mode=0o600)  # private, since it holds the documents' text
    except OSError as error:
        raise unwritable(path, error) from error


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # `writing` begins transactions itself
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, exc, text, update

from decisis import DecisisError
from decisis.corpus.reading.settings import Reading
from decisis.review import schema
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import sync_documents, withdraw
from decisis.review.final_labels import final_labels
from decisis.review.releases import Releases
from decisis.review.session import EditorSession
from decisis.review.status import status
from decisis.review.subject_resolver import SubjectResolver
from decisis.samples import sample


def test_the_migrations_make_the_declared_tables(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_the_database_itself_refuses_to_change_a_verdict(session, queued):
    session().answer(session().next().key, "Theft", True)
    for change in (
        update(schema.verdicts).values(applies=False),
        update(schema.entries).values(editor="another"),
        delete(schema.verdicts),
    ):
        with pytest.raises(exc.IntegrityError, match="never changed"), queued.writing() as writer:
            writer.execute(change)


def test_a_newer_database_is_refused(database, location):
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(DecisisError, match="newer Decisis"):
        ReviewDatabase(location)


def test_other_files_are_refused_and_left_as_they_were(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.execute("CREATE TABLE clients (name)")
    (tmp_path / "notes.txt").write_text("not a database " * 100)
    for name, cause in [("other.db", "holds other data"), ("notes.txt", "not a database")]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(DecisisError, match=cause):
            ReviewDatabase(tmp_path / name, create=True)
        assert (tmp_path / name).read_bytes() == before


def test_a_mistyped_path_makes_no_empty_database(tmp_path):
    with pytest.raises(DecisisError, match="no such review database"):
        ReviewDatabase(tmp_path / "reveiw.sqlite")
    assert not list(tmp_path.iterdir())


def test_errors_do_not_show_the_password(tmp_path):
    with pytest.raises(DecisisError, match="cannot be used") as raised:
        ReviewDatabase(f"postgresql://editor:hidden@/review?host={tmp_path}&password=hidden")
    assert "hidden" not in str(raised.value)


@pytest.mark.parametrize("location", ["postgresql"], indirect=True)
def test_a_role_without_the_rights_is_told_so(queued, location):
    with queued.writing() as connection:
        connection.exec_driver_sql("CREATE ROLE clerk LOGIN")
        identifier = connection.exec_driver_sql("SELECT min(id) FROM documents").scalar()
    as_clerk = location.replace("postgres@", "clerk@")
    with pytest.raises(DecisisError, match="no schema has been selected"):
        ReviewDatabase(as_clerk)
    with queued.writing() as connection:
        connection.exec_driver_sql("GRANT USAGE ON SCHEMA public TO clerk")
    with pytest.raises(DecisisError, match="permission denied"):
        ReviewDatabase(as_clerk)
    with queued.writing() as connection:
        connection.exec_driver_sql("GRANT ALL ON ALL TABLES IN SCHEMA public TO clerk")
    with ReviewDatabase(as_clerk) as database, pytest.raises(DecisisError, match="only the owner"):
        withdraw(database, [identifier])


def test_the_stored_database_gives_the_same_answers(model, model_path, tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "stored/verdicts.sqlite", tmp_path)
    with ReviewDatabase(path) as database:
        now = status(database)
        assert (now.documents, now.waiting, now.audited) == (16, 5, 1)
        assert now.editors == {"first": 3, "second": 1}
        final = {
            row["id"]: [(label["label"], label["source"]) for label in row["labels"]]
            for row in final_labels(database, model)
        }
        assert final["en-14"] == [("Fraud", "editor"), ("Costs", "editor")]
        assert (final["en-13"], final["en-11"]) == ([], [("Theft", "given")])
        assert Releases(database, model_path).history()[0].comparison.candidate.trained_on == 14
        assert (
            EditorSession(database, SubjectResolver(model), "second").next().document.id == "en-11"
        )
        assert sync_documents(database, [sample("decisions_en.jsonl")], Reading()).withdrawn == 0
        assert status(database).documents == 48

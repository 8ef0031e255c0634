"""Stores of format 1, as 0.1.0 left them."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import specimens
from alembic import command
from sqlalchemy import MetaData, insert, select

import decisis
from decisis.corpus.reading.changes import content_hash
from decisis.corpus.reading.settings import Reading
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import stored_documents, sync_documents
from decisis.review.exchange import export_entries
from decisis.samples import sample

STORED = Path(__file__).parents[1] / "stored"
CORPUS = list(decisis.read(sample("decisions_en.jsonl")))[:16]
KILLED = """
import itertools, os, sys
from decisis.archive import sketches
count, sketch = itertools.count(), sketches.sketch
sketches.sketch = lambda text: os._exit(9) if next(count) == 10 else sketch(text)
from decisis.cli.app import main
main(sys.argv[1:])
"""


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("decisions.index", ["index", "-o"]), ("verdicts.sqlite", ["review", "status", "--database"])],
)
def test_a_killed_migration_changes_nothing_and_the_next_finishes(
    name, arguments, tmp_path, run_cli
):
    before = dump(path := Path(shutil.copy(STORED / name, tmp_path)))
    assert subprocess.run([sys.executable, "-c", KILLED, *arguments, path]).returncode == 9
    assert dump(path) == before
    assert "holds 16 documents" in run_cli(*arguments, path).out
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_index_keeps_its_removals_although_their_rows_shift(tmp_path):
    path, removed = shutil.copy(STORED / "decisions.index", tmp_path), "It names Quillfeather."
    with closing(sqlite3.connect(path)) as old, old:
        renamed = "json_set(CAST(entry AS TEXT), '$.id', 'c.jsonl:' || (number + (number > 1)))"
        old.execute(f"UPDATE contents SET entry = {renamed}")
        old.execute("UPDATE documents SET file = ?", [os.fsencode(tmp_path / "c.jsonl")])
        digest = hashlib.sha256(f"c.jsonl:2\0{removed}".encode()).digest()[:16]
        old.execute("INSERT INTO removed VALUES (?)", [digest])
    texts = ["A new row.", CORPUS[0].text, removed, *(d.text for d in CORPUS[1:])]
    (tmp_path / "c.jsonl").write_bytes(specimens.json_lines([{"text": text} for text in texts]))
    index = decisis.Index(path)
    assert (index.update(tmp_path / "c.jsonl").kept_out, len(index)) == (1, 17)
    index.restore("c.jsonl:2")
    assert index.update(tmp_path / "c.jsonl").added == 1


def test_an_index_that_may_not_be_written_is_read_from_a_copy(tmp_path, monkeypatch):
    path = Path(shutil.copy(STORED / "decisions.index", tmp_path))
    monkeypatch.setattr(os, "access", lambda asked, _: not Path(asked).is_relative_to(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    index = decisis.Index(path)
    assert index.search("en-03").entries[0].labels == CORPUS[2].label_names
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(index.text, [d.id for d in CORPUS])) == [d.text for d in CORPUS]
    assert list(tmp_path.iterdir()) == [path]  # so a kill leaves no copy
    assert path.read_bytes() == (STORED / "decisions.index").read_bytes()


def test_a_review_keeps_its_verdicts_and_its_withdrawals(location, tmp_path, monkeypatch):
    table = tmp_path / "c.jsonl"
    table.write_bytes(specimens.json_lines([{"id": d.id, "text": d.text} for d in CORPUS]))
    with monkeypatch.context() as patch:
        upgrade = command.upgrade
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        source = ReviewDatabase(shutil.copy(STORED / "verdicts.sqlite", tmp_path))
        old = ReviewDatabase(location, create=True)
    with source, old, source.reading() as reader, old.writing() as writer:
        (tables := MetaData()).reflect(reader)
        for name in ("documents", "entries", "verdicts", "audit"):
            rows = [row._asdict() for row in reader.execute(select(tables.tables[name]))]
            if name == "documents":  # the first was withdrawn
                rows = [row | {"file": str(table)} for row in rows[1:]]
                for row in rows:
                    del row["number"]
            writer.execute(insert(tables.tables[name]), rows)
        stamp = {"path": str(table), "stamp": f"{content_hash(table)} 0 0"}
        writer.execute(insert(tables.tables["files"]), stamp)
    with ReviewDatabase(location) as database, ReviewDatabase(source.name) as whole:
        assert sync_documents(database, [table], Reading()).kept_out == 1
        table.write_bytes(table.read_bytes() + b'{"text": "A new row."}\n')
        assert sync_documents(database, [table], Reading()).kept_out == 1
        assert list(export_entries(database)) == list(export_entries(whole)) != []
        keys = [{d.id: key for key, d in stored_documents(each)} for each in (database, whole)]
        assert keys[1].items() - keys[0].items() == {("en-01", keys[1]["en-01"])}

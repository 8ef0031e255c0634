import json
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from decisis import DecisisError, Document, read
from decisis.corpus.reading.settings import Reading
from decisis.errors import InputError
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import (
    store_documents,
    stored_documents,
    sync_documents,
    withdraw,
)
from decisis.review.final_labels import final_labels
from decisis.review.queueing import fill_queue
from decisis.review.session import EditorSession
from decisis.review.settings import QueueSettings
from decisis.review.subject_resolver import SubjectResolver
from decisis.samples import sample

TEXTS = [document.text for document in read(sample("decisions_en.jsonl"))][:4]


def edited(database, model):
    return {
        row["id"]: [label["label"] for label in row["labels"] if label["source"] == "editor"]
        for row in final_labels(database, model)
    }


def test_old_text_is_erased_and_a_reanonymised_decision_keeps_its_verdict(
    database, model, tmp_path
):
    (folder := tmp_path / "archive").mkdir()
    (folder / "a.txt").write_text(f"{TEXTS[0]} Witness: Zzyzx.")
    (folder / "b.txt").write_text(f"{TEXTS[1]} Witness: Qwghlm.")
    (folder / "c.txt").write_text(TEXTS[2])
    sync_documents(database, [folder], Reading())
    fill_queue(database, model, "v", QueueSettings())
    keys = {document.id: key for key, document in stored_documents(database)}
    session = EditorSession(database, SubjectResolver(model), "first")
    session.settle(keys["a.txt"], {"Fraud": True})

    (folder / "a.txt").write_text(f"{TEXTS[0]} Witness: X.")
    (folder / "b.txt").unlink()
    result = sync_documents(database, [folder], Reading())
    assert (result.replaced, result.withdrawn) == (1, 1)
    assert edited(database, model) == {"a.txt": ["Fraud"], "c.txt": []}
    assert session.next().document.id == "c.txt"
    with pytest.raises(InputError) as refusal:
        session.settle(keys["b.txt"], {})
    assert refusal.value.code == "withdrawn"
    kept = b"".join(path.read_bytes() for path in tmp_path.glob("review.sqlite*"))
    kept += "".join(document.text for _, document in stored_documents(database)).encode()
    assert b"Witness: X." in kept
    assert b"Zzyzx" not in kept
    assert b"Qwghlm" not in kept


def ids_on_disk(folder):
    kept = b"".join(path.read_bytes() for path in folder.glob("review.sqlite*"))
    return {mark.decode() for mark in re.findall(rb"<(\d+)>", kept)}


def test_no_stray_copy_stays_in_a_file_that_the_service_has_open(tmp_path):
    """Rows of mixed sizes make SQLite move them between pages, which secure_delete misses."""
    rng, path, present = random.Random(0), tmp_path / "review.sqlite", set()
    with ReviewDatabase(path, create=True) as database, ReviewDatabase(path) as service:
        for start in range(0, 900, 150):
            names = list(map(str, range(start, start + 150)))
            texts = (Document(n, f"<{n}> " * rng.choice([3, 40, 150, 2000])) for n in names)
            store_documents(database, texts)
            assert next(stored_documents(service))
            withdraw(database, gone := rng.sample(sorted(present := present | {*names}), 90))
            present -= {*gone}
            assert ids_on_disk(tmp_path) == present


def test_an_erasure_blocked_by_a_reader_is_finished_by_the_next_run(tmp_path, monkeypatch):
    monkeypatch.setattr("decisis.review.database.BUSY_TIMEOUT", 0)
    with ReviewDatabase(tmp_path / "review.sqlite", create=True) as database:
        store_documents(database, (Document(name, f"<{name}>") for name in "12"))
        with closing(sqlite3.connect(database.name)) as reader:
            reader.executescript("BEGIN; SELECT * FROM documents")
            with pytest.raises(DecisisError, match="erased text may remain"):
                withdraw(database, ["1"])
        sync_documents(database, [], Reading())
        assert ids_on_disk(tmp_path) == {"2"}


def test_a_verdict_follows_its_text_when_rows_shift(database, model, tmp_path):
    def save(texts):
        Path(tmp_path, "rows.jsonl").write_text("\n".join(json.dumps({"text": t}) for t in texts))
        sync_documents(database, [tmp_path / "rows.jsonl"], Reading())

    save(TEXTS[:1])
    EditorSession(database, SubjectResolver(model), "first").settle(
        next(stored_documents(database))[0], {"Fraud": True}
    )
    save([TEXTS[1], TEXTS[0].replace("\n", "\r\n")])
    assert edited(database, model) == {"rows.jsonl:1": [], "rows.jsonl:2": ["Fraud"]}


@pytest.mark.parametrize("beside", [True, False])
def test_a_verdict_never_passes_to_a_look_alike(database, model, tmp_path, beside):
    def save(*parties):
        rows = (json.dumps({"text": f"{party} sued. {TEXTS[0]}"}) for party in parties)
        Path(tmp_path, "rows.jsonl").write_text("\n".join(rows))
        sync_documents(database, [tmp_path / "rows.jsonl"], Reading())

    save("Quillfeather")
    session = EditorSession(database, SubjectResolver(model), "first")
    session.settle(next(stored_documents(database))[0], {"Fraud": True})
    save("Thistlewick", *["Quillfeather"] * beside)
    assert edited(database, model) == {"rows.jsonl:1": []} | (
        {"rows.jsonl:2": ["Fraud"]} if beside else {}
    )


def test_a_decision_that_returns_anonymised_has_its_verdict(database, model, tmp_path):
    (folder := tmp_path / "archive").mkdir()
    (folder / "a.txt").write_text(f"{TEXTS[0]} Witness: Zzyzx.")
    sync_documents(database, [folder], Reading())
    session = EditorSession(database, SubjectResolver(model), "first")
    session.settle(next(stored_documents(database))[0], {"Fraud": True})
    (folder / "a.txt").unlink()
    assert sync_documents(database, [folder], Reading(), allow_loss=True).withdrawn == 1
    (folder / "a.txt").write_text(f"{TEXTS[0]} Witness: X.")
    sync_documents(database, [folder], Reading())
    assert edited(database, model) == {"a.txt": ["Fraud"]}


def test_a_moved_folder_is_not_stored_twice(database, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "a.txt").write_text(TEXTS[0])
    sync_documents(database, [tmp_path / "old"], Reading())
    sync_documents(database, [(tmp_path / "old").rename(tmp_path / "new")], Reading())
    assert [document.id for _, document in stored_documents(database)] == ["a.txt"]


def test_any_text_comes_back_as_it_went_in(database):
    text = "a NUL \0, half a pair \ud83d, ő, 盗窃 and '); --"
    store_documents(database, [Document("1", text, subject=text)])
    ((_, document),) = stored_documents(database)
    assert (document.text, document.subject) == (text, text)

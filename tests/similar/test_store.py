import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pytest

from decisis import DecisisError, Index
from decisis.archive.writing import Outcome
from decisis.samples import sample


def alter(index, statement):
    with closing(sqlite3.connect(index.path)) as connection, connection:
        connection.execute(statement)


def test_removed_text_leaves_no_trace_in_the_file(tmp_path):
    rng, index, texts, gone = random.Random(1), Index(tmp_path / "a.index"), {}, {}
    for turn in range(6):
        new = {
            f"<{turn}.{n}>": f"<{turn}.{n}> {rng.randbytes(rng.choice([9, 400, 900])).hex()}"
            for n in range(100)
        }
        index.add({"id": name, "text": text} for name, text in new.items())
        texts |= new
        chosen = rng.sample(sorted(texts), 40)
        index.remove(*chosen)
        gone |= {name: texts.pop(name) for name in chosen}
        stored = index.path.read_bytes()
        assert {name.decode() for name in re.findall(rb"<\d\.\d+>", stored)} == texts.keys()
        for group, present in ((texts, True), ({name: gone[name] for name in chosen}, False)):
            packed = (zlib.compress(text.encode(), 1)[-12:] for text in group.values())
            assert any(piece in stored for piece in packed) == present
    assert [path.name for path in tmp_path.iterdir() if path.stat().st_size] == ["a.index"]


def test_a_deleted_index_leaves_no_journal_to_spoil_the_next(copy, decisions):
    with closing(sqlite3.connect(copy.path)) as connection:
        connection.execute("PRAGMA cache_size = 1")
        connection.execute("UPDATE contents SET text = randomblob(9000)")
        hot = Path(f"{copy.path}-journal").read_bytes()
    copy.path.unlink()
    Path(f"{copy.path}-journal").write_bytes(hot)
    index = Index(copy.path)
    index.add(decisions[0])
    assert (index.browse().total, index.path.stat().st_mode & 0o777) == (1, 0o600)


def test_the_file_shrinks_after_many_removals(copy, decisions):
    before = copy.path.stat().st_size
    copy.remove(*(document.id for document in decisions[1:]))
    assert copy.path.stat().st_size < before - 40_000
    assert copy.similar(decisions[0].text)[0].id == decisions[0].id


def test_a_killed_writer_leaves_the_earlier_index(copy, decisions):
    before = copy.path.read_bytes()
    script = f"""
import os, pathlib
from decisis.similar.file import opened
with opened(pathlib.Path({str(copy.path)!r})) as connection:
    connection.execute("BEGIN")
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("UPDATE contents SET text = randomblob(9000), entry = ''")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert copy.path.read_bytes() != before
    assert [Index(copy.path).text(d.id) for d in decisions[:5]] == [d.text for d in decisions[:5]]


@pytest.mark.parametrize("content", [b"", b"a lawyer's notes\n" * 100])
def test_a_foreign_file_is_refused_and_left_alone(tmp_path, content):
    (path := tmp_path / "notes").write_bytes(content)
    with pytest.raises(DecisisError, match="not a Decisis index"):
        Index(path).add("text")
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA application_id = 0", "not a Decisis index. Choose another name"),
        ("PRAGMA user_version = 3", "newer Decisis"),
        ("UPDATE state SET header = json_set(header, '$.pipeline.probe[0]', 'x')", "stems words"),
        ("UPDATE state SET frequencies = x'789c030000000001'", "damaged"),
        ("UPDATE vectors SET terms = 'text'", "damaged"),
        ("UPDATE vectors SET terms = x'ffffff' WHERE number = 3", "damaged"),
        ("DELETE FROM contents", "damaged"),
        ("DELETE FROM state", "damaged"),
        ("DROP TABLE vectors", "damaged"),
    ],
)
def test_a_damaged_index_gets_a_message(copy, statement, message):
    alter(copy, statement)
    with pytest.raises(DecisisError, match=message):
        Index(copy.path).similar("The claimant was dismissed.")


def test_a_truncated_index_gets_a_message(copy):
    copy.path.write_bytes(copy.path.read_bytes()[:50_000])
    with pytest.raises(DecisisError, match="damaged"):
        Index(copy.path)


def test_random_damage_gives_answers_or_a_message(copy):
    whole, rng, refused = copy.path.read_bytes(), random.Random(2), 0
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(8):
            damaged[rng.randrange(len(whole))] = rng.randrange(256)
        copy.path.write_bytes(damaged)
        refused += 1
        with suppress(DecisisError):
            index = Index(copy.path)
            json.dumps([index.counts(), *(m.to_dict() for m in index.similar("wages", top=2))])
            index.remove("en-01")
            refused -= 1
    assert 0 < refused < 40


def test_the_stored_index_gives_the_same_answers(tmp_path):
    index = Index.open(shutil.copy(Path(__file__).parents[1] / "stored/decisions.index", tmp_path))
    text = sample("decision_en.txt").read_text("utf-8")
    found = {match.id: match.score for match in index.similar(text, top=3)}
    assert found == pytest.approx({"en-05": 0.461, "en-10": 0.428, "en-16": 0.395}, abs=0.02)
    assert index.browse(provision="Employment Rights Act 1996").total == 8
    assert index.update(sample("decisions_en.jsonl")) == Outcome(added=32, unchanged=16)

"""A workspace of format 2, as 0.2.0 left it. Later releases must open it, so never make it again.

It followed the first twelve English samples. Editors corrected en-11 and en-08, and undid a verdict
on en-01. Then en-07 was withdrawn from the workspace, and en-03 from the index alone.
"""

import json
import shutil
from pathlib import Path

import pytest

import decisis
from decisis.samples import sample

STORED = Path(__file__).parents[1] / "stored"
MODEL, REVIEW = STORED / "subjects-default.decisis", ("--database", "subjects.sqlite")
ROWS = sample("decisions_en.jsonl").read_bytes().splitlines(keepends=True)[:12]
KEPT = [f"en-{number:02}" for number in range(1, 13) if number != 7]


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "workspace-2", tmp_path / "copy"))
    Path("archive").mkdir()
    Path("archive/decisions.jsonl").write_bytes(b"".join(ROWS))


def labels_by_id(lines):
    rows = map(json.loads, lines.splitlines())
    return {row["id"]: [label["label"] for label in row["labels"]] for row in rows}


def test_its_index_answers_and_keeps_corrections_and_removals():
    index = decisis.Index.open("subjects.index")
    text = sample("decision_en.txt").read_text("utf-8")
    found = {match.id: match.score for match in index.similar(text, top=3)}
    assert found == pytest.approx({"en-05": 0.451, "en-10": 0.424, "en-12": 0.337}, abs=0.02)
    assert [hit.id for hit in index.search('"power tools"', label="Fraud").entries] == ["en-11"]
    assert index.browse(provision="Employment Rights Act 1996").total == 6
    outcome = index.update("archive")
    assert (outcome.unchanged, outcome.kept_out, len(index)) == (10, 2, 10)
    assert index.get("en-08").labels == ["Sale of goods"]


def test_its_review_keeps_verdicts_and_withdrawals(run_cli):
    assert "11 documents; 10 wait" in run_cli("review", "status", *REVIEW).out
    Path(".withdrawn").unlink()  # each store has its own copy
    assert "Kept out 1 " in run_cli("review", "queue", MODEL, "archive", *REVIEW).out
    final = labels_by_id(run_cli("review", "labels", MODEL, *REVIEW).out)
    assert sorted(final) == KEPT
    expected = {"en-01": ["Negligence"], "en-08": ["Sale of goods"], "en-11": ["Fraud"]}
    assert {name: final[name] for name in expected} == expected


def test_its_daily_job_keeps_answers_and_withdrawals(run_cli):
    Path(".withdrawn").unlink()
    assert run_cli("withdraw", "en-12").out.count(": 1 erased") == 3
    answers = labels_by_id(Path("labels.jsonl").read_text("utf-8"))  # written from the journal
    assert (list(answers), answers["en-03"]) == (KEPT[:-1], ["Sale of goods"])
    assert run_cli("predict", MODEL, "archive", "-o", "labels.jsonl").status == 0
    assert labels_by_id(Path("labels.jsonl").read_text("utf-8")) == answers


def test_its_list_of_withdrawals_binds_a_new_store():
    index = decisis.Index("new.index")
    index.update("archive")
    assert sorted(entry.id for entry in index.browse().entries) == KEPT
    decisis.restore("en-07")
    assert index.update("archive").added == 1

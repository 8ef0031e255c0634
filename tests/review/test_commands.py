import csv
import json
import shutil
from pathlib import Path

import pytest

import decisis
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import stored_documents
from decisis.review.session import EditorSession
from decisis.review.subject_resolver import SubjectResolver
from decisis.samples import sample

CORPUS = sample("decisions_en.jsonl")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_training_takes_the_verdicts_and_leaves_out_the_audit_set(run_cli, model_path, model):
    unseen = sample("decision_en.txt")
    queued = run_cli("review", "queue", model_path, CORPUS, unseen, "--size", 30)
    assert "49 documents; 30 wait" in queued.out
    final = run_cli("review", "labels", model_path).out.splitlines()
    assert {label["source"] for label in json.loads(final[-1])["labels"]} == {"model"}

    with ReviewDatabase("review.sqlite") as database:
        key = next(
            key for key, document in stored_documents(database) if document.id == unseen.name
        )
        EditorSession(database, SubjectResolver(model), "first").settle(key, {"Holiday pay": True})
    train = ["train", "subjects", CORPUS, "--method", "paper", "--review", "review.sqlite"]
    assert run_cli(*train, "-o", "new.decisis").status == 0
    trained = decisis.load("new.decisis")
    assert trained.header.counts["documents"] == 48 + 1 - 3
    assert trained.labels["Holiday pay"].examples == 1
    assert "also an input" in run_cli(*train, "-o", "review.sqlite").err

    assert run_cli("review", "labels", model_path, "-o", "labels.csv").status == 0
    *_, row = csv.DictReader(Path("labels.csv").read_text("utf-8-sig").splitlines())
    cells = [row[f"labels{part}"] for part in ("", "_source", "_editor")]
    assert cells == ["Holiday pay", "editor", "first"]

    assert run_cli("review", "export", "-o", "verdicts.jsonl").status == 0
    assert "Added 1 " in run_cli("review", "import", "verdicts.jsonl", "--database", "b.db").out
    assert "holds 48 documents" in run_cli("review", "withdraw", unseen.name).out


def test_the_queue_is_ranked_again_only_after_a_change(run_cli, model_path):
    def ranked(*more):
        return "To retrain" in run_cli("review", "queue", model_path, "in", *more).err

    Path("in").mkdir()
    shutil.copy(sample("decision_en.txt"), "in")
    assert [ranked(), ranked(), ranked("--size", 3)] == [True, False, True]
    Path("in/decision_en.txt").write_text("Another text.")
    assert [ranked("--size", 3), ranked("--size", 3)] == [True, False]
    assert "input folder" in run_cli("review", "labels", model_path, "-o", "in/labels.csv").err


def test_the_next_command_can_be_pasted(run_cli, model_path):
    queued = run_cli("review", "queue", model_path, CORPUS, "--database", "our review.db")
    assert queued.out.strip().endswith('--review "our review.db"')


def test_mistakes_get_a_message(run_cli, model_path, quick_models, tmp_path):
    shutil.copy(CORPUS, "corpus.jsonl")
    (tmp_path / "broken.jsonl").write_text('{"text": \n')
    queued = run_cli("review", "queue", model_path, "corpus.jsonl", "broken.jsonl")
    assert (queued.status, "holds 48 documents" in queued.out) == (1, True)
    for arguments, message in [
        (["queue", quick_models["judgment"], CORPUS], "is for subject models"),
        (["queue", model_path, CORPUS, "--audit-share", 10], "audit_share cannot be 10"),
        (["labels", model_path, "-o", "corpus.jsonl"], "also an input"),
        (["import", "corpus.jsonl"], "row 1: not a review entry"),
        (["withdraw", "en-01", "en-99"], 'no "en-99", so nothing was erased'),
        (["status", "--database", "unknown:///review"], "postgresql://"),
    ]:
        result = run_cli("review", *arguments)
        assert (result.status, message in result.err) == (1, True), result.err

import json
import shutil
import signal
import subprocess
import sys

import pytest
import specimens

import decisis
from decisis.batch.journal import open_journal
from decisis.errors import Problem
from decisis.samples import sample

TEXTS = [document.text for document in decisis.read(sample("decisions_en.jsonl"))]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    for number, text in enumerate(TEXTS[:4]):
        (tmp_path / "in" / f"{number}.txt").write_text(text, "utf-8")
    (tmp_path / "in" / "t.jsonl").write_bytes(specimens.json_lines([{"text": t} for t in TEXTS]))
    return tmp_path / "in"


@pytest.fixture
def model(quick_models, tmp_path):
    return shutil.copy(quick_models["subjects"], tmp_path)


@pytest.fixture
def daily(run_cli, model, folder, monkeypatch):
    """Runs the job, checks its output against a fresh run's, and gives the ids it worked on."""
    asked, answer = [], decisis.SubjectClassifier._answer

    def spy(self, documents, options):
        asked.extend(document.id for document in documents)
        return answer(self, documents, options)

    monkeypatch.setattr(decisis.SubjectClassifier, "_answer", spy)

    def run(*options):
        fresh = run_cli("predict", model, folder, *options)
        asked.clear()
        done = run_cli("predict", model, folder, "-o", folder.parent / "out.jsonl", *options)
        assert (folder.parent / "out.jsonl").read_text("utf-8") == fresh.out
        assert done.status == fresh.status
        return sorted(asked)

    return run


def test_only_new_and_changed_files_are_worked_on(daily, folder):
    assert len(daily()) == 4 + len(TEXTS)
    assert daily() == []
    (folder / "0.txt").unlink()
    (folder / "1.txt").write_text(TEXTS[9] + " Edited.", "utf-8")
    (folder / "2.txt").touch()
    (folder / "00.txt").write_text(TEXTS[8], "utf-8")
    assert daily() == ["00.txt", "1.txt"]


def test_errors_are_reported_every_day_until_mended(daily, folder):
    (folder / "a.pdf").write_bytes(b"broken")
    with (folder / "t.jsonl").open("a") as table:
        table.write("{broken\n")
    daily()
    assert daily() == []
    (folder / "a.pdf").write_bytes(specimens.pdf(TEXTS[0]))
    assert daily() == ["a.pdf"]


def test_stored_errors_are_worded_with_flags(daily, folder, tmp_path):
    with (folder / "t.jsonl").open("a") as table:
        table.write('{"body": "in the wrong column"}\n')
    daily()
    assert daily() == []
    row = (tmp_path / "out.jsonl").read_bytes().splitlines()[-1]
    assert list(json.loads(row)) == ["id", "error"]
    assert json.loads(row)["error"].endswith("Name it with --text-column.")


def test_a_passing_failure_inside_an_archive_is_tried_again(daily, folder, monkeypatch):
    files = {"a.pdf": specimens.pdf(TEXTS[5]), "b.txt": TEXTS[6].encode()}
    (folder / "z.zip").write_bytes(specimens.zipped(files))
    with monkeypatch.context() as patch:
        failure = Problem("took too long.", "too-large")
        patch.setattr("decisis.corpus.reading.workers.extract_text", lambda *_: failure)
        assert "z.zip/a.pdf" not in daily()
    assert daily() == ["z.zip/a.pdf"]


def test_an_output_is_written_again_only_if_something_has_changed(daily, tmp_path):
    daily()
    written = (output := tmp_path / "out.jsonl").stat().st_ctime_ns
    daily()
    assert output.stat().st_ctime_ns == written
    output.write_text("spoilt")
    assert daily() == []


def test_shifted_rows_keep_their_answers(daily, folder):
    daily()
    rows = [{"text": text} for text in ["A new decision on wages.", *TEXTS]]
    (folder / "t.jsonl").write_bytes(specimens.json_lines(rows))
    assert daily() == ["t.jsonl:1"]


def test_another_model_or_option_or_a_damaged_journal_starts_afresh(daily, model, tmp_path):
    everything = daily()
    assert daily("--max-labels", "1") == everything
    decisis.SubjectClassifier(method="paper", seed=1).fit(sample("decisions_en.jsonl")).save(model)
    assert daily("--max-labels", "1") == everything
    (tmp_path / ".out.jsonl.journal").write_bytes(b"damaged" * 1000)
    assert daily("--max-labels", "1") == everything


def test_a_withdrawn_decision_leaves_the_output_and_the_journal(daily, folder, tmp_path):
    def traces():
        return [
            p.name for p in tmp_path.iterdir() if p.is_file() and b"Quillfeather" in p.read_bytes()
        ]

    (folder / "Quillfeather.txt").write_text(TEXTS[0], "utf-8")
    daily()
    assert len(traces()) == 2
    (folder / "Quillfeather.txt").unlink()
    daily()
    assert traces() == []


KILLED_AT_THE_TENTH_ANSWER = """
import itertools, os, sys
from decisis.batch import journal
from decisis.archive import writing
from decisis.cli.app import main

writing.COMMIT_EVERY, add, count = 0, journal.Journal.insert, itertools.count(1)
stop = int(sys.argv[1])
journal.Journal.insert = lambda *row: os.kill(os.getpid(), stop) if next(count) == 10 else add(*row)
main(sys.argv[2:])
"""


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_an_interrupted_run_resumes_even_inside_a_file(daily, model, folder, tmp_path, stop):
    (output := tmp_path / "out.jsonl").write_text("earlier")
    script = [sys.executable, "-c", KILLED_AT_THE_TENTH_ANSWER, str(stop.value)]
    done = subprocess.run(
        [*script, "predict", model, folder, "-o", output],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        capture_output=True,
    )
    assert done.returncode in (-signal.SIGKILL, 130)
    assert b"Traceback" not in done.stderr
    assert output.read_text() == "earlier"
    assert daily() == sorted(f"t.jsonl:{n}" for n in range(6, len(TEXTS) + 1))
    assert not list(tmp_path.glob("*.partial"))


def test_a_second_run_at_the_same_time_is_refused(run_cli, model, folder, tmp_path, monkeypatch):
    monkeypatch.setattr("decisis.archive.local.WAIT", 0.1)
    with open_journal(tmp_path / "out.jsonl"):
        done = run_cli("predict", model, folder, "-o", tmp_path / "out.jsonl")
    assert (done.status, "another run" in done.err) == (1, True)


def test_the_index_follows_the_folder(run_cli, folder, tmp_path):
    index = tmp_path / "a.index"
    (folder / "0.txt").write_text(f"Mr Quillfeather sued. {TEXTS[0]}", "utf-8")
    (folder / "1.txt").write_text(f"Ms Thistlewick sued. {TEXTS[1]}", "utf-8")
    run_cli("index", folder, "-o", index)
    assert "no change" in run_cli("index", folder, "-o", index).out
    (folder / "0.txt").write_text(f"Mr Q. sued. {TEXTS[0]}", "utf-8")
    (folder / "1.txt").unlink()
    assert "1 replaced, 1 withdrawn" in run_cli("index", folder, "-o", index).out
    (tmp_path / "query.txt").write_text(f"Thistlewick and Quillfeather sued. {TEXTS[1]}", "utf-8")
    found = json.dumps(json.loads(run_cli("similar", index, tmp_path / "query.txt").out))
    assert not any(trace in found for trace in ('"1.txt"', "Quillfeather", "Thistlewick"))

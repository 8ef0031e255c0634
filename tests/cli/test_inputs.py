"""The command line on mixed, damaged and unwritable files."""

import csv
import json
import os
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import specimens

import decisis
from decisis.samples import sample

DECISION = sample("decision_en.txt").read_text("utf-8")
COMMAND = [sys.executable, "-c", "from decisis.cli.app import main; main()"]


@pytest.fixture
def model(quick_models):
    return quick_models["subjects"]


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def test_one_command_labels_a_folder_of_every_format(run_cli, model, archive, tmp_path):
    files = {f"d{suffix}": make(DECISION) for suffix, make in specimens.DOCUMENTS.items()}
    files |= {f"t{suffix}": make([{"text": DECISION}]) for suffix, make in specimens.TABLES.items()}
    broken = {"e1.pdf": specimens.pdf("", 1), "e2.doc": b"\xd0\xcf\x11\xe0", "e3.jsonl": b"{"}
    for name, data in (files | broken | {"z.zip": specimens.zipped(files | broken)}).items():
        (archive / name).write_bytes(data)
    done = run_cli("predict", model, archive, "-o", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    names = sorted(files | broken)
    assert [row["id"].split(":")[0] for row in rows] == [*names, *(f"z.zip/{n}" for n in names)]
    assert [bool(row["error"]) for row in rows] == [name in broken for name in names] * 2
    expected = "; ".join(s.label for s in decisis.load(model).predict(DECISION)[0].labels)
    assert "Unfair dismissal" in expected
    assert {row["labels"] for row in rows if not row["error"]} == {expected}
    assert done.status == 1
    assert "6 of the inputs could not be read" in done.err


def test_training_stops_on_bad_input_unless_told_to_skip_it(run_cli, archive, tmp_path):
    documents = list(decisis.read(sample("decisions_en.jsonl")))
    for document in documents:
        (archive / f"{document.id}.rtf").write_bytes(specimens.rtf(document.text))
    (archive / "scan.pdf").write_bytes(specimens.pdf("", 1))
    sheet = specimens.TABLES[".xlsx"]([{"id": d.id, "Subjects": d.label_names} for d in documents])
    (archive / "labels.xlsx").write_bytes(sheet)
    train = ["train", "subjects", archive, "--method", "paper", "-o", tmp_path / "m.decisis"]
    train += ["--labels", archive / "labels.xlsx", "--labels-column", "subjects"]
    stopped = run_cli(*train)
    assert (stopped.status, (tmp_path / "m.decisis").exists()) == (1, False)
    assert "scan.pdf" in stopped.err
    assert "--skip-bad" in stopped.err
    done = run_cli(*train, "--skip-bad")
    assert (done.status, "Skipped 1 of the inputs" in done.err) == (0, True)
    assert decisis.load(tmp_path / "m.decisis").header.counts["documents"] == len(documents)


def test_a_case_without_its_charge_can_be_skipped_too(run_cli, tmp_path):
    rows = "fact,charges,articles,months\n事实,,264,6\n事实,盗窃,264,\n"
    (tmp_path / "more.csv").write_text(rows, "utf-8")
    train = ["train", "judgment", sample("cases_zh.jsonl"), tmp_path / "more.csv"]
    train += ["--method", "svm", "-o", tmp_path / "m.decisis"]
    stopped, done = run_cli(*train), run_cli(*train, "--skip-bad")
    assert (stopped.status, "more.csv, row 2" in stopped.err) == (1, True)
    assert (done.status, "Skipped 1 of the inputs" in done.err) == (0, True)
    assert "no sentence" in done.out


def test_evaluation_can_skip_what_has_no_labels(run_cli, quick_models, tmp_path):
    (tmp_path / "new\x1b.txt").write_text("Not labelled yet.")
    command = ["evaluate", quick_models["subjects"], sample("decisions_en.jsonl"), "--json"]
    stopped, done = run_cli(*command, tmp_path), run_cli(*command, tmp_path, "--skip-bad")
    assert (stopped.status, "new .txt" in stopped.err) == (1, True)
    assert (done.status, done.out) == (0, run_cli(*command).out)
    assert "new .txt" in done.err  # the escape character in its name is not printed
    assert "Skipped 1 of the inputs" in done.err


def test_an_empty_folder_is_mentioned(run_cli, model, archive):
    assert f"{archive} holds no file" in run_cli("predict", model, archive).err


def test_an_output_that_is_an_input_is_refused(run_cli, model, archive, tmp_path):
    corpus = Path(shutil.copy(sample("decisions_en.jsonl"), archive))
    (tmp_path / "link.jsonl").symlink_to(corpus)
    for arguments in [
        ["predict", model, corpus, "-o", corpus],
        ["predict", model, corpus, "-o", tmp_path / "link.jsonl"],
        ["predict", model, archive, "-o", archive / "new.jsonl"],
        ["predict", model, corpus, "-o", model],
        ["train", "subjects", archive, "-o", corpus],
        ["train", "subjects", sample("decisions_en.jsonl"), "--labels", corpus, "-o", corpus],
        ["train", "subjects", "-o", corpus, sample("decisions_en.jsonl")],
        ["index", corpus, "-o", corpus],
        ["extract", corpus, "-o", corpus],
    ]:
        assert "also an input" in run_cli(*arguments).err
    assert corpus.read_bytes() == sample("decisions_en.jsonl").read_bytes()


@contextmanager
def full_disk():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    "name", ["o.jsonl", "o.csv", "o.xlsx", "o.parquet", "o.decisis", "o.index"]
)
def test_a_full_disk_leaves_the_earlier_file(run_cli, model, tmp_path, name):
    verb = {"o.decisis": ["train", "subjects", "--method", "paper"], "o.index": ["index"]}
    command = [*verb.get(name, ["predict", model]), "-o", tmp_path / name]
    command.append(corpus := shutil.copy(sample("decisions_en.jsonl"), tmp_path))
    assert run_cli(*command).status == 0
    earlier, files = (tmp_path / name).read_bytes(), set(tmp_path.iterdir())
    with Path(corpus).open("ab") as more:
        more.write(specimens.json_lines([{"text": DECISION, "labels": ["Theft"]}]))
    with full_disk():
        done = run_cli(*command)
    assert (done.status, "space" in done.err) == (1, True)
    assert ((tmp_path / name).read_bytes(), set(tmp_path.iterdir())) == (earlier, files)


@pytest.mark.parametrize(
    "data",
    [DECISION.encode(), specimens.word(DECISION), specimens.json_lines([{"text": DECISION}])],
    ids=["text", "docx", "jsonl"],
)
def test_standard_input(monkeypatch, tmp_path, data):
    (tmp_path / "piped").write_bytes(data)
    with (tmp_path / "piped").open() as piped:
        monkeypatch.setattr(sys, "stdin", piped)
        assert [record.text.strip() for record in decisis.read("-")] == [DECISION.strip()]


def test_plain_text_imports_no_other_format(model):
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); " + COMMAND[2]
    command = [sys.executable, "-c", script, "predict", model, sample("decision_en.txt")]
    answer, modules = subprocess.check_output(command, text=True).splitlines()
    assert json.loads(answer)["labels"]
    others = {"polars", "openpyxl", "lxml", "pypdfium2", "selectolax", "ray", "pandas", "sqlite3"}
    assert not others & set(modules.split())


def test_it_runs_where_nothing_but_the_output_can_be_written(model, tmp_path):
    """Root ignores permissions, so each folder that a cache could go to is a file instead."""
    package = shutil.copytree(
        Path(decisis.__file__).parent,
        tmp_path / "site" / "decisis",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    for folder in {path.parent for path in package.rglob("*.py")}:
        (folder / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    names = {"PYTHONPATH": package.parent, "HOME": home, "XDG_CACHE_HOME": home}
    done = subprocess.run(
        [*COMMAND, "predict", model, sample("decision_en.txt")],
        env={k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"} | names,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Unfair dismissal" in done.stdout

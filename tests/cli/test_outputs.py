"""No output replaces a store or an input, and files that may hold text are private."""

import os
import shutil

import pytest

import decisis
from decisis.corpus.writing.outputs import write
from decisis.samples import sample

CORPUS = "decisions.jsonl"
STORES = ("model.decisis", "x.index", "review.sqlite", "tokens", "taxonomy.yaml")
# Each command that writes one file, with the store that it may replace or add to.
WRITERS = {
    f"train subjects {CORPUS} --method paper -o": "model.decisis",
    "train judgment cases.jsonl --method svm -o": "model.decisis",
    "taxonomy adopt other.yaml other.decisis -o": "model.decisis",
    "taxonomy starter hu --force -o": "taxonomy.yaml",
    f"taxonomy draft {CORPUS} --force -o": "taxonomy.yaml",
    "token bob --tokens": "tokens",
    f"index {CORPUS} -o": "x.index",
    f"review queue other.decisis {CORPUS} --database": "review.sqlite",
    f"predict other.decisis {CORPUS} -o": None,
    f"extract {CORPUS} -o": None,
    f"evaluate other.decisis {CORPUS} --report": None,
}


@pytest.fixture
def folder(run_cli, quick_models, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(sample("decisions_en.jsonl"), CORPUS)
    shutil.copy(sample("cases_zh.jsonl"), "cases.jsonl")
    for name in ("model.decisis", "other.decisis"):
        shutil.copy(quick_models["subjects"], name)
    for command, store in WRITERS.items():
        if store and not (tmp_path / store).exists():
            assert run_cli(*command.split(), store).status == 0
    shutil.copy("taxonomy.yaml", "other.yaml")
    previous = os.umask(0o022)
    yield tmp_path
    os.umask(previous)


def test_no_command_replaces_a_store_of_another_kind(run_cli, folder):
    for command, own in WRITERS.items():
        for store in set(STORES) - {own}:
            before = (folder / store).read_bytes()
            assert run_cli(*command.split(), store).status == 1, (command, store)
            assert (folder / store).read_bytes() == before, (command, store)
        if own:
            assert run_cli(*command.split(), own).status == 0, command


def test_python_replaces_no_store_whatever_its_name(folder):
    model = decisis.load("other.decisis")
    page, draft = decisis.report(model, CORPUS), decisis.draft_taxonomy(CORPUS)
    for store in ("x.index", "review.sqlite", "model.decisis", "tokens"):
        savers = [page.save, draft.save, lambda path: write([{"id": "1"}], path)]
        for save in savers + [model.save] * (store != "model.decisis"):
            disguised = folder / f"disguised.{'yaml' if save == draft.save else 'csv'}"
            before = shutil.copy(folder / store, disguised).read_bytes()
            with pytest.raises(decisis.DecisisError) as refusal:
                save(disguised.name)
            assert refusal.value.code == "would-overwrite"
            assert disguised.read_bytes() == before


def test_a_model_replaces_only_a_model_even_a_damaged_one(folder):
    model = decisis.load("other.decisis")
    for name in (CORPUS, "review.sqlite-wal"):
        with pytest.raises(decisis.DecisisError, match="Choose another name"):
            model.save(name)
    (folder / "empty").touch()
    (folder / "model.decisis").write_bytes(bytes(100))
    shutil.copy("other.decisis", "model.bin")
    for name in ("empty", "model.decisis", "model.bin"):
        model.save(name)
        assert decisis.load(name).header == model.header


def test_a_store_is_refused_before_any_input_is_read(run_cli, folder):
    (folder / "broken.jsonl").write_text("{")
    assert (
        "x.index is an index" in run_cli("train", "subjects", "broken.jsonl", "-o", "x.index").err
    )


def test_no_output_is_a_file_that_an_option_names_or_lies_among_the_inputs(run_cli, folder):
    (folder / "inbox").mkdir()
    shutil.copy(CORPUS, "inbox")
    (folder / "sheet.csv").write_text("id,labels\n")
    shutil.copy("other.decisis", "model.csv")
    for command in (
        "review queue other.decisis inbox --database inbox/verdicts",
        "review labels model.csv -o model.csv",
        "index inbox --labels sheet.csv -o sheet.csv",
    ):
        assert "is also an input" in run_cli(*command.split()).err, command
    assert [path.name for path in (folder / "inbox").iterdir()] == [CORPUS]


def test_no_output_lands_among_the_inputs_of_a_store_that_the_command_reads(run_cli, folder):
    for name in ("inbox", "elsewhere"):
        (folder / name).mkdir()
    (folder / "inbox" / "linked").symlink_to(folder / "elsewhere")
    shutil.copy(CORPUS, "inbox")
    assert run_cli("index", "inbox", "-o", "y.index").status == 0
    assert run_cli("review", "queue", "other.decisis", "inbox", "--database", "y.db").status == 0
    for command, followed in {
        "search y.index wages": "inbox/hits.csv",
        "search y.index": "inbox/linked/hits.csv",
        "search x.index wages": CORPUS,
        "similar y.index cases.jsonl": "inbox/new/hits.jsonl",
        "review export --database y.db": "inbox/verdicts.jsonl",
        "review labels other.decisis --database y.db": "inbox/labels.jsonl",
        "review labels other.decisis": CORPUS,
    }.items():
        assert "is also an input" in run_cli(*command.split(), "-o", followed).err, command
        assert run_cli(*command.split(), "-o", "beside.jsonl").status == 0, command
    assert {path.name for path in (folder / "inbox").iterdir()} == {CORPUS, "linked"}


def test_new_files_are_private_except_models(run_cli, folder):
    private = {
        f"a.{suffix}": f"extract {CORPUS} -o" for suffix in ("jsonl", "csv", "xlsx", "parquet")
    }
    private |= {"a.html": f"evaluate other.decisis {CORPUS} --report"}
    private |= {f"new-{store}": command for command, store in WRITERS.items() if store}
    for name, command in private.items():
        assert run_cli(*command.split(), name).status == 0
        expected = 0o644 if name.endswith(".decisis") else 0o600
        assert (folder / name).stat().st_mode & 0o777 == expected, name

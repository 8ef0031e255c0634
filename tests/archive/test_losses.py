import json
import shutil

import pytest
import specimens

import decisis
from decisis.archive.writing import Outcome
from decisis.samples import sample

TEXTS = [document.text for document in decisis.read(sample("decisions_en.jsonl"))]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "archive").joinpath("share").mkdir(parents=True)
    for number, text in enumerate(TEXTS[:36]):
        (folder / ("share" if number < 4 else "") / f"{number}.txt").write_text(text, "utf-8")
    (folder / "t.jsonl").write_bytes(specimens.json_lines([{"text": t} for t in TEXTS[36:42]]))
    files = {f"{number}.txt": TEXTS[number].encode() for number in range(42, 48)}
    (folder / "z.zip").write_bytes(specimens.zipped(files))
    return folder


@pytest.fixture
def index(folder, tmp_path):
    index = decisis.Index(tmp_path / "a.index")
    assert index.update(folder) == Outcome(added=48)
    return index


def cut(name, size):
    return lambda folder: (folder / name).write_bytes((folder / name).read_bytes()[:size])


def cut_at_a_row(folder):
    (folder / "t.jsonl").write_text(json.dumps({"text": TEXTS[36]}) + "\n")


def unmount(folder):
    shutil.rmtree(folder / "share")
    (folder / "share").mkdir()


def break_link(folder):
    shutil.rmtree(folder / "share")
    (folder / "share").symlink_to(folder / "absent")


@pytest.mark.parametrize(
    "damage",
    [
        cut("t.jsonl", 0),
        cut("t.jsonl", -50),
        cut("z.zip", 900),
        cut("9.txt", 0),
        cut_at_a_row,
        unmount,
        break_link,
    ],
)
def test_a_part_that_cannot_be_seen_is_reported_and_kept(folder, index, tmp_path, damage):
    whole = shutil.copytree(folder, tmp_path / "whole")
    damage(folder)
    (folder / "new.txt").write_text("A new decision.")
    for added in (1, 0):
        outcome = index.update(folder)
        assert (outcome.added, outcome.withdrawn, outcome.replaced) == (added, 0, 0)
        assert outcome.failures
    shutil.rmtree(folder)
    whole.rename(folder)
    outcome = index.update(folder)
    assert (outcome.added, outcome.withdrawn, outcome.failures) == (0, 1, [])


def test_a_row_that_is_deleted_goes_although_another_is_broken(folder, index):
    rows = (folder / "t.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "t.jsonl").write_bytes(b"".join([b"{broken\n", *rows[1:]]))
    outcome = index.update(folder)
    assert (outcome.withdrawn, len(outcome.failures)) == (1, 1)


@pytest.mark.parametrize("command", ["predict", "index", "review"])
def test_a_large_loss_needs_the_flag(command, folder, run_cli, quick_models, tmp_path):
    model, store = quick_models["subjects"], tmp_path / "out" / "store.jsonl"
    arguments = {
        "predict": ["predict", model, folder, "-o", store],
        "index": ["index", folder, "-o", store],
        "review": ["review", "queue", model, folder, "--database", store],
    }[command]
    assert run_cli(*arguments).status == 0
    before = store.read_bytes()
    for number in range(10, 30):
        (folder / f"{number}.txt").unlink()
    refused = run_cli(*arguments)
    assert (refused.status, store.read_bytes() == before) == (1, True)
    assert "20 of its 48 documents" in refused.err and "--allow-loss" in refused.err
    assert run_cli(*arguments, "--allow-loss").status == 0
    assert store.read_bytes() != before


def test_an_empty_folder_does_not_replace_an_output(run_cli, quick_models, tmp_path):
    (tmp_path / "in").mkdir()
    (output := tmp_path / "out.csv").write_text("earlier")
    assert run_cli("predict", quick_models["subjects"], tmp_path / "in", "-o", output).status == 1
    assert output.read_text() == "earlier"


def test_an_emptied_table_does_not_empty_the_index(folder, tmp_path):
    index = decisis.Index(tmp_path / "b.index")
    index.update(folder / "t.jsonl")
    cut("t.jsonl", 0)(folder)
    with pytest.raises(decisis.DecisisError, match="is empty now") as refusal:
        index.update(folder / "t.jsonl")
    assert (refusal.value.code, len(index)) == ("large-loss", 6)


def test_one_broken_file_among_many_named_ones_stops_no_other(folder, tmp_path):
    index, files = decisis.Index(tmp_path / "b.index"), sorted(folder.glob("*.txt"))
    index.update(*files)
    cut("9.txt", 0)(folder)
    outcome = index.update(*files, folder / "t.jsonl")
    assert (outcome.added, outcome.withdrawn, len(outcome.failures)) == (6, 0, 1)


def test_a_job_may_change_its_input_but_not_for_half_a_copy(
    folder, run_cli, quick_models, tmp_path
):
    def predict(source):
        return run_cli("predict", quick_models["subjects"], source, "-o", tmp_path / "out.csv")

    (other := tmp_path / "other").mkdir()
    predict(folder)
    shutil.copy(folder / "t.jsonl", other)
    assert "42 of its 48 documents" in predict(other).err
    (other / "t.jsonl").write_text('{"text": "Another archive."}')
    assert predict(other).status == 0

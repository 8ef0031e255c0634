import json
import shutil

import pytest

from decisis import DecisisError, Index
from decisis.archive import sync, writing
from decisis.archive.writing import Outcome
from decisis.corpus.records import Document
from decisis.samples import sample


@pytest.fixture
def folder(tmp_path, decisions):
    (folder := tmp_path / "archive").mkdir()
    for number, decision in enumerate(decisions[:6]):
        (folder / f"{number}.txt").write_text(decision.text, "utf-8")
    return folder


@pytest.fixture
def index(tmp_path):
    return Index(tmp_path / "archive.index")


def write_rows(path, **texts):
    path.write_text("".join(json.dumps({"id": i, "text": t}) + "\n" for i, t in texts.items()))


def test_adding_a_text_costs_no_more_when_many_have_it(index):
    def steps_to_add(identifier):
        steps = []
        with index.store() as store:
            store.connection.set_progress_handler(lambda: steps.append(1), 1)
            sync.add(store, [Document(identifier, "Withheld.")])
        return len(steps)

    index.add([Document("first", "Withheld.")])
    among_few = steps_to_add("second")
    index.add([Document(str(number), "Withheld.") for number in range(300)])
    assert steps_to_add("last") < among_few + 300


def test_a_text_follows_the_file_of_subjects_beside_it(folder, index):
    index.update(folder)
    for subject in ("Lease", "Tax"):
        (folder / "0.key").write_text(subject)
        assert index.update(folder) == Outcome(replaced=1)
        assert index.get("0.txt").labels == [subject]
    assert index.update(folder) == Outcome()
    (folder / "0.key").unlink()
    index.update(folder)
    assert index.get("0.txt").labels == []


def test_a_rerun_reads_only_what_has_changed(folder, index):
    (folder / "1.txt").write_text("The claimant, named Quillfeather, was dismissed.")
    assert index.update(folder) == Outcome(added=6)
    before = index.path.read_bytes()
    assert index.update(folder) == Outcome()
    assert index.path.read_bytes() == before
    assert b"Quillfeather" in before

    (folder / "0.txt").unlink()
    (folder / "1.txt").write_text("The claimant was dismissed.")
    (folder / "2.txt").touch()
    (folder / "new.txt").write_text("A new decision.")
    assert index.update(folder) == Outcome(added=1, replaced=1, withdrawn=1)
    assert "0.txt" not in index
    assert b"Quillfeather" not in index.path.read_bytes()


def test_a_changed_table_is_synced_row_by_row(tmp_path, index):
    write_rows(table := tmp_path / "a.jsonl", a="kept", b="changed", c="dropped")
    index.update(table)
    write_rows(table, a="kept", b="different", d="new")
    assert index.update(table) == Outcome(added=1, replaced=1, unchanged=1, withdrawn=1)
    assert [index.text(name) for name in "abcd"] == ["kept", "different", None, "new"]


def test_a_row_may_move_between_files(folder, index):
    write_rows(folder / "a.jsonl", a="one")
    write_rows(folder / "b.jsonl", b="two", c="three")
    index.update(folder)
    write_rows(folder / "a.jsonl", a="one", b="two, revised")
    write_rows(folder / "b.jsonl", c="three")
    assert index.update(folder) == Outcome(replaced=1, unchanged=2)


def test_other_inputs_are_left_alone(folder, tmp_path, index):
    write_rows(tmp_path / "a.jsonl", a="one")
    index.update(folder)
    index.add({"id": "by hand", "text": "two"})
    index.update(tmp_path / "a.jsonl")
    assert index.update(folder) == Outcome()
    assert len(index) == 8


def test_a_moved_folder_is_recognised(folder, index):
    index.update(folder)
    moved = folder.rename(folder.with_name("moved"))
    (moved / "3.txt").unlink()
    assert index.update(moved) == Outcome(unchanged=5, withdrawn=1)
    assert index.update(moved) == Outcome()


def test_a_new_folder_is_not_mistaken_for_a_moved_one(folder, tmp_path, index):
    index.update(folder)
    (batch := tmp_path / "batch").mkdir()
    shutil.copy(folder / "0.txt", batch)
    (batch / "1.txt").write_text("Another decision under the same name.")
    shutil.rmtree(folder)
    assert [failure.id for failure in index.update(batch).failures] == ["1.txt"]
    assert len(index) == 6


def test_an_emptied_folder_does_not_empty_the_index(folder, index):
    index.update(folder)
    shutil.rmtree(folder)
    folder.mkdir()
    with pytest.raises(DecisisError, match="it is empty"):
        index.update(folder)
    assert len(index) == 6


def test_one_id_for_two_texts_is_reported_until_mended(tmp_path, index):
    write_rows(first := tmp_path / "a.jsonl", x="one")
    write_rows(second := tmp_path / "b.jsonl", x="other", y="fine")
    for _ in range(2):
        [failure] = index.update(first, second).failures
        assert "b.jsonl, row 1" in failure.error and "a.jsonl" in failure.error
    assert (index.text("x"), index.text("y")) == ("one", "fine")
    assert index.update(second, replace=True) == Outcome(replaced=1, unchanged=1)


def test_a_document_in_two_files_stays_when_one_is_deleted(folder, index):
    write_rows(folder / "a.jsonl", x="same")
    write_rows(folder / "b.jsonl", x="same")
    assert index.update(folder) == Outcome(added=7, unchanged=1)
    (folder / "a.jsonl").unlink()
    index.update(folder)
    assert index.text("x") == "same"


def test_scores_do_not_depend_on_when_a_run_commits(decisions, english, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "MAX_BATCH", 5)
    (index := Index(tmp_path / "a.index")).update(sample("decisions_en.jsonl"))
    for text in (decision.text for decision in decisions[-10:]):
        assert index.similar(text) == english.similar(text)


def test_an_interrupted_run_resumes(folder, index, monkeypatch):
    put = writing.Writer._put

    def interrupted(self, document, *rest):
        if document.id == "5.txt":
            raise KeyboardInterrupt
        return put(self, document, *rest)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writing, "MAX_BATCH", 2)
        patch.setattr(writing.Writer, "_put", interrupted)
        index.update(folder)
    assert len(index) == len(index.similar("The claimant and the appellant")) == 4
    assert index.update(folder) == Outcome(added=2, unchanged=1)


def test_a_new_model_labels_again_and_a_run_without_one_keeps_the_labels(folder, index, labeller):
    index.update(folder)
    assert index.counts() == {}
    assert index.update(folder, model=labeller) == Outcome(replaced=6)
    assert index.update(folder, model=labeller) == index.update(folder) == Outcome()
    assert index.get("0.txt").labels == ["Negligence"]

import json
import stat
from pathlib import Path

import pytest
import specimens

import decisis
from decisis.samples import sample

TEXTS = [document.text for document in decisis.read(sample("decisions_en.jsonl"))]
SECRET = f"Quillfeather was paid 5,120. {TEXTS[0]}"


@pytest.fixture
def night(run_cli, quick_models, tmp_path, monkeypatch):
    """Saves a table without ids, runs the three jobs, and gives the ids that all of them hold."""
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    model = quick_models["subjects"]

    def run(*texts):
        Path("in/c.jsonl").write_bytes(specimens.json_lines([{"text": text} for text in texts]))
        assert run_cli("predict", model, "in", "-o", "out/labels.jsonl", "--explain").status == 0
        assert run_cli("index", "in", "-o", "archive.idx").status == 0
        assert run_cli("review", "queue", model, "in").status == 0
        return held()

    def held():
        daily, review = Path("out/labels.jsonl").read_text(), run_cli("review", "labels", model).out
        ids = [
            sorted(json.loads(row)["id"] for row in rows.splitlines()) for rows in (daily, review)
        ]
        assert ids == [sorted(e.id for e in decisis.Index("archive.idx").browse().entries)] * 2
        return [int(name.rpartition(":")[2]) for name in ids[0]]

    run.held = held
    return run


def test_a_decision_stays_out_of_every_store_until_it_is_restored(night, run_cli):
    assert night(TEXTS[1], SECRET) == [1, 2]
    Path("out/.once.jsonl.0123abcd.partial").write_text(SECRET)  # of a killed run
    assert run_cli("withdraw", "c.jsonl:2").out.count(": 1 erased") == 3
    assert night.held() == [1]
    stores = [path for path in Path().rglob("*") if path.is_file() and path.parts[0] != "in"]
    assert [path for path in stores if b"llfeather" in path.read_bytes()] == []
    private = (".withdrawn", "archive.idx", "review.sqlite", "out/.labels.jsonl.journal")
    assert {stat.S_IMODE(Path(name).stat().st_mode) for name in private} == {0o600}
    assert run_cli("withdraw").out.split()[1:] == ["c.jsonl:2"]

    anonymised, look_alike = SECRET.replace("Quillfeather", "X."), SECRET.replace("5,120", "880")
    assert night(TEXTS[1], look_alike, SECRET, anonymised) == [1, 2]
    assert decisis.Index("new.index").update("in").kept_out == 2
    assert run_cli("restore", "c.jsonl:2").status == 0
    assert night(TEXTS[1], look_alike, SECRET, anonymised) == [1, 2, 3, 4]


def test_the_named_original_of_a_withdrawn_decision_stays_out(night, run_cli, quick_models):
    night(TEXTS[1], SECRET.replace("Quillfeather", "[redacted]"))
    run_cli("withdraw", "c.jsonl:2")
    assert night(SECRET, TEXTS[1]) == [2]
    run_cli("predict", quick_models["subjects"], "in/c.jsonl", "-o", "once.jsonl")
    assert len(Path("once.jsonl").read_text().splitlines()) == 1


def test_a_withdrawn_decision_stays_out_when_it_is_corrected_or_cut_or_gets_a_heading(
    night, run_cli
):
    whole = " ".join(["Quillfeather was paid 5,120.", *TEXTS[::6]])
    night(TEXTS[1], whole)
    run_cli("withdraw", "c.jsonl:2")
    corrected, saved = whole.replace("was paid", "pocketed", 1), f"Printout, page 731\n{whole}"
    look_alike = whole.replace("Quillfeather was paid 5,120", "Thistlewick was paid 880")
    assert night(TEXTS[1], corrected, saved, look_alike) == [1, 4]
    assert night(TEXTS[1], whole[: len(whole) // 2], look_alike) == [1, 3]


def test_no_model_or_other_output_in_the_workspace_takes_a_withdrawn_decision(night, run_cli):
    corpus = sample("decisions_en.jsonl")
    night(TEXTS[0], TEXTS[1])
    run_cli("withdraw", "c.jsonl:1")
    run_cli("train", "subjects", corpus, "-o", "next.decisis")
    assert decisis.load("next.decisis").header.counts["documents"] == len(TEXTS) - 1
    run_cli("extract", "in", "-o", "cited.jsonl")
    assert json.loads(Path("cited.jsonl").read_text())["id"] == "c.jsonl:2"


def test_a_withdrawn_case_leaves_the_answers_that_quote_it(run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/facts.txt").write_bytes(sample("facts_zh.txt").read_bytes())
    run_cli("index", sample("cases_zh.jsonl"), "-o", "cases.index")
    run_cli("predict", "law:cn", "in", "--index", "cases.index", "-o", "out.jsonl")
    first, *others = json.loads(Path("out.jsonl").read_bytes())["precedents"]
    quoted = json.dumps(first["text"][:60]).encode()[:-1]
    assert others
    assert quoted in Path(".out.jsonl.journal").read_bytes()
    run_cli("withdraw", first["id"])
    assert json.loads(Path("out.jsonl").read_bytes())["precedents"] == others
    assert quoted not in Path(".out.jsonl.journal").read_bytes()


@pytest.mark.parametrize("content", ["", "text\n"])
def test_an_emptied_table_does_not_erase_its_output(content, run_cli, quick_models, tmp_path):
    table, output = tmp_path / "c.csv", tmp_path / "out.jsonl"
    command = "predict", quick_models["subjects"], table, "-o", output
    table.write_text("text\nThe tenant paid no rent.\n")
    run_cli(*command)
    before = output.read_bytes()
    table.write_text(content)
    assert "left as it was" in run_cli(*command).err
    assert output.read_bytes() == before
    run_cli(*command, "--allow-loss")
    assert output.read_bytes() != before


def test_an_unknown_or_ambiguous_id_withdraws_nothing(night, run_cli):
    night(TEXTS[1], SECRET)
    decisis.Index("other.index").add({"id": "c.jsonl:2", "text": TEXTS[20]})
    assert 'No store has "absent"' in run_cli("withdraw", "c.jsonl:1", "absent").err
    assert "--id-in" in run_cli("withdraw", "c.jsonl:2").err
    assert "nothing was restored" in run_cli("restore", "c.jsonl:2").err
    assert night.held() == [1, 2]
    assert run_cli("withdraw", "c.jsonl:2", "--id-in", "out/labels.jsonl").status == 0
    assert (night.held(), len(decisis.Index("other.index"))) == ([1], 1)


def test_a_removal_from_one_index_binds_only_that(tmp_path):
    one, other = (decisis.Index(tmp_path / name) for name in ("a.index", "b.index"))
    for index in (one, other):
        index.add({"id": "a", "text": SECRET})
    one.remove("a")
    assert one.add({"id": "b", "text": SECRET}, replace=True).kept_out == 1
    assert other.add({"id": "b", "text": SECRET}).added == 1
    one.restore("a")
    assert one.add({"id": "b", "text": SECRET}).added == 1
    decisis.withdraw("b", workspace=tmp_path)
    with pytest.raises(decisis.DecisisError, match="whole workspace"):
        one.restore("b")


def test_a_damaged_list_of_withdrawals_stops_a_run(tmp_path):
    (tmp_path / ".withdrawn").write_text("{")
    with pytest.raises(decisis.DecisisError, match="list of withdrawn decisions"):
        decisis.Index(tmp_path / "a.index").add(SECRET)


@pytest.mark.parametrize("location", ["postgresql"], indirect=True)
def test_a_review_on_a_server_is_not_passed_over_in_silence(night, run_cli, quick_models, location):
    night(TEXTS[1], SECRET)
    queue = ["review", "queue", quick_models["subjects"], "in", "--database", location]
    assert run_cli(*queue).status == 0
    for command in ("withdraw", "restore"):
        unnamed = run_cli(command, "c.jsonl:2")
        assert (unnamed.status, "was not named" in unnamed.err) == (1, True)
        assert night.held() == [1]
        assert run_cli(command, "c.jsonl:2", "--store", location).status == 0
        assert "holds 1 " in run_cli("review", "status", "--database", location).out
    assert "holds 2 " in run_cli(*queue).out

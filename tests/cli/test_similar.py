import csv
import json

import pytest

from decisis.cli import similar
from decisis.samples import sample

DECISION = sample("decision_en.txt")


@pytest.fixture
def index(run_cli, tmp_path):
    made = run_cli("index", sample("decisions_en.jsonl"), "-o", tmp_path / "en.index")
    assert "holds 48 documents (48 added)" in made.out
    return tmp_path / "en.index"


def test_searching_with_a_filter(run_cli, index):
    record = json.loads(run_cli("similar", index, DECISION, "--top", "2", "--label", "fraud").out)
    assert record["id"] == "decision_en.txt"
    assert ["Fraud" in match["labels"] for match in record["similar"]] == [True, True]


def test_a_spreadsheet_has_a_row_for_each_match(run_cli, index, tmp_path):
    run_cli("similar", index, DECISION, "--top", "2", "-o", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["id"], row["rank"]) for row in rows] == [
        (DECISION.name, "1"),
        (DECISION.name, "2"),
    ]
    assert rows[0]["match_labels"] == "Unfair dismissal; Unpaid wages"


def test_a_corpus_in_another_language_is_refused_unless_the_language_is_given(run_cli, index):
    command = ("index", sample("cases_zh.jsonl"), "-o", index)
    assert "these documents seem chinese" in run_cli(*command).err
    assert "72 added" in run_cli(*command, "--language", "en").out


def test_a_mistyped_filter_gets_the_nearest_names(run_cli, index):
    result = run_cli("similar", index, DECISION, "--label", "Neglijence")
    assert result.status == 1
    assert "The nearest names are: Negligence" in result.err


def test_a_search_gives_a_page_with_its_total(run_cli, index, monkeypatch):
    command = ("search", index, "--phrase", "Theft Act 1968", "--label", "theft", "--limit", "2")
    page = json.loads(run_cli(*command).out)
    assert (len(page["entries"]), page["total"]) == (2, page["counts"]["label"]["Theft"])
    monkeypatch.setattr("decisis.cli.search.is_interactive", lambda *_: True)
    assert f"3 to 4 of {page['total']} found." in run_cli(*command, "--offset", "2").out
    assert "since cannot be" in run_cli("search", index, "--since", "May").err


def test_removing_and_listing(run_cli, index):
    assert "47 documents (1 removed)" in run_cli("index", "-o", index, "--remove", "en-01").out
    assert "Unpaid wages" in run_cli("index", "-o", index).out


def test_a_bad_file_fails_the_command_and_the_rest_is_indexed(run_cli, index, tmp_path):
    (tmp_path / "broken.jsonl").write_text("{broken\n")
    result = run_cli("index", tmp_path / "broken.jsonl", DECISION, "-o", index)
    assert result.status == 1
    assert "broken.jsonl" in result.err
    assert "49 documents (1 added, 1 failed)" in result.out


def test_the_output_cannot_overwrite_the_index(run_cli, index):
    assert "also an input" in run_cli("similar", index, DECISION, "-o", index).err


def test_a_judgment_model_is_refused(run_cli, quick_models, index):
    result = run_cli("similar", index, DECISION, "--model", quick_models["judgment"])
    assert "only a subject model" in result.err


def test_a_person_sees_charges_and_sentences(run_cli, tmp_path, monkeypatch):
    monkeypatch.setattr(similar, "is_interactive", lambda *_: True)
    run_cli("index", sample("cases_zh.jsonl"), "-o", tmp_path / "zh.index")
    shown = run_cli("similar", tmp_path / "zh.index", sample("facts_zh.txt"), "--top", "72").out
    assert "zh-02  盗窃 · article 264 · 37 months · fine 10,000 yuan" in shown

import json
import sys

import pytest

import decisis

HUNGARIAN = "A per tárgya: kártérítés\n\nAz alperes a Ptk. 6:519. §-a alapján felel."
ENGLISH = "The claim is barred by s 6(1) of the Limitation Act, and s 6(1) has no exception."
CHINESE = "被告人王某窃得3700余元，不构成自首。"


def test_the_fields_of_the_record():
    assert decisis.extract(HUNGARIAN).to_dict() == {
        "id": "1",
        "language": "hu",
        "references": [
            {"act": "2013. évi V. törvény", "section": "6:519", "subsection": None}
            | {"start": 39, "end": 54, "guessed": False}
        ],
        "quantities": [],
        "totals": [],
        "circumstances": [],
        "defendants": [],
        "subject": {"text": "kártérítés", "start": 14, "end": 24},
    }


def test_chinese_facts():
    record = decisis.extract({"fact": CHINESE}).to_dict()
    assert record["quantities"] == [
        {"value": 3700, "unit": "CNY", "start": 7, "end": 13, "measures": None, "role": "amount"}
        | {"purpose": "taken", "defendants": ["王某"]}
    ]
    assert record["totals"] == [{"value": 3700, "unit": "CNY", "kind": "involved"}]
    assert record["circumstances"] == [
        {"name": "surrender", "present": False, "start": 17, "end": 19, "defendants": ["王某"]}
    ]
    assert record["defendants"] == [{"name": "王某", "mentions": [[3, 5]]}]


def test_each_document_has_its_own_language_unless_one_is_given():
    texts = [HUNGARIAN, ENGLISH, CHINESE, {"text": ENGLISH, "language": "hu"}]
    assert [found.language for found in decisis.extract(texts)] == ["hu", "en", "zh", "hu"]
    assert {found.language for found in decisis.extract(texts, "english")} == {"en"}


def test_bad_inputs_keep_their_place():
    first, second, third = decisis.extract([{"no": 1}, {"text": "x", "language": "xx"}, ENGLISH])
    assert isinstance(first, decisis.Unreadable)
    assert 'input 2: Unknown language "xx"' in second.error
    assert third.references[0].act == "Limitation Act"
    with pytest.raises(decisis.DecisisError, match="text"):
        decisis.extract({"no": 1})


@pytest.mark.parametrize("language", ["en", "hu", "zh"])
def test_huge_numbers_do_not_fail(language):
    nines = "9" * 5000
    text = f"s {nines} of the Wills Act; Ptk. 1-{nines}. §; 《刑法》第{nines}条9{'亿' * 99}元"
    json.dumps(decisis.extract(text, language).to_dict(), allow_nan=False)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in [("a", HUNGARIAN), ("b", ENGLISH), ("c", CHINESE), ("d", "Guten Tag")]:
        (tmp_path / "in" / f"{name}.txt").write_text(text, "utf-8")
    return tmp_path / "in"


def test_the_command_prints_what_the_function_returns(run_cli, folder):
    result = run_cli("extract", folder)
    assert result.status == 0
    records = list(map(json.loads, result.out.splitlines()))
    assert records == [found.to_dict() for found in decisis.extract(folder)]
    assert [record["language"] for record in records] == ["hu", "en", "zh", "plain"]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "parquet"])
def test_output_files(run_cli, folder, suffix):
    output = folder.with_name(f"found.{suffix}")
    assert run_cli("extract", folder, "-o", output).status == 0
    if suffix == "parquet":
        import polars

        assert polars.read_parquet(output)["references"][1][0]["act"] == "Limitation Act"
    else:
        assert "Limitation Act" in output.read_text("utf-8")


def test_a_terminal_gets_a_summary(run_cli, folder, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run_cli("extract", folder).out
    for line in ["kártérítés", "Limitation Act: 6(1) ×2", "3,700 CNY", "no surrender", "王某"]:
        assert line in shown
    assert "No extractors for this language" in shown


def test_an_unknown_language_is_refused(run_cli, folder):
    result = run_cli("extract", folder, "--language", "klingon")
    assert (result.status, result.out) == (1, "")
    assert "Unknown language" in result.err


def test_a_malformed_labels_field_is_ignored():
    found = decisis.extract({"text": "See s 13 of the Evidence Act.", "labels": "a; b | c"})
    assert [reference.section for reference in found.references] == ["13"]

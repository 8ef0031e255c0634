import csv
import tempfile

import openpyxl
import polars as pl
import pytest

import decisis
from decisis.corpus.writing import workbooks
from decisis.corpus.writing.outputs import write

TERM = {"label": "7-9", "score": 0.4, "months": 8, "interval": [4, None]}
ANSWERS = [
    {"id": "x", "error": "unreadable"},
    {"id": "007", "labels": [{"label": "Adó, díj", "score": 0.9}, {"label": "盗窃", "score": 0.5}]},
    {"id": "c", "labels": [], "term": TERM, "amounts": {}},
]
HEADER = ["id", "labels", "labels_score", *(f"term_{part}" for part in TERM), "error"]


def test_csv(tmp_path):
    write(ANSWERS, tmp_path / "a.csv")
    assert list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())) == [
        HEADER,
        ["x", *[""] * 6, "unreadable"],
        ["007", "Adó, díj; 盗窃", "0.9; 0.5", *[""] * 5],
        ["c", "", "", "7-9", "0.4", "8", "[4, null]", ""],
    ]


def test_a_workbook_keeps_numbers_and_text_apart(tmp_path):
    write(ANSWERS, tmp_path / "a.xlsx")
    header, _, second, third = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert (list(header), second[0], third[3:6]) == (HEADER, "007", ("7-9", 0.4, 8))


def test_parquet_keeps_the_nesting(tmp_path):
    write([ANSWERS[0]] * 500 + ANSWERS, tmp_path / "a.parquet")
    table = pl.read_parquet(tmp_path / "a.parquet").tail(3)
    assert table["labels"].to_list() == [None, ANSWERS[1]["labels"], []]
    assert (table["term"][2], table["error"][0]) == (TERM, "unreadable")


FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\t=1", "'=1", "#REF!x"]


def test_text_never_becomes_a_formula(tmp_path):
    for suffix in (".csv", ".xlsx"):
        write([{"text": text, "=name": 1} for text in FORMULAS], tmp_path / f"a{suffix}")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert {cell.data_type for cell in (*sheet["A"], *sheet[1])} == {"s"}
    cells = [c for row in csv.reader((tmp_path / "a.csv").read_text().splitlines()) for c in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".tsv", ".xlsx", ".parquet"])
def test_what_is_written_reads_back(tmp_path, suffix):
    texts = [*FORMULAS, 'bell\a "and"\r\nmore']
    write([{"text": t, "labels": ["a; b", "c"]} for t in texts], tmp_path / f"a{suffix}")
    found = list(decisis.read(tmp_path / f"a{suffix}"))
    assert [(r.text, r.label_names) for r in found] == [(t, ["a; b", "c"]) for t in texts]
    write([], tmp_path / f"none{suffix}")
    assert (tmp_path / f"none{suffix}").exists()


def test_text_too_long_for_a_cell_goes_on_in_the_next(tmp_path):
    write([{"id": "a", "references": "0123456789" * 4000}], tmp_path / "a.xlsx")
    _, row = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert "".join(row[1:]) == "0123456789" * 4000


def test_a_workbook_is_written_without_a_named_file_that_a_kill_would_leave(tmp_path, monkeypatch):
    def rows():
        for number in range(5):
            yield [f"text {number}"]
            assert list(tmp_path.iterdir()) == []

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(workbooks, "SHEET_ROWS", 3)
    workbooks.write_workbook(["text"], rows(), tmp_path / "a.xlsx")
    sheets = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert [[text for (text,) in sheet.values] for sheet in sheets] == [
        ["text", "text 0", "text 1", "text 2"],
        ["text", "text 3", "text 4"],
    ]

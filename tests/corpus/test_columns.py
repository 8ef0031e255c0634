"""Paths into nested records, the columns that travel with a document, and data sets."""

import json
from datetime import datetime

import datasets
import polars
import pytest
import specimens

import decisis
from decisis.corpus.reading import limits
from decisis.corpus.reading.inputs import as_records, read_bytes
from decisis.errors import InputError
from decisis.samples import sample

NESTED = {
    "case": {"No": 7, "court": {"name": "Kúria"}, "topics": [{"name": "Tort"}, {"name": "Land"}]},
    "body": {"opinions": [{"text": "One."}, {"text": "Two."}], "paragraphs": ["A.", "B."]},
}
TEXT = sample("decision_en.txt").read_text("utf-8")


@pytest.mark.parametrize("suffix", [".jsonl", ".json", ".parquet"])
@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("body.opinions.text", "One.\nTwo."),
        ("$.body.opinions[*].text", "One.\nTwo."),
        ("body.opinions[1].text", "Two."),
        ("body.opinions.0.text", "One."),
        ("Body.Paragraphs", "A.\nB."),
    ],
)
def test_fields_are_named_by_their_paths(suffix, path, text):
    columns = {"id_column": "case.no", "labels_column": "case.topics.name"}
    data = specimens.TABLES[suffix]([NESTED])
    (record,) = read_bytes(
        data, f"a{suffix}", text_column=path, keep_columns="case.court.name", **columns
    )
    assert (record.id, record.text, record.label_names) == ("7", text, ["Tort", "Land"])
    assert record.metadata == {"case.court.name": "Kúria"}


@pytest.mark.parametrize("path", ["text", "body.opinions", "body.opinions[2].text"])
def test_a_wrong_path_lists_the_right_ones(path):
    (record,) = read_bytes(json.dumps(NESTED).encode(), "a.json", text_column=path)
    assert "body.opinions.text" in record.error


@pytest.mark.parametrize("suffix", specimens.TABLES)
def test_the_heading_and_chosen_columns_are_kept(suffix):
    row = {"text": "x", "Court": "A", "title": "B v C", "No.": "12", "judges": ["D", "E"], "f": "G"}
    (record,) = read_bytes(
        specimens.TABLES[suffix]([row]), f"a{suffix}", keep_columns="No., judges"
    )
    assert record.metadata == {"court": "A", "title": "B v C", "No.": "12", "judges": "D; E"}


def test_a_spreadsheets_date_has_no_time():
    data = specimens.workbook([["text", "date"], ["x", datetime(2019, 5, 6)]])
    assert next(read_bytes(data, "a.xlsx")).date == "2019-05-06"


def test_a_cell_that_excel_cut_is_an_error_whatever_its_characters():
    data = specimens.workbook([["text"], ["𠮷" * 100 + "x" * (32_767 - 200)]])
    assert "cut" in next(read_bytes(data, "a.xlsx")).error


def test_repeated_rows_of_an_ods_file_count_as_expansion(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ALLOWANCE", limits.MB)
    row = (
        '<table:table-row table:number-rows-repeated="{}"><table:table-cell>{}</table:table-cell>'
        "</table:table-row>"
    ).format

    def records(copies):
        rows = row(1, "<text:p>text</text:p>") + row(10**6, "") + row(copies, "<text:p>x</text:p>")
        data = specimens.opendocument("spreadsheet", f"<table:table>{rows}</table:table>")
        return list(read_bytes(data, "a.ods"))

    assert [record.text for record in records(2)] == ["x", "x"]
    assert "expands" in records(10**9)[0].error


def test_columns_reach_the_commands_output(run_cli, quick_models, tmp_path):
    rows = [{"text": TEXT, "court": "=High Court", "judge": "J", "other": "x"}]
    (source := tmp_path / "a.jsonl").write_bytes(specimens.json_lines(rows))
    for command in (["predict", quick_models["subjects"]], ["extract"]):
        result = run_cli(*command, source, "--keep-columns", "judge,jugde")
        assert json.loads(result.out)["metadata"] == {"court": "=High Court", "judge": "J"}
        assert '"jugde"' in result.err


def test_answers_become_a_frame(quick_models):
    model = decisis.load(quick_models["subjects"])
    frame = polars.DataFrame({"text": [None, "", TEXT], "date": "2020-01-02", "judge": "J"})
    answers = model.predict(frame, keep_columns=["judge"], threshold=0.0)
    labels = [scored.label for scored in answers[2].labels]
    for rows in (answers.to_pandas().to_dict("records"), answers.to_polars().to_dicts()):
        assert "holds no text" in rows[0]["error"]
        assert (rows[2]["labels"], rows[2]["metadata_judge"]) == (labels, "J")
        assert rows[2]["labels_score"] == [scored.score for scored in answers[2].labels]
    assert decisis.Answers().to_polars().shape == decisis.Answers().to_pandas().shape == (0, 1)


def test_a_frame_has_scores_even_if_every_text_is_declined(quick_models):
    answers = decisis.load(quick_models["subjects"]).predict([""])
    assert answers.to_pandas()["labels_score"].to_list() == [[]]


def test_judgments_and_extractions_become_a_frame(quick_models):
    cases = list(decisis.read(sample("cases_zh.jsonl")))[:9]
    answers = decisis.load(quick_models["judgment"]).predict(["", *cases])
    assert answers.to_polars()["charges"].to_list() == [
        [s.label for s in a.charges] for a in answers
    ]
    assert decisis.extract([TEXT, cases[0]]).to_polars()["language"].to_list() == ["en", "zh"]


@pytest.mark.parametrize("several", [False, True])
def test_a_data_sets_classes_have_their_names(several, tmp_path):
    names = datasets.ClassLabel(names=["Tort", "Land"])
    features = {"text": datasets.Value("string"), "label": [names] if several else names}
    columns = {"text": list("abc"), "label": [[1], [0], []] if several else [1, 0, -1]}
    data = datasets.Dataset.from_dict(columns, datasets.Features(features))
    data.to_parquet(path := tmp_path / "a.parquet")
    for source in (data, data.with_format("numpy"), data.to_iterable_dataset(), path):
        records = list(as_records(source))
        assert [record.label_names for record in records] == [["Land"], ["Tort"], []]
        assert records[2].complete == several
    with pytest.raises(InputError, match="split: train"):
        list(as_records(datasets.DatasetDict(train=data)))


def test_a_batch_is_several_documents_and_a_record_of_paragraphs_is_one():
    data = datasets.Dataset.from_dict({"id": [5, 6, 7], "text": list("abc")})
    assert [(r.id, r.text) for r in as_records(data[:2])] == [("5", "a"), ("6", "b")]
    mapped = data.map(lambda b: {"same": [e.id for e in decisis.extract(b)]}, batched=True)
    assert mapped[:]["same"] == ["5", "6", "7"]
    assert [r.text for r in as_records({"id": 1, "text": ["a", "b"]})] == ["a\nb"]

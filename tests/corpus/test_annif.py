"""Annif's corpus formats."""

import gzip

import pytest

import decisis

A, B = "http://example.org/a", "http://example.org/b"
TSV = f'Theft of "goods, mostly\t<{A}> <{B}>\r\nNothing\t\nFraud\t{B}\n'
CSV = f'text,subject_uris\n"Theft of ""goods, mostly",<{A}> {B}\nNothing,\nFraud,{B}'
EXPECTED = [('Theft of "goods, mostly', [A, B]), ("Nothing", []), ("Fraud", [B])]


def contents(path):
    return [(document.text, document.label_names) for document in decisis.read(path)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("c.tsv", TSV.encode()),
        ("c.tsv", TSV.encode("utf-16")),
        ("c.tsv.gz", gzip.compress(TSV.encode(), mtime=0)),
        (
            "c.csv",
            CSV.encode(),
        ),
    ],
)
def test_short_text_files(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert contents(tmp_path / name) == EXPECTED


def test_a_bad_line_is_reported_with_its_row(tmp_path):
    (tmp_path / "c.tsv").write_text(f"One\t<{A}>\nTwo\tparts\t<{A}>\n")
    _, bad = decisis.read(tmp_path / "c.tsv")
    assert "row 2: has something other than URIs" in bad.error


def test_a_table_with_a_header_and_a_column_of_links_is_not_annifs(tmp_path):
    (tmp_path / "c.tsv").write_text(f"text\tlink\nOne\t{A}\n")
    assert contents(tmp_path / "c.tsv") == [("One", [])]


def test_a_text_with_a_tab_before_a_link_is_not_annifs(tmp_path):
    (tmp_path / "c.csv").write_text(f'id,text\n1,"See\t{A}"\n')
    assert contents(tmp_path / "c.csv") == [(f"See\t{A}", [])]


def test_json_with_uris_or_names(tmp_path):
    subjects = f'[{{"uri": "{A}", "label": "a"}}, {{"label": "Fraud"}}]'
    (tmp_path / "c.json").write_text(
        f'{{"document_id": "d7", "text": "T", "subjects": {subjects}}}'
    )
    [document] = decisis.read(tmp_path / "c.json")
    assert (document.id, document.label_names, document.complete) == ("d7", [A, "Fraud"], True)


def test_a_folder_of_texts_with_files_of_subjects_beside_them(tmp_path):
    files = {
        "1.txt": "One",
        "1.tsv": f"<{A}>\ta\n<{B}>\tb\n",
        "2.txt": "Two",
        "2.key": "Fraud\r\n\r\n",
        "3.txt": "Three",
        "4.txt": "Four",
        "4.key": "Tax",
        "4.tsv": "text\nAnother table\n",
        "3.tsv": "text\tlabels\nA table\tTort\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert contents(tmp_path) == [
        ("One", [A, B]),
        ("Two", ["Fraud"]),
        ("A table", ["Tort"]),
        ("Three", []),
        ("Another table", []),
        ("Four", ["Tax"]),
    ]

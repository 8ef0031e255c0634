import gzip
import io
import json
import os
import resource
import subprocess
import sys
import tracemalloc
import zipfile
from pathlib import Path

import polars
import pytest
import specimens

import decisis
from decisis.corpus import records
from decisis.corpus.formats.parquet_size import unpacked_size
from decisis.corpus.reading import limits
from decisis.corpus.reading.inputs import read_bytes
from decisis.samples import sample

MB = 2**20
STORED = Path(__file__).parents[1] / "stored"


def write_bomb(path, member):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as out,
    ):
        out.writelines([b"a" * MB] * 260)


def test_in_2_gb_a_40_mb_text_is_labelled_and_zip_bombs_are_refused(tmp_path):
    decision = sample("decision_en.txt").read_bytes() + " “So ordered.” ".encode()
    (tmp_path / "0.txt").write_bytes(decision * (40 * MB // len(decision) + 1))
    write_bomb(tmp_path / "1.zip", "a.txt")
    for name in ("2.docx", "3.xlsx"):
        (tmp_path / name).hardlink_to(tmp_path / "1.zip")
    for name in ("4.txt.gz", "5.jsonl.gz", "6.csv.gz", "7.json.gz"):
        start = b'[{"text": "' if name == "7.json.gz" else b""
        (tmp_path / name).write_bytes(gzip.compress(start) + gzip.compress(b"a" * MB) * 4000)
    with (tmp_path / "8.pdf").open("wb") as sparse:
        sparse.truncate(5000 * MB)
    command = [sys.executable, "-c", "from decisis.cli.app import main; main()"]
    done = subprocess.run(
        [*command, "predict", STORED / "subjects-default.decisis", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2000 * MB, 2000 * MB)),
        # Every thread reserves address space that it never uses.
        env=os.environ | {"DECISIS_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
    )
    answer, *errors = map(json.loads, done.stdout.splitlines())
    assert "Unfair dismissal" in [label["label"] for label in answer["labels"]]
    assert {error["id"][0] for error in errors} == set("12345678")
    assert all("limit" in e["error"] and "memory" not in e["error"] for e in errors)
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)


def test_a_very_long_text_is_processed_alone(quick_models, monkeypatch):
    monkeypatch.setenv("DECISIS_THREADS", "4")
    monkeypatch.setattr(records, "CHUNK_CHARACTERS", 10)
    texts = iter(["A text of more than two chunks."] * 3)
    next(decisis.load(quick_models["subjects"]).stream(texts))
    assert len(list(texts)) == 2


def test_archives_nest_only_so_deep():
    data = specimens.zipped({"a.txt": b"text"})
    for _ in range(limits.ARCHIVE_DEPTH - 1):
        data = specimens.zipped({"a.zip": data})
    assert next(read_bytes(data, "a.zip")).text == "text"
    assert "archives deep" in next(read_bytes(gzip.compress(data), "a.zip.gz")).error


def test_archives_within_an_archive_share_one_allowance(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ALLOWANCE", 3 * MB)
    inner = specimens.zipped({"a.txt": b"a" * MB})
    found = read_bytes(specimens.zipped({f"{n}.zip": inner for n in range(4)}), "a.zip")
    assert [hasattr(record, "text") for record in found] == [True, True, False, False]


@pytest.mark.parametrize("suffix", [".jsonl", ".json", ".csv", ".parquet"])
def test_rows_after_one_that_is_too_large_are_read(monkeypatch, suffix):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 100)
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 150 if suffix == ".jsonl" else MB)
    rows = [{"text": "x" * 200}, {"text": "short"}]
    error, row = read_bytes(specimens.TABLES[suffix](rows), f"a{suffix}")
    assert ("over the limit" in error.error, row.text) == (True, "short")


def parquet(frame, **options):
    frame.write_parquet(data := io.BytesIO(), **options)
    return data.getvalue()


@pytest.mark.parametrize(
    "columns",
    [
        {"text": [f"{n}{'a' * MB}" for n in range(4)]},
        {"text": ["a"], "labels": [[None] * MB]},
        {"text": ["a" * 100_000] * 40},  # stored once, in a dictionary
        {"text": ["a"], "labels": [["a" * 100_000] * 40]},
    ],
    ids=["compressed", "run-length", "dictionary", "nested dictionary"],
)
def test_parquet_expands_only_so_far(monkeypatch, columns):
    monkeypatch.setattr(limits, "ARCHIVE_ALLOWANCE", 3 * MB)
    [error] = read_bytes(parquet(polars.DataFrame(columns)), "a.parquet")
    assert "expands to more than 3 MB" in error.error


def test_parquet_columns_that_are_not_read_cost_nothing(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ALLOWANCE", 3 * MB)
    frame = polars.DataFrame({"scan": [{"page": "a" * 4 * MB, "number": 1}], "text": ["short"]})
    assert [row.text for row in read_bytes(parquet(frame), "a.parquet")] == ["short"]


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("dictionary", [False, True])
def test_parquet_pages_add_up_to_what_pyarrow_reports(version, dictionary):
    arrow = pytest.importorskip("pyarrow.parquet")
    texts = [f"{n:04} {'decision ' * 500}" for n in range(900)]
    table = polars.DataFrame({"score": [0.5] * 900, "text": texts}).to_arrow()
    options = {"data_page_version": version, "use_dictionary": dictionary, "row_group_size": 400}
    arrow.write_table(table, data := io.BytesIO(), write_batch_size=50, **options)
    groups = map(arrow.ParquetFile(data).metadata.row_group, range(3))
    declared = sum(group.column(1).total_uncompressed_size for group in groups)
    assert unpacked_size(data, {"text"}) == pytest.approx(declared, rel=0.02)


@pytest.mark.parametrize("suffix", [".xlsx", ".docx", ".parquet"])
def test_compressed_formats_within_an_archive_share_its_allowance(monkeypatch, suffix):
    monkeypatch.setattr(limits, "ARCHIVE_ALLOWANCE", 3 * MB)
    texts = [f"{n}{'a' * 30_000}" for n in range(35)]
    rows = [{"text": text} for text in texts]
    inner = specimens.word(" ".join(texts)) if suffix == ".docx" else specimens.TABLES[suffix](rows)
    monkeypatch.setattr(limits, "ARCHIVE_RATIO", 1)
    files = {f"{n}{suffix}": inner for n in range(4)}
    first, *_, last = read_bytes(specimens.zipped(files), "a.zip")
    assert (hasattr(first, "text"), "expands to more" in last.error) == (True, True)


@pytest.mark.parametrize(
    ("name", "method"),
    [("a.zip", zipfile.ZIP_BZIP2), ("a.zip", zipfile.ZIP_LZMA), ("a.xlsx", zipfile.ZIP_DEFLATED)],
)
def test_a_zip_entry_that_understates_its_size_is_not_unpacked(name, method):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        archive.writestr("[Content_Types].xml", b"a" * 40 * MB)
        archive.infolist()[0].file_size = 100
    list(read_bytes(specimens.TABLES[".xlsx"]([{"text": "imports openpyxl"}]), "a.xlsx"))
    tracemalloc.start()
    [error] = read_bytes(data.getvalue(), name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * MB
    assert "larger than it declares" in error.error


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_STORED])
def test_zip_archives_of_other_methods_are_read(method):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        archive.writestr("a.txt", "The appeal is dismissed.")
    assert [r.text for r in read_bytes(data.getvalue(), "a.zip")] == ["The appeal is dismissed."]

"""Any bytes give records or errors and never an exception, and any text reads back unchanged."""

import contextlib
import random

import pytest
import specimens
from hypothesis import given
from hypothesis import strategies as st

from decisis import Document, Unreadable
from decisis.corpus.reading.cells import parse_amount, parse_list
from decisis.corpus.reading.columns import known_columns
from decisis.corpus.reading.inputs import as_records, read_bytes
from decisis.corpus.reading.settings import Reading
from decisis.errors import InputError

AWKWARD = "ab ő盗\"',;|\t\n\\{}[]=1."
texts = st.text(AWKWARD, max_size=20).map("x{}x".format)
ROWS = [{"id": f"0{n}", "text": 'Az "ítélet",\nvége', "labels": ["a", "b"]} for n in range(4)]
FILES = {suffix: make(ROWS) for suffix, make in specimens.TABLES.items()}
FILES |= {suffix: make(ROWS[0]["text"]) for suffix, make in specimens.DOCUMENTS.items()}
FILES[".zip"] = specimens.zipped({"a.csv": FILES[".csv"], "b.rtf": FILES[".rtf"]})


@pytest.mark.parametrize("suffix", FILES)
def test_damaged_files_give_records_or_errors(suffix):
    rng = random.Random(0)
    for _ in range(60):
        data = bytearray(FILES[suffix])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            junk = rng.choice([rng.randbytes(1), rng.choice(AWKWARD).encode(), b""])
            data[at : at + rng.choice([0, 1, 1, 1, 9])] = junk
        records = list(read_bytes(bytes(data), f"a{suffix}"))
        assert records
        assert all(isinstance(r, Document) or r.error.startswith(f"a{suffix}") for r in records)


@given(st.lists(texts, min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_any_text_survives_csv_and_json(found, separator):
    rows = [{"id": str(n), "text": text} for n, text in enumerate(found)]
    lines = specimens.delimited(specimens.cells(rows), separator)
    files = {"a.csv": lines, "a.json": specimens.TABLES[".json"](rows)}
    for name, data in files.items():
        assert [record.text for record in read_bytes(data, name)] == found


@given(texts)
def test_any_text_survives_rtf(text):
    assert next(read_bytes(specimens.rtf(text), "a.rtf")).text == text


@given(st.text("[]'\",;|\\ {}:1.eN", max_size=12))
def test_a_cell_is_parsed_or_raises_an_input_error(cell):
    with contextlib.suppress(InputError):
        assert "" not in parse_list(cell)
    with contextlib.suppress(InputError):
        assert (parse_amount(cell, "it") or 0) >= 0


names = st.sampled_from([*sorted(known_columns(Reading())), "source", "applies"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(AWKWARD, max_size=6)
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(names, inner), max_leaves=5
)


@given(st.dictionaries(names, values, max_size=4))
def test_any_row_is_a_record_or_an_error(row):
    (record,) = as_records([{"fact": "x"} | row])
    assert isinstance(record, Unreadable) or all(label.name for label in record.labels)

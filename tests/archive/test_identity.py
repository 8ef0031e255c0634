import sys

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from decisis.archive import sketches
from decisis.archive.identity import (
    BLANK,
    Likeness,
    as_given,
    digest,
    is_anonymised,
    likeness,
    may_be_same,
    storable,
    text_digest,
)
from decisis.archive.local import sqlite_uri
from decisis.archive.sketches import FIRST_PLACEHOLDER, Sketches, sketch
from decisis.samples import sample

BODY = sample("decision_en.txt").read_text("utf-8")
FACTS = sample("facts_zh.txt").read_text("utf-8")
OLD = f"Quillfeather was paid 5,120 on 14 May. {BODY}"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (OLD, OLD.replace("Quillfeather", "[name removed]"), Likeness.REDACTED),
        (OLD, OLD.replace("Quillfeather", "TDT"), Likeness.REDACTED),
        (OLD, OLD.replace("Quillfeather", "Mr Q.").replace("5,120", "XXXX"), Likeness.REDACTED),
        (OLD, OLD.replace("'", "’").replace(" ", "\u00a0"), Likeness.REDACTED),
        (OLD, OLD.replace("Quillfeather", "Thistlewick"), Likeness.CORRECTED),
        (OLD, OLD.replace("5,120", "6,310"), Likeness.ALIKE),
        (f"B.C. sued. {BODY}", f"D.E. sued. {BODY}", Likeness.CORRECTED),
        (OLD, OLD[: len(OLD) // 3], Likeness.UNRELATED),
        (f"{OLD} Interest runs quarterly thereafter.", OLD, Likeness.CORRECTED),
        (OLD, "", Likeness.UNRELATED),
        (f"欧阳彪。{FACTS}", f"欧某某。{FACTS}", Likeness.REDACTED),
        (f"1987年。{FACTS}", f"1991年。{FACTS}", Likeness.ALIKE),
    ],
)
def test_anonymising_takes_away_and_a_look_alike_brings_its_own(old, new, expected):
    assert likeness(sketch(old), sketch(new)) == expected


def test_a_short_form_inherits_nothing_but_is_withdrawn_with_its_versions():
    form = "The list of applicants and the details of the applications are in the appended table."
    old, new = sketch(f"{form} Quillfeather"), sketch(f"{form} X.")
    assert (is_anonymised(old, new), may_be_same(old, new)) == (False, True)
    assert not may_be_same(old, sketch(f"{form} Thistlewick"))
    assert is_anonymised(sketch(OLD), sketch(OLD.replace("Quillfeather", "X.")))


def test_every_placeholder_is_known():
    assert sketches.hashes(sketch(sketches._PLACEHOLDERS)).min() >= FIRST_PLACEHOLDER


TEXTS = st.lists(st.sampled_from(["rent", "wage", "12", "7", "X.", "盗", "某", "İş", "\0"])).map(
    " ".join
)


@given(st.lists(TEXTS), TEXTS, st.integers(0, 2))
def test_nested_sketches_are_those_that_sets_find(texts, other, but):
    def words(text):
        found = sketches.hashes(sketch(text))
        return set(found[found < FIRST_PLACEHOLDER].tolist())

    nested = [min(len(w - words(other)), len(words(other) - w)) <= but for w in map(words, texts)]
    found = Sketches(list(map(sketch, texts))).nested_with(sketch(other), but)
    assert found == np.flatnonzero(nested).tolist()


def test_a_file_name_of_invalid_bytes_is_stored_and_comes_back():
    assert as_given(storable("/a/caf\udce9.txt").encode().decode()) == "/a/caf\udce9.txt"


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\a b.index", "file:////server/share/a%20b.index"),
        (r"C:\cases\50%?#.index", "file:///C:/cases/50%25%3F%23.index"),
    ],
)
def test_a_windows_path_is_a_uri_without_a_host(path, uri, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("os.sep", "\\")
        found = sqlite_uri(path)
    assert found == uri


SPACES = "".join(filter(str.isspace, map(chr, range(sys.maxunicode + 1))))


@given(st.text(st.sampled_from(SPACES) | st.sampled_from("a\0\x08\x1b!àÅ…某\ud800")))
@example(SPACES.replace("", "a"))
def test_a_texts_digest_is_that_of_its_words(text):
    assert text_digest(text) == digest(" ".join(text.split()), "")
    assert (text_digest(text) == BLANK) == (not text.split())

import sys

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from decisis.archive import identity, sketches
from decisis.archive.identity import (
    BLANK,
    Likeness,
    is_anonymised,
    likeness,
    may_be_same,
    short_digest,
    text_digest,
)
from decisis.archive.local import sqlite_uri
from decisis.archive.names import as_given, storable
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


@given(st.lists(TEXTS), TEXTS, st.integers(0, 2), st.sampled_from([0.3, 0.7]), st.booleans())
def test_nested_sketches_are_those_that_sets_find(texts, other, but, share, or_longer):
    def words(text):
        found = sketches.hashes(sketch(text))
        return set(found[found < FIRST_PLACEHOLDER].tolist())

    def is_nested(old, new):
        least = max(1, share * len(new), 0 if or_longer else share * len(old))
        return min(len(old - new), len(new - old)) <= but and len(old & new) >= least

    stored = Sketches(list(map(sketch, texts)))
    found = stored.nested_with(sketch(other), but, share, or_longer=or_longer)
    assert found == [at for at, text in enumerate(texts) if is_nested(words(text), words(other))]


@pytest.mark.parametrize(
    ("candidates", "holds"),
    [
        (identity.anonymised_candidates, is_anonymised),
        (identity.version_candidates, may_be_same),
        (identity.passage_candidates, lambda whole, part: identity.is_passage(part, whole)),
    ],
)
def test_the_candidates_include_every_text_that_a_comparison_accepts(candidates, holds):
    """Texts on both sides of each threshold, with two plain words that the others lack or none."""
    sizes = (0, 1, 2, 3, 4, 5, 7, 10, 49, 50, 70, 71, 100, 149, 150, 210, 214, 300, 301)
    names = range(sketches.FIRST_NAME, FIRST_PLACEHOLDER)
    texts = [
        np.array([*own, *names[:size], FIRST_PLACEHOLDER], "<u2").tobytes()
        for size in sizes
        for own in ((), (size, 1000 + size))
    ]
    for new in texts:
        accepted = {at for at, old in enumerate(texts) if holds(old, new)}
        assert accepted <= set(candidates(Sketches(texts), new))


@pytest.mark.parametrize("text", ["", "12", "the court", "rent was 12"])
def test_a_text_of_a_few_words_is_compared_with_no_unrelated_one(text):
    others = [sketch(other) for other in ("", "X.", "7", "the wage", "wage was 7", OLD)]
    for candidates in (identity.anonymised_candidates, identity.version_candidates):
        assert candidates(Sketches(others), sketch(text)) == []
        assert candidates(Sketches([sketch(text)]), sketch(OLD)) == []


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
    assert text_digest(text) == short_digest(" ".join(text.split()), "")
    assert (text_digest(text) == BLANK) == (not text.split())

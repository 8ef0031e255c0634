import re

from hypothesis import given
from hypothesis import strategies as st

from decisis.references.whitespace import collapse_whitespace


@given(st.text(" \t\r\n\xa0a😀"))
def test_keeps_the_words_and_their_original_offsets(text):
    collapsed, _, origins = collapse_whitespace(text)
    origins = range(len(text)) if origins is None else origins
    expected = re.sub(r"\s{2,}", lambda run: "\n" * run[0].count("\n") or run[0][0], text)
    assert collapsed == expected.replace("\xa0", " ")
    words = [(origins[w.start()], origins[w.end() - 1] + 1) for w in re.finditer(r"\S+", collapsed)]
    assert words == [word.span() for word in re.finditer(r"\S+", text)]

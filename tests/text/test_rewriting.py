import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from decisis.text.rewriting import span_before, starts_before, tidy


@given(st.text("甲a１ \n\u200bﬁ…。", max_size=30))
def test_many_starts_are_mapped_as_each_is_alone(text):
    edits = tidy(text)
    starts = np.arange(len(edits[0].text))
    expected = [span_before(edits, start, start + 1)[0] for start in starts.tolist()]
    assert starts_before(edits, starts).tolist() == expected

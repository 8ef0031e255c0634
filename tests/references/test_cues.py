import re

from hypothesis import given
from hypothesis import strategies as st

from decisis.references.cues import Cues
from decisis.text.characters import INVISIBLE, code_points

CUES = Cues([" Act", " s0", "ection 0"], unless=["the Act"])
EQUIVALENT_PATTERN = re.compile(
    r"§|(?<![A-Za-z0-9§])(?:(?<!the[ ,])Act|s[0-9])|[A-Za-z]*ection[ ,][0-9]"
)


@given(st.lists(st.sampled_from(["Act", "the", " ", ",", "s", "7", "§", " section", "x "])))
def test_finds_what_a_regular_expression_finds(pieces):
    text = "".join(pieces)
    assert CUES.find(code_points(text)) == (
        [match.start() for match in EQUIVALENT_PATTERN.finditer(text)],
        [],
        False,
    )


def test_reports_characters_that_may_hide_a_cue():
    assert all(
        CUES.find(code_points(f"A{odd}ct")).unnormalised
        for odd in [*INVISIBLE, "\u0301", "５", "ﬁ"]
    )
    assert CUES.find(code_points("“é”\xa0😀\ud800 Act")) == ([7], [], False)


def test_a_mark_is_noticed_and_is_no_cue():
    cues = Cues([" Act"], marks=["U S C"])
    assert cues.find(code_points("An Act in 5 U.S.C.")) == ([3], [16], False)

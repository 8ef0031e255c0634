from decisis.languages.catalogue import language_named
from decisis.references.finding import find_references

FACTS = " The parties then fell out." * 50
WILLS, RENT = "Wills Act", "Rent Act"


def acts(*sentences):
    return [r.act for r in find_references(FACTS.join(sentences), language_named("en"))]


def test_a_section_of_two_acts_goes_to_the_one_named_last():
    cited = f"See s 5 of the {WILLS}.", f"See s 5 of the {RENT}.", f"See s 9 of the {WILLS}."
    assert acts(*cited, "He relied on s 5.")[-1] == WILLS


def test_a_section_is_left_out_if_nothing_but_order_speaks_for_the_last_act():
    cited = f"See s 5 of the {WILLS}.", f"See s 6 of the {WILLS}.", f"See s 7 of the {RENT}."
    assert acts(*cited, "He relied on s 12.") == [WILLS, WILLS, RENT]
    assert acts(*cited, "He relied on s 12.", f"See s 8 of the {RENT}.")[2:] == [RENT] * 3


def test_the_act_is_the_one_that_has_the_section():
    cited = f"See s 5 of the {WILLS}.", f"See s 7 of the {RENT}."
    assert acts(*cited, "See s 5 of the Act.")[-1] == WILLS
    assert acts(*cited, "See s 6 of the Act.")[-1] == RENT


def test_a_section_of_the_act_tells_where_the_bare_section_belongs():
    cited = f"The {WILLS} applies.", "See s 60 of the Act.", f"See s 7 of the {RENT}."
    assert acts(*cited, "He relied on s 60.")[-1] == WILLS


def test_a_section_keeps_its_guessed_act_where_nothing_speaks_for_another():
    cited = f"See s 5 of the {WILLS} and later s 12.", f"See s 6 of the {WILLS}."
    assert acts(*cited, f"See s 7 of the {RENT}.", "He relied on s 12.")[-2:] == [RENT, WILLS]

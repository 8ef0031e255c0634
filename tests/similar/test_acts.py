import pytest

from decisis.similar.acts import Acts

NSW, CTH = "Evidence Act 1995 (NSW)", "Evidence Act 1995 (Cth)"


@pytest.mark.parametrize("home", [None, "Australia", "New South Wales"])
@pytest.mark.parametrize(
    ("cited", "written", "expected"),
    [
        ({NSW: 9, CTH: 5}, CTH, CTH),
        ({NSW: 9}, CTH, None),
        ({NSW: 9, "Evidence Act (Cth)": 1}, "Evidence Act (Cth)", "Evidence Act (Cth)"),
        ({NSW: 9, CTH: 5, "Evidence Act (Cth)": 1}, "Evidence Act (Cth)", CTH),
        ({NSW: 9, "Evidence Act 1995": 2}, "Evidence Act 1995", NSW),
        ({NSW: 9, CTH: 5, "Evidence Act 1995": 2}, "Evidence Act 1995", "Evidence Act 1995"),
        ({"Tariff Act of 1930": 9, "Tariff Act": 2}, "Tariff Act", "Tariff Act of 1930"),
        ({"Tariff Act of 1930": 9}, "Tariff Act 1930", "Tariff Act of 1930"),
        ({"Tariff Act of 1930": 9}, "Tariff Act of 1922", None),
        ({"42 U.S.C.": 9, "28 U.S.C.": 1}, "28 USC", "28 U.S.C."),
        ({"42 U.S.C.": 9}, "USC", None),
        ({"U.S. Const.": 9}, "USC", None),
    ],
)
def test_american_and_australian_names(cited, written, expected, home):
    assert Acts(cited, home).name_of(written) == expected


@pytest.mark.parametrize(
    ("others", "are_one"),
    [
        ({"Penal Code": 90}, True),
        ({"Penal Code": 90, "New Zealand Sale Act 1996": 1}, True),
        ({"Penal Code": 90, "New Zealand Sale Act 1996": 5}, False),
        ({"Theft Act 1968": 90}, False),
    ],
)
def test_a_dated_name_is_foreign_where_courts_do_not_date_their_own_acts(others, are_one):
    acts = Acts({"Sale Act 1996": 30, "English Sale Act 1996": 10} | others, "Singapore")
    assert (acts.name_of("English Sale Act 1996") == acts.name_of("Sale Act 1996")) == are_one

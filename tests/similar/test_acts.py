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

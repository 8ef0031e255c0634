from datetime import date, timedelta

import pytest

from decisis.errors import InputError
from decisis.judgment.law.offences import alternatives_of, offences
from decisis.judgment.law.table_rows import optional_day, read_rows

TODAY = date(2025, 1, 1)
EVE = timedelta(days=1)


def months(name, day, **who):
    return [(t.least_months, t.most_months) for t in offences()[name].tiers_on(day, **who)]


def test_the_law_has_483_offences_and_had_one_more():
    assert sum(offence.until is None for offence in offences().values()) == 483
    assert [name for name, offence in offences().items() if offence.until] == ["嫖宿幼女"]


def test_46_offences_carry_death_where_68_did_before_2011():
    def capital(day):
        return sum(any(t.death for t in offence.tiers_on(day)) for offence in offences().values())

    assert [capital(date(year, 1, 1)) for year in (2011, 2012, 2016, 2025)] == [68, 55, 46, 46]


@pytest.mark.parametrize(
    ("name", "day", "expected"),
    [
        ("受贿", TODAY, [(6, 36), (36, 120), (120, 180), (None, None)]),
        ("故意杀人", TODAY, [(36, 120), (120, 180)]),
        ("走私、贩卖、运输、制造毒品", TODAY, [(6, 36), (36, 84), (84, 180), (180, 180)]),
        ("危险驾驶", date(2011, 5, 1), [(None, None)]),
        ("危险驾驶", date(2011, 4, 30), []),
        ("职务侵占", date(2021, 2, 28), [(6, 60), (60, 180)]),
        ("职务侵占", date(2021, 3, 1), [(6, 36), (36, 120), (120, 180)]),
        ("行贿", date(2024, 2, 29), [(6, 60), (60, 120), (120, 180)]),
        ("行贿", date(2024, 3, 1), [(6, 36), (36, 120), (120, 180)]),
        ("嫖宿幼女", date(2015, 10, 31), [(60, 180)]),
        ("嫖宿幼女", date(2015, 11, 1), []),
        ("盗窃", date(1997, 9, 30), []),
    ],
)
def test_tiers_are_those_of_the_day(name, day, expected):
    assert months(name, day) == expected


def test_officers_have_their_own_tiers_only_where_the_article_says_so():
    assert months("高利转贷", TODAY) == [(6, 36), (36, 84)]
    assert months("高利转贷", TODAY, officer=True) == [(6, 36)]
    assert months("合同诈骗", TODAY, officer=True) == months("合同诈骗", TODAY)


def test_a_fine_alone_is_not_deprivation_alone():
    theft, confinement = (offences()[name].tiers_on(TODAY)[0] for name in ("盗窃", "非法拘禁"))
    assert (theft.fine, theft.fine_required, theft.deprivation) == ("alone", True, False)
    assert (confinement.fine, confinement.deprivation) == ("no", True)


def test_versions_cover_the_life_of_each_offence_without_gap_or_overlap():
    for offence in offences().values():
        starts, ends = zip(*sorted({(t.since, t.until) for t in offence.tiers}), strict=True)
        assert (*starts, offence.until) == (offence.since, *ends), offence.name
        assert not offence.tiers_on(offence.since - EVE)


@pytest.mark.parametrize("officer", [False, True])
def test_tiers_are_numbered_in_rising_gravity(officer):
    for offence in offences().values():
        for day in {tier.since for tier in offence.tiers}:
            tiers = offence.tiers_on(day, officer=officer)
            first = min(tiers[0].tier, 1)
            assert [t.tier for t in tiers] == list(range(first, first + len(tiers))), offence.name
            gravity = [
                (t.death, t.life, t.most_months or 999, t.least_months or 999) for t in tiers
            ]
            assert gravity == sorted(set(gravity)), offence.name
            assert len({t.name for t in tiers}) == len(tiers), offence.name


def test_new_offences_name_older_ones_that_were_charged_before():
    assert offences()["袭警"].formerly == ("妨害公务",)
    for offence in offences().values():
        for older in offence.formerly:
            assert offences()[older].tiers_on(offence.since - EVE), offence.name


def test_alternatives_are_mutual_and_not_transitive():
    assert "非国家工作人员受贿" in alternatives_of("受贿")
    assert {"合同诈骗", "信用卡诈骗"} <= alternatives_of("诈骗")
    assert "合同诈骗" not in alternatives_of("信用卡诈骗")
    assert not alternatives_of("no such offence")
    for name in offences():
        assert name not in alternatives_of(name)
        assert all(o in offences() and name in alternatives_of(o) for o in alternatives_of(name))


def test_a_slip_in_a_corrected_table_is_reported_with_its_row(tmp_path):
    table = tmp_path / "tiers.csv"
    table.write_text("from\n2021-03-01\n2021/3/1\n", encoding="utf-8-sig")
    with pytest.raises(InputError, match=r"tiers\.csv, row 3: .*2021/3/1"):
        read_rows(table, lambda row: optional_day(row["from"]))

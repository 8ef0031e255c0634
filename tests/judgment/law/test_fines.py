from datetime import date
from math import inf

import pytest

from decisis.judgment.law.assessment import LocalLaw, Situation, assess
from decisis.judgment.law.conduct import Conduct
from decisis.judgment.law.fines import fine_limits, fine_table
from decisis.judgment.law.offences import offences
from decisis.judgment.law.provinces import read_provinces


@pytest.mark.parametrize(
    ("charges", "money", "given", "year", "months", "expected"),
    [
        ("盗窃", 5000, "", 2022, 6, (1000, 10_000)),
        ("盗窃", 200, "pickpocketing", 2022, 6, (1000, 1000)),
        ("盗窃", 5000, "minor", 2022, 4, (500, 10_000)),
        ("敲诈勒索", 5000, "", 2022, 6, (2000, 10_000)),
        ("敲诈勒索", 90_000, "attempt", 2022, 24, (2000, 100_000)),
        ("诈骗", 50_000, "", 2022, 30, (1000, inf)),
        ("受贿", 50_000, "", 2022, 12, (100_000, 500_000)),
        ("受贿", 50_000, "", 2010, 12, (100_000, 500_000)),
        ("受贿", 1_000_000, "", 2022, 60, (200_000, 2_000_000)),
        ("受贿", 1_000_000, "surrender", 2022, 30, (100_000, 500_000)),
        ("受贿", 4_000_000, "", 2022, 130, (500_000, 8_000_000)),
        ("信用卡诈骗", 60_000, "", 2022, 66, (50_000, 500_000)),
        ("集资诈骗", 150_000, "", 2020, 30, (20_000, 200_000)),
        ("集资诈骗", 150_000, "", 2022, 40, (100_000, 5_000_000)),
        ("生产、销售伪劣产品", 100_000, "", 2022, 12, (50_000, 200_000)),
        ("生产、销售伪劣产品", 100_000, "accessory", 2022, 12, (1000, 200_000)),
        ("受贿 信用卡诈骗", 30_000, "", 2022, 24, (120_000, 700_000)),
    ],
)
def test_limits(charges, money, given, year, months, expected):
    stated = dict.fromkeys(given.split(), True)
    day, names = date(year, 6, 1), frozenset({"money", *stated})
    situation = Situation(Conduct("", {"money": money}, stated, day, given=names))
    found = assess(charges.split(), situation, LocalLaw(read_provinces(), {}))
    assert fine_limits(found.counts, situation, (months, months)) == expected


def test_every_row_is_for_a_tier_with_a_fine():
    for name, rows in fine_table().items():
        fined = {tier.tier for tier in offences()[name].tiers if tier.fine != "no"}
        assert fined and {row.tier for row in rows} <= {None, *fined}, name


def test_an_estimate_keeps_to_them(demo):
    theft = {"amounts": {"money": 200}, "circumstances": {"pickpocketing": True}}
    [answer] = demo.predict(charges=["盗窃"], **theft)
    assert (answer.fine.amount, answer.fine.interval) == (1000, (1000, 1000))

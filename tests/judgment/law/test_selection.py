import random
from dataclasses import replace
from datetime import date

import pytest

from decisis.judgment.facts.reading import AMOUNTS
from decisis.judgment.law.conduct import Conduct
from decisis.judgment.law.criteria import criteria, version_on
from decisis.judgment.law.elements import element_terms
from decisis.judgment.law.offences import offences
from decisis.judgment.law.selection import select_tiers, severity
from decisis.languages.zh.circumstances import CIRCUMSTANCES, find_circumstances

DRUGS = "走私、贩卖、运输、制造毒品"
THEN, TODAY = date(2017, 3, 1), date(2026, 1, 1)
AGGRAVATING = (
    *("death", "serious_injury", "flight", "home_entry", "weapon", "repeated", "recidivism"),
    *("prior_record", "unlicensed", "intoxication", "firearm", "gang_rape", "telecom"),
    "cruel_means",
    *("death_by_flight", "not_returned", "favouritism", "serious", "especially_serious"),
)


def conduct(text="", day=THEN, province=None, given=(), upper_bounds=(), **values):
    circumstances = {found.name: found.present for found in find_circumstances(text)}
    circumstances |= {name: v for name, v in values.items() if isinstance(v, bool)}
    amounts = {name: v for name, v in values.items() if not isinstance(v, bool)}
    given, upper_bounds = frozenset(given), frozenset(upper_bounds)
    return Conduct(text, amounts, circumstances, day, province, given, upper_bounds)


def select(offence, text="", today=TODAY, **values):
    return select_tiers(offence, conduct(text, **values), today=today)


def numbers(selection):
    return [possible.tier.tier for possible in selection.tiers]


@pytest.mark.parametrize(
    ("offence", "text", "values", "tiers"),
    [
        ("受贿", "", {"money": 3_500_000}, [3]),
        ("贪污", "", {"money": 200_000}, [2]),
        ("贪污", "", {"money": 99_999}, [1]),
        (DRUGS, "", {"drugs": 0.5}, [1]),
        (DRUGS, "多次贩卖冰毒", {"drugs": 2}, [1, 2]),
        (DRUGS, "", {"drugs": 10}, [3]),
        (DRUGS, "", {"drugs": 50}, [4]),
        ("非法持有毒品", "", {"drugs": 55}, [3]),
        ("盗窃", "", {"money": 29_999}, [1]),
        ("盗窃", "", {"money": 30_000}, [1, 2]),
        ("盗窃", "", {"money": 100_000}, [2]),
        ("盗窃", "", {"money": 600_000}, [3]),
        ("盗窃", "入户窃取现金", {"money": 20_000}, [1, 2]),
        ("诈骗", "", {"money": 80_000, "province": "浙江", "telecom": True}, [1, 2]),
        ("交通肇事", "致一人死亡", {}, [1]),
        ("交通肇事", "致一人死亡,没有逃逸", {}, [1]),
        ("交通肇事", "致一人死亡后逃逸", {}, [2]),
        ("交通肇事", "", {"deaths": 2}, [2]),
        ("交通肇事", "双方负同等责任", {"deaths": 3}, [1]),
        ("交通肇事", "系因逃逸致人死亡", {}, [3]),
        ("故意伤害", "致其轻伤二级", {}, [1]),
        ("故意伤害", "致其重伤二级", {}, [2]),
        ("故意伤害", "用刀将对方捅死了", {}, [3]),
        ("故意伤害", "与乙(已死亡)将丙打成轻伤", {}, [1]),
        ("故意伤害", "扬言要打死他,致其轻伤", {}, [1]),
        ("抢劫", "入户抢劫", {}, [2]),
        ("抢劫", "并未持枪", {"money": 500}, [1]),
        ("强奸", "二人轮奸", {}, [2]),
        ("强奸", "不构成轮奸", {}, [1]),
        ("故意杀人", "将其杀死,手段特别残忍", {}, [1]),
        ("信用卡诈骗", "冒用他人信用卡", {"money": 100_000}, [2]),
        ("信用卡诈骗", "恶意透支", {"money": 100_000}, [1]),
        ("非法吸收公众存款", "", {"money": 8_000_000}, [2]),
        ("袭警", "推搡民警", {"day": date(2022, 1, 1)}, [1]),
    ],
)
def test_tiers(offence, text, values, tiers):
    assert numbers(select(offence, text, **values)) == tiers


def test_the_basis_cites_the_figure_and_the_provision():
    assert select("盗窃", money=600_000).tiers[0].basis == (
        "the amount (600,000 CNY) reaches 数额特别巨大, which starts at 300,000 to 500,000 CNY, "
        "depending on the province (盗窃解释 2013, article 1)",
    )


@pytest.mark.parametrize(
    ("offence", "text", "values", "none"),
    [
        ("危险驾驶", "", {"alcohol": 45}, True),
        ("危险驾驶", "追逐竞驶", {"alcohol": 45}, False),
        ("危险驾驶", "", {}, False),
        ("危险驾驶", "未发生交通事故", {"alcohol": 95, "day": date(2024, 3, 2)}, True),
        ("危险驾驶", "无证驾驶", {"alcohol": 95, "day": date(2024, 3, 2)}, False),
        ("危险驾驶", "", {"alcohol": 150, "day": date(2024, 3, 2)}, False),
        ("危险驾驶", "", {"alcohol": 95, "today": date(2017, 9, 1)}, False),
        ("盗窃", "在超市窃取财物一次", {"money": 200}, True),
        ("盗窃", "扒窃", {"money": 200}, False),
        ("盗窃", "", {"money": 200, "times": 3}, False),
        ("盗窃", "盗窃未遂", {"money": 200}, False),
        ("盗窃", "", {"money": 600, "prior_record": True}, False),
        ("盗窃", "", {"money": 400, "prior_record": True}, True),
        ("盗窃", "", {"money": 1500}, False),
        ("盗窃", "", {"money": 1500, "province": "浙江"}, True),
        ("盗窃", "数额较大", {"money": 200}, False),
        ("诈骗", "", {"money": 2999}, True),
        ("非法持有毒品", "", {"drugs": 2}, True),
        (DRUGS, "", {"drugs": 0.01}, False),
        ("故意毁坏财物", "", {"money": 100}, True),
    ],
)
def test_no_offence_needs_a_closed_list_and_no_other_route(offence, text, values, none):
    selection = select(offence, text, **values)
    assert bool(selection.no_offence) == (not selection.tiers) == none


def test_article_12_takes_the_lighter_law():
    lowered = select("贪污", day=date(2013, 1, 1), money=300_000)
    assert (lowered.law, lowered.tiers[0].tier.most_months) == ("today", 120)
    raised = select("集资诈骗", money=150_000)
    assert (raised.law, raised.tiers[0].tier.most_months) == ("then", 60)
    assert select("抢劫", money=500).law == "unchanged"
    assert select("危险驾驶", alcohol=95, day=date(2023, 1, 1)).law == "today"


def test_conduct_before_an_offence_existed_is_not_that_offence():
    selection = select("袭警")
    assert not selection.tiers
    assert "2021-03-01" in selection.no_offence


def test_a_finding_is_a_route_unless_the_user_gives_the_amount():
    assert numbers(select("盗窃", "数额巨大")) == [2]
    assert numbers(select("盗窃", "数额较大", money=50_000)) == [1]
    assert numbers(select("盗窃", "数额巨大", money=5000)) == [1, 2]
    assert numbers(select("盗窃", "数额巨大", money=5000, given=["money"])) == [1]
    assert numbers(select("盗窃", "不属于数额巨大", money=5000)) == [1]


def test_the_user_overrides_an_element():
    assert numbers(select("强奸", "二人轮奸", gang_rape=False, given=["gang_rape"])) == [1]
    assert numbers(select("抢劫", firearm=True, given=["firearm"])) == [2]
    denied = select("故意伤害", "致重伤后死亡", deaths=1, death=False, given=["death"])
    assert numbers(denied) == [2]


def test_an_upper_bound_leaves_the_lower_tiers_possible():
    assert numbers(select("盗窃", money=600_000, upper_bounds=["money"])) == [1, 2, 3]


def test_what_is_missing_is_named():
    assert select("盗窃").missing == ("money",)
    assert numbers(select("盗窃")) == [1, 2, 3]
    assert select("盗窃", "数额巨大").missing == ()
    assert select("故意伤害").missing == ("minor_injury", "serious_injury", "death")
    assert select("危险驾驶").missing == ("alcohol",)
    assert select("危险驾驶", "追逐竞驶").missing == ()
    assert select("抢劫").missing == ()


def test_elements_have_spans():
    text = "二人将其轮奸。"
    (element,) = select("强奸", text).elements
    assert (element.name, text[element.start : element.end]) == ("gang_rape", "轮奸")


def test_without_criteria_only_a_tiers_name_narrows_the_choice():
    assert "强迫交易" not in criteria()
    assert numbers(select("强迫交易")) == [1, 2]
    assert numbers(select("强迫交易", "情节特别严重")) == [2]


def test_the_table_names_only_what_is_read_and_tiers_that_exist():
    known = {*CIRCUMSTANCES, *element_terms(), "injury", "ungraded_injury"}
    for name, rows in criteria().items():
        for row in rows:
            assert {each for each, _ in row.circumstances} <= known, row
            assert not row.figure or row.figure.amount in {*AMOUNTS, "deaths", "serious_injuries"}
            assert row.tier in {tier.tier for tier in offences()[name].tiers}, row
            assert row.source
        today = version_on(name, TODAY)
        assert all(today.criteria[tier.tier] for tier in today.tiers if tier.tier != 1), name


def random_conduct(rng):
    amounts = {name: 10 ** rng.uniform(-1, 4) for name in rng.sample(sorted(AMOUNTS), 4)}
    amounts |= {"money": 10 ** rng.uniform(2, 8), "deaths": rng.choice((0, 0, 1, 3))}
    amounts |= {name: 10 ** rng.uniform(-1, 2.7) for name in ("drugs", "volume", "plants")}
    names = rng.sample(sorted({*CIRCUMSTANCES, *element_terms()}), 8)
    circumstances = dict.fromkeys([*names, "minor_injury"], True)
    return conduct(
        day=date(rng.randint(1995, 2027), rng.randint(1, 12), 1),
        province=rng.choice((None, "浙江", "广东")),
        given=rng.choice(((), ("money",), [*amounts, *AGGRAVATING])),
        upper_bounds=rng.choice(((), ("money", "drugs"))),
        **amounts | circumstances,
    )


def test_every_offence_gets_weighed_tiers_in_rising_order():
    rng = random.Random(1)
    for name in offences():
        for _ in range(4):
            selection = select_tiers(name, random_conduct(rng), officer=rng.random() < 0.2)
            assert bool(selection.tiers) != bool(selection.no_offence)
            if selection.tiers:
                assert sum(each.weight for each in selection.tiers) == pytest.approx(1)
                assert all(each.weight > 0 and each.basis for each in selection.tiers)
                order = [severity(each.tier) for each in selection.tiers]
                assert order == sorted(order) or name not in criteria(), name


def test_a_graver_case_never_shifts_weight_down():
    rng = random.Random(2)
    for name in sorted(criteria()) * 60:
        milder = random_conduct(rng)
        if rng.random() < 0.5:
            larger = {key: n * rng.choice((1, 1.2, 5)) for key, n in milder.amounts.items()}
            graver = replace(milder, amounts=larger)
        else:
            added = {**milder.circumstances, rng.choice(AGGRAVATING): True}
            graver = replace(milder, circumstances=added)
        before, after = (select_tiers(name, each, today=TODAY).tiers for each in (milder, graver))
        if not version_on(name, milder.day).criteria:
            continue
        for level in {severity(each.tier) for each in before}:
            old, new = (
                sum(each.weight for each in tiers if severity(each.tier) >= level)
                for tiers in (before, after)
            )
            assert new >= old - 1e-6, (name, milder, graver)


def test_real_convictions_are_seldom_called_no_offence(shared):
    import tiers as benchmark

    cases = benchmark.single_charge_cases("valid")
    barred = sum(bool(benchmark.assessed(name, each).barred) for name, each, _ in cases)
    assert barred < 0.006 * len(cases)

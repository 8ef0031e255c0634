import csv
import random
from datetime import date

import pytest

from decisis.judgment.law.assessment import LocalLaw, Situation, assess
from decisis.judgment.law.conduct import Conduct
from decisis.judgment.law.elements import element_terms
from decisis.judgment.law.offences import offences
from decisis.judgment.law.provinces import read_provinces
from decisis.judgment.law.table_rows import TABLES
from decisis.languages.zh.circumstances import CIRCUMSTANCES

NAMES = sorted({*CIRCUMSTANCES, *element_terms()})


def worked(offence, *circumstances, age=None, day=date(2022, 1, 1), **amounts):
    circumstances = dict.fromkeys(circumstances, True) | ({"minor": age < 18} if age else {})
    situation = Situation(Conduct("", amounts, circumstances, day), oldest=age)
    counts = assess([offence], situation, LocalLaw(read_provinces(), {})).counts
    return counts[0].guideline if counts else None


def names(result):
    return [step.name for step in result.steps]


def test_the_23_offences_have_a_starting_point_for_each_tier():
    with (TABLES / "starting_points.csv").open(encoding="utf-8") as file:
        rows = {(row["offence"], int(row["tier"])) for row in csv.DictReader(file)}
    covered = {name for name, _ in rows}
    assert len(covered) == 23
    day = date(2021, 7, 1)
    assert rows == {(name, t.tier) for name in covered for t in offences()[name].tiers_on(day)}


def test_starting_points():
    assert worked("故意伤害", "serious_injury").start == (36, 60)
    assert worked("强奸").start == (36, 72)
    assert worked("强奸", "young_girl").start == (48, 84)
    assert worked("走私、贩卖、运输、制造毒品", drugs=60).months == (180, 180)


def test_the_first_grounds_multiply_and_the_rest_add_up():
    result = worked("抢劫", "attempt", "surrender", "restitution", age=17)
    assert names(result)[:4] == ["aged 16 or 17", "attempt", "surrender", "restitution"]
    assert [step.months[0] for step in result.steps] == [18, 9, 5.4, 2.7]
    assert result.months[1] == pytest.approx(72 * 0.9)


def test_a_plea_is_counted_once():
    assert names(worked("妨害公务", "surrender", "confession", "guilty_plea"))[0] == "surrender"
    result = worked("抢劫", "plea_agreement", "surrender", "compensation", "forgiveness")
    assert [(step.name, step.change) for step in result.steps] == [
        ("plea agreement with surrender", (-60, 0))
    ]
    assert result.likely <= worked("抢劫", "surrender", "compensation", "forgiveness").likely < 36


def test_only_a_statutory_ground_goes_below_the_tier_and_by_one_tier():
    assert worked("盗窃", "restitution", "confession", money=600_000).months[0] == 120
    assert worked("盗窃", "attempt", money=600_000).months[0] < 120
    assert worked("盗窃", "attempt", "settlement", "restitution", money=600_000).months[0] == 36


def test_recidivism_adds_three_months_at_least():
    found = worked("妨害公务", "recidivism", "prior_record")
    assert found.steps[0].months == (4, 33.6)
    assert found.months == (6, 33.6)  # the shortest imprisonment


def test_the_amount_is_our_approximation():
    small, large = worked("诈骗", money=120_000), worked("诈骗", money=450_000)
    assert 36 < small.likely < large.likely < 120
    assert "our approximation" in large.steps[0].source


def test_a_death_raises_the_base_where_the_tier_allows_the_death_penalty():
    assert names(worked("故意伤害", "death")) == ["death"]
    assert worked("故意伤害", "death").months[1] == 180


def test_other_offences_and_amended_tiers_go_by_analogy():
    result = worked("受贿", money=3_500_000)
    assert result.by_analogy
    assert result.start == (120, 135)
    assert worked("集资诈骗", money=150_000, day=date(2017, 1, 1)).by_analogy
    assert not worked("集资诈骗", money=150_000).by_analogy
    assert worked("盗窃", money=200) is None


def test_the_result_is_ordered_and_never_above_the_tier():
    rng = random.Random(3)
    for name in list(offences()) * 3:
        amounts = {"money": 10 ** rng.uniform(3, 8), "drugs": 10 ** rng.uniform(0, 2)}
        age = rng.choice((None, 15, 17, 40, 80))
        if result := worked(name, *rng.sample(NAMES, 12), age=age, **amounts):
            low, high = result.months
            assert 1 <= low <= result.likely <= high <= (result.tier.most_months or 6), result
            assert result.months == (result.steps[-1].months if result.steps else result.start)

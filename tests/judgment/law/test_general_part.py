"""Known right answers under the general part, from the model of the law alone."""

from datetime import date

import pytest

from decisis.judgment.law.assessment import LocalLaw, Situation, assess
from decisis.judgment.law.conduct import Conduct
from decisis.judgment.law.provinces import read_provinces
from decisis.judgment.terms import LIFE_MONTHS

DRUGS = "走私、贩卖、运输、制造毒品"
RANGES = "charge,article,least_months,most_months,life,death,fine,law,until\n"


def assessed(charges, given="", day="2022-06-01", age=None, company=False, **amounts):
    circumstances = dict.fromkeys(given.split(), True) | {"minor": bool(age and age < 18)}
    stated = frozenset({*amounts, *circumstances})
    conduct = Conduct("", amounts, circumstances, date.fromisoformat(day), given=stated)
    situation = Situation(conduct, oldest=age, company=company)
    return assess(charges.split(), situation, LocalLaw(read_provinces(), {}))


def described(found):
    """The bar, or the lawful sentences as in `120-180 life death`."""
    if not found.counts:
        return found.barred[0].bar[0]
    least, most, life, death = found.lawful
    words = [f"{least}-{most}"] * (least < LIFE_MONTHS) + ["life"] * life + ["death"] * death
    return " ".join(words)


@pytest.mark.parametrize(
    ("charge", "given", "age", "day", "expected"),
    [
        ("盗窃", "pickpocketing", 15, "2022-06-01", "not-liable"),
        ("盗窃", "large_amount", 16, "2022-06-01", "0-35"),
        ("抢劫", "", 13, "2022-06-01", "not-liable"),
        ("抢劫", "", 14, "2022-06-01", "1-119"),
        ("故意伤害", "minor_injury", 15, "2022-06-01", "not-liable"),
        ("故意伤害", "serious_injury", 15, "2022-06-01", "0-119"),
        ("故意伤害", "serious_injury", 13, "2022-06-01", "not-liable"),
        ("故意杀人", "death", 11, "2022-06-01", "not-liable"),
        ("故意杀人", "death", 12, "2021-02-28", "not-liable"),
        ("故意杀人", "death", 12, "2021-03-01", "36-180 life"),
        ("绑架", "death", 15, "2022-06-01", "not-liable"),
    ],
)
def test_the_age_of_liability(charge, given, age, day, expected):
    assert described(assessed(charge, given, day, age)) == expected


def test_a_child_is_told_what_would_change_the_answer():
    assert "on purpose" in assessed("绑架", "death", age=15).barred[0].bar[1]
    assert "on purpose" in assessed("故意伤害", age=15).barred[0].bar[1]
    assert "on purpose" not in assessed("交通肇事", "death", age=15).barred[0].bar[1]
    assert "approves" in assessed("故意杀人", "death", age=13).counts[0].grounds[0].cited


@pytest.mark.parametrize(
    ("charge", "given", "money", "expected"),
    [
        ("盗窃", "confession restitution forgiveness", 600_000, "120-180 life"),
        ("盗窃", "surrender", 600_000, "36-180 life"),
        ("盗窃", "surrender mitigated", 600_000, "36-180 life"),
        ("盗窃", "surrender attempt", 600_000, "0-180 life"),
        ("盗窃", "accessory", 600_000, "0-180"),
        ("盗窃", "recidivism", 5000, "6-36"),
        ("盗窃", "recidivism surrender", 5000, "6-36"),
        ("盗窃", "recent_release", 5000, "0-36"),
        ("交通肇事", "death attempt accessory discontinuation", 0, "1-36"),
        ("强奸", "discontinuation no_harm_done", 0, "0-0"),
        ("抢劫", "attempt surrender", 0, "1-120"),
        ("盗窃", "coerced", 600_000, "0-119"),
        ("盗窃", "coerced", 5000, "0-0"),
        ("故意伤害", "death excessive_defence", 0, "0-119"),
        ("强奸", "discontinuation", 0, "0-35"),
        ("抢劫", "attempt", 0, "1-120"),
        ("受贿", "", 50_000, "1-36"),
        ("受贿", "surrender", 50_000, "0-36"),
        ("受贿", "surrender", 500_000, "1-120"),
        ("受贿", "confession restitution", 50_000, "0-36"),
        ("受贿", "confession restitution", 500_000, "36-120"),
        ("行贿", "bribe_confessed", 6_000_000, "36-180 life"),
        ("对非国家工作人员行贿", "bribe_confessed", 3_000_000, "0-120"),
        ("非法吸收公众存款", "restitution", 60_000_000, "36-180"),
        ("故意伤害", "death insanity", 0, "not-liable"),
        ("故意伤害", "death self_defence", 0, "no-offence"),
        ("故意伤害", "death self_defence excessive_defence", 0, "0-119"),
    ],
)
def test_grounds_and_article_63(charge, given, money, expected):
    assert described(assessed(charge, given, "2024-06-01", money=money)) == expected


@pytest.mark.parametrize(
    ("given", "age", "expected"),
    [
        ("", None, "death"),
        ("pregnant", None, "life"),
        ("surrender", None, "120-180 life death"),
        ("coerced", None, "0-180 life"),
        ("", 17, "120-180 life"),
    ],
)
def test_a_tier_that_allows_only_death(law, given, age, expected):
    circumstances = dict.fromkeys(given.split(), True)
    text = "被告人甲某持刀劫持客机，致人重伤、死亡。"
    conduct = Conduct(text, {}, circumstances | {"minor": bool(age)}, date(2022, 6, 1))
    found = assess(["劫持航空器"], Situation(conduct, oldest=age), LocalLaw(read_provinces(), {}))
    assert described(found) == expected
    [answer] = law.predict(text, charges=["劫持航空器"], circumstances=circumstances, age=age)
    assert answer.term.months is None or expected[0].isdigit()
    assert (answer.term.death != 0) == expected.endswith("death")


@pytest.mark.parametrize(
    ("given", "age", "death"),
    [
        ("death cruel_means", 17, False),
        ("death cruel_means", 18, True),
        ("death cruel_means pregnant", 30, False),
        ("death elderly", 75, False),
        ("death elderly_at_trial", 74, False),
        ("death cruel_means elderly", 75, True),
        ("cruel_means elderly", 75, False),
    ],
)
def test_article_49(given, age, death):
    assert assessed("故意杀人", given, age=age).lawful.death == death


@pytest.mark.parametrize(
    ("charges", "day", "expected"),
    [
        ("抢劫 妨害公务", "2022-06-01", "36-156"),
        ("抢劫 强奸 放火", "2022-06-01", "36-240"),
        ("抢劫 强奸 放火 爆炸", "2022-06-01", "36-300"),
        ("抢劫 强奸 放火 爆炸", "2010-06-01", "36-240"),
        ("妨害公务 危险驾驶", "2022-06-01", "1-36"),
        ("危险驾驶 代替考试", "2022-06-01", "1-12"),
        ("故意杀人 妨害公务", "2022-06-01", "36-216 life death"),
    ],
)
def test_article_69(charges, day, expected):
    assert described(assessed(charges, day=day, alcohol=200)) == expected


@pytest.mark.parametrize(
    ("charge", "given", "age", "eligible"),
    [
        ("抢劫", "", None, True),
        ("抢劫", "firearm", None, False),
        ("抢劫", "firearm surrender", None, True),
        ("妨害公务", "recidivism", None, False),
        ("妨害公务", "recidivism", 17, True),
        ("妨害公务", "prior_record", None, True),
        ("妨害公务", "ringleader", None, False),
        ("妨害公务", "during_sentence", None, False),
        ("强奸", "discontinuation no_harm_done", None, False),
        ("交通肇事", "death recidivism", None, True),
        ("危险驾驶", "racing recidivism", None, True),
    ],
)
def test_articles_72_and_74(charge, given, age, eligible):
    assert assessed(charge, given, age=age).probation()[0] == eligible


@pytest.mark.parametrize(
    ("charge", "expected"),
    [
        *[(name, "fine-only") for name in ("单位行贿", "行贿", "污染环境", "背信运用受托财产")],
        *[(name, "not-liable") for name in ("盗窃", "工程重大安全事故", "妨害清算", "虚假破产")],
        *[(name, "not-liable") for name in ("违法运用资金", "私分国有资产", "私分罚没财物")],
    ],
)
def test_companies(charge, expected):
    assert described(assessed(charge, company=True, money=500_000)) == expected


@pytest.mark.parametrize(
    ("charge", "day", "amounts", "expected"),
    [
        ("贪污", "2012-01-01", {"money": 300_000}, "36-120"),
        ("集资诈骗", "2021-02-28", {"money": 150_000}, "1-60"),
        ("集资诈骗", "2021-03-01", {"money": 150_000}, "36-84"),
        ("集资诈骗", "2013-01-01", {"money": 10**9}, "84-180 life"),
        ("危险驾驶", "2011-04-30", {"alcohol": 200}, "no-offence"),
        ("危险驾驶", "2011-05-01", {"alcohol": 200}, "1-6"),
        ("高空抛物", "2021-02-28", {}, "no-offence"),
    ],
)
def test_article_12(charge, day, amounts, expected):
    assert described(assessed(charge, day=day, **amounts)) == expected


def test_a_time_bar_is_mentioned_where_it_decides_the_law():
    def basis(alcohol):
        return assessed("危险驾驶", day="2016-05-01", alcohol=alcohol).counts[0].selection.law_basis

    assert "tried by 2021" in basis(100)
    assert basis(200) is None


def test_a_range_that_repeats_an_earlier_statute_keeps_the_tiers_of_the_day(law, tmp_path):
    path = tmp_path / "ranges.csv"

    def tier(row, **options):
        path.write_text(f"{RANGES}{row},yes,our copy,2020\n", "utf-8")
        [answer] = law.predict(charges=[row.split(",")[0]], ranges=path, **options)
        return answer.tier.least_months, answer.tier.most_months, answer.tier.life

    recent = {"amounts": {"money": 80_000_000}, "date": date(2023, 1, 1)}
    assert tier("盗窃,264,0,180,yes,no", **recent) == (120, 180, True)
    assert tier("非法吸收公众存款,176,0,120,no,no", **recent) == (120, 180, False)
    assert tier("盗窃,264,0,144,no,no", **recent) == (120, 144, False)
    path.write_text(f"{RANGES}制造、贩卖、传播淫秽物品,363,0,180,yes,no,yes,ours,2020\n", "utf-8")
    [answer] = law.predict(charges=["组织淫秽表演"], ranges=path)
    assert (answer.tier.most_months, answer.tier.life) == (120, False)


def test_a_minor_gets_life_only_for_a_capital_offence():
    assert described(assessed("盗窃", age=17, money=600_000)) == "36-180"
    assert described(assessed("故意杀人", "death", age=17)) == "36-180 life"


@pytest.mark.parametrize(("given", "age"), [("", 17), ("pregnant", 30), ("elderly", 80)])
def test_article_72_requires_probation_for_some(given, age):
    assert assessed("妨害公务", given, age=age).probation()[1].startswith("required with")


def test_a_minor_with_two_counts_is_kept_in_custody(model):
    options = {"charges": ["抢劫", "盗窃"], "amounts": {"money": 3000}, "age": 17}
    [answer] = model.predict(**options, circumstances={"surrender": True})
    assert answer.term.interval[0] > 0
    assert [kind.label for kind in answer.penalties] == ["detention", "fixed-term"]


def test_exemption_from_a_tier_of_imprisonment_is_never_the_estimate(model):
    grounds = ("accessory", "surrender", "attempt", "major_meritorious_service", "forgiveness")
    [answer] = model.predict(charges=["抢劫"], circumstances=dict.fromkeys(grounds, True), age=14)
    assert answer.penalties[0].label == "exempt"
    assert answer.term.months > 0


def test_a_count_that_is_dropped_is_explained(law):
    [answer] = law.predict(charges=["抢劫", "盗窃"], amounts={"money": 3000}, age=15)
    assert [charge.label for charge in answer.charges] == ["抢劫"]
    assert answer.tier.basis[-1] == (
        "盗窃 is not counted: liability for 盗窃 on these facts begins at age 16 "
        "(刑法, article 17(1))"
    )


def test_one_more_ground_opens_the_next_tier_only(model):
    [answer] = model.predict(charges=["盗窃"], amounts={"money": 600_000})
    assert 36 <= answer.mitigated.interval[0] <= answer.mitigated.interval[1] < 120


def test_a_recidivist_gets_imprisonment(model):
    stated = {"circumstances": {"recidivism": True}}
    [thief] = model.predict(charges=["盗窃"], amounts={"money": 3000}, **stated)
    assert (thief.term.interval[0] >= 6, thief.mitigated) == (True, None)
    assert [kind.label for kind in thief.penalties] == ["fixed-term"]


def test_the_guideline_leaves_out_what_the_offence_cannot_have():
    def steps(charge, given):
        return {s.name for s in assessed(charge, given, alcohol=200).counts[0].guideline.steps}

    assert "recidivism" not in steps("危险驾驶", "recidivism")
    assert "attempt" not in steps("交通肇事", "death attempt")


@pytest.mark.parametrize(
    ("text", "eligible"),
    [
        ("在缓刑考验期内又", False),
        ("在假释期间，", False),
        ("在缓刑考验期满后", True),
        ("与缓刑期间认识的人一起", True),
    ],
)
def test_a_new_offence_during_probation_or_parole(law, text, eligible):
    facts = f"2022年5月，被告人甲某{text}窃取乙某手机一部，价值3000元。"
    [answer] = law.predict(facts, charges=["盗窃"])
    assert answer.probation.eligible == eligible
    assert any("earlier sentence" in line for line in answer.tier.basis) != eligible


def test_giving_up_before_any_harm_is_not_punished(model):
    facts = "2022年5月，被告人甲某欲强奸乙某，后自动放弃犯罪，未造成损害。"
    [answer] = model.predict(facts, charges=["强奸"])
    assert (answer.term.months, answer.term.interval, answer.fine) == (0, (0, 0), None)
    assert [kind.label for kind in answer.penalties] == ["exempt"]

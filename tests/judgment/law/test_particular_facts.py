"""What age, record, co-defendants and further conduct change, from model-written facts."""

from datetime import date

import pytest

THEFT = "甲某窃取乙某手机一部，价值3000元。"
KILLING = "甲某持刀将乙某杀死。"


def answer(model, facts=None, **options):
    [found] = model.predict(facts, **options) if facts else model.predict(**options)
    return found


def basis(found):
    return "\n".join(found.tier.basis)


@pytest.mark.parametrize(
    ("born", "acts", "age", "death"),
    [
        ("2001年8月1日", f"2019年5月3日，{KILLING}2020年12月3日，{THEFT}", (17, 17), False),
        ("2001年8月1日", f"2019年5月3日，{THEFT}2020年12月3日，{KILLING}", (19, 19), True),
        ("2001年8月15日", f"2019年8月，{KILLING}", (17, 18), False),
        ("1945年3月1日", f"2019年5月3日，{KILLING}", (74, 74), False),
        ("1985年3月1日", f"2019年5月3日，{KILLING}", (34, 34), True),
    ],
)
def test_death_goes_by_the_age_at_the_killing_and_at_the_trial(law, born, acts, age, death):
    found = answer(law, f"被告人甲某，{born}出生。{acts}", charges=["故意杀人"])
    assert (found.age, found.tier.death) == (age, death)


def test_a_given_age_grows_until_the_trial(law):
    case = {"charges": ["故意杀人"], "circumstances": {"death": True}, "age": 70}
    assert answer(law, **case).tier.death
    assert not answer(law, **case, date=date(2015, 1, 1)).tier.death


def test_acts_on_both_sides_of_a_birthday(law):
    def thefts(born):
        facts = f"被告人甲某，{born}年8月1日出生。2019年5月3日，{THEFT}2019年12月3日，{THEFT}"
        return answer(law, facts, charges=["盗窃"])

    assert (thefts(2003).age, "under 16 at the first act" in basis(thefts(2003))) == (
        (15, 16),
        True,
    )
    assert thefts(2001).tier.grounds[0].startswith("under 18 at one of the acts")
    assert not thefts(2000).tier.grounds


@pytest.mark.parametrize(
    ("told", "death"),
    [("女，系孕妇", False), ("女，在羁押期间自然流产", False), ("男，其妻系孕妇", True)],
)
def test_pregnancy(law, told, death):
    facts = f"被告人甲某，{told}。2019年5月3日，甲某贩卖海洛因3000克。"
    assert answer(law, facts, charges=["贩卖毒品"]).tier.death == death


@pytest.mark.parametrize(("born", "eligible"), [(1999, True), (1990, False)])
def test_a_conviction_under_18_makes_no_recidivist(law, born, eligible):
    record = "2016年3月因犯抢劫罪被判处有期徒刑一年，2017年3月1日刑满释放"
    facts = f"被告人甲某，{born}年1月1日出生，{record}。2019年5月，{THEFT}"
    assert answer(law, facts, charges=["盗窃"]).probation.eligible == eligible


@pytest.mark.parametrize(
    ("acts", "lighter", "graver"),
    [
        ("醉酒驾车撞死一人，负事故全部责任，血液酒精含量200mg/100ml。", "危险驾驶", "交通肇事"),
        ("在超市盗窃价值3000元的财物，为抗拒抓捕当场使用暴力。", "盗窃", "抢劫"),
        ("携带凶器，趁乙某不备抢夺其价值3000元的手机。", "抢夺", "抢劫"),
    ],
)
def test_the_law_makes_another_offence_of_it(law, acts, lighter, graver):
    facts = f"2022年5月，被告人甲某{acts}"
    assert [charge.label for charge in answer(law, facts).charges] == [graver]
    assert f"{lighter} is punished as {graver}" in basis(answer(law, facts, charges=[lighter]))


def test_a_kidnapper_of_14_answers_for_the_killing(law):
    facts = "2020年5月3日，被告人甲某绑架乙某向其家人勒索财物，后将乙某杀害。"
    assert answer(law, facts, age=14).charges[0].label == "故意杀人"
    assert answer(law, facts, age=30).charges[0].label == "绑架"


def test_an_old_offence(law):
    def theft(money, year):
        return basis(answer(law, charges=["盗窃"], amounts={"money": money}, date=date(year, 1, 1)))

    assert "time-barred since 2020" in theft(5000, 2015)
    assert "time-barred" not in theft(5000, date.today().year - 4) + theft(600_000, 2015)
    decided = f"经审理查明：2015年5月，被告人{THEFT}"
    assert "time-barred" not in basis(answer(law, decided, charges=["盗窃"]))


@pytest.mark.parametrize(
    ("charge", "acts"),
    [
        ("危险驾驶", "醉酒驾车撞上护栏，致其本人重伤，负事故全部责任。"),
        ("危险驾驶", "醉酒驾车与货车相撞，致丙某死亡。货车司机负主要责任，甲某负次要责任。"),
        ("抢夺", "趁乙某不备抢夺其价值3000元的手机。乙某持木棍追赶未果。"),
    ],
)
def test_ones_own_injury_and_anothers_fault_or_weapon_make_no_other_offence(law, charge, acts):
    case = {"charges": [charge], "amounts": {"alcohol": 200}}
    assert "is punished as" not in basis(answer(law, f"2022年5月，被告人甲某{acts}", **case))


def test_a_total_leaves_out_what_was_taken_under_16(model):
    acts = "2019年5月3日，甲某窃取乙某现金90000元。2019年12月3日，甲某窃取丙某现金4000元。"
    facts = f"被告人甲某，2003年8月1日出生。{acts}"
    asked = answer(model, facts, charges=["盗窃"])
    assert (asked.term, asked.questions[0].names) == (None, ["money"])
    assert answer(model, facts, charges=["盗窃"], amounts={"money": 4000}).tier.most_months == 36
    assert answer(model, facts, charges=["抢劫"]).term  # which is punished from 14


@pytest.mark.parametrize(
    ("money", "told", "differ"),
    [
        (8000, "被告人甲某系累犯。", True),
        (8000, "被告人甲某作案时15周岁。", True),
        (900_000, "被告人甲某系主犯。被告人乙某系从犯。", True),
        (900_000, "被告人甲某、乙某均系自首。", False),
        (8000, "被告人乙某系自首。", False),
    ],
)
def test_no_defendant_gets_anothers_limits(model, money, told, differ):
    facts = f"2022年5月，被告人甲某、乙某共同窃取丙某现金{money}元。{told}"
    both = answer(model, facts, charges=["盗窃"])
    assert both.reason_code == ("needs-facts" if differ else None)
    assert (both.defendants, both.warnings[0].code) == (["甲某", "乙某"], "several-defendants")
    assert answer(model, facts, charges=["盗窃"], defendant="乙某").term


PAID = "经税务机关下达追缴通知后，已补缴全部税款，缴纳滞纳金，并受到行政处罚。"


@pytest.mark.parametrize(
    ("accused", "told", "code"),
    [
        ("被告人甲某", PAID, "not-liable"),
        ("被告单位某建材有限公司", PAID, "not-liable"),
        ("被告单位某建材有限公司", "", "fine-only"),
        ("被告人甲某", PAID.replace("已", "仍未"), None),
        ("被告人甲某", PAID.replace("已", "拒不缴纳，案发后才"), None),
        ("被告人甲某", f"其五年内曾被税务机关给予二次行政处罚。{PAID}", None),
    ],
)
def test_tax_that_was_made_good_on_notice_is_not_prosecuted(law, accused, told, code):
    facts = f"2022年，{accused}虚假申报，逃避缴纳税款30万元。{told}"
    assert answer(law, facts, charges=["逃税"]).reason_code == code


def test_a_plea_agreement_says_nothing_of_another_charge(law):
    facts = f"公诉机关指控：被告人{THEFT}甲某自愿认罪认罚并签署具结书，建议判处有期徒刑十个月。"
    sources = [answer(law, facts, charges=[charge]).term.source for charge in ("盗窃", "侵占")]
    assert sources == ["agreement", "law"]


def test_a_mistyped_name_is_no_second_defendant(law):
    told = "被告人王恒扬驾车撞死一人。被告人王恒扬负全部责任。被告人王恒扬逃逸。"
    found = answer(law, f"2022年5月，{told}被告人王恒杨系自首。", charges=["交通肇事"])
    assert (len(found.defendants), found.tier.least_months) == (2, 36)


@pytest.mark.parametrize(
    ("facts", "protected"),
    [
        ("甲某在某医院住院部，窃取病人乙某现金600元。", True),
        ("甲某窃取村委会保管的扶贫专项资金600元。", True),
        ("甲某窃取乙某现金600元。甲某提交了医院的诊断证明。", False),
        ("甲某系低保户，窃取乙某现金600元。", False),
    ],
)
def test_property_is_protected_only_where_it_is_what_was_taken(law, facts, protected):
    found = answer(law, f"被告人{facts}", charges=["盗窃"])
    assert ("特定款物" in str(found.to_dict())) == protected


def test_conduct_before_the_code_gets_no_sentence_under_it(law):
    facts = f"1996年5月3日，被告人{KILLING}"
    old = answer(law, facts, charges=["故意杀人"])
    assert (old.reason_code, old.term, old.tier) == ("needs-facts", None, None)
    assert [charge.label for charge in old.charges] == ["故意杀人"]
    assert answer(law, facts, charges=["故意杀人"], date=date(1997, 10, 1)).term


@pytest.mark.parametrize("charge", ["盗窃", "诈骗"])
@pytest.mark.parametrize(
    ("money", "said", "code"),
    [
        (500, {}, "needs-facts"),
        (12_000, {}, "needs-facts"),
        (12_000, {"serious": False}, "no-offence"),
        (12_000, {"serious": True}, None),
        (200_000, {"serious": False}, None),
    ],
)
def test_an_attempt_needs_a_huge_amount_or_serious_circumstances(law, charge, money, said, code):
    case = {"amounts": {"money": money}, "circumstances": {"attempt": True} | said}
    found = answer(law, charges=[charge], **case)
    assert (found.reason_code, found.term is None) == (code, code is not None)
    assert [q.names for q in found.questions] == [["serious"]] * (code == "needs-facts")


def test_a_lesser_attempt_that_was_prosecuted_keeps_its_sentence(law):
    found = answer(law, f"经审理查明：被告人{THEFT}系犯罪未遂。", charges=["盗窃"])
    assert found.term
    assert "punished only if the circumstances are serious" in basis(found)


@pytest.mark.parametrize(
    "told", ["1985年出生", "生于1985年3月1日", "1992年参加工作", "其妻（1950年生）"]
)
def test_a_birth_or_the_like_does_not_date_the_offence(law, told):
    found = answer(law, f"被告人甲某，{told}。{THEFT}", charges=["盗窃"])
    assert (found.date, bool(found.term)) == (None, True)


@pytest.mark.parametrize(
    ("sold", "options", "most_months"),
    [
        ("大麻一包", {}, 36),
        ("氯胺酮一包", {}, 36),
        ("毒品一包", {"drug": "大麻"}, 36),
        ("海洛因2克", {"drug": "大麻"}, 36),
        ("毒品一包", {"circumstances": {"cannabis": True}}, 36),
        ("大麻和冰毒各一包", {}, 180),
    ],
)
def test_given_grams_are_of_the_drug_that_is_named(law, sold, options, most_months):
    facts = f"被告人甲某向乙某贩卖{sold}。"
    found = answer(law, facts, charges=["贩卖毒品"], amounts={"drugs": 60}, **options)
    assert (found.tier.most_months, found.tier.death) == (most_months, most_months == 180)


@pytest.mark.parametrize(
    ("charge", "money", "line"),
    [
        ("盗窃", 120_000, "a fine must be imposed (刑法, article 264)"),
        ("盗窃", 900_000, "a fine must be imposed, or property confiscated (刑法, article 264)"),
        ("故意毁坏财物", 8_000, "a fine may be imposed (刑法, article 275)"),
    ],
)
def test_the_tier_says_whether_a_fine_is_mandatory(law, charge, money, line):
    assert line in answer(law, charges=[charge], amounts={"money": money}).tier.basis


def test_a_further_offence_is_asked_about_and_can_be_listed(law):
    facts = "2023年5月，被告人张某盗窃他人现金80000元。又于2023年6月持刀将王某砍成轻伤一级。"
    found = answer(law, facts)
    named = {
        found.charges[0].label,
        *(q.names[0] for q in found.questions if q.setting == "charges"),
    }
    assert named == {"盗窃", "故意伤害"}
    for written in ("盗窃、故意伤害", "盗窃罪，故意伤害罪", "走私、贩卖毒品、盗窃"):
        assert len(answer(law, facts, charges=[written], amounts={"drugs": 1}).charges) == 2

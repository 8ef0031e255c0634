"""Facts on which the statute leaves no doubt. Each kind of model is given the charge."""

import pytest

DRUGS = "贩卖毒品"


@pytest.mark.parametrize(
    ("charge", "facts", "least", "most"),
    [
        ("受贿", "2018年，被告人丁某任水利局局长期间，收受承包商所送现金共计320万元。", 120, 180),
        ("贪污", "2016年，被告人丁某在卫生院任会计时，将公款510万元据为己有。", 120, 180),
        (DRUGS, "2019年5月，被告人丁某将11克冰毒卖给戊某。", 84, 180),
        (DRUGS, "2019年5月，被告人丁某将海洛因64克卖给戊某。", 180, 180),
        ("非法持有毒品", "2019年5月，被告人丁某车内被查出其持有的海洛因70克。", 84, 180),
        ("交通肇事", "2018年，被告人丁某开车撞伤戊某后逃离，属因逃逸致人死亡。", 84, 180),
        ("交通肇事", "被告人丁某撞人后逃跑，伤者因未得到救治而死亡。", 84, 180),
        ("抢劫", "被告人丁某持棍冲进戊某家里，殴打戊某后抢走手机，劫得现金900元。", 120, 180),
        ("抢劫", "被告人丁某四次在河边持刀劫取行人财物。", 120, 180),
        ("强奸", "2023年，被告人丁某奸淫一名女童（案发时9周岁）。", 120, 180),
        ("盗窃", "2018年8月，被告人丁某从保险柜中盗走现金75万元。", 120, 180),
        ("帮助信息网络犯罪活动", "2022年，被告人丁某出借的银行卡流入资金490万元。", 0, 36),
        ("故意伤害", "被告人丁某将戊某打成重伤。丁某辩称系正当防卫。", 36, 120),
        ("强奸", "被告人丁某明知被害人无责任能力，仍与其发生性关系。", 36, 120),
    ],
)
def test_the_sentence_lies_in_the_tier(model, charge, facts, least, most):
    [answer] = model.predict(facts, charges=[charge])
    assert (answer.tier.least_months, answer.tier.most_months) == (least, most)
    for months in (answer.term.months, *answer.term.interval):
        assert answer.tier.life if months is None else least <= months <= most


@pytest.mark.parametrize(
    ("charge", "facts", "code", "provision"),
    [
        ("盗窃", "被告人丁某（作案时十二周岁）偷走平板电脑，价值6000元。", "not-liable", "17(1)"),
        ("盗窃", "2019年，被告人丁某在菜市场偷走一袋水果，价值150元。", "no-offence", "盗窃解释"),
        ("盗窃", "2019年，被告人丁某在浙江省某店偷走耳机，价值1800元。", "no-offence", "浙江"),
        ("危险驾驶", "2018年，被告人丁某酒后开车，血液酒精含量60mg/100ml。", "no-offence", "醉驾"),
        ("危险驾驶", "2025年，被告人丁某酒后开车，血液酒精含量99mg/100ml。", "no-offence", "2023"),
        ("故意杀人", "被告人丁某将戊某砍死。经鉴定，丁某无刑事责任能力。", "not-liable", "18(1)"),
        ("故意伤害", "被告人丁某反击致戊某重伤。其行为属正当防卫。", "no-offence", "20(1)"),
        ("故意伤害", "被告人丁某推倒戊某，致其轻微伤。", "no-offence", "234"),
        ("交通肇事", "被告人丁某开车撞倒戊某，致其轻伤一级，负全部责任。", "no-offence", "2000"),
        ("交通肇事", "被告人丁某开车撞死戊某，负事故次要责任。", "no-offence", "2000"),
        ("职务侵占", "2023年，被告人丁某侵吞本公司货款9000元。", "no-offence", "30,000"),
        ("故意毁坏财物", "被告人丁某砸坏戊某的窗户，损失400元。", "no-offence", "5,000"),
        ("单位行贿", "被告单位某建材有限公司向某局长行贿90万元。", "fine-only", "31"),
    ],
)
def test_no_sentence_comes_with_its_provision(model, charge, facts, code, provision):
    [answer] = model.predict(facts, charges=[charge])
    assert (answer.term, answer.reason_code) == (None, code)
    assert provision in answer.reason


def test_a_minor_is_never_sentenced_to_death(model):
    facts = "2018年，被告人丁某（作案时十六周岁）入户抢劫，杀死二人，手段特别残忍。"
    [answer] = model.predict(facts, charges=["抢劫"])
    assert (answer.term.death, answer.tier.death, answer.tier.life) == (0, False, True)


def test_an_agreed_recommendation_is_followed(model):
    facts = (
        "2020年，被告人丁某骗得戊某9万元。丁某认罪认罚，已签署具结书，"
        "公诉机关建议判处有期徒刑三年，缓刑五年。"
    )
    [answer] = model.predict(facts, charges=["诈骗"])
    assert (answer.term.months, answer.probation.eligible) == (36, True)


def test_one_defendants_illness_does_not_clear_another(law):
    facts = "被告人张某、李某共同将戊某打成重伤。经鉴定，被告人李某无刑事责任能力。"
    codes = [
        law.predict(facts, charges=["故意伤害"], defendant=name)[0].reason_code
        for name in (None, "张某", "李某")
    ]
    assert codes == ["needs-facts", None, "not-liable"]

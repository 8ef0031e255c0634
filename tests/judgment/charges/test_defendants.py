import random

import pytest

from decisis import JudgmentPredictor, load

FENCE = (
    "2016年5月，被告人张某在小区窃取摩托车一辆，价值8000元，交给被告人李某，"
    "李某明知是赃物，仍以1500元予以收购。"
)


@pytest.fixture(scope="module")
def law():
    return load("law:cn")


@pytest.mark.parametrize(("name", "charge"), [("张某", "盗窃"), ("李某", "掩饰、隐瞒犯罪所得")])
def test_the_law_alone_tells_the_thief_from_the_fence(law, name, charge):
    [answer] = law.predict(FENCE, defendant=name, explain=True)
    assert answer.charges[0].label.startswith(charge)
    assert all(FENCE[p.start : p.end] == p.text for p in answer.charges[0].evidence)


def test_what_a_defendant_did_after_the_arrest_is_not_the_offence(law):
    text = "被告人张某、李某共同窃取财物价值5万元。被告人张某到案后协助公安机关抓获被告人李某。"
    assert law.predict(text, defendant="张某")[0].charges[0].label == "盗窃"


def test_a_model_learns_the_charge_of_each_role():
    """The two rows of a case have the same words, and differ only in who does what."""
    choose = random.Random(0)

    def case():
        owner, helper = choose.sample(["张某", "李某", "周某", "吴某"], 2)
        acts = [f"被告人{owner}出资开店，制定价格", f"被告人{helper}在门口望风，打扫房间"]
        place = "".join(choose.choices("春夏秋冬风花雪月山水云雨松竹梅兰", k=20))
        fact = f"在“{place}”会所，{'，'.join(choose.sample(acts, 2))}，店内多人卖淫。"
        roles = {owner: "组织卖淫", helper: "协助组织卖淫"}
        return [{"fact": fact, "name": name, "charge": charge} for name, charge in roles.items()]

    model = JudgmentPredictor().fit([row for _ in range(40) for row in case()])
    rows = [row for _ in range(5) for row in case()]
    assert [a.charges[0].label for a in model.predict(rows)] == [row["charge"] for row in rows]


@pytest.mark.parametrize(
    ("employer", "charge"), [("某乡卫生院", "贪污"), ("某民办培训学校", "职务侵占")]
)
def test_a_public_post_makes_embezzlement_corruption(law, employer, charge):
    text = f"被告人周某在任{employer}会计期间，利用职务便利，侵占本单位的营业款10万元，占为己有。"
    assert law.predict(text)[0].charges[0].label == charge


def test_a_verb_and_an_amount_are_enough(law):
    told, bare = law.predict(["被告人甲某骗得李某3000元、刘某3200元。", "被告人甲某3000元。"])
    assert (told.charges[0].label, bare.reason_code) == ("诈骗", "too-short")

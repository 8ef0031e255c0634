from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis.corpus.records import Document
from decisis.judgment.facts.reading import read_facts
from decisis.languages.zh.measures import WEAKER_DRUGS
from decisis.languages.zh.quantities import find_quantities
from decisis.languages.zh.totals import heroin_share, reckon_amounts, total_amounts
from decisis.text.normalising import normalise


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("电脑价值3200元，相机价值1750元。", {"involved": 4950}),
        ("电脑价值3200元，相机价值1750元，合计4950元。", {"involved": 4950}),
        ("共计骗取5000元，其中甲3000元，乙2000元。", {"involved": 5000}),
        ("以每张20元的价格售票，收取400元。", {"involved": 400}),
        ("窃得900元，销赃得款200元，已退赔500元，被处罚金1000元。",
         {"involved": 900, "proceeds": 200, "restitution": 500, "fine": 1000}),
        ("指控其窃得900元。经审理查明，其窃得700元。", {"involved": 700}),
        ("3月1日窃得500元。4月2日又窃得500元。", {"involved": 1000}),
        ("窃得300至500元。", {"involved": 500}),
        ("窃得300元至500元。", {"involved": 500}),
        ("欠款300元至2015年未还。", {"involved": 300}),
        ("窃得500元，后将500元挥霍。", {"involved": 500}),
        ("骗取800元，至今未退还800元。", {"involved": 800}),
    ],
)  # fmt: skip
def test_money_is_counted_once(text, totals):
    found = total_amounts(text, find_quantities(text))
    assert {kind: value for (unit, kind), value in found.items() if unit == "CNY"} == totals


def test_equal_counts_of_different_things_add_up():
    text = "窃得手机1部和钱包1个，后将手机1部卖掉。"
    assert total_amounts(text, find_quantities(text)) == {("items", "involved"): 2}


def test_drugs_add_up_and_alcohol_readings_do_not():
    text = "查获冰毒2克、海洛因1.5克。呼气结果为150mg/100ml，血检为162mg/100ml。"
    totals = total_amounts(text, find_quantities(text))
    assert totals == {("g", "drugs"): 3.5, ("mg/100ml", "involved"): 162}


def reckoned(text, unit="CNY", kind="involved"):
    text = normalise(text)
    return reckon_amounts(text.text, find_quantities(text, brief=True)).get((unit, kind))


@pytest.mark.parametrize(
    ("text", "yuan"),
    [
        # The sort of sum that measures the offence
        ("信用卡额度25万元，累计消费140万元，累计还款130万元，透支本金10万元。", 100_000),
        ("非法吸收存款共计800万元，造成损失300万元。", 8_000_000),
        ("虚开发票3份，价税合计117万元，税额17万元。", 170_000),
        ("将车窗砸碎，造成损失6000元。", 6000),
        ("盗走现金3800元，次日被缴获剩余现金3350元，已发还。", 3800),
        ("窃取摩托车，价值8000元。乙某以1500元的价格予以收购。", 8000),
        ("以帮助贷款30万元为由，骗取乙某12000元。", 12_000),
        ("在专卖店趁人购买手机时将其包内500元盗走。", 500),
        # Repeats and lists
        ("窃得乙某现金800元、丙某现金800元。", 1600),
        ("1、骗取乙某3万元。2、骗取丙某3万元。", 60_000),
        ("骗取租金9000元，并让其将租金9000元打入账户。", 9000),
        ("3月窃得900元。4月将上述900元存入银行。", 900),
        ("1、窃得100元、200元，共计300元。2、窃得50元、70元，共计120元。", 420),
        ("窃得现金300元和手机，经鉴定手机共计价值2000元。", 2300),
        ("窃得现金50元和手机，合计价值572元。", 572),
        ("乙某转账5万元，又转账5万元，甲某共计骗得7万元。", 70_000),
        ("窃得8000元(折合人民币780元)。", 780),
        ("窃得现金200元及共计价值900元的香烟。", 1100),
        ("骗得现金500元、首饰(以上首饰共计价值1700元)。", 2200),
        ("包内有现金1300元。经鉴定，手机价值1300元。", 2600),
        ("骗得8034元(其中既遂4554元)。1、3月骗得4554元。2、4月骗得3480元。", 8034),
        ("3月向乙某借款22万元，6月还款5万元。9月逃匿，骗取乙某17万元。", 170_000),
        ("窃得一沓100元面值的钞票，计9800元。", 9800),
        # Passages
        ("窃得900元。另查，其曾向人借款200元。", 900),
        ("共计窃得5000元。具体如下：1、窃得900元。2、窃得手机，价值700元。", 5000),
        ("窃得900元。经审理查明的事实与指控一致。另查明，其曾向人借款200元。", 900),
        ("窃得900元。上述事实，有证言证实其窃得900元和60元。", 900),
        ("1、2015年窃得900元。上述事实有证据证实。2、2016年窃得600元。", 1500),
        ("窃得900元。又窃得600元。综上，被告人甲某窃得1500元，被告人乙某窃得600元。", 1500),
        # Adjustments
        ("骗取乙某5万元，案发前已归还2万元。", 30_000),
        ("骗取乙某5万元，案发后已归还2万元。", 50_000),
        ("窃得乙某5万元，案发前已归还2万元。", 50_000),
        ("：1、窃得甲车，价值900元。2、窃得乙车，销赃得款200元。3、窃得丙车，价值700元。", 1800),
        # Names beside numbers
        ("骗取李四人民币车费5000元。", 5000),
        ("骗得李某13000元、刘某3200元、李某23200元，合计9400元。", 9400),
        ("李某1报案称被骗。甲某骗得李某15000元。", 5000),
        ("骗得李某13000元、刘某3200元，合计16200元。", 16_200),
        # Speech
        ("骗取乙某两万五，后逃匿。", 25_000),
        ("我老公偷了公司五十万，被抓了", 500_000),
        ("偷了一辆电动车，值三千块，会判多久", 3000),
        ("他骗了我3w", 30_000),
        ("借了3w5不还", 35_000),
        ("骗了我8000，怎么办", 8000),
        ("诈骗50万判几年", 500_000),
        ("受贿一个亿", 100_000_000),
    ],
)
def test_the_amount_of_the_offence(text, yuan):
    amount = reckoned(text)
    assert amount.low <= amount.value == yuan <= amount.high
    assert total_amounts(text, find_quantities(text))["CNY", "involved"] == yuan


def test_masking_a_numbered_name_takes_its_number_off_the_sum():
    [facts] = read_facts([Document(id="", text="李某1报案称被骗。被告人甲某骗得李某15000元。")])
    assert facts.amounts == {"money": 5000}


@pytest.mark.parametrize(
    "text", ["偷了60w灯泡", "一条18K金项链", "偷了三百块砖", "偷了十万个零件", "赔偿乙某5000元"]
)
def test_no_amount(text):
    assert reckoned(text) is None


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("窃得900元，并处罚金人民币××元。", 900, 900),
        ("窃得900元，又窃得××元。", 900, inf),
        ("窃得900元和手表一块(无法估价)。", 900, inf),
        ("窃得电缆，销赃得款900元。", 900, inf),
        ("贪了十几万", 100_000, 199_000),
        ("偷了两三万块", 20_000, 30_000),
        ("指控，其窃得900元。经审理查明，其窃得700元。", 700, 900),
        ("3月骗得900元。4月乙某转账300元。", 900, 1200),
    ],
)
def test_what_the_text_leaves_open(text, low, high):
    assert reckoned(text)[1:3] == pytest.approx((low, high))


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("查获冰毒，毛重13克，净重10.8克。", 10.8),
        ("约定购买50克冰毒，交易时被抓获，经称量净重43.5克。", 43.5),
        ("卖给乙某冰毒1克。次日在其家中查获冰毒8克。", 9),
        ("购得冰毒20克，卖给乙某3克，后被查获12克。", 20),
        ("卖给乙某冰毒0.5克。认为其贩卖甲基苯丙胺不满十克。", 0.5),
        ("查获晶体净重2克，检出甲基苯丙胺；药丸净重5克，未检出毒品。", 2),
        ("以150元一克的价格卖出海洛因3克。", 3),
    ],
)
def test_drug_weights(text, grams):
    assert reckoned(text, "g", "drugs").value == grams


def test_a_sample_is_the_drug_that_its_analysis_finds():
    text = "查获冰毒5克，另有白色粉末1包(净重50克，检出氯胺酮成分)。"
    amount = reckoned(text, "g", "drugs")
    assert amount.value * heroin_share(amount.parts) == pytest.approx(5 + 50 / 10)


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("呼气检测为210mg/100ml。经鉴定，血样中乙醇含量为195mg/100ml。", "mg/100ml", 195),
        ("血液乙醇含量为45mg/100ml，未达到80mg/100ml的醉酒标准。", "mg/100ml", 45),
        ("经鉴定，血液乙醇含量为1.19mg/ml，高于0.8mg/ml。", "mg/100ml", 119),
        ("血液中酒精含量为158mg/ml。", "mg/100ml", 158),
        ("血液酒精含量180，没出事故", "mg/100ml", 180),
        ("原木材积28立方米，折合立木蓄积56立方米。", "m3", 56),
        ("毁坏林地3.6公顷(54亩)。", "m2", 36_000),
        ("经批准使用林地2公顷，实际占用5公顷。", "m2", 50_000),
        ("盗窃作案3次，后分7次取款。", "times", 3),
        ("搭乘CZ1234次航班，又乘1086次列车。", "times", None),
        ("窃得G470笔记本电脑。", "times", None),
        ("致一人死亡、二人重伤，后二人逃离。", "people", 3),
        ("二人发生争吵。", "people", None),
    ],
)
def test_other_amounts(text, unit, value):
    amount = reckoned(text, unit)
    assert (amount and amount.value) == value


def test_drugs_count_by_their_large_quantity():
    grams = {
        "冰毒": 1,
        "可卡因": 1,
        "苯丙胺": 2,
        "K粉": 10,
        "鸦片": 20,
        "大麻脂": 200,
        "大麻": 3000,
    }
    assert {name: WEAKER_DRUGS[name] for name in grams} == grams


GANG = "1、某窃得9000元。2、某窃得600元。3、某窃得400元。"


@pytest.mark.parametrize(
    "summing_up",
    [
        "被告人某参与盗窃2次,价值1000元。",
        "综上,被告人某参与盗窃两起,涉案金额1000元;",
        "综上,盗窃财物共计10000元,其中被告人某参与2次,价值1000元。",
        "被告人某的盗窃数额为1000元。案发后追回赃款300元。",
    ],
)
def test_one_defendant_has_the_total_of_his_own_summing_up(summing_up):
    text = GANG + summing_up
    quantities = find_quantities(text)
    assert reckon_amounts(text, quantities, narrowed=True)["CNY", "involved"].value == 1000


@pytest.mark.parametrize(
    "summing_up",
    [
        "被告人甲某参与盗窃3次，价值10000元；被告人乙某参与盗窃2次，价值1000元。",
        "综上，盗窃财物共计10000元，其中被告人乙某参与2次，价值1000元。",
    ],
)
def test_the_parts_of_several_defendants_are_not_added_to_the_whole(summing_up):
    assert reckoned(GANG + summing_up).value == 10_000


PIECES = (
    "窃得 价值 共计 其中 退赔 销赃 骗取 案发前归还 转账 李某1 综上 经审理查明 具体如下："
    " 参与2次 2、 3月 净重 冰毒"
    " 0元 300元 600元 1.5万元 十几万 3w 半 5克 80mg/100ml 2次 ， 。 、 ( ) ××"
)


@given(st.lists(st.sampled_from(PIECES.split()), max_size=25).map("".join), st.booleans())
def test_every_amount_lies_in_its_range_and_has_parts(text, narrowed):
    text = normalise(text)
    found = find_quantities(text, brief=True)
    for amount in reckon_amounts(text.text, found, narrowed).values():
        assert 0 <= amount.low <= amount.value <= amount.high
        assert amount.parts
        assert set(amount.parts) <= set(found)

import random
from datetime import date
from time import process_time

import pytest

from decisis.corpus.records import Document
from decisis.judgment.facts.reading import read_facts
from decisis.judgment.facts.situation import situation_of
from decisis.judgment.settings import CaseOptions

TWO = (
    "2016年3月2日，被告人周某（作案时十七周岁）、吴某在温州市将郑某打死。"
    "2018年7月9日，被告人吴某单独将冯某捅成重伤。被告人吴某自愿认罪认罚。"
    "建议判处被告人周某有期徒刑八年，判处被告人吴某有期徒刑十四年。"
)


def read(text, defendant=None):
    return read_facts([Document(id="1", text=text)], defendant)[0]


def test_each_defendant_has_their_own_facts():
    first, second, both = read(TWO, "周某"), read(TWO, "吴某"), read(TWO)
    assert (first.day, first.age, first.harm) == (date(2016, 3, 2), (17, 17), {"deaths": 1})
    assert (second.day, second.age) == (date(2018, 7, 9), None)
    assert second.harm == {"deaths": 1, "serious_injuries": 1}
    assert (first.recommendation.low, first.recommendation.agreed) == (96, False)
    assert (second.recommendation.low, second.recommendation.agreed) == (168, True)
    assert (both.age, both.province, both.recommendation.agreed) == (None, "浙江", False)
    assert ["minor" in each.circumstances for each in (first, second, both)] == [True, False, False]


FENCE = (
    "2016年5月，被告人张某窃取摩托车一辆，价值8000元。被告人李某明知该车系张某盗窃所得，"
    "仍以1500元予以收购。案发后，被告人李某主动投案。"
)


def test_a_thief_has_no_part_in_the_fencing():
    thief, fence = read(FENCE, "张某"), read(FENCE, "李某")
    assert (thief.amounts["money"], thief.circumstances) == (8000, {})
    assert "收购" not in thief.text
    assert fence.circumstances == {"surrender": True}
    acts = "".join(fence.text[start:end] for start, end in fence.own_acts)
    assert "收购" in acts and "窃取" not in acts
    assert "窃取" in fence.background and "张" not in fence.background


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("吴某", "吴某"),
        ("被告人 周某甲", "周某甲"),
        ("周某", "周某甲"),
        ("郑某", None),
        ("被告人", None),
    ],
)
def test_any_name_that_the_facts_have_is_accepted(name, found):
    assert read("被告人周某甲行窃，吴某在门外望风。", name).defendant == found


def test_a_date_keeps_the_one_that_it_counts_from():
    text = "2019年2月10日，被告人张某行窃。同月12日，被告人李某单独行骗。"
    assert read(text, "李某").day == date(2019, 2, 12)
    assert read(text, "张某").day == date(2019, 2, 10)


def test_the_start_of_two_names_is_neither():
    assert read("被告人周某甲、周某乙行窃。", "周某").defendant is None


def test_an_accomplice_keeps_his_own_circumstances():
    facts = read("被告人周某行窃后投案。同案犯吴某系累犯。")
    assert facts.circumstances == {"surrender": True}


def test_the_word_for_the_victims_side_is_no_name():
    assert read("被告人周某取得被害人方谅解。").circumstances == {"forgiveness": True}


def test_spans_are_into_the_text_as_given():
    text = (
        "被告人欧阳某某曾因犯盗窃罪被判处拘役。\r\n２０１９年 5月，欧阳某某（时年76岁）致二人死亡。"
    )
    facts = read(text)
    told = [text[slice(*facts.spans(name)[0])] for name in ("day", "age", "deaths")]
    assert told == ["２０１９年 5月", "76岁", "死亡"]
    spans = {each.name: facts.original(each.start, each.end) for each in facts.mentions}
    assert text[slice(*spans["elderly"])] == "76岁"
    assert text[slice(*spans["prior_record"])] == "曾因犯盗窃罪被判处拘役"


@pytest.mark.parametrize(
    "record",
    [
        "被告人周某2011年因犯抢劫罪被判处有期徒刑四年，并处罚金8000元，2014年6月刑满释放。",
        "2011年9月5日，被告人周某因犯抢劫罪被某县人民法院判处有期徒刑四年。",
        "被告人周某曾因抢劫被判刑。",
        "被告人周某2011年5月6日犯抢劫罪被某县人民法院判处有期徒刑四年。",
        "被告人周某因犯抢劫罪，于2011年被判处有期徒刑四年；因犯抢夺罪于2015年被判处拘役。",
    ],
)
def test_an_earlier_conviction_is_only_a_record(record):
    facts = read(f"{record}周某窃取现金2600元。")
    assert facts.circumstances == {"prior_record": True}
    assert (facts.amounts, facts.day, facts.year) == ({"money": 2600}, None, None)
    assert "抢" not in facts.text


def test_the_conviction_of_someone_else_stays():
    facts = read("被告人周某明知吴某因犯抢劫罪被判处有期徒刑，仍为其提供住处。")
    assert "抢劫" in facts.text
    assert "prior_record" not in facts.circumstances


@pytest.mark.parametrize(
    ("text", "defendant", "expected"),
    [
        ("被告单位青禾公司虚开发票。", None, (True, True)),
        ("被告单位青禾公司虚开发票，被告人周某系主管。", None, (False, True)),
        ("被告单位青禾公司虚开发票，被告人周某系主管。", "青禾公司", (True, True)),
        ("被告单位青禾公司虚开发票，被告人周某系主管。", "周某", (False, True)),
        ("被告人周某肇事。附带民事诉讼被告单位安达保险公司应诉。", None, (False, False)),
        ("我在公司偷了一台电脑。", None, (False, False)),
    ],
)
def test_company(text, defendant, expected):
    facts = read(text, defendant)
    assert (facts.company, facts.company_accused) == expected


def test_any_jumble_is_read_with_spans_inside_the_text():
    words = (
        "被告人 周某 吴某 被害人 2016年 2月 30日 次日 同年 同月 0月 99 二十 至 出生 生于 "
        "作案时 未满 十六 岁 死亡 杀 死 重伤 人 因犯 罪 被 判处 建议 三年 缓刑 我 偷 "
        "浙江 省 在 检察院 ， 。 （ ） 、"
    )
    choose = random.Random(0).choices
    for _ in range(1500):
        text = "".join(choose(words.split(), k=14))
        facts = read(text, "周某")
        assert facts.province in (None, "浙江")
        assert not facts.age or 0 <= facts.age[0] <= facts.age[1]
        assert all(count > 0 for count in facts.harm.values())
        for name in ("day", "age", "deaths", "serious_injuries"):
            assert all(0 <= start < end <= len(text) for start, end in facts.spans(name))


@pytest.mark.parametrize(
    ("opening", "repeated"),
    [
        ("", "他逃跑了，"),
        ("", "经鉴定系正当防卫。"),
        ("我", "17岁，"),
        ("被告人周某行窃。", "周某，17岁，又窃取他人财物，"),
        ("被告人周某。", "周某1990年1月1日出生，2015年3月2日周某行窃。"),
    ],
)
def test_time_grows_with_the_length_of_the_text(opening, repeated):
    def seconds(length, texts):
        start = process_time()
        for _ in range(texts):
            situation_of(read(opening + repeated * (length // len(repeated))), CaseOptions())
        return process_time() - start

    assert seconds(30_000, texts=1) < 4 * seconds(1000, texts=30) + 0.05


def test_the_end_of_a_text_does_not_make_a_place_of_its_start():
    assert read("路边停车的是周某").text == "路边停车的是某"

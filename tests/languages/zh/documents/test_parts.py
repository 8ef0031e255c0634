"""All documents are model-written."""

import json
import lzma
import textwrap
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis.languages.zh.documents import read_document
from decisis.samples import sample

JUDGMENT = sample("judgment_zh.txt").read_text("utf-8")
APPEAL = """某市中级人民法院
刑事判决书
(2019)某01刑终7号
原公诉机关某县人民检察院。
上诉人（原审被告人）甲某，男，1980年1月1日出生。
某县人民法院审理某县人民检察院指控被告人甲某犯诈骗罪一案，作出〔2018〕某0102刑初5号刑事判决。甲某不服，提出上诉。现已审理终结。
原判认定，2018年3月，被告人甲某骗取乙某人民币5万元。
原判认为，甲某构成诈骗罪。判决如下：被告人甲某犯诈骗罪，判处有期徒刑四年。
甲某上诉称，判处四年过重。
经二审审理查明，二审期间甲某退赔了全部损失。
本院认为，可以改判。判决如下：
一、撤销某县人民法院（2018）某0102刑初5号刑事判决；
二、上诉人甲某犯诈骗罪，判处有期徒刑三年，缓刑四年。
本判决为终审判决。
审判长 丙某
2019年2月1日"""
INDICTMENT = """某县人民检察院
起 诉 书
某检刑诉〔2020〕12号
被告人甲某，男，1985年1月1日出生。因涉嫌盗窃罪被刑事拘留。
本案由某县公安局侦查终结。本院受理后，已告知被告人认罪认罚可能导致的法律后果。
经依法审查查明：2020年3月1日，被告人甲某窃取乙某手机一部，价值3000元。
本院认为，应当以盗窃罪追究其刑事责任。建议判处拘役四个月。
此致
某县人民法院
检察官 丙某
2020年4月2日
附：证据目录"""
FORM = """某区人民法院 刑事判决书 （2021）某0105刑初3号
公诉机关 某区人民检察院
被告人 甲某，男，1980年1月1日出生。
指控事实 2021年1月2日，被告人甲某醉酒驾驶小型轿车，血液中乙醇含量为190mg/100ml。
判决理由 公诉机关指控的罪名成立。
判决结果 被告人甲某犯危险驾驶罪，判处拘役二个月，并处罚金四千元。
审判员 乙某"""


def parts(text):
    return [(p.section, text[p.start : p.end].strip()[:6]) for p in read_document(text).parts]


def facts(text):
    return [text[start:end] for start, end in read_document(text).facts]


def test_a_judgment():
    assert parts(JUDGMENT) == [
        *(("heading", "某省某县人民"), ("parties", "公诉机关某县"), ("procedure", "某县人民检察")),
        *(
            ("accusation", "公诉机关指控"),
            ("findings", "经审理查明，"),
            ("evidence", "上述事实，有"),
        ),
        *(("reasons", "本院认为，被"), ("verdict", "一、被告人甲"), ("closing", "如不服本判决")),
        ("appendix", "附：本案适用"),
    ]
    read = read_document(JUDGMENT)
    heading = read.heading
    assert (heading.court, heading.number) == ("某省某县人民法院", "（2019）某0102刑初88号")
    assert (heading.instance, read.date) == (1, date(2019, 5, 6))
    assert [JUDGMENT[start:end] for start, end in read.records] == [
        *("被告人", "甲某", "1990年3月2日出生", "2010年5月因犯诈骗罪被判处拘役四个月"),
        *("被告人", "乙某", "1988年7月9日出生"),
    ]


def test_an_appeal_hides_the_decision_below_and_names_it():
    read = read_document(APPEAL)
    assert facts(APPEAL) == [
        "原判认定，2018年3月，被告人甲某骗取乙某人民币5万元。",
        "经二审审理查明，二审期间甲某退赔了全部损失。",
    ]
    assert (read.heading.instance, read.below) == (2, ["（2018）某0102刑初5号"])
    assert [(o.sentence.months, o.sentence.probation_months) for o in read.outcomes] == [(36, 48)]


def test_an_indictment_keeps_the_prosecutors_opinion():
    read, [text] = read_document(INDICTMENT), facts(INDICTMENT)
    assert text.startswith("经依法审查查明") and text.endswith("建议判处拘役四个月。")
    assert (read.heading.kind, read.heading.instance, read.outcomes) == ("indictment", None, [])
    assert (read.heading.number, read.date) == ("某检刑诉〔2020〕12号", date(2020, 4, 2))


def test_a_judgment_set_out_as_a_form():
    assert facts(FORM)[0].endswith("190mg/100ml。")
    assert [o.sentence.fine for o in read_document(FORM).outcomes] == [4000]


@pytest.mark.parametrize(
    ("head", "kind", "area"),
    [
        ("某法院\n刑事裁定书\n（2019）某01刑终9号\n原公诉机关某检察院。", "ruling", "criminal"),
        ("某法院\n民事判决书\n（2019）某01民初9号\n原告甲某。", "judgment", "civil"),
        ("某法院\n判决书\n（2019）某01行初9号\n原告甲某。", "judgment", "administrative"),
        ("某法院\n执行裁定书\n（2019）某01执9号\n申请执行人甲某。", "ruling", "enforcement"),
        ("某法院\n刑事附带民事判决书\n公诉机关某检察院。", "judgment", "criminal"),
        ("某检察院\n不起诉决定书\n被不起诉人甲某。", "other", "criminal"),
        ("甲某盗窃罪一审刑事判决书 某法院 刑事判决书 公诉机关某检察院。", "judgment", "criminal"),
    ],
)
def test_what_a_document_is(head, kind, area):
    heading = read_document(head).heading
    assert (heading.kind, heading.area) == (kind, area)


@pytest.mark.parametrize(
    "text",
    [
        "某县人民法院（2015）某民初字第1号民事判决书确认，被告人甲某应偿还借款。甲某拒不执行。",
        "2016年，某法院作出民事判决书，被告人甲某转移财产。",
        "本院认为，被告人甲某窃取他人手机一部，价值3000元。",
        "",
    ],
)
def test_facts_alone_are_no_document(text):
    assert read_document(text) is None


def test_facts_with_reasons_and_no_heading():
    told = "2017年3月，被告人甲某窃取乙某手机一部，价值3000元。"
    assert facts(f"{told}本院认为，甲某构成盗窃罪。") == [told]


@given(st.sampled_from([JUDGMENT, APPEAL, INDICTMENT]), st.integers(7, 60), st.sampled_from("\n "))
def test_line_wrapping_changes_nothing(text, width, end):
    lines = [wrapped for line in text.splitlines() for wrapped in textwrap.wrap(line, width)]
    wrapped = end.join(lines)
    if any(a[-1].isascii() and b[0].isascii() for a, b in pairwise(lines)):
        return  # a number that is cut in two is two numbers
    clean, read = read_document(text), read_document(wrapped)
    assert (read.heading, read.date, read.outcomes) == (clean.heading, clean.date, clean.outcomes)
    assert ["".join(f.split()) for f in facts(wrapped)] == ["".join(f.split()) for f in facts(text)]


@given(
    st.lists(st.sampled_from([*(JUDGMENT + APPEAL).replace("，", "\n").splitlines(), "（", "。"]))
)
def test_parts_are_in_order_whatever_the_text(pieces):
    text = "".join(pieces)
    if read := read_document(text):
        for spans in ([(p.start, p.end) for p in read.parts], [*read.records, *read.facts]):
            offsets = [0, *(offset for span in spans for offset in span), len(text)]
            assert offsets == sorted(offsets)


def test_real_judgments(shared):
    with lzma.open(shared / "data/cn_traffic/valid.jsonl.xz") as lines:
        rows = list(map(json.loads, lines))
    right = 0
    for row in rows:
        read, gold = read_document(row["text"]), row["gold"]
        sentence = read.outcomes[0].sentence
        right += (sentence.months, sentence.probation_months) == (
            gold["months"],
            gold["probation_months"],
        )
        assert not any("判决如下" in text for text in facts(row["text"]))
    assert right >= 0.98 * len(rows)

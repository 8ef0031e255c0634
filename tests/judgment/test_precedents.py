"""Precedents, among model-written cases."""

import pytest

import decisis
from decisis import Index
from decisis.corpus.records import Case, Term
from decisis.judgment.explain import precedents
from decisis.samples import sample


def theft(money, name="王某", more=""):
    return f"2018年3月，被告人{name}在某商场窃取他人财物，价值人民币{money}元。{more}"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    def case(id, text, months, charge="盗窃罪", probation=0):
        return Case(id, text, charges=(charge,), term=Term(months), probation=probation)

    index = Index(tmp_path_factory.mktemp("precedents") / "cases.index")
    index.add(
        [
            case("small", theft(4000, "黄某"), 4, probation=12),
            case("surrender", theft(5200, "李某", "案发后李某投案自首。"), 3, probation=12),
            case("larger", theft(20000, "赵某"), 14),
            case("huge", theft(200000), 60),
            case("fraud", theft(5000).replace("窃取", "骗取"), 7, "诈骗"),
            {"id": "whole", "text": sample("judgment_zh.txt").read_text("utf-8")},
        ]
    )
    return index.path


def answer(index, text, **options):
    return decisis.load("law:cn").predict(text, index=index, precedents=9, **options)[0]


def ids(index, text, **options):
    return [precedent.id for precedent in answer(index, text, **options).precedents]


def test_they_go_by_charge_tier_amount_and_circumstances(index):
    assert ids(index, theft(5000)) == ["small", "surrender", "larger", "whole", "huge"]
    assert ids(index, theft(5000, more="案发后王某投案自首。"))[0] == "surrender"
    assert ids(index, theft(150000))[0] == "huge"


def test_what_is_supposed_counts(index):
    assert ids(index, theft(5000), amounts={"money": 150000})[0] == "huge"
    assert ids(index, "", charges=["诈骗"], amounts={"money": 6000}) == ["fraud"]


def test_a_name_plays_no_part(index):
    assert answer(index, theft(5000, "赵某")).precedents == answer(index, theft(5000)).precedents


def test_the_spread_is_of_the_same_tier(index):
    spread = answer(index, theft(5000)).spread
    assert (spread.cases, spread.months[::4], spread.probation) == (4, (3, 14), 0.75)


def test_each_defendant_of_a_judgment_is_one(index):
    [fence] = answer(index, "", charges=["掩饰、隐瞒犯罪所得"], amounts={"money": 8000}).precedents
    assert (fence.id, fence.defendant, fence.penalty, fence.fine) == ("whole", "乙某", "fine", 3000)


@pytest.mark.parametrize("text", ["我和丈夫想离婚，孩子的抚养权应该归谁？", theft(200)])
def test_a_refused_text_has_none(index, text):
    refused = answer(index, text)
    assert (refused.term, refused.precedents, refused.spread) == (None, [], None)


def test_a_removed_case_is_no_precedent_and_its_text_is_not_remembered(tmp_path):
    index = Index(tmp_path / "cases.index")
    text = theft(4000, more="赃物是一架钢琴。")
    index.add([Case("piano", text, charges=("盗窃罪",), term=Term(4))])
    assert [each.text for each in answer(index.path, theft(5000)).precedents] == [text]
    index.remove("piano")
    assert ids(index.path, theft(5000)) == []
    assert "piano" in repr(precedents._remembered)
    assert "钢琴" not in repr(precedents._remembered)

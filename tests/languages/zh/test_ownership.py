import random
from itertools import pairwise

import pytest

from decisis import extract
from decisis.languages.zh.attribution import attribute
from decisis.languages.zh.defendants import find_defendants

JOINT = "被告人张某、李某共同窃取财物。"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("张某主动投案，李某系累犯。", "surrender:张 recidivism:李"),
        ("张某是主犯李某是从犯。", "principal:张 accessory:李"),
        (
            "被告人张某协助公安机关抓获被告人李某，后如实供述。",
            "meritorious_service:张 confession:张",
        ),
        ("被告人李某于次日投案。归案后如实供述。", "surrender:李 confession:李"),
        ("被害人对被告人李某表示谅解。", "forgiveness:李"),
        ("李某负责望风。案发后已退赃。", "restitution:张李"),
        ("张某投案，二被告人均认罪。", "surrender:张 guilty_plea:张李"),
        ("张某持刀威胁。", "weapon:张李"),
        ("同案犯王某系累犯。", "recidivism:"),
        ("被告人李某，男。2012年因犯抢劫罪被判处有期徒刑三年。", "prior_record:李"),
        ("被告人李某曾因犯抢劫罪被判处有期徒刑三年。", "prior_record:李"),
    ],
)
def test_whose_circumstance(text, expected):
    found = extract(JOINT + text).circumstances
    assert [f"{c.name}:{surnames(c)}" for c in found] == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("张某窃得5,000元，李某分得300元。", "5000:张李 300:李"),
        ("张某、李某分别退缴400元和200元。", "400:张 200:李"),
        ("2017年3月，李某单独窃取900元。", "900:李"),
        ("综上，被告人张某盗窃财物价值900元；被告人李某参与盗窃价值500元。", "900:张 500:李"),
        (
            "2017年3月，张某窃取900元。2017年5月，李某被抓获。经鉴定，手机价值70元。",
            "900:张 70:张李",
        ),
    ],
)
def test_whose_sum(text, expected):
    found = extract(JOINT + text).quantities
    assert [f"{q.value:.0f}:{surnames(q)}" for q in found] == expected.split()


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("被告人李某骗取他人500元。", "900:张 500:李"),
        ("被告人李某驾车在门外等候。", "900:张李"),
        ("被告人李某也拿走500元。", "900:张李 500:张李"),
    ],
)
def test_another_defendants_offence_needs_no_date_to_be_told_apart(second, expected):
    found = extract(f"被告人张某窃取现金900元。{second}").quantities
    assert [f"{q.value:.0f}:{surnames(q)}" for q in found] == expected.split()


def surnames(finding):
    return "".join(name[0] for name in finding.defendants)


def test_the_record_names_them_and_offsets_are_into_the_text_as_given():
    record = extract("被告人张某、李某……\r\n窃得９００元。……李某自\u200b首。").to_dict()
    assert record["quantities"][0]["defendants"] == ["张某", "李某"]
    assert record["circumstances"][0]["defendants"] == ["李某"]


def test_clauses_cover_any_jumble_in_order():
    words = "被告人张某 被告人李某 张某 李某 、 , 。 ; 2016年 分别 300元 "
    words += "共同 指使 明知 所得 而 二人 投案 同案犯"
    choose = random.Random(0).choices
    for _ in range(1500):
        text = "被告人张某" + "".join(choose(words.split(), k=14))
        accused = find_defendants(text)
        clauses = attribute(text, accused)
        assert (clauses[0].start, clauses[-1].end) == (0, len(text))
        assert all(a.start <= a.end == b.start for a, b in pairwise(clauses))
        assert all(c.subjects | c.involved <= {each.name for each in accused} for c in clauses)

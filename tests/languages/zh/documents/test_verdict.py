"""All verdicts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis.languages.zh.documents.verdict import read_outcomes
from decisis.text.rewriting import tidy


def outcomes(verdict):
    return [
        (o.defendant, list(o.counts), s.penalty, s.months, s.probation_months, s.fine)
        for o in read_outcomes(tidy(verdict)[0].text)
        for s in [o.sentence]
    ]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("判处有期徒刑一年零六个月，并处罚金人民币2，000元。", ("fixed-term", 18, 0, 2000)),
        ("判处有期徒刑两年半，宣告缓刑，缓刑考验期限为三年。", ("fixed-term", 30, 36, 0)),
        (
            "判处有期徒刑叁年（刑期自2019年1月1日起）。并处罚金1.5万元。",
            ("fixed-term", 36, 0, 15000),
        ),
        ("判处有期徒刑十年，剥夺政治权利二年，并处没收财产五万元。", ("fixed-term", 120, 0, 0)),
        ("判处有期徒刑三年，宣告缓刑，考验期为四年。", ("fixed-term", 36, 48, 0)),
        ("判处有期徒刑3年，缓期4年执行。", ("fixed-term", 36, 48, 0)),
        ("判处有期徒刑三年，缓刑××年。", ("fixed-term", 36, None, 0)),
        ("判处拘役一个月十五日，缓刑二个月，罚金一千元（已缴纳）。", ("detention", 1, 2, 1000)),
        ("判处管制一年，并处罚金五百元。", ("surveillance", 12, 0, 500)),
        ("单处罚金人民币三千元。", ("fine", 0, 0, 3000)),
        ("免予刑事处罚。", ("exempt", 0, 0, 0)),
        ("判处无期徒刑，剥夺政治权利终身，并处没收个人全部财产。", ("life", None, 0, 0)),
        ("判处死刑，缓期二年执行，剥夺政治权利终身。", ("suspended-death", None, 0, 0)),
        ("判处死刑，剥夺政治权利终身。", ("death", None, 0, 0)),
        ("判处死刑（缓期二年执行）。", ("suspended-death", None, 0, 0)),
        ("判处死刑、缓期二年执行。", ("suspended-death", None, 0, 0)),
        ("判处有期徒刑一年（缓刑二年），并处五万元罚金。", ("fixed-term", 12, 24, 50000)),
        ("判处有期徒刑一年，并处罚金人民20\n00元。", ("fixed-term", 12, 0, 2000)),
        ("判处有期徒刑一年。二、对被告人甲某宣告缓刑二年。", ("fixed-term", 12, 24, 0)),
        ("判处管制一年。指控被告人甲某犯诈骗罪，宣告被告人甲某无罪。", ("surveillance", 12, 0, 0)),
        ("判处有期徒3刑一年，并处罚金2四千元。", (None, None, 0, None)),
        ("判处驱逐出境。", (None, None, None, None)),
        ("判处有期徒刑××年，并处罚金二千元。", (None, None, 0, 2000)),
        ("判处拘役三个月。责令退赔被害人罚金收据所载的5000元。", ("detention", 3, 0, 0)),
    ],
)
def test_a_sentence(wording, expected):
    assert outcomes(f"被告人甲某犯盗窃罪，{wording}") == [("甲某", ["盗窃"], *expected)]


@pytest.mark.parametrize(
    "charge",
    [
        *("掩饰、隐瞒犯罪所得、犯罪所得收益", "帮助信息网络犯罪活动", "侵犯公民个人信息"),
        *("偷越国(边)境", "传授犯罪方法", "生产、销售有毒、有害食品", "拒不执行判决、裁定"),
    ],
)
def test_a_charge_is_read_whole(charge):
    assert outcomes(f"被告人甲某犯{charge}罪，判处拘役二个月。")[0][:2] == ("甲某", [charge])


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        (
            "被告人甲某犯盗窃罪，判处有期徒刑一年，并处罚金二千元；犯诈骗罪（未遂），判处拘役五个月，"
            "并处罚金一千元，决定执行有期徒刑一年，缓刑二年。",
            [("甲某", ["盗窃", "诈骗"], "fixed-term", 12, 24, 3000)],
        ),
        (
            "一、被告人甲某犯抢劫罪，判处无期徒刑；犯盗窃罪，判处有期徒刑三年。"
            "二、数罪并罚，决定执行无期徒刑。三、被告人乙某无罪。",
            [("甲某", ["抢劫", "盗窃"], "life", None, 0, 0), ("乙某", [], "acquitted", 0, 0, 0)],
        ),
        (
            "一、被告单位某某有限公司犯单位行贿罪，判处罚金十万元。"
            "二、被告人甲某、乙某犯单位行贿罪，各判处拘役六个月。",
            [
                ("某某有限公司", ["单位行贿"], "fine", 0, 0, 100000),
                *((name, ["单位行贿"], "detention", 6, 0, 0) for name in ("甲某", "乙某")),
            ],
        ),
        ("以盗窃罪判处被告人甲某拘役四个月。", [("甲某", ["盗窃"], "detention", 4, 0, 0)]),
        ("宣告被告人甲某不负刑事责任。", [("甲某", [], "not-liable", 0, 0, 0)]),
        (
            "一、撤销某县人民法院（2018）某01刑初1号刑事判决第一项，即被告人甲某犯抢劫罪，判处有期徒刑"
            "五年。二、维持该判决第二项，即被告人乙某犯盗窃罪，判处拘役三个月。"
            "三、上诉人（原审被告人）甲某犯抢夺罪，判处有期徒刑二年。",
            [("乙某", ["盗窃"], "detention", 3, 0, 0), ("甲某", ["抢夺"], "fixed-term", 24, 0, 0)],
        ),
        (
            "一、撤销某县人民法院（2018）某01刑初1号刑事判决；二、上诉人甲某无罪。",
            [("甲某", [], "acquitted", 0, 0, 0)],
        ),
        (
            "一、维持某县人民法院（2018）某01刑初1号刑事判决对被告人甲某的定罪部分，即被告人甲某犯诈骗罪。"
            "二、撤销该判决的量刑部分，即判处有期徒刑四年。三、上诉人甲某犯诈骗罪，判处有期徒刑三年。",
            [("甲某", ["诈骗"], "fixed-term", 36, 0, 0)],
        ),
        (
            "一、维持原判对甲某犯诈骗罪的定罪部分；二、改判上诉人甲某有期徒刑三年，并处罚金一万元。",
            [("甲某", ["诈骗"], "fixed-term", 36, 0, 10000)],
        ),
        (
            "\n1、被告人甲某犯盗窃罪，判处拘役三个月；乙某犯盗窃罪，判处拘役二个月。",
            [("甲某", ["盗窃"], "detention", 3, 0, 0), ("乙某", ["盗窃"], "detention", 2, 0, 0)],
        ),
        (
            "被告人甲某犯盗窃罪，判处有期徒刑一年；又犯诈骗罪，判处有期徒刑一年，应执行有期徒刑二年。",
            [("甲某", ["盗窃", "诈骗"], "fixed-term", 24, 0, 0)],
        ),
        ("驳回自诉人乙某对被告人甲某犯侮辱罪的控诉。", []),
        ("驳回上诉，维持原判。", []),
        ("被告甲某于十日内偿还原告乙某借款一万元。", []),
    ],
)
def test_several_counts_defendants_and_appeals(verdict, expected):
    assert outcomes(verdict) == expected


@pytest.mark.parametrize(
    "earlier",
    [
        "与前罪诈骗罪判处的有期徒刑二年并罚",
        "撤销某县人民法院（2017）某01刑初9号判决对被告人甲某犯诈骗罪宣告的缓刑，数罪并罚",
        "原判有期徒刑二年，缓刑三年",
        "与犯诈骗罪所判有期徒刑二年并罚",
    ],
)
def test_an_earlier_sentence_is_no_charge_of_this_case(earlier):
    verdict = f"被告人甲某犯盗窃罪,判处有期徒刑一年;{earlier},决定执行有期徒刑二年六个月。"
    [outcome] = read_outcomes(tidy(verdict)[0].text)
    assert (list(outcome.counts), outcome.earlier_sentence) == (["盗窃"], True)
    assert (outcome.sentence.months, outcome.for_these_charges.months) == (30, 12)


def numeral(number):
    tens, units = divmod(number, 10)
    return ("", "十", "二十")[tens] + "零一二三四五六七八九"[units].strip("零")


@given(
    st.lists(
        st.tuples(st.integers(0, 20), st.integers(1, 11), st.integers(0, 5), st.integers(0, 99)),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["", "零", "又"]),
    st.sampled_from([str, numeral]),
)
def test_what_is_written_is_read_back(sentences, link, write):
    items, expected = [], []
    for place, (years, months, suspended, fine) in enumerate(sentences):
        term = f"{write(years)}年{link}" * (years > 0) + f"{write(months)}个月"
        rest = f"，缓刑{write(suspended)}年" * (suspended > 0) + f"，并处罚金{fine}00元" * (
            fine > 0
        )
        name = f"王某{'甲乙丙丁'[place]}"
        items.append(f"{numeral(place + 1)}、被告人{name}犯盗窃罪，判处有期徒刑{term}{rest}。")
        expected.append(
            (name, ["盗窃"], "fixed-term", 12 * years + months, 12 * suspended, 100 * fine)
        )
    assert outcomes("（刑期从判决执行之日起计算。）".join(items)) == expected

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis.languages.findings import Purpose, Role
from decisis.languages.zh.quantities import find_quantities
from decisis.languages.zh.sums.classifier import WEIGHTS, Classifier, shipped
from decisis.languages.zh.sums.features import cues
from decisis.languages.zh.sums.fitting import SMALLEST, fit, read_examples

EXAMPLES = list(read_examples())
SHIPPED = json.loads(WEIGHTS.read_bytes())


def last_sum(text):
    return [quantity for quantity in find_quantities(text) if quantity.unit == "CNY"][-1]


@pytest.mark.parametrize(
    ("text", "purpose", "word"),
    [  # None of these is among the examples.
        ("丁某从宿舍窃走现金640元", "taken", "现金"),
        ("丁某诓来戊某5000元", "taken", None),
        ("戊某当天汇给丁某2万元", "paid", "汇给"),
        ("经鉴定，被盗的耕牛价值8800元", "value", "价值"),
        ("给合作社造成损失7万元", "loss", "损失"),
        ("持卡消费6000元未归还，拖欠本金5500元", "principal", "本金"),
        ("发票价税合计234万元，税额34万元", "tax", "税额"),
        ("丁某把耕牛以3000元卖给屠宰场", "sale", "卖给"),
        ("戊某仍以800元的价格收购该车", "price", "收购"),
        ("丁某分得650元", "gain", "分得"),
        ("民警当场查获赃款410元", "seized", "查获"),
        ("其兄代为退赔戊某8800元", "returned", "退赔"),
        ("丁某已将骗得的3万元归还", "returned", "归还"),
        ("丁某在立案前退还了1万元", "repaid", "退还"),
        ("并处罚金人民币二万元", "fine", "罚金"),
        ("丁某谎称需要4万元", "asked", "需要"),
        ("该卡的授信额度为8万元", "background", "额度"),
    ],
)
def test_what_a_sum_was_for(text, purpose, word):
    found = last_sum(text)
    assert (found.purpose, found.measures) == (purpose, word)


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("丁某窃得500元。5月又窃得300元", "amount"),
        ("窃得电机两台，共计价值3000元", "total"),
        ("电线每米价值12元", "unit_price"),
        ("丁某骗得6万元。5月，丁某将其中2万元交给戊某", "repeated"),
    ],
)
def test_how_a_sum_counts(text, role):
    assert last_sum(text).role == role


def test_the_shipped_weights_follow_from_the_examples():
    """If this fails, run `python -m decisis.languages.zh.sums.fitting`."""
    fitted = fit(EXAMPLES)
    for feature in fitted.keys() | SHIPPED.keys():
        new, old = fitted.get(feature, {}), SHIPPED.get(feature, {})
        for label in new.keys() | old.keys():
            # Rounding may put a weight on either side of the smallest that is kept.
            tolerance = 1 if label in new and label in old else SMALLEST + 1
            assert abs(new.get(label, 0) - old.get(label, 0)) <= tolerance, (feature, label)


def test_unseen_examples_are_mostly_right():
    classifier = Classifier(fit(each for at, each in enumerate(EXAMPLES) if at % 4))
    right = [
        found.purpose == purpose
        for example in EXAMPLES[::4]
        for found, purpose in zip(classifier.label(*example[:2]), example.purposes, strict=True)
    ]
    assert sum(right) / len(right) > 0.75  # always answering "taken" scores 0.25


@given(st.lists(st.sampled_from(sorted(SHIPPED)), max_size=40))
def test_packed_weights_score_as_plain_sums_do(features):
    def best(labels):
        return max(labels, key=lambda label: sum(SHIPPED[f].get(label, 0) for f in features))

    classifier = shipped()
    assert classifier.predict(features) == (best(classifier.purposes), best(classifier.roles))


def test_every_cue_suggests_a_label_or_nothing():
    assert {cue.suggests for cue in cues().meanings.values()} <= {"", *Purpose, *Role}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("窃得5元[taken]和6元。", "2 sums, but 1 labels"), ("窃得5元[stolen]。", "'stolen'")],
)
def test_a_bad_example_names_its_line(tmp_path, line, cause):
    (path := tmp_path / "examples.txt").write_text(f"# Theft\n{line}\n", "utf-8")
    with pytest.raises(ValueError, match=f"line 2: .*{cause}"):
        list(read_examples(path))

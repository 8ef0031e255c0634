import numpy as np
import pytest

from decisis import read
from decisis.judgment.charges.descriptions import described_offences
from decisis.judgment.law.names import resolve

THEFT = "被告人甲某趁无人之机，将乙某停放在楼下的电动车盗走。"


@pytest.mark.parametrize(
    ("offence", "text"),
    [
        ("盗窃", THEFT),
        ("诈骗", "甲某骗取乙某人民币6万元。"),
        ("受贿", "被告人甲某任某局局长期间，为他人承揽工程提供帮助，收受现金30万元。"),
        ("非国家工作人员受贿", "被告人甲某任某公司采购经理期间，收受供应商回扣30万元。"),
        ("盗伐林木", "被告人甲某夜间到国有林场偷砍松树20株，立木蓄积5立方米。"),
        ("滥伐林木", "被告人甲某未办理采伐许可证，雇人砍伐自己购买的杨树，蓄积30立方米。"),
        ("帮助信息网络犯罪活动", "被告人甲某把银行卡和U盾卖给他人，该卡被用于电信诈骗。"),
        ("高空抛物", "被告人甲某把花盆从十二楼阳台扔下，砸中楼下的汽车。"),
        ("破坏界碑、界桩", "被告人甲某把国境线上的界桩挖出并砸毁。"),
        ("危险驾驶", "我哥喝了酒开车被交警查了，会判多久？"),
    ],
)
def test_the_first_offence(ngrams_of, offence, text):
    model = described_offences()
    assert model.names[model.log_probabilities(ngrams_of(text)).argmax()] == offence


def test_probabilities_sum_to_one_even_with_no_known_word(ngrams_of):
    model = described_offences()
    logs = model.log_probabilities(ngrams_of(THEFT, "", "123"))
    np.testing.assert_allclose(np.exp(logs).sum(axis=1), 1, rtol=1e-5)
    assert np.exp(logs[1:]).max() < 0.5
    assert model.log_probabilities(ngrams_of()).shape == (0, len(model.names))


def test_similarities_are_cosines_that_the_weights_explain(ngrams_of):
    model, ngrams = described_offences(), ngrams_of(THEFT, "被告人甲某持刀抢劫。")
    similarities = model.similarities(rows := model.vectors(ngrams))
    np.testing.assert_allclose(similarities, (rows @ model.centroids).toarray(), atol=1e-6)
    theft = model.names.index("盗窃")
    assert np.linalg.norm(model.weights(theft)) == pytest.approx(1, abs=1e-5)
    np.testing.assert_allclose(rows @ model.weights(theft), similarities[:, theft], atol=1e-6)


def test_real_cases(shared, ngrams_of):
    cases, model = list(read(shared / "data/cail/valid.jsonl.xz")), described_offences()
    ranked = np.argsort(-model.log_probabilities(ngrams_of(*(case.text for case in cases))))
    true = [{name for charge in case.charges for name in resolve(charge)} for case in cases]
    right = np.array(
        [[model.names[i] in own for i in row[:3]] for row, own in zip(ranked, true, strict=True)]
    )
    assert right[:, 0].mean() > 0.78
    assert right.any(axis=1).mean() > 0.9

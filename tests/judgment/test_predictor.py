from dataclasses import replace

import pytest

from decisis import DecisisError, JudgmentPredictor, read
from decisis.corpus.records import Term
from decisis.judgment.terms import term_label
from decisis.samples import sample


@pytest.fixture
def cases(monkeypatch):
    monkeypatch.setenv("DECISIS_THREADS", "1")
    return list(read(sample("cases_zh.jsonl")))


def test_validation_cases_are_scored_and_not_learned(cases):
    plain, validated = (JudgmentPredictor().fit(cases[:60], extra) for extra in ((), cases[60:]))
    assert validated.header.counts == {"cases": 60}
    assert validated.predict(cases) == plain.predict(cases)
    assert validated.header.validation["months"] == plain.evaluate(cases[60:]).measures["months"]


def test_the_data_hash_follows_the_sentences(cases):
    changed = [replace(cases[0], term=Term(1)), *cases[1:]]
    hashes = [JudgmentPredictor(method="svm").fit(c).header.data_hash for c in (cases, changed)]
    assert hashes[0] != hashes[1]


def test_what_cannot_be_learned_is_named(cases):
    with pytest.raises(DecisisError, match="holds no case"):
        JudgmentPredictor().fit([])
    with pytest.raises(DecisisError, match=r"cases_zh\.jsonl.*charge is missing"):
        JudgmentPredictor().fit([*cases, replace(cases[0], charges=())])
    with pytest.raises(DecisisError, match="not trained yet"):
        JudgmentPredictor().predict("盗窃")


@pytest.mark.parametrize(
    ("term", "label"),
    [
        *((Term(0), "0"), (Term(6), "1-6"), (Term(7), "7-9"), (Term(120), "85-120")),
        *((Term(121), "121+"), (Term(3, life=True), "death-or-life")),
    ],
)
def test_term_classes(term, label):
    assert term_label(term) == label


@pytest.mark.parametrize("method", ["svm", "cnn"])
def test_three_copies_do_not_put_a_name_into_a_model(cases, method):
    texts = [
        f"被告人{''.join(map(chr, range(0x4E00 + 40 * n, 0x4E28 + 40 * n)))}" for n in range(30)
    ]
    others = [
        replace(case, text=f"{text}窃取手机") for case, text in zip(cases, texts, strict=False)
    ]
    named = replace(cases[0], text="被告人窃取手机，Zyxwv在网吧门口望风，后来两人乘车逃往外地销赃")

    def vocabulary(copies):
        model = JudgmentPredictor(method=method, epochs=1, min_word_count=1)
        arrays = model.fit([*others, *[named] * copies])._arrays()
        return [array.tolist() for name, array in arrays.items() if name.endswith(".features")]

    assert vocabulary(3) == vocabulary(1) != []

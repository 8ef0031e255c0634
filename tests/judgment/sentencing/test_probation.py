"""Probation and the kind of penalty, on model-written cases whose practice is known."""

from dataclasses import replace

import numpy as np
import pytest

import decisis
from decisis.corpus.records import Case, Penalty, Term

THEFT = "2018年3月，被告人甲某在某商场窃取乙某手机一部，价值人民币4000元。"
FORGIVEN = "案发后，被告人甲某取得被害人谅解。"


@pytest.fixture(scope="module")
def model(train, cases, tmp_path_factory):
    """Nine of ten forgiven thieves get probation, and one of ten others."""
    random, thefts = np.random.default_rng(0), []
    for n in range(400):
        forgiven, months = n % 2, int(random.integers(3, 10))
        text = THEFT.replace("4000", str(random.integers(3000, 9000))) + FORGIVEN * forgiven
        probation = 12 * (random.random() < (0.9 if forgiven else 0.1))
        penalty = Penalty.DETENTION if months <= 6 else Penalty.FIXED_TERM
        labels = {"charges": ("盗窃",), "term": Term(months), "penalty": penalty}
        thefts.append(Case(f"t{n}", text, probation=probation, **labels))
    path = tmp_path_factory.mktemp("probation") / "model"
    train([*thefts, *(case for case in cases if case.charges != ("盗窃",))]).save(path)
    return decisis.load(path)


def chance(model, text, **options):
    return model.predict(text, **options)[0].probation.score


def test_the_probability_is_the_courts_practice(model):
    assert chance(model, THEFT) == pytest.approx(0.1, abs=0.07)
    assert chance(model, THEFT + FORGIVEN) == pytest.approx(0.9, abs=0.07)


def test_a_supposed_circumstance_moves_it_the_right_way(model):
    assert chance(model, THEFT, circumstances={"forgiveness": True}) > 0.75
    denied = chance(model, THEFT + FORGIVEN, circumstances={"forgiveness": False})
    assert denied < 0.25


@pytest.mark.parametrize(
    "options", [{"circumstances": {"recidivism": True}}, {"amounts": {"money": 900_000}}]
)
def test_there_is_no_chance_of_what_the_law_forbids(model, options):
    [answer] = model.predict(THEFT + FORGIVEN, **options)
    assert (answer.probation.eligible, answer.probation.score) == (False, 0)


def test_an_agreed_recommendation_is_followed(model):
    plea = "甲某自愿认罪认罚并签署具结书，公诉机关建议判处拘役五个月，缓刑一年。"
    [answer] = model.predict(THEFT + plea)
    assert answer.probation.recommended and answer.probation.score > 0.9


def test_no_number_is_invented(model, demo, cases):
    other = next(case for case in cases if case.charges == ("危险驾驶",))
    for [answer] in (
        demo.predict(THEFT),
        model.predict(other),
        decisis.load("law:cn").predict(THEFT),
    ):
        assert (answer.probation.eligible, answer.probation.score) == (True, None)
        assert {kind.score for kind in answer.penalties} == {None}


def test_the_kinds_of_penalty_follow_the_term(model):
    scores = {kind.label: kind.score for kind in model.predict(THEFT)[0].penalties}
    assert sum(scores.values()) == pytest.approx(1, abs=0.001)
    assert scores["detention"] == pytest.approx(4 / 7, abs=0.12)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {"charges": ["盗窃"], "amounts": {"money": 4000}},
            "exempt fine surveillance detention fixed-term",
        ),
        ({"charges": ["盗窃"], "amounts": {"money": 200_000}}, "fixed-term"),
        ({"charges": ["盗窃"], "amounts": {"money": 900_000}}, "fixed-term life"),
        ({"charges": ["危险驾驶"], "amounts": {"alcohol": 200}}, "detention"),
        ({"charges": ["贩卖毒品"], "amounts": {"drugs": 60}}, "fixed-term life death"),
        (
            {"charges": ["盗窃", "危险驾驶"], "amounts": {"money": 4000, "alcohol": 200}},
            "detention fixed-term",
        ),
        (
            {
                "charges": ["盗窃"],
                "amounts": {"money": 200_000},
                "circumstances": {"attempt": True},
            },
            "exempt fine surveillance detention fixed-term",
        ),
    ],
)
def test_the_penalties_that_the_law_allows(model, options, expected):
    for each in (decisis.load("law:cn"), model):
        [answer] = each.predict("", date="2018-01-01", **options)
        assert [kind.label for kind in answer.penalties] == expected.split()


def test_one_outcome_alone_teaches_nothing(train, cases):
    assert chance(train([replace(case, probation=0) for case in cases]), THEFT) is None

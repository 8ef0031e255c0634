import json
import lzma
import random
import runpy

import pytest

from decisis import Case, DecisisError, JudgmentPredictor, read
from decisis.corpus.records import Term
from decisis.judgment.answers import Judgment, TermAnswer
from decisis.judgment.evaluation.comparison import paired_bootstrap
from decisis.judgment.evaluation.contest import contest_scores, months_score
from decisis.judgment.evaluation.contest_format import ContestLists
from decisis.judgment.evaluation.other_systems import read_predictions
from decisis.judgment.evaluation.scoring import comparable
from decisis.learning.answers import Scored


def answer_of(charges, months=None, **capital):
    label = "death-or-life" if months is None else "1-6"
    return Judgment(
        id="",
        articles=[Scored(label="264", score=1)],
        charges=[Scored(label=charge, score=1) for charge in charges],
        term=TermAnswer(label=label, score=1, months=months, **capital),
    )


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "accu.txt").write_text("甲\r\n乙\r\n", "utf-8-sig")
    (tmp_path / "law.txt").write_text("347\n133\n264\n")
    return ContestLists.read(tmp_path)


@pytest.mark.parametrize(
    ("predicted", "true", "score"),
    [
        (12, 12, 1),
        (10, 12, 1),
        (9, 12, 0.8),
        (24, 12, 0.4),
        (60, 12, 0),
        (-1, -1, 1),
        (-1, -2, 0),
        (300, -1, 0),
        (-2, 0, 0),
        (None, 0, 0),
    ],
)
def test_months_score(predicted, true, score):
    assert months_score(predicted, true) == pytest.approx(score)


def test_the_three_scores_worked_by_hand():
    def case(charges, term):
        return Case("", "", articles=("264",), charges=tuple(charges), term=term)

    answered = [
        (case("甲", Term(6)), answer_of("甲", 4)),
        (case("甲乙", Term(life=True)), answer_of("甲丙")),
        (case("乙", Term(death=True)), answer_of("乙")),
        (case("乙", Term(death=True)), answer_of("", death=0.6, life=0.3)),
    ]
    micro, macro = 2 * 3 / (4 + 5), (1 + 0.5 + 0 + 199) / 202
    expected = {"charges": 50 * (micro + macro), "articles": 100, "term": 25 * (0.8 + 1 + 0 + 1)}
    assert contest_scores(answered) == pytest.approx(
        {f"contest_{k}": v for k, v in expected.items()}
    )


def test_answers_are_numbered_by_line(lists):
    assert lists.answer(answer_of("乙")).to_dict() == {
        "accusation": [2],
        "articles": [3],
        "imprisonment": -1,
    }
    with pytest.raises(DecisisError, match='does not list "丙"'):
        lists.answer(answer_of("丙"))


def predictions(tmp_path, rows, ids, lists=None):
    path = tmp_path / "theirs.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return read_predictions(path, ids, lists)


def test_every_shape_of_prediction_reads_the_same(tmp_path, lists):
    rows = [
        answer_of("乙", 5).to_dict(),
        {"articles": [264], "charges": ["[乙]罪"], "term": 5},
        {"articles": "264", "charges": "乙", "term": {"label": "1-6", "months": 5}},
        {"articles": [3], "accusation": [2], "imprisonment": 5},
    ]
    assert predictions(tmp_path, rows, "abcd", lists) == [answer_of("乙", 5)] * 4


def test_predictions_are_matched_by_id(tmp_path):
    rows = [{"id": i, "articles": [], "charges": [], "term": i} for i in (2, 1)]
    assert [answer.term.months for answer in predictions(tmp_path, rows, "12")] == [1, 2]
    for ids, message in [("13", "the id '3'"), ("123", "2 predictions for 3 cases")]:
        with pytest.raises(DecisisError, match=message):
            predictions(tmp_path, rows, ids)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([1], "row 1"),
        ({"articles": [], "term": 3}, "no 'charges'"),
        ({"articles": [], "charges": [], "term": "long"}, "none of 0, 1-6"),
        ({"articles": [], "charges": [], "term": 10**400}, "row 1: int too large"),
        ({"articles": [], "accusation": [0], "imprisonment": 3}, "has no line 0"),
    ],
)
def test_a_bad_prediction_is_reported_with_its_row(row, message, tmp_path, lists):
    with pytest.raises(DecisisError, match=message):
        predictions(tmp_path, [row], "a", lists)


def test_a_prediction_that_is_nested_too_deeply_is_reported_with_its_row(tmp_path):
    (path := tmp_path / "theirs.jsonl").write_text("[" * 100_000)
    with pytest.raises(DecisisError, match="row 1"):
        read_predictions(path, ["a"], None)


def test_the_bootstrap_is_paired_and_has_the_textbook_width():
    choose = random.Random(0).choice
    gold = [{choose("abc")} for _ in range(1000)]
    theirs = [{"z"}] * 500 + gold[500:]
    ours = [{"z"}] * 450 + gold[450:]
    accuracy, macro = paired_bootstrap("charge", ours, theirs, gold)
    margin = 196 * (0.05 * 0.95 / 1000) ** 0.5
    assert (accuracy.ours, accuracy.theirs) == pytest.approx((55, 50))
    assert accuracy.interval == pytest.approx((5 - margin, 5 + margin), abs=0.2)
    assert macro.theirs == pytest.approx(200 / 3, abs=0.2)
    assert max(accuracy.p_value, macro.p_value) < 0.002
    assert {d.p_value for d in paired_bootstrap("charge", ours, ours, gold)} == {1}


@pytest.mark.parametrize("corpus", ["cail", "cail_single"])
def test_evaluation_agrees_with_the_independent_scorer(corpus, shared):
    path = shared / "data" / corpus / "valid.jsonl.xz"
    gold = [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]
    cases = list(read(path))
    model = JudgmentPredictor(method="svm").fit(cases[::3])
    scorer = runpy.run_path(shared / "baselines" / "score.py")["judgment"]
    # The scorer compares spellings, where Decisis counts all forms of a name or article as one.
    pairs = list(comparable(model.pairs(cases)))
    for row, (case, _) in zip(gold, pairs, strict=True):
        row["meta"] |= {"accusation": case.charges, "relevant_articles": case.articles}
    expected = scorer([answer.to_dict() for _, answer in pairs], gold)
    evaluation = model.evaluate(cases)
    for task, scores in evaluation.scores.items():
        assert scores.micro.f1 == pytest.approx(expected[f"{task}_micro"])
        assert scores.macro.f1 == pytest.approx(expected[f"{task}_macro"])
    assert evaluation.measures["months"] == pytest.approx(expected["months"])

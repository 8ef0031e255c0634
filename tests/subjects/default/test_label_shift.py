import numpy as np
import pytest

import decisis
from decisis.subjects.default.label_shift import recent_shift, single_example_shift


def test_a_label_that_became_common_rises_and_one_that_died_out_falls():
    positive = np.eye(2, dtype=bool)[np.repeat([0, 1, 0], 64)]
    shift = recent_shift(positive, np.repeat([2001, 2002, 0], 64))
    # The years weigh (1/4)³ and (3/4)³, so the labels have 1 and 27 examples, for 14 expected.
    np.testing.assert_allclose(shift, 0.75 * np.log([6 / 19, 32 / 19]))


@pytest.mark.parametrize("year", [0, 2001])
def test_nothing_shifts_without_two_years(year):
    assert not recent_shift(np.eye(3, dtype=bool), np.full(3, year)).any()


def test_single_examples_count_less_only_where_few_labels_have_two():
    np.testing.assert_allclose(
        np.exp(single_example_shift(np.array([1] * 5 + [2]))), [0.5] * 5 + [1]
    )
    assert not single_example_shift(np.array([1, 1, 2, 2, 9])).any()


@pytest.mark.parametrize(
    ("column", "old", "new"),
    [
        ("year", 1999, 2020),
        ("date", "31/12/1999", "2020年1月2日"),
        ("date", 19991231, "2020-01-02"),
    ],
)
def test_a_saved_model_prefers_the_heading_that_replaced_another(tmp_path, column, old, new):
    def rows(text, label, when):
        return [{"text": f"{text} case{i}", "labels": [label], column: when} for i in range(30)]

    text, other = "the debtor could not pay", "the driver hit a cyclist"
    corpus = rows(text, "A", old) + rows(text, "B", new) + rows(other, "C", old)
    decisis.SubjectClassifier().fit(corpus).save(tmp_path / "m")
    [answer] = decisis.load(tmp_path / "m").predict([text], threshold=0.01)
    scores = {scored.label: scored.score for scored in answer.labels}
    assert scores["B"] > 1.5 * scores["A"]

import json

import datasets
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.metrics import f1_score, get_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.preprocessing import MultiLabelBinarizer

import decisis
from decisis.errors import InputError
from decisis.samples import sample

DECISIONS = list(decisis.read(sample("decisions_en.jsonl")))
TEXTS, LABELS = [d.text for d in DECISIONS], [d.label_names for d in DECISIONS]
BINARIZER = MultiLabelBinarizer().fit(LABELS)
MATRIX, FIRST = BINARIZER.transform(LABELS), np.array([labels[0] for labels in LABELS])
FOLDS = KFold(2, shuffle=True, random_state=0)


def subjects():
    return decisis.SubjectClassifier(method="paper")


@pytest.mark.parametrize(
    "y", [MATRIX, MATRIX.tolist(), csr_array(MATRIX), pd.Series(MATRIX.tolist()), MATRIX > 0]
)
def test_an_indicator_matrix_in_any_container(y):
    model = subjects().fit(TEXTS, y)
    assert model.classes_.tolist() == list(range(MATRIX.shape[1]))
    assert np.asarray(model.predict(TEXTS)).tolist() == MATRIX.tolist()


def test_an_indicator_matrix_as_a_column_of_the_input():
    model = subjects().fit(pd.DataFrame({"text": TEXTS, "labels": MATRIX.tolist()}))
    assert sorted(map(int, model.classes_)) == list(range(MATRIX.shape[1]))


def test_scorers_read_the_answers_own_labels_and_scores():
    y = pd.DataFrame(MATRIX, columns=BINARIZER.classes_).iloc[:, ::-1].assign(Unused=0)
    model = decisis.SubjectClassifier().fit(TEXTS[::2], y[::2])
    answers, table = model.predict(TEXTS[1::2]), model.predict_proba(TEXTS[1::2])
    assert model.classes_.tolist() == list(y)
    given = [[name in [s.label for s in a.labels] for name in y] for a in answers]
    assert get_scorer("f1_micro")(model, TEXTS[1::2], y[1::2]) == pytest.approx(
        f1_score(y[1::2], given, average="micro")
    )
    for answer, row in zip(answers, table, strict=True):
        for scored in answer.labels + answer.runners_up:
            assert row[list(y).index(scored.label)] == pytest.approx(scored.score, abs=1e-4)
    assert not table[:, -1].any()


def test_one_label_for_each_text():
    numbers = np.unique(FIRST, return_inverse=True)[1] * 5  # so that 10 sorts after 5
    model = subjects().fit(TEXTS, numbers)
    assert model.classes_.tolist() == sorted(set(numbers))
    table = model.predict_proba([*TEXTS, ""])
    assert table.sum(axis=1) == pytest.approx(1)
    assert model.classes_[table[:-1].argmax(axis=1)].tolist() == numbers.tolist()
    assert np.asarray(model.predict([""])).tolist() == [np.bincount(numbers).argmax()]
    with pytest.raises(InputError, match="no text"):
        np.asarray(model.predict([{"text": None}]))


def test_two_classes():
    y = MATRIX[:, 0]
    model = subjects().fit(TEXTS[::2], y[::2])
    expected = roc_auc_score(y[1::2], model.predict_proba(TEXTS[1::2])[:, 1])
    assert get_scorer("roc_auc")(model, TEXTS[1::2], y[1::2]) == expected > 0.8


def test_model_selection():
    search = GridSearchCV(subjects(), {"seed": [0, 1]}, scoring="f1_macro", cv=FOLDS)
    assert search.fit(TEXTS, MATRIX).best_score_ > 0.3
    assert (cross_val_predict(subjects(), TEXTS, FIRST, cv=FOLDS) == FIRST).mean() > 0.5
    assert np.isfinite(cross_val_score(subjects(), TEXTS, LABELS, cv=2)).all()


def test_a_data_sets_column_names_the_labels():
    data = datasets.Dataset.from_dict({"text": TEXTS, "label": FIRST}).class_encode_column("label")
    answers = subjects().fit(data["text"], data["label"]).predict(data[:5])
    assert [answer.labels[0].label for answer in answers] == FIRST[:5].tolist()
    assert np.asarray(answers).tolist() == data["label"][:5]


def test_a_loaded_model_has_its_labels_as_classes(quick_models):
    model = decisis.load(quick_models["subjects"])
    assert model.classes_.tolist() == BINARIZER.classes_.tolist()
    assert model.predict_proba([]).shape == (0, len(model.classes_))
    assert not model.predict_proba("").any()
    assert not hasattr(clone(model), "classes_")


@pytest.mark.parametrize("method", ["default", "svm"])
def test_charges(method):
    cases = list(map(json.loads, sample("cases_zh.jsonl").read_text("utf-8").splitlines()))
    y = np.array([f"{case['meta']['accusation'][0]}罪" for case in cases])
    inputs = [case["fact"] for case in cases] if method == "default" else cases
    model = decisis.JudgmentPredictor(method=method).fit(inputs[::2], y[::2])
    assert model.classes_.tolist() == sorted(set(y[::2]))
    assert get_scorer("f1_macro")(model, inputs[1::2], y[1::2]) > 0.8
    best = model.classes_[model.predict_proba(inputs[1::2]).argmax(axis=1)]
    assert (best == y[1::2]).mean() > 0.8 < model.score(inputs[1::2], y[1::2])
    with pytest.raises(InputError, match="validation"):
        model.fit(cases, cases)


def test_the_laws_model_gives_every_offence_the_score_of_its_answer():
    model, text = decisis.load("law:cn"), sample("facts_zh.txt").read_text("utf-8")
    [answer], [row, declined] = model.predict(text), model.predict_proba([text, TEXTS[0]])
    best = model.classes_[row.argmax()], pytest.approx(row.max(), abs=1e-4)
    assert best == (answer.charges[0].label, answer.charges[0].score)
    assert not declined.any()

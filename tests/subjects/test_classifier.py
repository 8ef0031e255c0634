import json
import unicodedata
from pathlib import Path

import pytest

import decisis
from decisis.errors import DecisisError, InputError
from decisis.samples import sample
from decisis.subjects.classifier import OUT_OF_DOMAIN

STORED = Path(__file__).parents[1] / "stored"
UNSEEN = sample("decision_en.txt").read_text("utf-8")
ROWS = [json.loads(line) for line in sample("decisions_en.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module", params=["default", "paper"])
def method(request):
    return request.param


@pytest.fixture(scope="module")
def model(method):
    return decisis.SubjectClassifier(method=method).fit(ROWS)


def names(answer):
    return [scored.label for scored in answer.labels]


def test_an_unseen_decision_without_an_area_gets_its_subject(model):
    [answer] = model.predict(UNSEEN)
    assert names(answer)[0] == "Unfair dismissal"
    assert set(names(answer)) <= {"Unfair dismissal", "Unpaid wages"}


def test_a_stated_area_rules_out_other_areas_labels(method):
    model = decisis.SubjectClassifier(method=method).fit(ROWS)
    [answer] = model.predict({"text": UNSEEN, "area": "criminal"}, threshold=0.001)
    assert set(names(answer)) <= {"Fraud", "Theft"}


def test_max_labels_and_threshold_work_at_prediction_time(model):
    [generous], [single], [strict] = (
        model.predict(UNSEEN, **options)
        for options in ({"threshold": 0}, {"threshold": 0, "max_labels": 1}, {"threshold": 1})
    )
    scores = [scored.score for scored in generous.labels]
    assert len(scores) == 4
    assert scores == sorted(scores, reverse=True)
    assert names(single) == names(generous)[:1]
    assert names(strict) == []
    assert strict.runners_up[0] == generous.labels[0]


@pytest.mark.parametrize("text", ["", " \n", "12345", "被告人盗窃他人财物"])
def test_text_without_known_words_gets_no_label(model, text):
    [answer] = model.predict([decisis.Document("x", text)])
    assert (answer.labels, answer.reason) == ([], OUT_OF_DOMAIN)


def test_line_ends_and_accents_do_not_move_a_long_decisions_scores(model):
    text = "\n".join(f"Café {row['text']}" for row in ROWS)
    saved = unicodedata.normalize("NFD", text).replace("\n", "\r\n")
    clean, varied = model.predict([text, saved], threshold=0)
    assert clean.labels == varied.labels


def test_the_same_seed_gives_the_same_file_on_any_number_of_cores(method, tmp_path, monkeypatch):
    for threads in "13":
        monkeypatch.setenv("DECISIS_THREADS", threads)
        decisis.SubjectClassifier(method=method, seed=5).fit(ROWS).save(tmp_path / threads)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


def test_a_saved_model_answers_the_same_and_holds_no_text(model, tmp_path):
    model.save(tmp_path / "model")
    assert decisis.load(tmp_path / "model").predict(ROWS) == model.predict(ROWS)
    assert b"staircase" not in (tmp_path / "model").read_bytes()


def test_a_stored_model_gives_the_answers_that_it_gave(method):
    expected = json.loads((STORED / "subjects-answers.json").read_text("utf-8"))[method]
    [answer] = decisis.load(STORED / f"subjects-{method}.decisis").predict(UNSEEN, threshold=0)
    assert {s.label: s.score for s in answer.labels} == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("kind", ["default", "paper", "vocabulary"])
def test_a_stored_model_of_format_2_gives_the_answers_that_it_gave(kind):
    """The vocabulary's has a latent space, a prior, a hierarchy and labels with sparse weights."""
    expected = json.loads((STORED / "subjects-2-answers.json").read_text("utf-8"))[kind]
    model = decisis.load(STORED / f"subjects-2-{kind}.decisis")
    [answer] = model.predict(UNSEEN, threshold=0, max_labels=10)
    assert {s.label: s.score for s in answer.labels} == pytest.approx(expected, abs=1e-3)


def test_twenty_documents_and_a_label_of_one_example_train_and_are_weak(method):
    rows = [*ROWS[:19], {"text": "The will was not witnessed.", "labels": ["Probate"]}]
    model = decisis.SubjectClassifier(method=method).fit(rows)
    assert model.labels["Probate"].examples == 1
    assert all(label.weak for label in model.labels.values())


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_corpus_too_small_to_share_any_word_is_refused(method, size):
    texts = ["alpha", "beta", "gamma", "delta", "omega"][:size]
    with pytest.raises(InputError, match="no word stands in 3"):
        decisis.SubjectClassifier(method=method).fit(texts, texts)


def test_one_label_can_be_learnt_against_documents_with_none(method):
    rows = [{"text": r["text"], "labels": ["Theft"] * ("Theft" in r["labels"])} for r in ROWS]
    model = decisis.SubjectClassifier(method=method).fit(rows)
    assert [names(answer) for answer in model.predict(rows)] == [row["labels"] for row in rows]
    assert names(model.predict(UNSEEN)[0]) == []


def test_an_untrained_model_and_a_wrong_setting_say_what_to_do():
    with pytest.raises(DecisisError, match="Call fit"):
        decisis.SubjectClassifier().predict("text")
    with pytest.raises(InputError, match="'default' or 'paper'"):
        decisis.SubjectClassifier(method="best")


def test_where_labels_are_needed_a_lone_string_is_a_path(model, method):
    path = str(sample("decisions_en.jsonl"))
    assert decisis.SubjectClassifier(method=method).fit(path).header == model.header
    assert model.evaluate(path) == model.evaluate(ROWS)


def test_a_document_with_bare_names_for_labels_is_refused():
    with pytest.raises(InputError, match="give a dict"):
        decisis.Document("a", "text", ("Theft",))


def test_no_label_is_forced_on_a_text_that_fits_none_of_its_area():
    model = decisis.SubjectClassifier().fit(ROWS)
    text = next(row["text"] for row in ROWS if row["labels"] == ["Negligence"])
    assert names(model.predict({"text": text, "area": "Criminal"})[0]) == []


def test_a_language_that_was_not_trained_on_is_declined_and_named(method, tmp_path):
    english, hungarian = (list(decisis.read(sample(f"decisions_{c}.jsonl"))) for c in ("en", "hu"))
    decisis.SubjectClassifier(method=method).fit(english + hungarian[:1]).save(tmp_path / "model")
    model = decisis.load(tmp_path / "model")
    [answer] = model.predict(hungarian[1], threshold=0)
    assert (answer.labels, answer.language) == ([], "hu")
    assert answer.reason == "The text is in Hungarian, and this model has seen only English."
    assert not model.predict_proba(hungarian[1]).any()
    both = decisis.SubjectClassifier(method=method).fit(english + hungarian)
    assert not any(answer.language for answer in both.predict(english + hungarian))


@pytest.mark.parametrize(("label", "warned"), [("Tort, Land", True), ("Tort, Slander", False)])
def test_labels_that_seem_separated_by_commas_get_a_warning(label, warned, caplog):
    texts = [d.text for d in decisis.read(sample("decisions_en.jsonl"))]
    decisis.SubjectClassifier(method="paper").fit(texts, ["Tort", "Land", label] * 16)
    assert ("comma" in caplog.text) == warned

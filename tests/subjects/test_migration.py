from pathlib import Path

import pytest

import decisis
from decisis.learning.model_file import FORMAT, ModelFile
from decisis.samples import sample


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_format_1_model_is_saved_in_todays_format_and_answers_the_same(method, tmp_path):
    stored = Path(__file__).parents[1] / "stored" / f"subjects-{method}.decisis"
    model = decisis.load(stored)
    model.save(tmp_path / "saved")
    formats = [ModelFile.read(path).header.format for path in (stored, tmp_path / "saved")]
    assert formats == [1, FORMAT]
    documents = list(decisis.read(sample("decisions_en.jsonl")))
    assert decisis.load(tmp_path / "saved").predict(documents) == model.predict(documents)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_format_1_model_declines_a_language_whose_words_it_lacks(method, tmp_path):
    model = decisis.load(Path(__file__).parents[1] / "stored" / f"subjects-{method}.decisis")
    model.save(tmp_path / "saved")
    for each in model, decisis.load(tmp_path / "saved"):
        answers = each.predict(decisis.read(sample("decisions_hu.jsonl")), threshold=0)
        assert {(answer.language, len(answer.labels)) for answer in answers} == {("hu", 0)}


def test_a_format_1_model_that_stems_the_wrong_language_still_answers_its_own(tmp_path):
    english = list(decisis.read(sample("decisions_en.jsonl")))
    decisis.SubjectClassifier(language="hu").fit(english[::2]).save(tmp_path / "model")
    file = ModelFile.read(tmp_path / "model")
    del file.header.details["languages"]
    assert not any(a.language for a in decisis.SubjectClassifier.restore(file).predict(english))

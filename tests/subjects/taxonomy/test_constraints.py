from dataclasses import replace
from pathlib import Path

import pytest

import decisis
from decisis.samples import sample
from decisis.subjects.answers import ScoredSubject, Subjects
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.taxonomy.constraints import constrained
from decisis.subjects.taxonomy.schema import Taxonomy

STORED = Path(__file__).parents[2] / "stored" / "taxonomy.yaml"
TAXONOMY = decisis.read_taxonomy(STORED)
OTHER = "Other civil matter"


def constrain(labels, runners_up, area, **fields):
    labels, runners_up = (
        [ScoredSubject(label=name, id=name, score=score) for name, score in some.items()]
        for some in (labels, runners_up)
    )
    answer = Subjects(id="1", labels=labels, runners_up=runners_up, **fields)
    return {s.label: s.score for s in constrained(answer, area, TAXONOMY, SubjectOptions()).labels}


@pytest.mark.parametrize(
    ("labels", "runners_up", "area", "expected"),
    [
        ({"Theft": 0.9, "Negligence": 0.6}, {}, "Civil", {"Negligence": 0.6}),
        ({"Theft": 0.9, "Negligence": 0.6}, {}, None, {"Theft": 0.9, "Negligence": 0.6}),
        ({OTHER: 0.9, "Negligence": 0.6}, {}, "Civil", {"Negligence": 0.6}),
        ({}, {"Negligence": 0.2}, "Civil", {OTHER: 0.8}),
        ({}, {"Negligence": 0.2}, None, {OTHER: 0.8}),
        ({}, {"Theft": 0.2}, "Criminal", {}),
        ({}, {}, None, {}),
    ],
)
def test_areas_and_other(labels, runners_up, area, expected):
    assert constrain(labels, runners_up, area) == expected


def test_an_out_of_domain_text_does_not_get_the_other_label():
    assert constrain({}, {}, "Civil", reason="Unfamiliar.") == {}


@pytest.fixture
def model(tmp_path):
    archive = (
        replace(d, labels=(), complete=False) for d in decisis.read(sample("decisions_en.jsonl"))
    )
    decisis.SubjectClassifier(method="paper", taxonomy=STORED).fit(archive).save(tmp_path / "m")
    return decisis.load(tmp_path / "m")


def test_a_model_carries_its_taxonomy(model):
    assert model.taxonomy == TAXONOMY
    assert decisis.SubjectClassifier(**model.get_params()).taxonomy == TAXONOMY


def test_a_model_follows_renamed_and_merged_labels(model, tmp_path):
    text = sample("decision_en.txt").read_text("utf-8")
    before = model.predict([text])[0].labels
    assert {scored.label for scored in before} == {"Unfair dismissal", "Unpaid wages"}

    merged = {"id": "unfair-dismissal", "name": "Work", "formerly": ["unpaid-wages"]}
    edited = Taxonomy(language="en", labels=[merged])
    model.adopt(edited).save(tmp_path / "m")
    model = decisis.load(tmp_path / "m")
    assert model.predict([text])[0].labels == [
        ScoredSubject(label="Work", id="unfair-dismissal", score=before[0].score)
    ]
    assert model.taxonomy == model.get_params()["taxonomy"] == edited
    assert Taxonomy(**model.header.settings["taxonomy"]) == TAXONOMY
    assert model.score([text], [["Unpaid wages"]]) == 1


def test_a_model_file_cannot_name_a_file_to_read(model, tmp_path):
    model.header.settings["taxonomy"] = str(STORED)
    model.save(tmp_path / "m")
    with pytest.raises(decisis.DecisisError, match="damaged"):
        decisis.load(tmp_path / "m")

import pytest

from decisis import Document, Label
from decisis.errors import InputError
from decisis.subjects.answers import ScoredSubject, Subjects
from decisis.subjects.evaluation import measure


def pair(true, predicted):
    answer = Subjects(
        id="1", labels=[ScoredSubject(label=name, id=name, score=0.9) for name in predicted]
    )
    return Document("1", "", tuple(map(Label, true)), complete=True), answer


def test_matches_and_points_by_rarity():
    pairs = [pair("AB", "AB"), pair("", ""), pair("AC", "C"), pair("B", "A"), pair("D", "")]
    measures = measure(pairs, {"A": 200, "B": 50, "C": 49}).measures
    assert [measures[f"{kind}_match_percent"] for kind in ("complete", "partial", "no")] == [
        40,
        20,
        40,
    ]
    assert measures["rarity_points_per_document"] == (1 + 5 + 10) / 5
    assert measures["rarity_points_percent"] == pytest.approx(100 * 16 / (6 + 11 + 5 + 10))


def test_class_numbers_are_not_scored_against_names():
    with pytest.raises(InputError, match="labels are numbers"):
        measure([pair("0", "A"), pair("1", "B")], {"A": 5, "B": 5})
    assert measure([pair("3", "3"), pair("8", "A")], {"3": 5, "A": 5}).documents == 2

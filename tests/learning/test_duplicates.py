import random

import numpy as np
import pytest

import decisis
from decisis.languages.catalogue import language_named
from decisis.learning.duplicates import near_duplicate_groups
from decisis.text.counts import count
from decisis.text.tokens import WordSplitter

split = WordSplitter(list)
SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
WORDS = [a + b + "x" for a in SYLLABLES for b in SYLLABLES]
HEADER = "Downloaded from the court's register\n"


def random_texts(number, words, seed=0):
    choices = random.Random(seed).choices
    return [" ".join(choices(WORDS, k=words)) for _ in range(number)]


def groups(texts, related=None):
    return near_duplicate_groups([count(split(texts[:7])), count(split(texts[7:]))], related)


@pytest.mark.parametrize("words", [30, 300, 3000])
def test_edited_copies_join_their_original_and_nothing_else(words):
    texts = random_texts(50, words)
    anonymised = [" ".join(["the claimant", *text.split()[words // 15 :]]) for text in texts]
    found = groups([*texts, *(HEADER + text for text in texts), *anonymised])
    assert found.tolist() == list(range(50)) * 3


def test_formulaic_cases_stay_apart():
    """Three quarters of each text is the same form."""
    [form] = random_texts(1, 90, seed=1)
    assert len(set(groups([f"{form} {facts}" for facts in random_texts(2000, 30)]))) == 2000


def test_equal_texts_are_one_group_even_if_all_their_words_are_common():
    texts = [f"{a} {b}" for a in WORDS[:20] for b in WORDS[20:40]]
    found = near_duplicate_groups([count(split(texts * 2), 1)]).tolist()
    assert found[:400] == found[400:]
    assert len(set(found)) > 390


def test_related_documents_share_a_group_with_each_others_copies():
    texts = random_texts(9, 100)
    related = np.array([5, 5, *range(10, 18)])
    assert groups([*texts, texts[1]], related).tolist() == [0, 0, *range(1, 8), 0]


def test_texts_without_words_resemble_nothing():
    assert groups(["", "", *random_texts(8, 5)]).tolist() == list(range(10))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_random_labels_with_look_alike_copies_score_as_chance(method):
    texts = random_texts(100, 150)
    labels = random.Random(1).choices(["One", "Two", "Three"], k=100)
    model = decisis.SubjectClassifier(method=method, language="en")
    model.fit(texts + [HEADER + text for text in texts], labels * 2)
    assert model.header_.validation["micro_f1"] < 55  # giving every label scores 50


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_name_in_three_copies_of_one_decision_is_not_in_the_model(method, tmp_path):
    first, *others = random_texts(61, 300)
    copies = [f"{'Page one. ' * i}Mr Quillfeather. {first}" for i in range(3)]
    model = decisis.SubjectClassifier(method=method, language="en")
    model.fit([*copies, *others], ["Rare"] * 3 + ["One", "Two"] * 30).save(tmp_path / "m")
    name = count(language_named("en").tokenize(["Quillfeather"])).features
    assert name.tobytes() not in (tmp_path / "m").read_bytes()

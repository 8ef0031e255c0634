import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis.learning.evidence import Sentences


def passages(text, places, weights, **lengths):
    return Sentences(text, places, **lengths).best(weights)


def test_sentences_come_by_weight_and_do_not_end_at_abbreviations():
    sentences = [
        "The hearing took place on a Monday in the spring.",
        "Mr. Lee was dismissed without any notice or warning.",
        "His wages for the last three months remain unpaid.",
    ]
    text = " ".join(sentences)
    places = [text.index(word) for word in ("Monday", "dismissed", "notice", "wages")]
    found = passages(text, np.array(places), np.array([0.1, 1, 1, 3]))
    assert [(p.text, p.weight) for p in found] == [(sentences[2], 3), (sentences[1], 2)]


@given(st.text("ab .。\n", max_size=600))
def test_a_passage_is_the_text_at_its_offsets(text):
    found = passages(text, np.arange(len(text)), np.ones(len(text)), shortest=5, longest=30)
    assert bool(found) == bool(text.strip())
    assert all(text[p.start : p.end] == p.text == p.text.strip() for p in found)


@given(st.lists(st.lists(st.tuples(*[st.integers(-3, 3)] * 2), min_size=1), min_size=1, max_size=6))
def test_splitting_only_promising_paragraphs_finds_the_best_of_all_sentences(paragraphs):
    sentence = "The tenant has not paid the rent since the spring."
    text = "\n".join(" ".join([sentence] * len(paragraph)) for paragraph in paragraphs)
    weights = np.concatenate(paragraphs)
    starts = np.arange(len(weights)) * (len(sentence) + 1)
    ranked = sorted(zip(-weights.sum(axis=1), starts, strict=True))[:3]
    expected = [(start, -less) for less, start in ranked if less < min(0, 0.2 * ranked[0][0])]
    found = passages(text, (starts[:, None] + [4, 30]).ravel(), weights.ravel())
    assert [(p.start, p.weight) for p in found] == expected


def test_a_hungarian_citation_stays_in_its_sentence():
    cited = (
        "A felelősséget a kárért a bíróság végül a 2013. évi V. törvény 6:519. §-ára alapította."
    )
    [found] = passages(f"{cited} A perköltséget az alperes viseli.", np.array([3]), np.ones(1))
    assert found.text == cited


@pytest.mark.parametrize("line_end", ["\n", " \r\n", "\n\n"])
def test_a_sentence_is_whole_across_printed_lines(line_end):
    lines = [
        "The hearing took place on a Monday in the spring. As in Roe v. Doe, the",
        "claimant was dismissed without any notice or warning; his wages are",
        "still unpaid. The employer did not attend, and sent nobody to speak.",
    ]
    text = line_end.join(["Background", *lines])
    [found] = passages(text, np.array([text.index("dismissed")]), np.ones(1))
    assert found.text == text[text.index("As in") : text.index(" The employer")]


def test_a_name_is_evidence_only_where_no_sentence_is():
    name, sentence = (
        "Ann Lee JA (delivering the judgment of the court):",
        "The lease was forfeited.",
    )
    text, places = f"{name}\n{sentence}", np.array([0, len(name) + 5])
    assert [p.text for p in passages(text, places, np.array([9.0, 1]))] == [sentence]
    assert [p.text for p in passages(text, places, np.array([9.0, 0]))] == [name]

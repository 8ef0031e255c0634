import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from decisis.learning.vocabulary import MIN_DOCUMENTS, RAW, SUBLINEAR, Vocabulary
from decisis.text.counts import count
from decisis.text.tokens import WordSplitter

split = WordSplitter(list)
WORDS = [a + b for a in "abcde" for b in "xyz"]


@pytest.mark.parametrize("sublinear", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_vectors_equal_scikit_learns_tfidf(seed, sublinear):
    random = np.random.default_rng(seed)
    texts = [" ".join(random.choice(WORDS, random.integers(40))) for _ in range(30)]
    chunks = [count(split(texts[:11])), count(split(texts[11:]))]
    ours = Vocabulary.fit(chunks).matrix(chunks, SUBLINEAR if sublinear else RAW).toarray()
    recipe = TfidfVectorizer(ngram_range=(1, 2), min_df=MIN_DOCUMENTS, sublinear_tf=sublinear)
    theirs = recipe.fit_transform(texts).toarray()
    assert ours.shape == theirs.shape
    np.testing.assert_allclose(
        ours @ ours.T, theirs @ theirs.T, atol=1e-5
    )  # columns' order differs


def test_a_word_of_few_documents_is_not_kept():
    vocabulary = Vocabulary.fit([count(split(["court kovács kovács"] * 2 + ["court"]), 1)])
    assert vocabulary.columns(count(split(["court kovács"]), 1).features).tolist() == [0, -1]


def test_most_keeps_the_commonest():
    vocabulary = Vocabulary.fit([count(split(["a b c"] * 3 + ["b"]), 1)], most=1)
    assert vocabulary.columns(count(split(["a b c"]), 1).features).tolist() == [-1, 0, -1]


def test_a_group_counts_as_one_document_with_all_its_words():
    texts = ["court kovács", "court appeal", "court kovács", "court appeal", "kovács appeal"]
    chunks = [count(split(texts[:2]), 1), count(split(texts[2:]), 1)]
    grouped = Vocabulary.fit(chunks, groups=np.array([7, 1, 7, 2, 7]))
    merged = Vocabulary.fit([count(split(["court kovács appeal", *["court appeal"] * 2]), 1)])
    assert grouped.columns(count(split(["kovács"]), 1).features).tolist() == [-1]
    np.testing.assert_equal(grouped.arrays(), merged.arrays())

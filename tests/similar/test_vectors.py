import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from decisis.languages.catalogue import language_named
from decisis.learning.simd import SIMD_BATCH
from decisis.similar.vectors import (
    BUCKETS,
    MAX_TERMS,
    MAX_VALUE,
    VALUE_BITS,
    DocumentFrequencies,
    cosines,
    cosines_of_each,
    count_terms,
)

buckets = st.integers(0, 30) | st.just(BUCKETS - 1)
vectors = st.dictionaries(buckets, st.integers(0, MAX_VALUE))


def packed(vector):
    return np.array([bucket << VALUE_BITS | value for bucket, value in vector.items()], np.uint32)


@given(vectors, st.lists(vectors, min_size=1, max_size=5))
def test_cosines_equal_the_plain_products(query, rows):
    bounds = np.cumsum([0, *map(len, rows)])
    found = cosines(packed(query), np.concatenate([*map(packed, rows)]), bounds[:-1], bounds[1:])
    plain = [
        sum(query.get(b, 0) * value for b, value in row.items()) / MAX_VALUE**2 for row in rows
    ]
    assert found.tolist() == pytest.approx(plain)


def test_stems_and_references_are_counted():
    tokens = language_named("en").tokenize(["Wages, wage and WAGES", ""])
    full, empty = count_terms(tokens, [["§ Act", "§ Act"], []])
    assert sorted(full & MAX_VALUE) == [1, 2, 3]
    assert len(empty) == 0


def test_of_terms_that_weigh_the_same_the_first_are_kept():
    terms = packed(dict.fromkeys(range(2 * MAX_TERMS), 1) | {9000: 5})
    vector = DocumentFrequencies(np.full(BUCKETS, 10, np.int32), 100).vector(terms)
    assert (vector >> VALUE_BITS).tolist() == [*range(MAX_TERMS - 1), 9000]


def test_a_long_text_keeps_its_highest_weighted_terms_at_unit_length():
    terms = packed({bucket: 9 if bucket % 4 == 0 else 1 for bucket in range(4 * MAX_TERMS)})
    vector = DocumentFrequencies(np.full(BUCKETS, 10, np.int32), 100).vector(terms)
    assert (vector >> VALUE_BITS).tolist() == list(range(0, 4 * MAX_TERMS, 4))
    assert np.linalg.norm(vector & MAX_VALUE) == pytest.approx(MAX_VALUE, rel=0.01)


@given(st.lists(vectors, min_size=1, max_size=SIMD_BATCH), st.lists(vectors, min_size=1))
def test_queries_in_a_batch_get_the_cosines_that_each_gets_alone(queries, rows):
    def short(vector):  # of at most unit length, as all real ones are
        return packed({bucket: value // 6 for bucket, value in vector.items()})

    bounds = np.cumsum([0, *map(len, rows)])
    stored = np.concatenate([*map(short, rows)]), bounds[:-1], bounds[1:]
    alone = [cosines(short(query), *stored).tolist() for query in queries]
    assert cosines_of_each([*map(short, queries)], *stored).tolist() == alone

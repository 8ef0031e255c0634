import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import random_array
from sklearn.feature_selection import f_classif

from decisis.learning.selection import Moments, best, explained_variance
from decisis.learning.sparse import keep_columns, sort_rows, submatrix


def some_rows(seed):
    return random_array((60, 25), density=0.3, format="csr", dtype=np.float32, rng=seed)


@pytest.mark.parametrize("seed", range(3))
def test_explained_variance_gives_anovas_f(seed):
    rows, positive = some_rows(seed), np.arange(60) % 4 == 0
    share = explained_variance(Moments.of(rows, positive), Moments.of(rows, np.ones(60, bool)))
    expected = f_classif(rows.toarray().astype(float), positive)[0]
    np.testing.assert_allclose(58 * share / (1 - share), expected, rtol=1e-3, atol=1e-5)


def test_a_single_class_explains_no_variance():
    everything = Moments.of(some_rows(0), np.ones(60, bool))
    assert not explained_variance(everything, everything).any()


@given(st.lists(st.integers(0, 4), max_size=30), st.integers(1, 12))
def test_best_breaks_ties_by_index(scores, most):
    ranked = sorted(range(len(scores)), key=lambda place: -scores[place])[:most]
    assert best(np.array(scores), most).tolist() == sorted(p for p in ranked if scores[p])


@given(st.sets(st.integers(0, 24)), st.booleans())
def test_keep_columns_equals_indexing(columns, consume):
    rows, columns = some_rows(1), np.array(sorted(columns), int)
    expected = rows.toarray()[:, columns]
    np.testing.assert_array_equal(keep_columns(rows, columns, consume).toarray(), expected)


@given(st.lists(st.integers(0, 59)), st.sets(st.integers(0, 24)))
def test_submatrix_equals_indexing(chosen, columns):
    rows, chosen, columns = some_rows(1), np.array(chosen, int), np.array(sorted(columns), int)
    expected = rows.toarray()[chosen][:, columns]
    np.testing.assert_array_equal(submatrix(rows, chosen, columns).toarray(), expected)


def test_sort_rows_orders_the_entries_and_changes_no_value():
    rows = keep_columns(-some_rows(2), np.arange(25)[::-1])
    before = rows.toarray()
    sort_rows(rows)
    np.testing.assert_array_equal(rows.indices, np.nonzero(before)[1])
    np.testing.assert_array_equal(rows.toarray(), before)

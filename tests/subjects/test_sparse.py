import numpy as np
import pytest
from scipy.sparse import random_array

from decisis.learning.sparse import row_range
from decisis.subjects.sparse import column_at, compact, dense_product


@pytest.mark.parametrize("part", [slice(0), slice(3, 11), slice(15, None)])
def test_a_range_of_rows_times_sparse_weights_is_the_plain_product(part):
    rows, weights = (compact(random_array(s, density=0.2, rng=0)) for s in ((20, 30), (30, 7)))
    expected = rows.toarray()[part] @ weights.toarray()
    np.testing.assert_allclose(dense_product(row_range(rows, part), weights), expected, rtol=1e-5)


def test_a_column_at_some_rows_is_that_of_the_dense_matrix():
    weights, rows = compact(random_array((30, 7), density=0.4, rng=0)), np.array([29, 3, 3, 0, 11])
    for column in range(7):
        assert (column_at(weights, rows, column) == weights.toarray()[rows, column]).all()

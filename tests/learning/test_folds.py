import numpy as np

from decisis.learning.folds import stratified_folds


def test_a_rare_label_reaches_every_fold():
    positive = np.zeros((90, 2), bool)
    positive[:60, 0] = positive[[4, 5, 6], 1] = True
    folds = stratified_folds(positive, 3, seed=1)
    assert sorted(folds[positive[:, 1]]) == [0, 1, 2]
    assert np.bincount(folds).tolist() == [30, 30, 30]


def test_a_group_shares_a_fold_and_has_the_labels_of_all_its_rows():
    positive = np.zeros((60, 2), bool)
    positive[:, 0] = positive[[31, 32, 33], 1] = True
    folds = stratified_folds(positive, 3, groups=np.tile(np.arange(30), 2))
    assert folds[:30].tolist() == folds[30:].tolist()
    assert sorted(folds[positive[:, 1]]) == [0, 1, 2]

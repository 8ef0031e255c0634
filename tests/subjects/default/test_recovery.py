import numpy as np
import pytest

from decisis.subjects.default.calibrator import Calibrator
from decisis.subjects.default.ensemble import SCORERS
from decisis.subjects.default.recovery import recover_labels
from decisis.subjects.default.stacking import Stacking
from decisis.subjects.truth import Truth

DOCUMENTS, LABELS = 1500, 8


@pytest.fixture(scope="module")
def archive():
    """Noisy scores of the true labels. Four documents in ten have two, and a rule names one."""
    random, rows = np.random.default_rng(0), np.arange(DOCUMENTS)
    named = np.eye(LABELS, dtype=bool)[random.integers(LABELS, size=DOCUMENTS)]
    true = named.copy()
    true[rows, random.integers(LABELS, size=DOCUMENTS)] |= random.random(DOCUMENTS) < 0.45
    base_scores = np.stack([1.2 * true - 1, 0.2 * true])
    base_scores += random.normal(size=base_scores.shape) * np.array([0.35, 0.1])[:, None, None]
    svm, name = base_scores.astype(np.float32)
    by_scorer = [{"svm": svm, "name": name}.get(scorer, 0 * svm) for scorer in SCORERS]
    return np.stack(by_scorer), named, true


def stacked(base_scores, positive):
    seen, used = np.broadcast_to(positive.sum(axis=0), positive.shape), np.ones(positive.shape)
    return lambda targets: Stacking.fit(base_scores, seen, targets, used).logits(base_scores, seen)


def recover(base_scores, positive, presumed):
    truth = np.select([positive, presumed], [Truth.YES, Truth.PRESUMED_NO], Truth.NO)
    logits, used = stacked(base_scores, positive), np.ones(truth.shape, bool)
    return recover_labels(logits, base_scores, truth, used, positive.sum(axis=0))


def scores(base_scores, positive, presumed):
    for_stacking, for_calibrator = recover(base_scores, positive, presumed)
    logits, common = stacked(base_scores, positive)(for_stacking), np.arange(LABELS)
    labels, used = np.broadcast_to(common, logits.shape), np.ones(logits.shape)
    calibrator = Calibrator.fit(labels, logits, for_calibrator, used, common, LABELS, 5)
    return calibrator.probabilities(labels, logits)


def test_recovery_finds_missed_labels_and_keeps_scores_calibrated(archive):
    base_scores, named, true = archive
    plain, recovered = (
        scores(base_scores, named, np.zeros_like(named)),
        scores(base_scores, named, ~named),
    )
    missed = true & ~named
    assert (recovered[missed] > 0.5).mean() > (plain[missed] > 0.5).mean() + 0.2
    assert np.mean((recovered - true) ** 2) < 0.8 * np.mean((plain - true) ** 2)
    assert recovered.sum() == pytest.approx(true.sum(), rel=0.1)
    assert recovered[recovered > 0.4].mean() <= true[recovered > 0.4].mean() + 0.03


def test_labels_that_a_person_stated_are_not_changed(archive):
    base_scores, named, _ = archive
    presumed = ~named & (np.arange(DOCUMENTS) % 2 == 0)[:, None]
    for targets in recover(base_scores, named, presumed):
        assert np.array_equal(targets[~presumed], named[~presumed])
        assert targets[presumed].max() > 0.4


def test_a_rare_labels_rejections_are_uncertain_if_rules_labelled_the_corpus(archive):
    base_scores, named, _ = archive
    positive, stated = named.copy(), np.flatnonzero(named[:, 0])[4:]
    positive[stated, 0] = False

    def recovered(presumed_rows):
        presumed = ~positive & (np.arange(DOCUMENTS) < presumed_rows)[:, None]
        presumed[stated] = False
        return recover(base_scores, positive, presumed)[1][stated]

    assert recovered(DOCUMENTS)[:, 0].sum() > 20 * recovered(30)[:, 0].sum() > 0
    assert not recovered(DOCUMENTS)[:, 1:].any()


def test_little_is_recovered_where_rules_give_several_labels(archive):
    base_scores, _, true = archive
    assert scores(base_scores, true, ~true).sum() == pytest.approx(true.sum(), rel=0.03)

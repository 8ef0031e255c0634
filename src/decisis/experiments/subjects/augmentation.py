"""What data augmentation gains (subject paper, section 4.2).

Edited copies raise the number of positives from one of SIZES to the next. ΔA is the gain in F1
from the copies. ΔB is the further gain from using real documents in their place.
"""

from functools import cached_property, lru_cache, partial
from itertools import pairwise
from statistics import fmean

import numpy as np
from scipy.sparse import csr_array, vstack

from decisis.errors import Problem
from decisis.experiments.runner import Result
from decisis.experiments.subjects.learning_curve import proportional_negatives, usable_sizes
from decisis.experiments.subjects.study import Study
from decisis.experiments.subjects.trials import f1, svm_predictions
from decisis.learning.vocabulary import RAW
from decisis.progress import log
from decisis.reports.charts import Chart
from decisis.reports.tables import Cell, Table
from decisis.subjects.augmentation.edits import Augmenter
from decisis.subjects.augmentation.thesaurus import read_synonyms
from decisis.subjects.features import count_features
from decisis.subjects.settings import Edit

SIZES = (10, 20, 50, 100, 250, 500)
ALPHAS = (0.1, 0.3)  # the share of a text's words that are edited
COPIES = 2  # of each document: enough for the largest steps, such as from 20 to 50
BALANCED, STRATIFIED = "1:1", "stratified"
Method = tuple[Edit, float] | None  # None repeats the documents unedited, as a control


class _Trials:
    """All trials train on samples of one pool, and are tested on the documents outside it."""

    def __init__(self, study: Study, sizes: list[int]) -> None:
        self._study, random = study, np.random.default_rng(study.seed)
        positives, negatives = (
            random.permutation(np.flatnonzero(c)) for c in (study.positive, study.negative)
        )
        pool_negatives = proportional_negatives(study, sizes[-1])
        self._positives, self._negatives = positives[: sizes[-1]], negatives[:pool_negatives]
        self._test = np.concatenate([positives[sizes[-1] :], negatives[pool_negatives:]])
        thesaurus, language = study.training.thesaurus, study.examples.language
        self.synonyms = read_synonyms(thesaurus, language) if thesaurus else {}
        self._copies = lru_cache(1)(self._make_copies)  # trials come grouped by method

    @cached_property
    def _test_rows(self) -> csr_array:
        return self._study.rows[self._test]

    def mean_f1(self, real: int, total: int, ratio: str, method: Method = None) -> float:
        """Train on `total` positives, of which `real` are originals. No negative is a copy."""
        study, scores = self._study, []
        for draw in range(study.draws):
            random = np.random.default_rng([study.seed, draw])
            chosen = random.permutation(len(self._positives))[:real]
            wanted = total if ratio == BALANCED else proportional_negatives(study, total)
            negatives = random.permutation(self._negatives)[:wanted]
            copy_number, original = np.divmod(np.arange(total - real), real)
            copies = self._copies(method)[COPIES * chosen[original] + copy_number]
            originals = study.rows[self._positives[chosen]]
            rows = vstack([originals, copies, study.rows[negatives]], "csr")
            positive = np.arange(rows.shape[0]) < total
            predicted = svm_predictions(rows, positive, self._test_rows)[0]
            scores.append(f1(predicted, study.positive[self._test]))
        return fmean(scores)

    def _make_copies(self, method: Method) -> csr_array:
        study, language = self._study, self._study.examples.language
        if method is None:
            return study.rows[self._positives.repeat(COPIES)]
        edit, alpha = method
        augmenter = Augmenter(language, alpha, self.synonyms, study.training.protect)
        random = np.random.default_rng(study.seed)
        texts = (augmenter.copies(study.texts[i], [edit] * COPIES, random) for i in self._positives)
        return study.vocabulary.matrix([count_features(some, language) for some in texts], RAW)


def compare_augmentation(study: Study) -> Result:
    sizes, training = usable_sizes(study, SIZES), study.training
    trials, steps = _Trials(study, sizes), list(pairwise(sizes))
    if not training.thesaurus:
        cause = "Leaving out insertion and synonyms, which need a thesaurus."
        log.warning("%s", Problem(cause, "bad-setting", "thesaurus", "Give one with {}."))
    methods: dict[str, Method] = {"unedited": None}
    methods |= {f"{e} {alpha}": (e, alpha) for e in training.chosen_edits for alpha in ALPHAS}
    ratios = {BALANCED: BALANCED, STRATIFIED: f"1:{proportional_negatives(study, 100) / 100:.2f}"}

    def real() -> dict[str, list[float]]:
        return {ratio: [trials.mean_f1(n, n, ratio) for n in sizes] for ratio in ratios}

    def augmented(method: Method) -> dict[str, list[float]]:
        return {ratio: [trials.mean_f1(*step, ratio, method) for step in steps] for ratio in ratios}

    runs = {"real": partial(real)} | {name: partial(augmented, m) for name, m in methods.items()}
    synonyms = str(sorted(trials.synonyms.items()))
    results = study.run("augmentation", runs, study.label, synonyms, *training.protect)
    rows: list[list[Cell]] = []
    for ratio, ratio_name in ratios.items():
        real_f1 = results["real"][ratio]
        rows.append(
            [ratio_name, "real only: F1", *(f"{a:.1f} / {b:.1f}" for a, b in pairwise(real_f1))]
        )
        for name in methods:
            found = zip(results[name][ratio], pairwise(real_f1), strict=True)
            rows.append(
                [ratio_name, name, *(f"{f - a:+.1f} / {b - f:+.1f}" for f, (a, b) in found)]
            )
    note = (
        f"{study.description}. Cells give ΔA / ΔB in points of F1: the gain from the copies, "
        f"and what real documents would gain beyond it. Mean of {study.draws} draws."
    )
    step_names = [f"{a} → {b}" for a, b in steps]
    table = Table("Augmentation", ["Ratio", "Edit, α", *step_names], rows, note)

    charted = ["unedited", *(name for name in methods if name.endswith(f" {ALPHAS[0]}"))]
    real_f1 = results["real"][STRATIFIED]
    after = {name: results[name][STRATIFIED] for name in charted} | {"real documents": real_f1[1:]}
    gains = {name: np.subtract(scores, real_f1[:-1]).tolist() for name, scores in after.items()}
    title = f"{table.title}: {study.label}, ratio {ratios[STRATIFIED]}"
    axes = "Positives before and after", "Gain in F1 (points)"
    return Result(table, Chart(title, *axes, step_names, gains, "bars"))

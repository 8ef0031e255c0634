"""What each part of the default subject method is worth, by turning it off.

    python benchmarks/ablation_subjects.py [CORPUS...] [--match TEXT]

It reads no test file. `--match` runs only the rows whose name has that text.
"""

import argparse
import json
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache
from unittest.mock import patch

import harness
import numpy as np
from weak_labels import first_catchword, heading_taxonomy

import decisis
from decisis.learning.metrics import CALIBRATION_BINS
from decisis.parallel import limits
from decisis.subjects import features
from decisis.subjects.decisions import select_labels
from decisis.subjects.default import calibrator, method, stacking
from decisis.subjects.default.ensemble import SCORERS, Ensemble
from decisis.subjects.default.method import DefaultMethod
from decisis.subjects.default.parameters import PARAMETERS
from decisis.subjects.examples import Examples
from decisis.subjects.hierarchy import Hierarchy
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.taxonomy.rules import Rules
from decisis.subjects.truth import Truth, has_labels
from decisis.text.counts import Counts

CORPORA = ("sg_judgments", "echr", "hu_acts", "sg_weak")
FOLDS, HU_FOLDS, HU_REPEATS = 3, 5, 4
RESAMPLES = 1000
NEVER = 10**9


@dataclass(frozen=True)
class Variant:
    """`redo` is the first step that it changes: counting, the base scorers, or the later stages."""

    name: str
    change: Callable = nullcontext
    redo: str = "later"
    without_scorer: str | None = None
    seed: int = 0
    only: str | None = None  # a corpus

    def applies_to(self, corpus):
        if corpus == "sg_weak" and self.redo != "later":  # it has the texts of sg_judgments
            return False
        return self.only in (None, corpus)


def setting(**values):
    assert values.keys() <= vars(PARAMETERS).keys()
    return lambda: patch.dict(vars(PARAMETERS), values)


def patched(module, name, value):
    return lambda: patch.object(module, name, value)


def without_inputs(*names):
    return patched(calibrator, "INPUTS", tuple(n for n in calibrator.INPUTS if n not in names))


def no_references(texts, language):
    return [[] for _ in texts]


def without_label_size(fit=stacking.fit_logistic):
    """Holds at zero the second half of the coefficients, those multiplied by the label's size."""

    def changed(inputs, targets, prior, penalty, weights):
        return fit(inputs, targets, prior, np.repeat([penalty[0], NEVER], len(prior) // 2), weights)

    return patch.object(stacking, "fit_logistic", changed)


def one_set_of_targets(recover=method.recover_labels):
    return patch.object(method, "recover_labels", lambda *inputs: [recover(*inputs)[0]] * 2)


def fixed_thresholds(value):
    return patched(
        method, "choose_thresholds", lambda held_out, _: np.full(held_out.shape[1], value)
    )


WHOLE = Variant("Nothing (the scores themselves)")
VARIANTS = [
    Variant("Nothing, but another seed", redo="scorers", seed=1),
    Variant("Text: words and pairs, in the SVM", setting(opening_share=1), "scorers"),
    Variant("Text: pairs of words", patched(features, "MAX_NGRAM", 1), "counts"),
    Variant(
        "Text: law references", patched(features, "reference_features", no_references), "counts"
    ),
    Variant(
        "Text: the opening's character n-grams",
        setting(opening_share=0, max_character_grams=1),
        "scorers",
    ),
    Variant("Text: more weight for early words", setting(early_word_boost=0), "scorers"),
    Variant("Text: more weight for early n-grams", setting(gram_weight_halves_at=NEVER), "scorers"),
    Variant("SVM: scaling by the label's own ANOVA", setting(own_importance_share=0), "scorers"),
    Variant("SVM: scaling by all labels' ANOVA", setting(own_importance_share=1), "scorers"),
    Variant("SVM: class weights", setting(class_weight_power=0), "scorers"),
    Variant("Scorer: SVM", setting(svm_prior=0), without_scorer="svm"),
    Variant("Scorer: name", without_scorer="name"),
    Variant("Stacking: weights by number of examples", without_label_size),
    *(Variant(f"Calibrator: {name}", without_inputs(name)) for name in calibrator.INPUTS[2:]),
    Variant(
        "Calibrator: best_other, other_labels, cooccurrence and mean_logit",
        without_inputs("best_other", "other_labels", "cooccurrence", "mean_logit"),
    ),
    Variant("Calibrator: all of these inputs", without_inputs(*calibrator.INPUTS[2:])),
    Variant("Calibrator: shrinkage", setting(shrinkage=1)),
    Variant("Thresholds: all, for 0.5", fixed_thresholds(0.5)),
    Variant("Thresholds: each label's own", setting(macro_share=0)),
    Variant("Thresholds: lower for rare labels", setting(rare_label_discount=1)),
    Variant("Thresholds: the minimum", setting(min_threshold=0)),
    Variant(
        "Recovery: all",
        patched(method, "recover_labels", lambda _, __, truth, *rest: [truth == Truth.YES] * 2),
        only="sg_weak",
    ),
    Variant("Recovery: the calibrator's own targets", one_set_of_targets, only="sg_weak"),
    Variant("Recovery: repeated rounds", setting(recovery_rounds=1), only="sg_weak"),
    Variant("Recovery: the name's added weight", setting(recovery_name_weight=0), only="sg_weak"),
]


def read_rows(name, split):
    with harness.corpus(name, split).open("rb") as lines:
        return list(map(json.loads, lines))


def take(chunks, wanted):
    """The counts of the texts that the mask `wanted` marks, still in chunks."""

    def some(counts, rows):
        kept = np.repeat(rows, np.diff(counts.bounds))
        bounds = np.r_[0, np.cumsum(np.diff(counts.bounds)[rows])]
        return Counts(counts.features[kept], counts.counts[kept], counts.depths[kept], bounds)

    masks = np.split(wanted, np.cumsum([len(chunk) for chunk in chunks[:-1]]))
    return [
        features.Features(**vars(some(chunk, rows)), opening=some(chunk.opening, rows))
        for chunk, rows in zip(chunks, masks, strict=True)
        if rows.any()
    ]


class Corpus:
    """The training and validation files, counted once, and the splits that are made of them."""

    def __init__(self, name):
        source = "sg_judgments" if name == "sg_weak" else name
        train = read_rows(source, "train")
        rows = train + ([] if name == "hu_acts" else read_rows(source, "valid"))
        documents = [
            decisis.Document(r["id"], r["text"], tuple(map(decisis.Label, r["labels"])), True)
            for r in rows
        ]
        self.gold = self.training = self._counted(documents)
        self.labelled = np.ones(len(rows), bool)
        if name == "sg_weak":
            names = sorted({label for row in train for label in row["labels"]})
            rules = Rules(decisis.read_taxonomy(heading_taxonomy("headings.yaml", names)))
            weak = [decisis.Document(r["id"], r["text"], subject=first_catchword(r)) for r in rows]
            weak = list(map(rules.example, weak))
            self.training, self.labelled = self._counted(weak), np.array([*map(has_labels, weak)])

        in_train, random = np.arange(len(rows)) < len(train), np.random.default_rng(0)
        count, repeats = (HU_FOLDS, HU_REPEATS) if name == "hu_acts" else (FOLDS, 1)
        self.splits = [] if name == "hu_acts" else [(in_train, ~in_train)]
        for _ in range(repeats):
            folds = random.permutation(len(rows)) % count
            self.splits += [
                (in_train & (folds != f), in_train & (folds == f)) for f in range(count)
            ]

    @staticmethod
    def _counted(documents):
        return Examples.gather(documents, max_reference_words=PARAMETERS.max_reference_words)

    def examples(self, wanted):
        rows, whole = wanted[self.labelled], self.training
        seen = whole.positive[rows].any(axis=0)
        return replace(
            whole,
            counts=take(whole.counts, rows),
            labels=np.array(whole.labels)[seen].tolist(),
            truth=whole.truth[rows][:, seen],
            areas=whole.areas[rows],
            years=whole.years[rows],
            groups=whole.groups[rows],
        )


def trial(corpus, split):
    """Trains the base scorers, for a function that finishes a variant and answers the split."""
    train, scored = split
    examples = corpus.examples(train)
    columns = [corpus.gold.labels.index(name) for name in examples.labels]

    @cache
    def base(seed):
        fitted = Ensemble.fit(replace(examples, counts=list(examples.counts)), seed)
        return fitted, fitted.training.vectorizer.matrix(take(corpus.gold.counts, scored))

    def answer(variant):
        """Each scored document's score for each label that it is given, and otherwise 0."""
        fitted, vectors = base(variant.seed)
        if variant.without_scorer:
            kept = np.array(SCORERS) != variant.without_scorer
            fitted = replace(fitted, held_out=fitted.held_out * kept[:, None, None])
        with patch.object(Ensemble, "fit", lambda *_: fitted):
            model, _ = DefaultMethod.fit(examples, variant.seed)
            scores, in_domain = model.scores(vectors, np.full(scored.sum(), -1))
        given = np.zeros((len(scores), len(corpus.gold.labels)), np.float32)
        _, chosen = select_labels(scores, model, SubjectOptions(), Hierarchy.of(columns, None))
        given[:, columns] = scores * chosen * in_domain[:, None]
        return given

    return answer


def tallies(given, true):
    """What the measures sum over documents: by label, and by bin of the scores."""
    said = given > 0
    bins = np.minimum(given * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    excess = [(said * (bins == b) * (given - true)).sum(axis=1) for b in range(CALIBRATION_BINS)]
    return np.c_[said & true, said, true, np.stack(excess, axis=1)]


def measures(sums):
    """Micro-F1, macro-F1 and calibration error in points, for each row of summed tallies."""
    by_label, excess = np.split(sums, [-CALIBRATION_BINS], axis=1)
    hits, said, true = np.split(by_label, 3, axis=1)
    micro = 2 * hits.sum(axis=1) / (said + true).sum(axis=1)
    macro = (2 * hits / np.maximum(1, said + true)).sum(axis=1) / (true > 0).sum(axis=1)
    return 100 * np.c_[micro, macro, abs(excess).sum(axis=1) / said.sum(axis=1)]


def formatted(change, noise):
    text = f"{change:+.1f}".replace("-", "−") if round(change, 1) else "0.0"
    return f"**{text}**" if abs(change) > noise else text


def ablate(name, variants):
    """The cell of each variant: its change from the whole method, in bold if beyond the noise."""
    corpus = Corpus(name)
    totals = {variant.name: 0 for variant in [WHOLE, *variants]}

    def add(variant, answer, scored):
        found = tallies(answer(variant), corpus.gold.positive[scored])
        spread = np.zeros((len(scored), found.shape[1]))
        spread[scored] = found
        totals[variant.name] += spread

    for split in corpus.splits:
        answer = trial(corpus, split)
        for variant in [WHOLE, *(v for v in variants if v.redo == "later")]:
            with variant.change():
                add(variant, answer, split[1])
    for variant in (v for v in variants if v.redo != "later"):
        with variant.change():
            counted = Corpus(name) if variant.redo == "counts" else corpus
            for split in counted.splits:
                add(variant, trial(counted, split), split[1])

    documents = len(corpus.gold)
    resamples = np.random.default_rng(0).multinomial(
        documents, [1 / documents] * documents, RESAMPLES
    )
    weights = np.r_[np.ones((1, documents)), resamples]
    baseline = measures(weights @ totals.pop(WHOLE.name))
    cells = {WHOLE.name: " / ".join(f"{value:.1f}" for value in baseline[0])}
    for variant, total in totals.items():
        change, *resampled = measures(weights @ total) - baseline
        noise = 2 * np.std(resampled, axis=0)
        cells[variant] = " / ".join(map(formatted, change, noise))
        print(name, variant, change.round(2), "±", noise.round(2), file=sys.stderr, flush=True)
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=CORPORA)
    parser.add_argument("--match", default="")
    options = parser.parse_args()
    variants = [variant for variant in VARIANTS if options.match in variant.name]
    columns = [
        ablate(name, [variant for variant in variants if variant.applies_to(name)])
        for name in options.corpora
    ]
    harness.table(
        "Change in micro-F1 / macro-F1 / calibration error, in points",
        ["Turned off", *(f"`{name}`" for name in options.corpora)],
        [
            [name, *(cells.get(name, "") for cells in columns)]
            for name in (variant.name for variant in [WHOLE, *variants])
        ],
    )


if __name__ == "__main__":
    limits.MAX_WORKERS = 0  # a worker process would not have the patches
    main()

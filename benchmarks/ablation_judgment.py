"""The default judgment method with each stage and signal turned off in turn.

It uses three folds of cail's training and validation cases, and never the test cases. A variant
patches the method from outside, and only the outputs that it changes are trained again.

python benchmarks/ablation_judgment.py [charges] [sentences] [novelty] [abstention]
"""

import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import numpy as np
from case_edits import without_hints
from harness import ACCOUNTS, corpus, read_jsonl, table

from decisis import read
from decisis.corpus.records import Document
from decisis.judgment import hyperparameters
from decisis.judgment.charges import calibration, classifiers, scoring
from decisis.judgment.charges.model import ChargeModel
from decisis.judgment.default import DefaultMethod
from decisis.judgment.evaluation.contest import months_score
from decisis.judgment.evaluation.scoring import comparable
from decisis.judgment.explain import abstention as abstention_module
from decisis.judgment.law.names import offence_key
from decisis.judgment.sentencing import additive, distribution, priors, text_regression
from decisis.judgment.sentencing import model as sentence_model
from decisis.judgment.sentencing.from_law import LawSentence
from decisis.judgment.sentencing.model import SentenceModel
from decisis.judgment.sentencing.tiers import Tiers
from decisis.judgment.settings import JudgmentOptions, JudgmentSettings
from decisis.judgment.terms import CAPITAL, LONGEST_MONTHS, term_label
from decisis.judgment.training_set import TrainingSet
from decisis.parallel import limits as worker_limits
from decisis.parallel.blas import serial_blas

FOLDS, RESAMPLES = 3, 200
CASES = [case for split in ("train", "valid") for case in read(corpus("cail", split))]
RARE = {name for name, n in Counter(c for case in CASES for c in case.charges).items() if n < 30}
FOLD_OF = np.random.default_rng(0).permutation(len(CASES)) % FOLDS


def changing(owner, name, change):
    """Patch a function so that `change` is applied to its result."""
    original = getattr(owner, name)
    return patch.object(owner, name, lambda *given, **named: change(original(*given, **named)))


def without_signal(name):
    original = calibration.Candidates.of

    def of(scores, signals, *rest):
        return original(scores, {k: v * (k != name) for k, v in signals.items()}, *rest)

    return patch.object(calibration.Candidates, "of", of)


def without_trees(stage):
    return patch.dict(stage.boosting, min_gain_to_split=1e30)


def zeroed(*parts):
    return lambda value: replace(value, **{part: 0 * getattr(value, part) for part in parts})


def pooled(prior):
    counts = np.tile(prior.counts.mean(axis=0), (len(prior.counts), 1))
    return priors.SentencePriors(counts, np.ones_like(counts))


def no_text(fitted):
    model, columns = fitted
    return replace(model, linear=zeroed("weights", "bias")(model.linear)), 0 * columns


def one_shape(design):
    """The same distribution around every estimate."""
    constant = design.for_sharpness * (np.arange(design.for_sharpness.shape[1]) == 0)
    return replace(zeroed("for_steps", "prior_log_ratios")(design), for_sharpness=constant)


CHARGE_VARIANTS = {
    "Probability by the descriptions": without_signal("description"),
    "Written examples in the SVMs": changing(
        classifiers, "_written_examples", lambda both: [part[:1] for part in both]
    ),
    "Similarity to the charge's name": without_signal("name"),
    "Co-occurrence of charges": without_signal("co-occurrence"),
    "Articles cited for the charges": without_signal("cited"),
    "The calibrator's trees": without_trees(hyperparameters.Calibration),
}
SENTENCE_VARIANTS = {
    "Tier and guideline as features": changing(sentence_model, "law_features", np.zeros_like),
    "Sentence priors": changing(priors.SentencePriors, "fit", pooled),
    "Additive model": patch.object(additive, "minimise", lambda loss, signs: 0.0 * signs),
    "Text regression": changing(text_regression.TextModel, "fit", no_text),
    "Boosted trees": without_trees(hyperparameters.SentenceTrees),
    "Learnt distribution": changing(distribution, "_design", one_shape),
}


def training_set(cases, seed=0):
    return TrainingSet.read(cases, JudgmentSettings(seed=seed))


def split(fold):
    return [
        [c for c, f in zip(CASES, FOLD_OF, strict=True) if (f == fold) == held] for held in (0, 1)
    ]


@cache
def whole(fold, seed=0):
    training = training_set(split(fold)[0], seed)
    return training, ChargeModel.fit(training), SentenceModel.fit(training)


def answers(outputs, cases):
    """Every case gets a charge, and a sentence unless the law denies it one."""
    charges, *checks, sentence = outputs
    method = DefaultMethod([charges, *checks, Tiers(), sentence, LawSentence()], {}, {})
    return method.answer(cases, JudgmentOptions())


def judged(retrained=None, seed=0):
    """Every case with its out-of-fold answer. `retrained` is the output to fit again."""
    for fold in range(FOLDS):
        training, *outputs = whole(fold, seed)
        outputs = [type(o).fit(own_copy(training)) if type(o) is retrained else o for o in outputs]
        held = split(fold)[1]
        yield from zip(held, answers(outputs, held), strict=True)


def own_copy(training):
    """A copy, so that a variant's out-of-fold results do not reach the next variant."""
    copy = replace(training)
    copy.predicted_charges = training.predicted_charges
    return copy


def f1(said, true, macro=False):
    """Micro- or macro-F1, as a function of how often a resample holds each case."""
    names = sorted(set().union(*true, *said))
    said, true = (np.array([[n in s for n in names] for s in sets], "f") for sets in (said, true))
    hits, total = 2 * said * true, said + true

    def score(times):
        right, all_ = times @ hits, times @ total
        return (right[all_ > 0] / all_[all_ > 0]).mean() if macro else right.sum() / all_.sum()

    return score


def mean(values):
    values = np.array(values, float)
    known = ~np.isnan(values)
    return lambda times: np.average(values[known], weights=times[known])


def charge_measures(pairs):
    found = {}
    for task in ("charges", "articles"):
        said = [{s.label for s in getattr(answer, task)} for _, answer in pairs]
        true = [set(getattr(case, task)) for case, _ in pairs]
        found |= {f"{task}, micro": f1(said, true), f"{task}, macro": f1(said, true, macro=True)}
    return found


def sentence_measures(pairs):
    def of_fixed(measure, rare=False):
        def counts(case):
            return term_label(case.term) != CAPITAL and (not rare or RARE & set(case.charges))

        return mean(
            [measure(c.term.months, a.term) if counts(c) and a.term else np.nan for c, a in pairs]
        )

    def interval_score(months, term):
        """Winkler's, in log months: the width, plus ten times the distance of a miss."""
        low, high = np.log1p([LONGEST_MONTHS if end is None else end for end in term.interval])
        return high - low + 10 * max(low - np.log1p(months), np.log1p(months) - high, 0)

    said, true = (
        [{a.term.label if a.term else ""} for _, a in pairs],
        [{term_label(c.term)} for c, _ in pairs],
    )
    return {
        "class, accuracy": f1(said, true),
        "class, macro": f1(said, true, macro=True),
        "months": of_fixed(lambda months, term: months_score(term.months, months)),
        "interval score": of_fixed(interval_score),
        "months, rare charges": of_fixed(lambda m, term: months_score(term.months, m), rare=True),
    }


def ablate(title, output, variants, measures):
    """Each variant's change from the whole method, with two standard errors of that change."""
    resamples = np.random.default_rng(0).poisson(1, (RESAMPLES + 1, len(CASES))).astype("f")
    resamples[0] = 1

    def scores(pairs):
        found = measures(list(comparable(pairs)))
        return list(found), 100 * np.array(
            [[f(times) for f in found.values()] for times in resamples]
        )

    def row(name, pairs):
        found, *resampled = scores(pairs)[1] - baseline
        margins = 2 * np.std(resampled, axis=0)
        return [name, *(f"{x:+.2f} ±{m:.2f}" for x, m in zip(found, margins, strict=True))]

    header, baseline = scores(judged())
    rows = [["The whole method", *(f"{x:.1f}" for x in baseline[0])]]
    rows.append(row("The same, with another seed", judged(seed=1)))
    for name, variant in variants.items():
        with variant:
            rows.append(row(name, judged(output)))
    table(title, ["Without", *header], rows)


def charges():
    ablate("Charges and articles (F1)", ChargeModel, CHARGE_VARIANTS, charge_measures)


def sentences():
    ablate("Sentences", SentenceModel, SENTENCE_VARIANTS, sentence_measures)


@cache
def without_some_charges(fold):
    """A fold's model, trained without a third of the charges, which are given first."""
    unseen = set(sorted({charge for case in CASES for charge in case.charges})[fold::FOLDS])
    cases, held = split(fold)
    training = training_set(case for case in cases if unseen.isdisjoint(case.charges))
    return unseen, held, training, ChargeModel.fit(training), SentenceModel.fit(training)


def novelty():
    variants = {
        "Nothing": nullcontext(),
        "The top score": patch.object(hyperparameters.Novelty, "score_weight", 0),
        "All of it": changing(scoring, "known_offence", np.ones_like),
    }
    rows = []
    for name, variant in variants.items():
        found = []
        for fold in range(FOLDS):
            unseen, held, _, *outputs = without_some_charges(fold)
            held = [without_hints(case) for case in held if len(case.charges) == 1]
            with variant:
                for case, answer in zip(held, answers(outputs, held), strict=True):
                    said = [offence_key(charge.label) for charge in answer.charges[:1]]
                    found.append(
                        (case.charges[0] in unseen, said == [offence_key(case.charges[0])])
                    )
        unseen, right = np.array(found).T
        rows.append([name, *(f"{100 * right[group].mean():.1f}" for group in (unseen, ~unseen))])
    header = ["Without", f"Unseen offences ({unseen.sum():,})", f"Known ({(~unseen).sum():,})"]
    table("Novelty detection: the right charge", header, rows)


def abstention():
    accounts = [a for a in read_jsonl(ACCOUNTS) if a["set"] == "development"]
    _, held, training, *outputs = without_some_charges(0)
    known = set(training.charges.names)
    texts = {
        "Real cases": [case.text for case in held if known.issuperset(case.charges)],
        "Their first ten characters": [case.text[:10] for case in held[:500]],
        "Offences unseen": [case.text for case in held if known.isdisjoint(case.charges)],
        "Plain accounts of crimes": [account["text"] for account in accounts if account["charge"]],
        "Other plain texts": [account["text"] for account in accounts if not account["charge"]],
        "Civil matters": [text.text for text in read(corpus("cn_not_crimes", "texts"))],
    }
    variants = {
        "Nothing": nullcontext(),
        "The criminal-matter model": changing(
            abstention_module, "criminal_probability", np.ones_like
        ),
    }
    for limits in (hyperparameters.Abstention, hyperparameters.Asking):
        names = [name for name in vars(limits) if name.startswith(("min_", "full_"))]
        variants |= {name: patch.object(limits, name, 0) for name in names}
    rows = []
    for name, variant in variants.items():
        with variant:
            groups = ([Document("", text) for text in group] for group in texts.values())
            said = [
                answers([outputs[0], abstention_module.Abstention(), outputs[1]], group)
                for group in groups
            ]
        rows.append([name, *(sum(answer.term is None for answer in group) for group in said)])
    table(
        "Texts without a sentence",
        ["Without", *(f"{k} ({len(v):,})" for k, v in texts.items())],
        rows,
    )


if __name__ == "__main__":
    worker_limits.MAX_WORKERS = 0  # a worker process would not have the patches
    with serial_blas():
        for part in (charges, sentences, novelty, abstention):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part()

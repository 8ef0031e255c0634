"""The CAIL2018 contest's three scores."""

import math
from bisect import bisect_left
from collections.abc import Sequence, Set
from statistics import fmean

from decisis.corpus.records import Case, Term
from decisis.judgment.answers import Judgment, TermAnswer
from decisis.judgment.terms import CAPITAL
from decisis.learning.metrics import score_sets

CHARGES, ARTICLES = 202, 183  # the lengths of the contest's lists
LIFE, DEATH = -1, -2  # the contest's codes in place of months
NO_TERM = -3  # ours, for an abstention: it matches no true term


def months_score(predicted: float | None, true: int) -> float:
    """From 1, less 0.2 for each 0.2 of error in log months. Death and life must match exactly."""
    if predicted is None or min(predicted, true) < 0:
        return float(predicted == true)
    distance = abs(math.log1p(predicted) - math.log1p(true))
    return 1 - bisect_left((0.2, 0.4, 0.6, 0.8, 1.0), distance) / 5


def label_score(predicted: Sequence[Set[str]], gold: Sequence[Set[str]], classes: int) -> float:
    """The mean of micro- and macro-F1, where a class never true and never predicted scores 100."""
    scores = score_sets(predicted, gold)
    seen = [rates.f1 for rates in scores.labels.values()]
    return (scores.micro.f1 + fmean(seen + [100.0] * (classes - len(seen)))) / 2


def contest_scores(answered: Sequence[tuple[Case, Judgment]]) -> dict[str, float]:
    cases, answers = zip(*answered, strict=True)
    charges = [{s.label for s in a.charges} for a in answers], [set(c.charges) for c in cases]
    articles = [{s.label for s in a.articles} for a in answers], [set(c.articles) for c in cases]
    terms = [
        months_score(predicted_months(a.term), _true_months(c.term)) for c, a in answered if c.term
    ]
    scores = {
        "contest_charges": label_score(*charges, CHARGES),
        "contest_articles": label_score(*articles, ARTICLES),
    }
    return scores | {"contest_term": 100 * fmean(terms)} if terms else scores


def predicted_months(term: TermAnswer | None) -> int:
    """Months, or the contest's code. A model with one class for death and life answers LIFE."""
    if term and term.label == CAPITAL:
        return DEATH if (term.death or 0) > (term.life or 0) else LIFE
    return NO_TERM if term is None or term.months is None else term.months


def _true_months(term: Term) -> int:
    return DEATH if term.death else LIFE if term.life else term.months

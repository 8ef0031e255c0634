"""Scores predicted articles, charges and terms against what the courts decided."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import starmap
from statistics import fmean
from typing import cast

from decisis.corpus.records import Case, Document
from decisis.judgment.answers import Judgment
from decisis.judgment.evaluation.contest import contest_scores, months_score
from decisis.judgment.law.names import offence_key, provision
from decisis.judgment.terms import CAPITAL, LONGEST_MONTHS, or_longest, term_label
from decisis.learning.answers import Scored
from decisis.learning.metrics import Evaluation, calibration_error, score_sets

NO_ANSWER = "(no prediction)"
LIKELY_MITIGATION = 0.2  # from here, the interval within the tier cannot hold 80% by itself
LabelSets = Sequence[Set[str]]


def comparable(pairs: Iterable[tuple[Document, Judgment]]) -> Iterator[tuple[Case, Judgment]]:
    """With one spelling for each offence and article, and without the text, to save memory."""
    for document, answer in pairs:
        case = cast(Case, document)
        charges = tuple(dict.fromkeys(map(offence_key, case.charges)))
        # An article that an answer gives without its inserted number is read as the case's is.
        article = partial(provision, charges=charges)
        articles = tuple(dict.fromkeys(map(article, case.articles)))
        own = {"charges": _respelled(answer.charges, offence_key)}
        own["articles"] = _respelled(answer.articles, article)
        yield (
            replace(case, text="", charges=charges, articles=articles),
            answer.model_copy(update=own),
        )


def _respelled(labels: Sequence[Scored], spell: Callable[[str], str]) -> list[Scored]:
    return [scored.model_copy(update={"label": spell(scored.label)}) for scored in labels]


def evaluate_answers(pairs: Iterable[tuple[Document, Judgment]]) -> Evaluation:
    answered = list(comparable(pairs))
    scores = {task: score_sets(*sets) for task, sets in label_sets(answered).items()}
    fixed = [(c.term.months, a) for c, a in answered if c.term and term_label(c.term) != CAPITAL]
    abstained = 100 * fmean(not answer.term for _, answer in answered)
    measures = months_measures(fixed) | {"abstained": abstained} | contest_scores(answered)
    measures |= probation_measures(answered) | penalty_measures(answered)
    return Evaluation(task="judgment", documents=len(answered), scores=scores, measures=measures)


def label_sets(answered: Sequence[tuple[Case, Judgment]]) -> dict[str, tuple[LabelSets, LabelSets]]:
    """For each task, the cases' predicted labels and their true labels.

    An abstention is wrong. If every case has one charge and article, only the top label counts.
    Cases without a sentence do not count for the term.
    """
    single = all(len(case.articles) == len(case.charges) == 1 for case, _ in answered)

    def names_of(labels: Sequence[Scored]) -> set[str]:
        names = [scored.label for scored in labels]
        return set(names[:1] or [NO_ANSWER]) if single else set(names)

    cases, answers = [case for case, _ in answered], [answer for _, answer in answered]
    sentenced = [(case.term, answer.term) for case, answer in answered if case.term]
    terms = [{said.label if said else NO_ANSWER} for _, said in sentenced]
    sets: dict[str, tuple[LabelSets, LabelSets]] = {
        "article": ([names_of(a.articles) for a in answers], [set(c.articles) for c in cases]),
        "charge": ([names_of(a.charges) for a in answers], [set(c.charges) for c in cases]),
    }
    return (
        sets | {"term": (terms, [{term_label(true)} for true, _ in sentenced])} if terms else sets
    )


def months_measures(fixed_terms: Sequence[tuple[int, Judgment]]) -> dict[str, float]:
    """From (true months, answer) pairs: the months score, and any intervals' coverage and width."""
    if not fixed_terms:
        return {}
    scores = (months_score(a.term.months if a.term else None, true) for true, a in fixed_terms)
    result = {"months": 100 * fmean(scores)}
    if any(answer.term and answer.term.interval for _, answer in fixed_terms):
        covered, widths = zip(*starmap(_coverage_and_width, fixed_terms), strict=True)
        result |= {"coverage": 100 * fmean(covered), "width": 100 * fmean(widths)}
    return result


def probation_measures(answered: Sequence[tuple[Case, Judgment]]) -> dict[str, float]:
    """Over the cases that record probation and were given a probability of it."""
    scored = [
        (answer.probation.score, case.probation > 0)
        for case, answer in answered
        if case.probation is not None and answer.probation and answer.probation.score is not None
    ]
    if len({granted for _, granted in scored}) < 2:
        return {}
    from sklearn.metrics import roc_auc_score

    scores, granted = zip(*scored, strict=True)
    return {
        "probation_auc": 100 * roc_auc_score(granted, scores),
        "probation_accuracy": 100 * fmean((score > 0.5) == true for score, true in scored),
        "probation_calibration_error": calibration_error(scores, granted),
    }


def penalty_measures(answered: Sequence[tuple[Case, Judgment]]) -> dict[str, float]:
    """Of the likeliest kind of penalty. A suspended sentence of death counts as death."""
    best = [
        (top.score, case.penalty.removeprefix("suspended-") == top.label)
        for case, answer in answered
        if case.penalty and answer.penalties
        if (top := max(answer.penalties, key=lambda kind: kind.score or 0)).score
    ]
    if not best:
        return {}
    scores, right = zip(*best, strict=True)
    error = calibration_error(scores, right)
    return {"penalty_accuracy": 100 * fmean(right), "penalty_calibration_error": error}


def _coverage_and_width(true: int, answer: Judgment) -> tuple[bool, float]:
    """The mitigated interval counts, for both measures, where the answer calls it likely enough."""
    intervals = [answer.term.interval] if answer.term and answer.term.interval else []
    if answer.mitigated and (answer.mitigated.score or 0) >= LIKELY_MITIGATION:
        intervals.append(answer.mitigated.interval)
    if not intervals:
        return False, math.log1p(LONGEST_MONTHS)
    ends = [(low, or_longest(high)) for low, high in intervals]
    width = sum(math.log1p(high) - math.log1p(low) for low, high in ends)
    return any(low <= true <= high for low, high in ends), width

"""The decided cases that are most comparable to a new one, and the spread of their sentences."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from decisis.corpus.records import Case, Term
from decisis.errors import InputError
from decisis.judgment.answers import DIGITS
from decisis.judgment.decided import cases_of
from decisis.judgment.explain.comparable import Profile
from decisis.judgment.facts.reading import read_facts
from decisis.judgment.facts.situation import situation_of
from decisis.judgment.hyperparameters import Comparing
from decisis.judgment.law.assessment import LocalLaw, assess
from decisis.judgment.law.names import offence_key
from decisis.judgment.law.provinces import read_provinces
from decisis.judgment.output import Batch, Fields, Output
from decisis.judgment.sentencing import bins
from decisis.judgment.settings import CaseOptions
from decisis.judgment.terms import LONGEST_MONTHS, fixed_months, term_label

if TYPE_CHECKING:
    from decisis.similar.index import Index


class Decided(NamedTuple):
    """One defendant's case, without its text."""

    case: Case
    term: Term
    profile: Profile


# By a digest in place of each text, so that none stays in memory once it is withdrawn.
_remembered: dict[Case, list[Decided]] = {}


class Precedents(Output):
    """The index shortlists cases of the charge by amount and wording, and those are read here."""

    def answer(self, batch: Batch) -> None:
        path, most = batch.options.index, batch.options.precedents
        if not (path and most):
            return
        index = _case_index(path, path.stat().st_ino if path.exists() else 0)
        offence_of = {label: offence_key(label) for label in index.counts("label")}
        for row, facts, answer in batch.answered():
            found, situation = batch.assessments[row], batch.situations[row]
            assert found
            own = Profile.of([charge.label for charge in batch.charges[row]], situation, found)
            names = [label for label, offence in offence_of.items() if offence in own.charges]
            shortlist = index.cases_like(facts.text, names, own.amount, Comparing.shortlist)
            ranked = sorted(
                (
                    (each, opening)
                    for case, opening in shortlist
                    for each in _decided(case)
                    if each.profile.charges & own.charges
                ),
                key=lambda pair: -own.similarity(pair[0].profile),
            )
            answer["precedents"] = [_precedent(*pair, own) for pair in ranked[:most]]
            same = [each for each, _ in ranked if own.same_law(each.profile)]
            answer["spread"] = _spread(same[: Comparing.spread]) if same else None


@lru_cache(2)
def _case_index(path: Path, inode: int) -> "Index":
    """Kept open between chunks. A file made anew under the same name has another `inode`."""
    from decisis.similar.index import Index

    index = Index.open(path)
    if not index.holds_cases:
        cause = f"{path} holds no decided cases. Index cases that have their judgments."
        raise InputError(cause, "wrong-task", "index")
    return index


def _decided(indexed: Case) -> list[Decided]:
    from decisis.archive.identity import short_digest

    key = replace(indexed, text=short_digest(indexed.text))
    if (decided := _remembered.get(key)) is None:
        if len(_remembered) >= Comparing.remembered:
            _remembered.clear()
        decided = _remembered[key] = _read(indexed)
    return decided


def _read(indexed: Case) -> list[Decided]:
    cases = cases_of(indexed, hide=True, verdict_first=True)
    cases = [] if isinstance(cases, str) else cases
    law, decided = LocalLaw(read_provinces(), {}), []
    for case, read in zip(cases, read_facts(cases), strict=True):
        situation = situation_of(read, CaseOptions())
        found = assess(list(map(offence_key, case.charges)), situation, law)
        profile = Profile.of(list(case.charges), situation, found)
        if case.term:
            decided.append(Decided(replace(case, text=""), case.term, profile))
    return decided


def _precedent(decided: Decided, opening: str, own: Profile) -> Fields:
    case, term, profile = decided
    return {
        "id": case.id,
        "score": round(own.similarity(profile), 3),
        "defendant": case.defendants[0] if case.defendants else None,
        "charges": list(case.charges),
        "same_tier": own.same_law(profile),
        "amounts": dict([profile.amount] if profile.amount else []),
        "circumstances": sorted(profile.circumstances),
        "term": term_label(term),
        "months": fixed_months(term),
        "penalty": case.penalty,
        "probation_months": case.probation,
        "fine": case.fine,
        "text": opening,
    }


def _spread(cases: Sequence[Decided]) -> Fields:
    months = [
        bins.MONTHS[bins.bin_of(term)] if term.life or term.death else term.months
        for _, term, _ in cases
    ]
    quantiles = np.quantile(months, [0, 0.25, 0.5, 0.75, 1], method="nearest").tolist()
    suspended = [case.probation > 0 for case, _, _ in cases if case.probation is not None]
    return {
        "cases": len(cases),
        "months": [None if each > LONGEST_MONTHS else each for each in quantiles],
        "probation": round(fmean(suspended), DIGITS) if suspended else None,
    }

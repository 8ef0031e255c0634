"""What editors' verdicts have gained, and which subjects the model still gets wrong."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select

from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import score_sets
from decisis.review.database import ReviewDatabase
from decisis.review.entries import DECIDING, current_verdicts
from decisis.review.schema import audit, checkpoints, documents, entries, scorer, suggestions

MIN_AUDITED = 10  # documents; on fewer, F1 swings by tens of points
CHECKPOINT_GROWTH = 1.5  # each point of the curve has so many times the verdicts of the last
MIN_MISTAKES, MAX_SUBJECTS = 2, 20


class Point(FrozenModel):
    """How the suggestions after so many `verdicts` score on the `audited` documents."""

    verdicts: int
    audited: int
    micro_f1: float
    macro_f1: float


class Outcomes(FrozenModel):
    """Counts of settled documents, by whether the label came ticked and what the editor said."""

    confirmed: int = 0
    missed: int = 0
    rejected: int = 0


class Attention(Outcomes):
    label: str
    problem: Literal["missed", "rejected", "never-suggested"]


class Progress(FrozenModel):
    """`curve` is empty until enough audit documents are settled. `attention` is worst first.

    `outcomes` are by the name of each label that editors have met.
    """

    curve: list[Point]
    attention: list[Attention]
    outcomes: dict[str, Outcomes]


def add_checkpoint(connection: Connection, answers: Mapping[str, list[str]]) -> None:
    """Keep the present answers for the audit documents, to be scored once those are settled.

    The latest checkpoint gives way if it is close to the one before it.
    """
    taken_in = DECIDING & entries.c.key.not_in(select(audit.c.key))
    count = connection.execute(select(func.count()).where(taken_in)).scalar_one()
    earlier = select(checkpoints.c.verdicts).where(checkpoints.c.verdicts < count).distinct()
    last = list(connection.scalars(earlier.order_by(checkpoints.c.verdicts.desc()).limit(2)))
    first_dropped = last[0] if len(last) == 2 and last[0] < CHECKPOINT_GROWTH * last[1] else count
    connection.execute(delete(checkpoints).where(checkpoints.c.verdicts >= first_dropped))
    if answers:
        rows = [{"verdicts": count, "key": key, "answer": ids} for key, ids in answers.items()]
        connection.execute(insert(checkpoints), rows)


def progress(database: ReviewDatabase) -> Progress:
    with database.reading() as connection:
        state = connection.execute(select(scorer)).first()
        names: dict[str, str] = dict(state.names) if state else {}
        implied: dict[str, list[str]] = state.ancestors if state else {}
        true: dict[str, set[str]] = {}
        for key, current in current_verdicts(connection).items():
            given = current.confirmed
            names.update({v.label: v.name for v in given if v.label not in names})
            if current.complete:
                true[key] = {label for v in given for label in (v.label, *implied.get(v.label, ()))}
        outcomes = _outcomes(connection, true)
        return Progress(
            curve=_curve(connection, true),
            attention=_attention(connection, outcomes, names),
            outcomes={names.get(label, label): counts for label, counts in outcomes.items()},
        )


def _curve(connection: Connection, true: Mapping[str, set[str]]) -> list[Point]:
    in_audit = checkpoints.c.key.in_(select(audit.c.key))
    rows = connection.execute(select(checkpoints).where(in_audit).order_by(checkpoints.c.verdicts))
    points = []
    for count, group in groupby(rows, lambda row: row.verdicts):
        pairs = [(set(row.answer), true[row.key]) for row in group if row.key in true]
        if len(pairs) >= MIN_AUDITED:
            scores = score_sets(*zip(*pairs, strict=True))
            figures = {"micro_f1": scores.micro.f1, "macro_f1": scores.macro.f1}
            points.append(Point(verdicts=count, audited=len(pairs), **figures))
    return points


def _outcomes(connection: Connection, true: Mapping[str, set[str]]) -> dict[str, Outcomes]:
    ticked, reviewed = defaultdict(set), select(entries.c.key)
    asserted = select(suggestions.c.key, suggestions.c.label).where(suggestions.c.asserted)
    for key, label in connection.execute(asserted.where(suggestions.c.key.in_(reviewed))):
        ticked[key].add(label)
    stored = set(connection.scalars(select(documents.c.key).where(documents.c.key.in_(reviewed))))
    pairs = [(ticked[key], labels) for key, labels in true.items() if key in stored]
    confirmed = Counter(label for given, right in pairs for label in given & right)
    missed = Counter(label for given, right in pairs for label in right - given)
    rejected = Counter(label for given, right in pairs for label in given - right)
    return {
        label: Outcomes(confirmed=confirmed[label], missed=missed[label], rejected=rejected[label])
        for label in sorted(confirmed + missed + rejected)
    }


def _attention(
    connection: Connection, outcomes: Mapping[str, Outcomes], names: Mapping[str, str]
) -> list[Attention]:
    suggested = set(
        connection.scalars(select(suggestions.c.label).where(suggestions.c.asserted).distinct())
    )
    balance = {
        label: o.confirmed - o.missed - o.rejected
        for label, o in outcomes.items()
        if o.missed + o.rejected >= MIN_MISTAKES
    }
    wrong = sorted((label for label in balance if balance[label] < 0), key=balance.__getitem__)
    unseen = [label for label in names if label not in suggested and label not in wrong]

    def attention(label: str) -> Attention:
        counts = outcomes.get(label, Outcomes())
        mistake = "missed" if counts.missed >= counts.rejected else "rejected"
        problem = mistake if label in wrong else "never-suggested"
        return Attention(label=names.get(label, label), problem=problem, **dict(counts))

    return list(map(attention, [*wrong, *unseen][:MAX_SUBJECTS]))

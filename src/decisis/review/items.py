"""A document as an editor sees it: its text, and proposed labels with their evidence."""

from itertools import chain
from typing import NamedTuple

from sqlalchemy import select

from decisis.corpus.records import Document, Source
from decisis.learning.answers import FrozenModel, Passage
from decisis.review.conflicts import last_verdict
from decisis.review.entries import IN_FORCE, Entry, current_verdicts, history, new_uid
from decisis.review.schema import entries, suggestions
from decisis.review.scoring import MAX_LABELS
from decisis.review.session import Assignment, EditorSession
from decisis.review.subject_resolver import SubjectResolver
from decisis.subjects.classifier import SubjectClassifier

MIN_SHOWN_SCORE, MAX_SHOWN = 0.05, 6  # for suggestions; more would slow the editor down


class Proposal(FrozenModel):
    """`source` says who stated the label, and is null if only the model suggests it."""

    label: str
    score: float | None
    ticked: bool
    source: Source | None
    evidence: list[Passage]


class ReviewItem(FrozenModel):
    """`label` is the one that put the document in the queue, or that the editor is asked about.

    A verdict that is sent with the `uid` is recorded once, however often it arrives. One that is
    sent with `follows` is refused if the editor has meanwhile decided the document in another
    window. `decided` is the latest verdict in force.
    """

    key: str
    uid: str
    follows: str
    decided: Entry | None
    id: str
    text: str
    reason: str
    label: str | None
    proposals: list[Proposal]


class _Suggestion(NamedTuple):
    score: float
    asserted: bool


def _suggestions(model: SubjectClassifier, document: Document) -> dict[str, _Suggestion]:
    ((_, answer),) = model.pairs([document])
    return {s.label: _Suggestion(s.score, s in answer.labels) for s in chain(*answer.ranked())}


def review_item(
    session: EditorSession, assignment: Assignment, model: SubjectClassifier
) -> ReviewItem:
    resolver = SubjectResolver(model, [*assignment.document.label_names, *session.labels()])
    key, focus = assignment.key, assignment.label and resolver.current_name(assignment.label)
    with session.database.reading() as connection:
        current = current_verdicts(connection, entries.c.key == key).get(key)
        follows = last_verdict(history(connection, IN_FORCE, entries.c.key == key), session.editor)
        query = select(suggestions).where(suggestions.c.key == key).order_by(suggestions.c.score)
        rows = connection.execute(query)
        suggested = {resolver.current_name(r.label): _Suggestion(r.score, r.asserted) for r in rows}
    document = resolver.with_verdicts_and_rules(assignment.document, current)
    stated = resolver.labels_by_name(document)
    suggested = suggested or _suggestions(model, document)  # it came after the queue was filled

    # Later lines override earlier ones: the model, then stated labels, then an undone verdict.
    likely = sorted(suggested, key=lambda name: -suggested[name].score)[:MAX_SHOWN]
    checked = {name: False for name in likely if suggested[name].score >= MIN_SHOWN_SCORE}
    checked |= {focus: False} if focus else {}
    settled = bool(current and current.complete)
    checked |= {name: not settled for name, row in suggested.items() if row.asserted}
    checked |= {name: label.applies for name, label in stated.items()}
    for verdict in assignment.undone.verdicts if assignment.undone else ():
        checked[resolver.current_name(verdict.label, verdict.name)] = verdict.applies

    ((_, answer),) = model.pairs([document], explain=True, threshold=0, max_labels=MAX_LABELS)
    evidence = {scored.label: scored.evidence for scored in answer.labels}
    proposals = [
        Proposal(
            label=name,
            score=round(suggested[name].score, 4) if name in suggested else None,
            ticked=ticked,
            source=stated[name].source if name in stated else None,
            evidence=evidence.get(name) or [],
        )
        for name, ticked in checked.items()
    ]
    proposals.sort(key=lambda proposal: (not proposal.ticked, -(proposal.score or 0)))
    return ReviewItem(
        key=key,
        uid=new_uid(),
        follows=follows,
        decided=current and current.latest,
        id=document.id,
        text=document.text,
        reason=assignment.reason,
        label=focus,
        proposals=proposals,
    )

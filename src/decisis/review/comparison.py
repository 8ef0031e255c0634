"""Scoring a candidate and the model in service on the settled documents of the audit set."""

from pydantic import Field
from sqlalchemy import func, select

from decisis.learning.answers import FrozenModel
from decisis.learning.metrics import Scores, score_sets
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import stored_documents
from decisis.review.entries import current_verdicts
from decisis.review.schema import audit, documents, entries, releases
from decisis.review.subject_resolver import SubjectResolver
from decisis.subjects.classifier import SubjectClassifier


class ModelScores(FrozenModel):
    """`scores` are null until an editor has settled a document of the audit set."""

    trained_on: int
    scores: Scores | None


class Comparison(FrozenModel):
    """`dropped` are the subjects that the candidate lacks, since they have no example left."""

    audited: int
    current: ModelScores
    candidate: ModelScores
    dropped: list[str] = Field(default_factory=list)


def compare(
    database: ReviewDatabase, current: SubjectClassifier, version: str, candidate: SubjectClassifier
) -> Comparison:
    """`version` is that of `current`."""
    resolver = SubjectResolver(current)
    # `current` may have been trained on any document that was drawn after it was made. Each
    # has a prediction from a training without it, which stands in.
    named = (releases.c.version == version) | (releases.c.replaces == version)
    made = select(func.min(releases.c.number)).where(named).scalar_subquery()
    seen = (audit.c.version == version) | (audit.c.drawn_after >= made)
    with database.reading() as connection:
        verdicts = current_verdicts(connection, entries.c.key.in_(select(audit.c.key)))
        rows = connection.execute(select(audit).where(seen, audit.c.version.is_not(None)))
        held_out = {row.key: set(map(resolver.current_name, row.answer)) for row in rows}
    settled = [key for key, state in verdicts.items() if state.complete]
    audited = dict(stored_documents(database, documents.c.key.in_(settled)))
    gold = [set(resolver.with_ancestors(resolver.confirmed_names(verdicts[k]))) for k in audited]

    def evaluate(model: SubjectClassifier, known: dict[str, set[str]]) -> ModelScores:
        answers = zip(audited, model.pairs(audited.values()), strict=True)
        predicted = [
            known.get(key, {s.label for s in answer.labels}) for key, (_, answer) in answers
        ]
        scores = score_sets(predicted, gold) if gold else None
        return ModelScores(trained_on=model.header.counts["documents"], scores=scores)

    return Comparison(
        audited=len(gold),
        current=evaluate(current, held_out),
        candidate=evaluate(candidate, {}),
        dropped=sorted({*current.labels} - {*map(resolver.current_name, candidate.labels)}),
    )

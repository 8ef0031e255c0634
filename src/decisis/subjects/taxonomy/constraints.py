"""Applying a taxonomy to an answer: the area's labels, each once, their ancestors and "other"."""

from math import inf
from typing import Any

from decisis.subjects.answers import ScoredSubject, Subjects
from decisis.subjects.settings import SubjectOptions
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.labels import label_key


def current_names(
    trained: list[str], then: Taxonomy | None, now: Taxonomy | None
) -> dict[str, str]:
    """Maps each trained label to its name `now`, by way of the id that it had `then`."""

    def today(name: str) -> str:
        was = then.find(name) if then else None
        subject = now and ((was and now.find(was.id)) or now.find(name))
        return subject.name if subject else name

    return {name: today(name) for name in trained}


def identity(name: str, taxonomy: Taxonomy | None) -> dict[str, Any]:
    """The fields by which an answer names a label."""
    if not (subject := taxonomy.find(name) if taxonomy else None):
        return {"label": name, "id": label_key(name)}
    return {"label": subject.name, "id": subject.id} | ({"uri": subject.uri} if subject.uri else {})


def constrained(
    answer: Subjects, area: str | None, taxonomy: Taxonomy, options: SubjectOptions
) -> Subjects:
    """Unless a threshold is given, a document that gets no label gets its area's "other" label."""
    if answer.reason:
        return answer
    seen: set[str] = set()

    def allowed(scores: list[ScoredSubject]) -> list[ScoredSubject]:
        kept = []
        for scored in scores:
            subject = taxonomy.find(scored.label)
            if scored.label not in seen and (not subject or taxonomy.allows(subject, area)):
                seen.add(scored.label)
                kept.append(scored)
        return kept

    def specific(scores: list[ScoredSubject]) -> list[ScoredSubject]:
        return [s for s in scores if not ((subject := taxonomy.find(s.label)) and subject.other)]

    labels, runners_up = allowed(answer.labels), allowed(answer.runners_up)
    labels = specific(labels) or labels
    if options.threshold is None and not labels:
        competing = specific(runners_up)
        if fallback := taxonomy.other_label(
            taxonomy.area_named(area) or _area_of(competing, taxonomy)
        ):
            score = round(1 - max((s.score for s in competing), default=0), 4)
            labels, runners_up = (
                [ScoredSubject(**identity(fallback.name, taxonomy), score=score)],
                competing,
            )
    if taxonomy.is_hierarchy:
        depth = options.depth or inf
        labels = [s for s in _with_ancestors(labels, taxonomy) if taxonomy.depth(s.label) <= depth]
        given = {s.label for s in labels}
        runners_up = [
            s for s in runners_up if s.label not in given and taxonomy.depth(s.label) <= depth
        ]
    return answer.model_copy(update={"labels": labels, "runners_up": runners_up})


def _with_ancestors(labels: list[ScoredSubject], taxonomy: Taxonomy) -> list[ScoredSubject]:
    """The model gives those that it learnt. Others have come with an adopted taxonomy."""
    given = {scored.label: scored for scored in labels}
    for scored in labels:
        for name in taxonomy.ancestors(scored.label):
            if name not in given:
                given[name] = ScoredSubject(**identity(name, taxonomy), score=scored.score)
    return sorted(given.values(), key=lambda s: (-s.score, taxonomy.depth(s.label)))


def _area_of(scores: list[ScoredSubject], taxonomy: Taxonomy) -> str | None:
    """For a document without an area: that of its likeliest label, if the label has just one."""
    subject = taxonomy.find(scores[0].label) if scores else None
    return subject.areas[0] if subject and len(subject.areas) == 1 else None

"""Changing one subject of a taxonomy, so that verdicts and given labels keep their meaning."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from decisis.errors import InputError
from decisis.subjects.taxonomy.mistakes import validated
from decisis.subjects.taxonomy.schema import Filter, MistakesError, Subject, Taxonomy, Wording
from decisis.text.labels import label_key, slug


def including(taxonomy: Taxonomy | None, names: Iterable[str]) -> Taxonomy:
    """With any of these labels that it lacks, under the ids that verdicts know them by."""
    missing = {label_key(n): n for n in names if not (taxonomy and taxonomy.find(n))}
    added = [Subject(id=key or name, name=name) for key, name in missing.items()]
    if taxonomy is None:
        return Taxonomy(labels=tuple(added))
    return _with_labels(taxonomy, [*taxonomy.labels, *added]) if added else taxonomy


def with_new(taxonomy: Taxonomy, fields: dict[str, Any]) -> tuple[Taxonomy, Subject]:
    stem = slug(fields["name"]) or "subject"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    subject = Subject(id=next(each for each in ids if not taxonomy.find(each)), **fields)
    return _with_labels(taxonomy, [*taxonomy.labels, subject]), subject


def with_changed(taxonomy: Taxonomy, subject: Subject, fields: dict[str, Any]) -> Taxonomy:
    """A subject that is renamed still answers to its earlier name, which documents may have."""
    new = Subject(**dict(subject) | fields)
    if new.name != subject.name:
        formerly = _distinct([*subject.formerly, subject.name], but=[new.name, new.id])
        new = new.model_copy(update={"formerly": formerly, "term": None})
    return _with_labels(taxonomy, [new if s == subject else s for s in taxonomy.labels])


def with_merged(taxonomy: Taxonomy, subject: Subject, target: Subject) -> Taxonomy:
    """`target` takes over the words, rules, narrower subjects and verdicts of `subject`."""
    if subject == target:
        raise InputError("A subject cannot be merged into itself.", "bad-value")
    known_as = filter(None, [subject.id, subject.name, subject.uri, *subject.formerly])
    taken = {
        name: _distinct([*getattr(target, name), *getattr(subject, name)])
        for name in ("provisions", "phrases", "patterns")
    } | {
        "synonyms": _distinct([*target.synonyms, subject.name, *subject.synonyms]),
        "formerly": _distinct([*target.formerly, *known_as]),
        "broader": _merged_parents(taxonomy, subject, target),
        "translations": _merged_translations(subject, target),
        "filter": Filter(
            **{
                kind: _distinct([*own, *getattr(subject.filter, kind)])
                for kind, own in target.filter
            }
        ),
        "areas": target.areas and subject.areas and _distinct([*target.areas, *subject.areas]),
    }
    merged = target.model_copy(update=taken)
    return _with_labels(
        taxonomy, [merged if s == target else s for s in taxonomy.labels if s != subject]
    )


def without(taxonomy: Taxonomy, subject: Subject) -> Taxonomy:
    """Its narrower subjects move up to its own broader ones."""

    def relinked(other: Subject) -> Subject:
        if subject not in (parents := taxonomy.parents(other)):
            return other
        ids = (p.id for p in [*parents, *taxonomy.parents(subject)] if p != subject)
        return other.model_copy(update={"broader": _distinct(ids)})

    return _with_labels(taxonomy, [relinked(s) for s in taxonomy.labels if s != subject])


def _merged_parents(taxonomy: Taxonomy, subject: Subject, target: Subject) -> tuple[str, ...]:
    """The target's own. Those that lead up to `subject` give way to its parents, or would loop."""
    ids: list[str] = []
    for parent in taxonomy.parents(target):
        loops = parent == subject or subject.name in taxonomy.ancestors(parent.name)
        ids += [p.id for p in taxonomy.parents(subject)] if loops else [parent.id]
    return _distinct(ids)


def _merged_translations(subject: Subject, target: Subject) -> dict[str, Wording]:
    """In each language, the subject's name and synonyms become the target's synonyms."""
    merged = dict(target.translations)
    for language, taken in subject.translations.items():
        own = merged.get(language, Wording())
        if names := [*filter(None, [taken.name]), *taken.synonyms]:
            synonyms = _distinct([*own.synonyms, *names])
            merged[language] = own.model_copy(update={"synonyms": synonyms})
    return merged


def _distinct(names: Iterable[str], but: Iterable[str] = ()) -> tuple[str, ...]:
    left_out = set(map(label_key, but))
    return tuple(name for name in dict.fromkeys(names) if label_key(name) not in left_out)


def _with_labels(taxonomy: Taxonomy, labels: list[Subject]) -> Taxonomy:
    try:
        return validated({"language": taxonomy.language, "areas": taxonomy.areas, "labels": labels})
    except MistakesError as error:
        raise InputError(error.mistakes[0][1], "bad-taxonomy") from None

"""Mapping subjects' stable ids to their current names, so verdicts survive renames and merges."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, Self

from decisis.corpus.records import Document, Label, Source
from decisis.review.entries import CurrentVerdicts, Entry, Verdict
from decisis.subjects.classifier import SubjectClassifier
from decisis.subjects.taxonomy.rules import Rules
from decisis.text.labels import label_key


class SubjectResolver:
    """Resolves a model's subjects. One that no taxonomy lists has its normalised name for an id.

    `added` gives the spelling of subjects that the model has not learnt yet.
    """

    def __init__(self, model: SubjectClassifier, added: Iterable[str] = ()) -> None:
        self.taxonomy = model.taxonomy
        listed = [subject.name for subject in self.taxonomy.labels] if self.taxonomy else []
        learnt = getattr(model, "names_", {}).values()  # none before training
        self.spellings = {label_key(name): name for name in (*added, *learnt, *listed)}

    def to_row(self) -> dict[str, Any]:
        taxonomy = self.taxonomy and self.taxonomy.to_fields()
        return {"taxonomy": taxonomy, "spellings": list(self.spellings.values())}

    @classmethod
    def from_row(cls, taxonomy: dict[str, Any] | None, spellings: list[str]) -> Self:
        return cls(SubjectClassifier(taxonomy=taxonomy), spellings)

    def id_of(self, name: str) -> str:
        subject = self.taxonomy and self.taxonomy.find(name)
        return subject.id if subject else label_key(name) or name

    def current_name(self, *known_as: str) -> str:
        """The name of the subject that once had these ids or names; failing that, the last one."""
        subjects = map(self.taxonomy.find, known_as) if self.taxonomy else ()
        if subject := next(filter(None, subjects), None):
            return subject.name
        return self.spellings.get(label_key(known_as[-1]), known_as[-1])

    def knows(self, name: str) -> bool:
        return label_key(self.current_name(name)) in self.spellings

    def with_ancestors(self, names: Iterable[str]) -> list[str]:
        return self.taxonomy.with_ancestors(names) if self.taxonomy else list(names)

    def verdict(self, name: str, applies: bool) -> Verdict:
        return Verdict(label=self.id_of(name), name=self.current_name(name), applies=applies)

    def verdicts_by_name(self, current: CurrentVerdicts) -> dict[str, tuple[bool, Entry]]:
        """Verdicts under current names. A merged subject applies if any of its parts did."""
        ordered = sorted(current.verdicts.values(), key=lambda pair: pair[0].applies)
        return {self.current_name(v.label, v.name): (v.applies, entry) for v, entry in ordered}

    def confirmed_names(self, current: CurrentVerdicts) -> list[str]:
        return [name for name, (applies, _) in self.verdicts_by_name(current).items() if applies]

    def labels_by_name(self, document: Document) -> dict[str, Label]:
        """The document's labels under current names."""
        return {self.current_name(name): label for name, label in document.labels_by_name.items()}

    def with_verdicts(self, document: Document, current: CurrentVerdicts | None) -> Document:
        """The document with editors' verdicts in place of any labels that they contradict."""
        if current is None:
            return document
        decided = {name: applies for name, (applies, _) in self.verdicts_by_name(current).items()}
        if current.complete:
            decided = dict.fromkeys(map(self.current_name, document.label_names), False) | decided
        overruled = set(map(label_key, decided))
        kept = [x for x in document.labels if label_key(self.current_name(x.name)) not in overruled]
        labels = (*kept, *(Label(name, Source.EDITOR, yes) for name, yes in decided.items()))
        return replace(document, labels=labels, complete=document.complete or current.complete)

    def with_verdicts_and_rules(
        self, document: Document, current: CurrentVerdicts | None
    ) -> Document:
        """Adds the labels that the taxonomy's rules give, where no person has said otherwise."""
        edited = self.with_verdicts(document, current)
        return self._rules.label(edited) if self._rules else edited

    @cached_property
    def _rules(self) -> Rules | None:
        return _compiled(self.taxonomy) if self.taxonomy else None


# Cached because compiling rules is slow, and the service makes a resolver for each request.
_compiled = lru_cache(4)(Rules)

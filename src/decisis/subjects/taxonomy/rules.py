"""Labelling documents by their subject phrases (subject paper, 2.2)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from decisis.corpus.records import Document, Label, Source
from decisis.languages.catalogue import PLAIN, language_named
from decisis.subjects.taxonomy.matching import Match, PhraseMatcher, outermost
from decisis.subjects.taxonomy.phrases import subject_lines, without_subject
from decisis.subjects.taxonomy.schema import Subject, Taxonomy
from decisis.text.normalising import clean


@dataclass(frozen=True, eq=False)
class Rule:
    subject: Subject
    kind: Literal["phrase", "pattern"]
    text: str


class Rules:
    """A taxonomy's phrases and patterns, compiled for matching."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy, self.language = taxonomy, language_named(taxonomy.language or PLAIN)
        self.phrases = [Rule(s, "phrase", text) for s in taxonomy.labels for text in s.phrases]
        self.patterns = [Rule(s, "pattern", text) for s in taxonomy.labels for text in s.patterns]
        self._matcher = PhraseMatcher(self.language, ((r.text, r) for r in self.phrases))
        self._compiled = [re.compile(rule.text, re.IGNORECASE) for rule in self.patterns]

    def phrases_in(self, line: str, area: str | None) -> list[Match[Rule]]:
        found = self._matcher.find(line)
        return outermost([f for f in found if self.taxonomy.allows(f.value.subject, area)])

    def matching(self, line: str, area: str | None) -> list[Rule]:
        """The rules that match one line of a subject phrase."""
        spaced = " ".join(clean(line).split())
        return [found.value for found in self.phrases_in(line, area)] + [
            rule
            for rule, pattern in zip(self.patterns, self._compiled, strict=True)
            if pattern.search(spaced) and self.taxonomy.allows(rule.subject, area)
        ]

    def names(self, document: Document) -> list[str]:
        """The labels that the rules give a document."""
        lines = subject_lines(document, self.language) if self.phrases or self.patterns else []
        return assigned(rule for line in lines for rule in self.matching(line, document.area))

    def label(self, document: Document) -> Document:
        """The document with the rules' labels added, and its own under their current names."""
        return self._with_labels(document, self.names(document))

    def example(self, document: Document) -> Document:
        """Like `label`, but for training: the subject phrase is also masked in the text."""
        if names := self.names(document):
            document = replace(document, text=without_subject(document, self.language))
        return self._with_labels(document, names)

    def _with_labels(self, document: Document, names: list[str]) -> Document:
        document = renamed(document, self.taxonomy)
        if document.complete:  # given labels outrank rules
            names = []
        from_rules = tuple(Label(name, Source.RULE) for name in names)
        return with_ancestors(replace(document, labels=from_rules + document.labels), self.taxonomy)


def assigned(rules: Iterable[Rule]) -> list[str]:
    """The rules' labels. An "other" label counts only where nothing specific fits."""
    other = {rule.subject.name: rule.subject.other for rule in rules}
    return [name for name in other if not other[name]] or list(other)


def renamed(document: Document, taxonomy: Taxonomy) -> Document:
    """With labels and area under their current names. A merged label applies if any part did."""
    stated = sorted(document.labels_by_name.values(), key=lambda label: label.applies)
    return replace(
        document,
        labels=tuple(replace(label, name=taxonomy.current_name(label.name)) for label in stated),
        area=taxonomy.area_named(document.area) or document.area,
    )


def with_ancestors(document: Document, taxonomy: Taxonomy) -> Document:
    """A label implies its ancestors, unless a higher-ranking source has ruled one of them out.

    The label is then ruled out too. Otherwise a stated "no" to an ancestor gives way.
    """
    if not taxonomy.is_hierarchy:
        return document
    stated = document.labels_by_name
    implied: dict[str, Label] = {}
    for label in sorted(stated.values(), key=lambda label: label.source.rank):
        ancestors = taxonomy.ancestors(label.name) if label.applies else ()
        denied = [stated[name] for name in ancestors if name in stated and not stated[name].applies]
        if veto := next((no for no in denied if no.source.rank > label.source.rank), None):
            implied[label.name] = replace(veto, name=label.name)
        else:
            lacking = (name for name in ancestors if not (name in stated and stated[name].applies))
            implied |= {name: Label(name, label.source) for name in lacking}
    return replace(document, labels=tuple((stated | implied).values()))


def as_scored(document: Document, taxonomy: Taxonomy, depth: int | None) -> Document:
    """With the labels that an answer is compared to: implied ones too, and none below `depth`."""
    document = with_ancestors(renamed(document, taxonomy), taxonomy)
    kept = (label for label in document.labels if not depth or taxonomy.depth(label.name) <= depth)
    return replace(document, labels=tuple(kept))

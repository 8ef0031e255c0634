"""The taxonomy's records, their validation, and looking up labels and areas by name."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, StringConstraints, model_validator

from decisis.learning.settings import Settings
from decisis.text.labels import label_key, slug

FORMAT = 2
Location = tuple[str | int, ...]  # the keys and indices that lead to a value
Mistake = tuple[Location, str]


def _listed(value: Any) -> Any:
    """An editor may leave a list blank, or write its only entry without a dash."""
    return ([value] if value else []) if isinstance(value, str) else value


def _named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_listed)]


class MistakesError(ValueError):
    """Carries all the mistakes through Pydantic, so that each can be reported with its line."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__(mistakes[0][1].rstrip("."))
        self.mistakes = mistakes


class Area(Settings):
    """An area of law. `spellings` are its other names in the documents' `area` field."""

    name: Text
    spellings: Texts = ()


class Filter(Settings):
    """A document with one of these may have the label, so it is no negative (paper, 3.4)."""

    expressions: Texts = ()
    references: Texts = ()


class Wording(Settings):
    """What a label is called in one language, and its scope note."""

    name: Text | None = None
    synonyms: Texts = ()
    note: Text | None = None


class Subject(Settings):
    """One label. `formerly` holds its earlier names and the ids of labels merged into it.

    Names are unique. Where a vocabulary's are not, `term` is the name without its qualifier.
    """

    id: Text
    name: Text
    term: Text | None = None
    uri: Text | None = None
    notation: Text | None = None
    broader: Texts = ()
    synonyms: Texts = ()
    note: Text | None = None
    provisions: Texts = ()
    translations: dict[Text, Annotated[Wording, BeforeValidator(_named)]] = {}  # noqa: RUF012
    areas: Texts = ()
    formerly: Texts = ()
    other: bool = False
    phrases: Texts = ()
    patterns: Texts = ()
    filter: Annotated[Filter, BeforeValidator(lambda value: value or {})] = Filter()

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def has_rules(self) -> bool:
        return bool(
            self.phrases or self.patterns or self.filter.expressions or self.filter.references
        )

    @property
    def wording(self) -> Wording:
        """In the taxonomy's own language."""
        return Wording(name=self.term or self.name, synonyms=self.synonyms, note=self.note)


class Taxonomy(Settings):
    format: int = FORMAT
    language: Text | None = None  # of the names; unless given, the documents' is detected
    areas: Annotated[
        tuple[Annotated[Area, BeforeValidator(_named)], ...], BeforeValidator(_listed)
    ] = ()
    labels: Annotated[tuple[Subject, ...], BeforeValidator(_listed)]

    def to_fields(self) -> dict[str, Any]:
        """As it is stored. With defaults, thousands of labels would be mostly empty fields."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def find(self, name: str) -> Subject | None:
        """The label that has, or once had, this name, id or URI."""
        key = label_key(name)
        return self._subjects.get(key) or self._subjects.get(slug(name)) or self._aliases.get(key)

    def parents(self, subject: Subject) -> list[Subject]:
        return [parent for name in subject.broader if (parent := self.find(name))]

    def ancestors(self, name: str) -> tuple[str, ...]:
        """The names of all the labels that this one implies, nearest first."""
        return self._ancestors.get(self.current_name(name), ())

    def with_ancestors(self, names: Iterable[str]) -> list[str]:
        names = list(map(self.current_name, names))
        return list(dict.fromkeys([*names, *(a for name in names for a in self.ancestors(name))]))

    def depth(self, name: str) -> int:
        """The level by the shortest way down, from 1. A label that is not listed is at the top."""
        return self._depths.get(self.current_name(name), 1)

    @cached_property
    def has_rules(self) -> bool:
        return any(subject.has_rules for subject in self.labels)

    @cached_property
    def is_hierarchy(self) -> bool:
        return any(subject.broader for subject in self.labels)

    def current_name(self, name: str) -> str:
        """A name that the taxonomy does not know stays as it is."""
        return subject.name if (subject := self.find(name)) else name

    def area_named(self, name: str | None) -> str | None:
        return self._areas.get(label_key(name or ""))

    def allows(self, subject: Subject, area: str | None) -> bool:
        """Whether a document of `area` can have the label. One of no listed area can have any."""
        listed = self.area_named(area)
        return not (listed and subject.areas) or listed in map(self.area_named, subject.areas)

    def other_label(self, area: str | None) -> Subject | None:
        """The area's label for when nothing specific fits, or else the one of all areas."""
        return self._others.get(self.area_named(area)) or self._others.get(None)

    @cached_property
    def _subjects(self) -> dict[str, Subject]:
        named = ((n, s) for s in self.labels for n in (s.id, s.name, s.uri, *s.formerly))
        return {label_key(name): subject for name, subject in named if name}

    @cached_property
    def _aliases(self) -> dict[str, Subject]:
        """The synonyms and translated names that only one label has."""
        owners: dict[str, set[Subject]] = {}
        for subject in self.labels:
            for wording in (subject.wording, *subject.translations.values()):
                for name in filter(None, (wording.name, *wording.synonyms)):
                    owners.setdefault(label_key(name), set()).add(subject)
        return {key: subjects.pop() for key, subjects in owners.items() if len(subjects) == 1}

    @cached_property
    def _top_down(self) -> dict[str, list[str]]:
        """Each label's parents, by name. A label comes after its parents."""
        parents = {s.name: [parent.name for parent in self.parents(s)] for s in self.labels}
        return {name: parents[name] for name in TopologicalSorter(parents).static_order()}

    @cached_property
    def _ancestors(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for name, parents in self._top_down.items():
            further = (ancestor for parent in parents for ancestor in found[parent])
            found[name] = tuple(dict.fromkeys([*parents, *further]))
        return found

    @cached_property
    def _depths(self) -> dict[str, int]:
        depths: dict[str, int] = {}
        for name, parents in self._top_down.items():
            depths[name] = 1 + min((depths[parent] for parent in parents), default=0)
        return depths

    @cached_property
    def _areas(self) -> dict[str, str]:
        return {
            label_key(n): area.name for area in self.areas for n in (area.name, *area.spellings)
        }

    @cached_property
    def _others(self) -> dict[str | None, Subject]:
        return {self.area_named(a): s for s in self.labels if s.other for a in s.areas or [""]}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if mistakes := [*self._duplicate_names(), *self._label_mistakes()]:
            raise MistakesError(mistakes)
        try:
            _ = self._top_down
        except CycleError as error:
            cycle = error.args[1][::-1]
            first = next(i for i, subject in enumerate(self.labels) if subject.name == cycle[0])
            message = f"the broader terms form a cycle: {' → '.join(cycle)}. Remove one link."
            raise MistakesError([(("labels", first, "broader"), message)]) from None
        return self

    def _duplicate_names(self) -> Iterator[Mistake]:
        """Names and ids must be unique, since models and editors' verdicts refer to them."""
        names: list[tuple[Location, str]] = []
        for i, area in enumerate(self.areas):
            names += [(("areas", i), name) for name in (area.name, *area.spellings)]
        for i, subject in enumerate(self.labels):
            names += [(("labels", i, "id"), subject.id), (("labels", i, "name"), subject.name)]
            names += [(("labels", i, "formerly", j), n) for j, n in enumerate(subject.formerly)]
            names += [(("labels", i, "uri"), subject.uri)] if subject.uri else []
        owners: dict[tuple[str | int, str], Any] = {}
        for location, name in names:
            kind, index = location[:2]
            if (owner := owners.setdefault((kind, label_key(name)), index)) != index:
                first = (self.areas if kind == "areas" else self.labels)[owner].name
                message = f'"{name}" already stands for "{first}". Change it, or merge the two.'
                yield location, message

    def _label_mistakes(self) -> Iterator[Mistake]:
        if not self.labels:
            yield ("labels",), "there are no labels. List at least one."
        for i, subject in enumerate(self.labels):
            for j, area in enumerate(subject.areas):
                if not self.area_named(area):
                    message = f'"{area}" is not under "areas" at the top. Add it or respell it.'
                    yield ("labels", i, "areas", j), message
            for j, name in enumerate(subject.broader):
                if not self.find(name):
                    message = (
                        f'the broader term "{name}" of "{subject.name}" is missing. '
                        "Add it, or remove the link."
                    )
                    yield ("labels", i, "broader", j), message
            if not self.language and subject.has_rules:
                yield ("language",), '"language" is missing, and the rules need it. Add it.'
            for j, pattern in enumerate(subject.patterns):
                if error := _pattern_error(pattern):
                    yield ("labels", i, "patterns", j), error
            same_area = {self._others.get(self.area_named(a)) for a in subject.areas or [""]}
            if subject.other and (second := next(filter(None, same_area - {subject}), None)):
                message = f'"{second.name}" is the "other" label of the same area. Keep just one.'
                yield ("labels", i, "other"), message


def _pattern_error(pattern: str) -> str | None:
    try:
        everything = re.search(pattern, "")
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        return f'"{pattern}" is no regular expression ({error}). Plain words go under "phrases".'
    return f'"{pattern}" would match every subject phrase. Narrow it.' if everything else None

"""A vocabulary's entries as any format gives them, and the taxonomy that they make."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote

from decisis.subjects.taxonomy.languages import known_language, same_language
from decisis.subjects.taxonomy.mistakes import TaxonomyError, listing, validated
from decisis.subjects.taxonomy.schema import MistakesError, Subject, Taxonomy, Wording
from decisis.text.labels import label_key, slug

NO_LANGUAGE = ""
MADE_UP_URI = "urn:decisis:"  # with the id, for a format that needs a URI where a label has none


@dataclass
class Concept:
    """`place` is for messages. Names, synonyms and notes are by language, or NO_LANGUAGE."""

    place: str
    names: dict[str, str]
    id: str | None = None
    uri: str | None = None
    notation: str | None = None
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    broader: list[str] = field(default_factory=list)  # ids, URIs or names
    provisions: list[str] = field(default_factory=list)
    formerly: list[str] = field(default_factory=list)

    def wording(self, language: str) -> dict[str, Any]:
        return {
            "name": self.names.get(language),
            "synonyms": self.synonyms.get(language, []),
            "note": self.notes.get(language),
        }

    @property
    def languages(self) -> list[str]:
        return sorted({*self.names, *self.synonyms, *self.notes} - {NO_LANGUAGE})


def uri_of(subject: Subject) -> str:
    return subject.uri or MADE_UP_URI + quote(subject.id, safe="")


def wordings(subject: Subject, taxonomy: Taxonomy) -> dict[str, Wording]:
    """By language. One without a stemmer is among the translations, even if it is the main one."""
    own = subject.wording
    if not taxonomy.language and own in subject.translations.values():
        return dict(subject.translations)
    return {taxonomy.language or NO_LANGUAGE: own} | subject.translations


def assemble(concepts: Sequence[Concept], path: object, language: str | None) -> Taxonomy:
    """The names are in `language` if the vocabulary has it, or else in the one it has most of."""
    if not concepts:
        raise TaxonomyError(f"{path}: there are no subjects in it.")
    tag = _naming_language(concepts, language)
    terms = [
        c.names.get(tag) or c.names.get(NO_LANGUAGE) or c.names[min(c.names)] for c in concepts
    ]
    terms = [unicodedata.normalize("NFC", term) for term in terms]
    parents = list(_parents(concepts, terms))
    names = _unique_names(concepts, terms, parents)
    ids = _ids(concepts, names)
    stated = (tag if known_language(tag) else None) if tag else language
    labels = []
    for concept, term, name, id_, above in zip(concepts, terms, names, ids, parents, strict=True):
        untagged = concept.synonyms.get(NO_LANGUAGE, []) if tag else []
        others = [other for other in concept.languages if other != tag or not stated]
        labels.append(
            {
                "id": id_,
                "name": name,
                "term": term if term != name else None,
                "uri": None if (concept.uri or "").startswith(MADE_UP_URI) else concept.uri,
                "notation": concept.notation,
                "broader": [ids[p] if isinstance(p, int) else p for p in above],
                "synonyms": [*concept.synonyms.get(tag, []), *untagged],
                "note": concept.notes.get(tag) or concept.notes.get(NO_LANGUAGE),
                "provisions": concept.provisions,
                "formerly": concept.formerly,
                "translations": {other: concept.wording(other) for other in others},
            }
        )
    try:
        return validated({"language": stated, "labels": labels})
    except MistakesError as error:
        mistakes = error.mistakes
    places = (concepts[int(at[1])].place if len(at) > 1 else path for at, _ in mistakes)
    raise listing(
        [f"{place}: {message}" for place, (_, message) in zip(places, mistakes, strict=True)]
    )


def _naming_language(concepts: Sequence[Concept], wanted: str | None) -> str:
    tags = Counter(tag for concept in concepts for tag in concept.names)
    if wanted and (same := [tag for tag in tags if same_language(tag, wanted)]):
        return max(same, key=tags.__getitem__)
    return min(tags, key=lambda tag: (-tags[tag], tag != "en", tag))


def _parents(concepts: Sequence[Concept], terms: Sequence[str]) -> Iterator[list[int | str]]:
    """Each concept's parents by index. One that is missing stays as written, to be reported."""
    by_id = {label_key(key): i for i, c in enumerate(concepts) for key in (c.id, c.uri) if key}
    by_name = defaultdict(list)
    for i, term in enumerate(terms):
        by_name[label_key(term)].append(i)
    for i, concept in enumerate(concepts):
        found: list[int | str] = []
        for written in concept.broader:
            key = label_key(written.strip("<>"))
            named = [j for j in by_name.get(key, []) if j != i] or by_name.get(key, [])
            if key not in by_id and len(named) > 1:
                raise TaxonomyError(
                    f'{concept.place}: {len(named)} subjects are called "{written}", so the '
                    "broader term is ambiguous. Give each an id, and refer to that."
                )
            found.append(by_id.get(key, named[0] if named else written))
        yield list(dict.fromkeys(found))


def _unique_names(
    concepts: Sequence[Concept], terms: Sequence[str], parents: Sequence[list[int | str]]
) -> list[str]:
    """A repeated name is qualified by its broader term, as thesauri do, and failing that by id."""
    names = list(terms)
    by_parent = [next((terms[p] for p in above if isinstance(p, int)), None) for above in parents]
    by_id = [_given_id(concept) or str(number) for number, concept in enumerate(concepts, 1)]
    for qualifiers in (by_parent, by_id):
        uses = Counter(map(label_key, names))
        names = [
            f"{term} ({qualifier})" if qualifier and uses[label_key(name)] > 1 else name
            for name, term, qualifier in zip(names, terms, qualifiers, strict=True)
        ]
    return names


def _given_id(concept: Concept) -> str | None:
    """Its id, or the last part of its URI."""
    uri = (concept.uri or "").removeprefix(MADE_UP_URI)
    return concept.id or unquote(uri.rstrip("/#").replace("#", "/").rpartition("/")[2]) or None


def _ids(concepts: Sequence[Concept], names: Sequence[str]) -> list[str]:
    """Where one that is made here would stand for two labels, the URI or name serves instead."""
    ids = [_given_id(c) or slug(name) or name for c, name in zip(concepts, names, strict=True)]
    uses = Counter(
        key for pair in zip(ids, names, strict=True) for key in set(map(label_key, pair))
    )
    return [
        id_ if concept.id or uses[label_key(id_)] == 1 else concept.uri or name
        for concept, name, id_ in zip(concepts, names, ids, strict=True)
    ]

"""Matching a vocabulary's language tags to the language of the documents."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from decisis.errors import InputError
from decisis.languages.catalogue import PLAIN, SAMPLE_CHARACTERS, language_named
from decisis.languages.language import Language
from decisis.subjects.taxonomy.schema import Subject, Taxonomy, Wording

# Inflected words in many scripts. Two names of one language, "fi" and "finnish", stem them alike.
_PROBE = (
    "generously szerződésekről Verträgen contratos contratti sopimuksissa avtalens avtalene "
    "aftalerne overeenkomsten obligations obrigações договорами συμβάσεων sözleşmelerin umowami"
)


def known_language(tag: str) -> Language | None:
    try:
        return language_named(tag)
    except InputError:
        return None


@cache
def same_language(one: str, other: str) -> bool:
    first, second = known_language(one), known_language(other)
    if first and second and first.code != second.code:
        return first.tokenize([_PROBE]).of(0) == second.tokenize([_PROBE]).of(0)
    return bool(first and second) or one.lower() == other.lower()


def wording_in(subject: Subject, language: Language) -> Wording:
    """Its translation, if it has one with a name, or else its own wording."""
    found = (w for tag, w in subject.translations.items() if same_language(tag, language.code))
    return next((wording for wording in found if wording.name), subject.wording)


def likeliest_language(taxonomy: Taxonomy, texts: Sequence[str]) -> Language:
    """Of the taxonomy's languages, the one with most words that the texts use."""
    words: dict[str, set[str]] = defaultdict(set)
    for subject in taxonomy.labels:
        own = {taxonomy.language: subject.wording} if taxonomy.language else {}
        for tag, wording in (own | subject.translations).items():
            words[tag].update(_words(wording.name or ""))
    used = {word for text in texts for word in _words(text[:SAMPLE_CHARACTERS])}
    best = max(words, key=lambda tag: len(words[tag] & used), default=PLAIN)
    return known_language(best) or language_named(PLAIN)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())

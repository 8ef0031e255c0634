"""Matching a vocabulary's language tags to the language of the documents."""

from functools import cache

from decisis.errors import InputError
from decisis.languages.catalogue import language_named
from decisis.languages.language import Language
from decisis.subjects.taxonomy.schema import Subject, Wording

# Inflected words in many scripts. Two names of one language, "fi" and "finnish", stem them alike.
_PROBE = (
    "generously szerződésekről Verträgen contratos contratti sopimuksissa avtalens avtalene "
    "aftalerne overeenkomsten obligations obrigações договорами συμβάσεων sözleşmelerin umowami "
    "dtíortha պայմանագրերի अनुबंधों सम्झौताहरू ஒப்பந்தங்கள் العقود قراردادها קאָנטראַקטן"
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
        return first.terms(_PROBE) == second.terms(_PROBE)
    return bool(first and second) or one.lower() == other.lower()


def wording_in(subject: Subject, language: Language) -> Wording:
    """Its translation, if it has one with a name, or else its own wording."""
    found = (w for tag, w in subject.translations.items() if same_language(tag, language.code))
    return next((wording for wording in found if wording.name), subject.wording)

"""The entry points: a text's references, found by the scanner for its language."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib import import_module

from decisis.languages.catalogue import PLAIN, detect, language_named
from decisis.languages.detection import SHORT_TEXT
from decisis.languages.findings import Reference, feature_names
from decisis.languages.language import Language
from decisis.references.citations import CACHE_SIZE, Citation
from decisis.references.mentions import references_of

SCANNERS = {"en": "common_law.scanner", "hu": "hungary.scanner", "zh": "china"}
SAMPLE_CHARACTERS = 2000  # searched for citations where the words do not tell the language

_feature_names = lru_cache(CACHE_SIZE)(feature_names)


def find_references(text: str, language: Language) -> list[Reference]:
    """Every mention of an act or provision, in order."""
    return [r for citation in find_citations(text, language) for r in references_of(text, citation)]


def find_citations(text: str, language: Language) -> list[Citation]:
    return _scanner(language.code)(text)


def reference_features(texts: Sequence[str], language: Language) -> list[list[str]]:
    """For each text, the `feature_names` of every citation. A repeated one counts each time."""
    return [citation_features(find_citations(text, language)) for text in texts]


def citation_features(citations: list[Citation]) -> list[str]:
    return [name for each in citations for name in _feature_names(each.act, each.provisions)]


def language_of(text: str) -> Language:
    """Detect one text's language. If its words do not tell, the one with most citations wins."""
    detected = detect([text])
    if len(text) > SHORT_TEXT and detected.code != PLAIN:
        return detected
    sample, candidates = text[:SAMPLE_CHARACTERS], [detected, *map(language_named, SCANNERS)]
    return max(candidates, key=lambda language: len(_scanner(language.code)(sample)))


@cache
def _scanner(code: str) -> Callable[[str], list[Citation]]:
    """Imported on first use, because compiling a scanner's patterns would slow start-up."""
    if code not in SCANNERS:
        return lambda text: []
    return import_module(f"decisis.references.{SCANNERS[code]}").find_citations

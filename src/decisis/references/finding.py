"""The entry points: a text's references, found by the scanner for its language."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib import import_module

from decisis.languages.catalogue import PLAIN, SAMPLE_CHARACTERS, detect, language_named
from decisis.languages.findings import Reference, feature_names
from decisis.languages.language import Language
from decisis.references.citations import CACHE_SIZE, Citation
from decisis.references.mentions import references_of

SCANNERS = {"en": "common_law.scanner", "hu": "hungary.scanner", "zh": "china"}
SHORT_TEXT = 200  # characters; up to here a text has too few words to show its language

_feature_names = lru_cache(CACHE_SIZE)(feature_names)


def find_references(text: str, language: Language) -> list[Reference]:
    """Every mention of an act or provision, in order."""
    return [r for citation in _scanner(language.code)(text) for r in references_of(text, citation)]


def reference_features(texts: Sequence[str], language: Language) -> list[list[str]]:
    """For each text, the `feature_names` of every citation. A repeated one counts each time."""
    scan = _scanner(language.code)
    return [[n for c in scan(t) for n in _feature_names(c.act, c.provisions)] for t in texts]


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

"""What can be wrong with a taxonomy, in an editor's words."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError

from decisis.errors import DecisisError, InputError
from decisis.languages.catalogue import PLAIN, language_named
from decisis.subjects.taxonomy.matching import words
from decisis.subjects.taxonomy.negatives import cited_features, expression_error
from decisis.subjects.taxonomy.schema import (
    FORMAT,
    Area,
    Filter,
    Mistake,
    MistakesError,
    Subject,
    Taxonomy,
    Wording,
)

MISTAKES_SHOWN = 20
_PARTS: dict[str, type[BaseModel]] = {"areas": Area, "labels": Subject, "filter": Filter}
_EXPECTED = {
    "string_type": "expected text. Put quotes around text that has a colon or brackets.",
    "string_too_short": "this is blank. Fill it in or remove it.",
    "tuple_type": 'expected a list, with "- " before each entry.',
    "model_type": 'expected lines of "key: value", as in a drafted taxonomy.',
    "bool_parsing": "expected true or false.",
    "int_parsing": f"expected the number {FORMAT}.",
}


class TaxonomyError(DecisisError):
    """Not a ValueError, which Pydantic would reword when the file is read as a setting."""

    default_code = "bad-taxonomy"


def listing(lines: list[str]) -> TaxonomyError:
    more = len(lines) - MISTAKES_SHOWN
    rest = [f"There are {more:,} more mistakes."] if more > 0 else []
    return TaxonomyError("\n".join(lines[:MISTAKES_SHOWN] + rest))


def validated(fields: Any) -> Taxonomy:
    """The taxonomy that `fields` make, or a MistakesError with all that is wrong with them."""
    try:
        taxonomy = Taxonomy.model_validate(fields)
    except ValidationError as error:
        raise MistakesError([m for found in error.errors() for m in _reworded(found)]) from None
    if mistakes := list(_unusable_terms(taxonomy)):
        raise MistakesError(mistakes)
    return taxonomy


def _reworded(found: Any) -> list[Mistake]:
    location, kind = found["loc"], found["type"]
    if isinstance(error := found.get("ctx", {}).get("error"), MistakesError):
        return error.mistakes
    if kind == "missing":
        return [(location, f'"{location[-1]}" is missing. Add it.')]
    if kind == "extra_forbidden":
        keys = [key for key in location[:-1] if isinstance(key, str)]
        known = list((_PARTS.get(keys[-1], Wording) if keys else Taxonomy).model_fields)
        likely = get_close_matches(location[-1], known, 1) or known
        return [(location, f'unknown key "{location[-1]}". Use {" or ".join(likely)}.')]
    return [(location, _EXPECTED.get(kind, f"{found['msg']}."))]


def _unusable_terms(taxonomy: Taxonomy) -> Iterator[Mistake]:
    """The mistakes that take the language's tokeniser or citation rules to find."""
    try:
        language = language_named(taxonomy.language or PLAIN)
    except InputError as error:
        yield ("language",), error.problem.cause
        return
    for i, subject in enumerate(taxonomy.labels):
        for j, phrase in enumerate(subject.phrases):
            if not words(phrase, language):
                yield ("labels", i, "phrases", j), f'"{phrase}" has no words. Remove it.'
        for j, expression in enumerate(subject.filter.expressions):
            if message := expression_error(expression, language):
                yield ("labels", i, "filter", "expressions", j), message
        for j, reference in enumerate(subject.filter.references):
            if not cited_features(reference, language):
                message = (
                    f'"{reference}" was not recognised as a law reference. Write it as a decision '
                    'would, or as "ACT § SECTION" with the act as reference extraction names it.'
                )
                yield ("labels", i, "filter", "references", j), message

"""The fields of an answer that hold prose."""

from collections.abc import Sequence
from typing import Any

from decisis.server.messages.languages import Language
from decisis.server.messages.translation import translate

# A path passes through lists.
_PROSE = (
    ("reason",),
    ("tier", "basis"),
    ("tier", "grounds"),
    ("probation", "basis"),
    ("questions", "message"),
    ("warnings", "message"),
    ("guideline", "source"),
    ("guideline", "steps", "name"),
    ("guideline", "steps", "source"),
    ("ranges", "law"),
)


def translate_answer(answer: dict[str, Any], language: Language) -> dict[str, Any]:
    """A judgment, subjects or similar documents, as `to_dict` gives them. It is not changed."""
    if language != "en":
        for path in _PROSE:
            answer = _along(answer, path, language)
    return answer


def _along(value: Any, path: Sequence[str], language: Language) -> Any:
    if isinstance(value, list):
        return [_along(item, path, language) for item in value]
    if isinstance(value, str):
        return translate(value, language)
    if value and path[0] in value:
        return value | {path[0]: _along(value[path[0]], path[1:], language)}
    return value

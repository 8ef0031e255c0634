"""Finding the templates that a finished English message was made from, and rewording it.

A message is a template, or several sentences that each are one, and a placeholder may hold a
further message. Of the possible parses, the one whose templates account for most of the text wins.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from decisis.server.messages.languages import Language
from decisis.server.messages.templates import Template, templates

# A message can quote its input, so the search is bounded. One that passes a bound stays English.
MAX_CHARACTERS = 10_000
MAX_STEPS = 20_000
MAX_DEPTH = 30

_SENTENCE_END = re.compile(r"(?<=[.?]) ")
_NUMBER = re.compile(r"-?\d+(,\d{3})*(\.\d+)?")
_HUNGARIAN_DIGITS = str.maketrans({",": "\u00a0", ".": ","})
_FORMS = {
    "word": re.compile(r"\S+"),
    "chinese": re.compile(r"[^\x00-\x7f][^A-Za-z ]*"),
}


@dataclass(frozen=True, slots=True)
class Parse:
    """A text as reworded, and the templates that it was found to be made of."""

    text: str
    templates: tuple[Template, ...] = ()

    def rank(self) -> tuple[int, int]:
        """Punctuation earns nothing, so that a colon in a file's name is left alone."""
        return sum(template.letters for template in self.templates), -len(self.templates)


class _TooManyStepsError(Exception): ...


def translate(text: str, language: Language) -> str:
    """Reword a message. What it quotes, and a line that has no template, stay as they are."""
    return text if len(text) > MAX_CHARACTERS else _translate(text, language)


@lru_cache(1024)  # the answers of a batch repeat most of their lines
def _translate(text: str, language: Language) -> str:
    parser = Parser(language)
    try:
        return "\n".join((parser.parse(line) or Parse(line)).text for line in text.split("\n"))
    except _TooManyStepsError:
        return text


class Parser:
    """For one message."""

    def __init__(self, language: Language) -> None:
        self._language, self._steps, self._depth = language, 0, 0
        self._parsed: dict[str, Parse | None] = {}

    def parse(self, text: str) -> Parse | None:
        if text not in self._parsed:
            self._step(len(text) // 100)
            self._depth += 1
            self._parsed[text] = max(self._parses(text), key=Parse.rank, default=None)
            self._depth -= 1
        return self._parsed[text]

    def _parses(self, text: str) -> Iterator[Parse]:
        constant, by_initial = _index()
        if template := constant.get(text):
            yield Parse(template.fill((), self._language), (template,))
            return
        for template in (*by_initial.get(text[:1], ()), *by_initial[""]):
            if template.longest_literal in text and text.startswith(template.literals[0]):
                for values in self._values(template, 0, text[len(template.literals[0]) :]):
                    yield Parse(
                        template.fill([value.text for value in values], self._language),
                        (template, *(t for value in values for t in value.templates)),
                    )
        for end in _SENTENCE_END.finditer(text):
            self._step()
            first = self.parse(text[: end.start()])
            if first and (rest := self.parse(text[end.end() :])):
                joined = first.text + ("" if self._language == "zh" else " ") + rest.text
                yield Parse(joined, first.templates + rest.templates)

    def _values(self, template: Template, at: int, text: str) -> Iterator[tuple[Parse, ...]]:
        """Each way to share `text` among the placeholders from number `at` on."""
        kind, literal = template.kinds[at], template.literals[at + 1]
        if not text.endswith(template.literals[-1]):
            return
        if at + 1 == len(template.kinds):
            text = text.removesuffix(literal)
            if template.takes(at, text) and (value := self._value(kind, text)):
                yield (value,)
            return
        end = -1
        while (end := text.find(literal, end + 1)) >= 0:
            if not template.takes(at, text[:end]):
                return
            if value := self._value(kind, text[:end]):
                for rest in self._values(template, at + 1, text[end + len(literal) :]):
                    yield value, *rest

    def _value(self, kind: str | None, text: str) -> Parse | None:
        self._step()
        if kind is None:
            return Parse(text)
        if kind in ("number", "figure") and _NUMBER.fullmatch(text):
            return Parse(text.translate(_HUNGARIAN_DIGITS) if self._language == "hu" else text)
        if kind == "number":
            return None
        if kind in _FORMS:
            return Parse(text) if _FORMS[kind].fullmatch(text) else None
        return self.parse(text) or (Parse(text) if kind == "phrase" else None)

    def _step(self, count: int = 1) -> None:
        self._steps += count
        if self._steps > MAX_STEPS or self._depth > MAX_DEPTH:
            raise _TooManyStepsError


@cache
def _index() -> tuple[dict[str, Template], dict[str, list[Template]]]:
    """Those without placeholders by their text, and the others by their first letter, if any."""
    by_initial: dict[str, list[Template]] = {"": []}
    for template in templates():
        if template.kinds:
            by_initial.setdefault(template.literals[0][:1], []).append(template)
    return {t.english: t for t in templates() if not t.kinds}, by_initial

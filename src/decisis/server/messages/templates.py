"""The catalogue: English templates, each with its wordings. docs/errors.md gives the format."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from decisis.corpus.reading.cases import inserted_numeral
from decisis.server.messages.languages import Language

FOLDER = Path(__file__).with_name("catalogue")
PLACEHOLDER = re.compile(r"\{(\d)(?::(\w+))?\}")


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    """`literals` are the text around the placeholders, and `kinds` what each of those takes."""

    english: str
    wordings: Mapping[str, str]
    parts: Sequence[str]  # the strings of the source that make it up, if it is not one of them
    literals: Sequence[str]
    kinds: Sequence[str | None]
    longest_literal: str
    letters: int  # in the literals

    def takes(self, at: int, text: str) -> bool:
        """A file's name or a charge, with its colon, stands in front of a message and not in it."""
        return bool(at or self.literals[0] or ": " not in text or ": " in self.english)

    def fill(self, values: Sequence[str], language: Language) -> str:
        def value(placeholder: re.Match[str]) -> str:
            text = values[int(placeholder[1])]
            return inserted_numeral(text) if placeholder[2] == "han" else text

        return PLACEHOLDER.sub(value, self.wordings.get(language, self.english))


@cache
def templates() -> list[Template]:
    found = []
    for path in sorted(FOLDER.glob("*.toml")):
        for english, entry in tomllib.loads(path.read_text("utf-8")).items():
            pieces, parts = PLACEHOLDER.split(english), entry.pop("parts", ())
            literals, kinds = pieces[::3], pieces[2::3]
            longest, letters = max(literals, key=len), sum(map(str.isalpha, "".join(literals)))
            found.append(Template(english, entry, parts, literals, kinds, longest, letters))
    return found

"""The words of the documents in SQLite's FTS5, and a user's query in its terms."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from decisis.languages.language import Language
from decisis.text.characters import HAN
from decisis.text.normalising import clean, normalise

# It keeps no copy of the text. Accents count, since they tell Hungarian words apart.
TABLE = """CREATE VIRTUAL TABLE words USING fts5(
    text, content='', columnsize=0, tokenize='unicode61 remove_diacritics 0'
)"""
# Fewer, larger segments, and fewer merges of them, save a third of the time of adding text.
SETTINGS = f"INSERT INTO words (words, rank) VALUES ('hashsize', {64 << 20}), ('automerge', 16)"
MIN_STEM = 4  # characters; a shorter beginning is shared by unrelated words
_HAN_RUN = re.compile(f"[{HAN}]+")
_HAN_FIRST_BYTES = range(HAN[0].encode()[0], HAN[-1].encode()[0] + 1)
_TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_QUOTED = re.compile('["“„”「]([^"“„”「」]*)["”“」]')


def searchable(text: str) -> str:
    """Each Chinese character is a token, so a phrase is found however its words are divided."""
    if text.isascii():
        return text.replace("\0", " ")
    encoded = normalise(text).text.encode(errors="replace").replace(b"\0", b" ")
    if not any(byte in encoded for byte in _HAN_FIRST_BYTES):  # far quicker than the pattern
        return encoded.decode()
    return _HAN_RUN.sub(lambda run: f" {' '.join(run[0])} ", encoded.decode())


@dataclass(frozen=True)
class Phrase:
    """Tokens in a row. If `open_ended`, the last is only the beginning of a word."""

    tokens: tuple[str, ...]
    open_ended: bool = False

    @classmethod
    def of(cls, text: str) -> "Phrase":
        return cls(tuple(_TOKEN.findall(clean(text).lower())))

    def __str__(self) -> str:
        """Tokens hold no punctuation, so nothing that a user types is FTS5's syntax."""
        return f'"{" ".join(self.tokens)}"{"*" * self.open_ended}'


def all_of(phrases: Iterable[Phrase]) -> str:
    return " AND ".join(map(str, phrases))


def without_quotes(text: str) -> str:
    return re.sub('["“„”「」]', " ", text)


def split_query(query: str) -> tuple[list[Phrase], str]:
    """The quoted phrases, and the rest."""
    phrases = map(Phrase.of, _QUOTED.findall(query))
    return [phrase for phrase in phrases if phrase.tokens], _QUOTED.sub(" ", query).strip()


def words_of(text: str, language: Language) -> dict[Phrase, str]:
    """Each word as a phrase that also finds its inflections, with its term. Numbers have none."""
    tokens, words = language.tokenize([text]), {}
    for term, start, end in zip(tokens.of(0), tokens.starts, tokens.ends, strict=True):
        word = Phrase.of(text[start:end])
        if len(word.tokens) == 1:
            stem = os.path.commonprefix([word.tokens[0], term])  # noqa: RUF071 (no paths)
            word = Phrase((stem,), True) if len(stem) >= MIN_STEM else word
        words[word] = term
    for mixed in (token for token in Phrase.of(text).tokens if not token.isalpha()):
        for part in re.findall(r"\D+", mixed):  # "304a" is one token here, but "a" was a word above
            words.pop(Phrase((part,)), None)
        words[Phrase((mixed,))] = ""
    return {word: term for word, term in words.items() if word.tokens}

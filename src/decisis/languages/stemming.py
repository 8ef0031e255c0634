"""Tokens for languages that put spaces between their words."""

import threading
from collections.abc import Callable, Sequence

import Stemmer

from decisis.text.normalising import clean
from decisis.text.tokens import Tokens, WordSplitter

MAX_WORD_LENGTH = 64  # characters; this bounds the stemmer's work on text that has no spaces


def stemming_tokenizer(
    algorithm: str | None, respell: Callable[[str], str] = str
) -> Callable[[Sequence[str]], Tokens]:
    """Lower-cased words, stemmed by the named Snowball algorithm."""
    stem = Stemmer.Stemmer(algorithm, 0).stemWords if algorithm else list
    lock = threading.Lock()  # a Snowball stemmer is not thread-safe

    def terms(words: list[str]) -> list[str]:
        plain = [w if w.isascii() else respell(clean(w)) for w in words]
        with lock:
            return stem([word.lower()[:MAX_WORD_LENGTH] for word in plain])

    return WordSplitter(terms)

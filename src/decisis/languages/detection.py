"""Which language a text is in, by chardet's models of 49 languages.

chardet names a language for any input, even a table of figures, and decisions quote other
languages at length. So several passages are read, and their answers must agree.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain

SHORT_TEXT = 200  # bytes of words; fewer are too often mistaken to decline a text on
PASSAGES, PASSAGE_CHARACTERS = 5, 400
_NOT_LETTERS = re.compile(r"[\W\d_]+")
# chardet takes 50 ms to load, and as long for a passage as counting a whole decision's words does.
# A passage with this share of a language's function words is in it, and chardet is not asked.
MIN_FUNCTION_SHARE, MIN_WORDS = 0.2, 30
_FUNCTION_WORDS = {
    code: frozenset(words.encode().split())
    for code, words in {
        "en": "the of and to that which with by for from was were been had has have not his her it",
        "hu": "a az és vagy hogy nem is meg ha kell egy azt illetve valamint szerint által alapján",
    }.items()
}
_NAMES = {
    "ar": "Arabic",
    "be": "Belarusian",
    "bg": "Bulgarian",
    "br": "Breton",
    "cs": "Czech",
    "cy": "Welsh",
    "da": "Danish",
    "de": "German",
    "el": "Greek",
    "en": "English",
    "eo": "Esperanto",
    "es": "Spanish",
    "et": "Estonian",
    "fa": "Persian",
    "fi": "Finnish",
    "fr": "French",
    "ga": "Irish",
    "gd": "Gaelic",
    "he": "Hebrew",
    "hr": "Croatian",
    "hu": "Hungarian",
    "id": "Indonesian",
    "is": "Icelandic",
    "it": "Italian",
    "ja": "Japanese",
    "kk": "Kazakh",
    "ko": "Korean",
    "lt": "Lithuanian",
    "lv": "Latvian",
    "mk": "Macedonian",
    "ms": "Malay",
    "mt": "Maltese",
    "nl": "Dutch",
    "no": "Norwegian",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sk": "Slovak",
    "sl": "Slovene",
    "sr": "Serbian",
    "sv": "Swedish",
    "tg": "Tajik",
    "th": "Thai",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "ur": "Urdu",
    "vi": "Vietnamese",
    "zh": "Chinese",
}


def language_code(text: str) -> str | None:
    """The ISO 639-1 code that most passages have, if any. For a short text it is a guess."""
    count = PASSAGES if len(text) > 2 * PASSAGE_CHARACTERS else 1
    return _majority([_code(passage) for passage in _passages(text, count)])


def other_language(text: str, expected: Collection[str]) -> str | None:
    """The text's language, where it is clear and no passage is in an `expected` one."""
    listed = [_FUNCTION_WORDS[code] for code in expected if code in _FUNCTION_WORDS]
    is_short = len(text) < PASSAGES * PASSAGE_CHARACTERS  # each passage may have too few words
    samples = chain(_passages(text), _passages(text, 1) if is_short else ())
    if listed and any(_is_made_of(sample, words) for sample in samples for words in listed):
        return None
    codes, size = [], 0
    for passage in _passages(text):
        codes.append(_code(passage))
        size += len(passage)
        if codes[-1] in expected:
            return None
    return _majority(codes) if size >= SHORT_TEXT else None


def english_name(code: str) -> str:
    return _NAMES.get(code, code)


def _passages(text: str, count: int = PASSAGES) -> Iterator[bytes]:
    """The words of evenly spaced passages, the middle one first, in lower-case UTF-8."""
    spacing = len(text) // count
    width = min(spacing, PASSAGE_CHARACTERS) if count > 1 else spacing
    for number in sorted(range(count), key=lambda number: abs(number - count // 2)):
        start = max(0, number * spacing + (spacing - width) // 2)
        passage = unicodedata.normalize("NFC", text[start : start + width])
        if words := _NOT_LETTERS.sub(" ", passage).strip().lower():
            yield words.encode()


def _is_made_of(passage: bytes, function_words: frozenset[bytes]) -> bool:
    words = passage.split()
    found = sum(map(function_words.__contains__, words))
    return len(words) >= MIN_WORDS and found >= MIN_FUNCTION_SHARE * len(words)


def _code(passage: bytes) -> str | None:
    from chardet import detect

    return detect(passage)["language"]


def _majority(codes: list[str | None]) -> str | None:
    return next((code for code, n in Counter(codes).items() if 2 * n > len(codes)), None)

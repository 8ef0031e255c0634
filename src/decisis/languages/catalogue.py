"""Looking up a language by name, and detecting it from text."""

import pkgutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import chain, islice
from pathlib import Path

import Stemmer

from decisis.corpus.records import Document, chunks
from decisis.errors import InputError
from decisis.languages.detection import SHORT_TEXT, english_name, language_code
from decisis.languages.language import Language
from decisis.languages.stemming import stemming_tokenizer

# The codes of the languages that have extractors. Any other can only be tokenized.
SUPPORTED = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.ispkg]
PLAIN = "plain"  # unstemmed words, which serve any language that is written with spaces
SAMPLE_TEXTS = 50  # how many of a corpus's texts detection reads
CHUNKS_FOR_DETECTION = 3  # a stream's language is that of its first chunks of documents


@cache
def language_named(name: str) -> Language:
    """By code ("hu", "zh-CN") or English name; any Snowball language will do."""
    name = name.strip().lower().replace("_", "-").partition("-")[0]
    if name in SUPPORTED:
        return import_module(f"decisis.languages.{name}").LANGUAGE
    if name == PLAIN:
        return Language(PLAIN, PLAIN, stemming_tokenizer(None))
    for language in map(language_named, SUPPORTED):
        if name in (language.name, language.name[:3]):  # the second is its ISO 639-2 code
            return language
    try:
        return Language(name, english_name(name).lower(), stemming_tokenizer(name or "?"))
    except (KeyError, UnicodeError):
        known = ", ".join(sorted({*Stemmer.algorithms(), "chinese", PLAIN}))
        cause = f'Unknown language "{name}". Choose one of: {known}.'
        raise InputError(cause, "bad-setting", setting="language") from None


def detect(texts: Sequence[str]) -> Language:
    """The language that most of the texts are in, or PLAIN if that is unclear or has no stemmer."""
    sample = [text for text in texts[:: max(1, len(texts) // SAMPLE_TEXTS)] if text]
    if sum(map(len, sample)) < len(sample) * SHORT_TEXT:  # together they say more than each alone
        sample = [" ".join(sample)]
    [(code, count)] = Counter(map(language_code, sample)).most_common(1) or [(None, 0)]
    is_guess = sum(map(len, sample)) < SHORT_TEXT and code not in SUPPORTED
    with suppress(InputError):
        if code and 2 * count > len(sample) and not is_guess:
            return language_named(code)
    return language_named(PLAIN)


def with_language(
    documents: Iterable[Document], name: str | None
) -> tuple[Language, Iterator[Document]]:
    """The named, stated or else detected language, and the documents, as finding it reads some."""
    if name:
        return language_named(name), iter(documents)
    stream = chunks(documents)
    first = list(chain(*islice(stream, CHUNKS_FOR_DETECTION)))
    stated = Counter(d.language for d in first if d.language).most_common(1)
    language = language_named(stated[0][0]) if stated else detect([d.text for d in first])
    return language, chain(first, chain.from_iterable(stream))

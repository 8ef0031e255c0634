"""Synonyms from a file that the user names. None is shipped, since their licences differ."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from decisis.corpus.reading.decoding import decode
from decisis.errors import InputError
from decisis.files import PathLike
from decisis.languages.language import Language

Synonyms = dict[str, list[str]]  # by stem
Sense = tuple[list[str], list[str]]  # words, and their synonyms
FORMATS = (
    "Name a LibreOffice thesaurus (th_*.dat), WordNet's folder or one of its data.* files, "
    "a WordNet in VisDic XML, or a text file with a line of synonyms between commas."
)


def read_synonyms(path: PathLike, language: Language) -> Synonyms:
    """For each single word's stem, the words and expressions that can replace it."""
    try:
        senses = list(_senses(Path(path)))
    except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
        code = "missing-file" if isinstance(error, FileNotFoundError) else "unsupported-format"
        cause = f"{path}: cannot be read as a thesaurus ({error}). {FORMATS}"
        raise InputError(cause, code) from None
    spellings = list({word for sense in senses for part in sense for word in part})
    tokens = language.tokenize(spellings)
    firsts, sizes = tokens.bounds[:-1], tokens.bounds[1:] - tokens.bounds[:-1]
    single = sizes == 1
    stems = {
        spellings[place]: tokens.terms[term]
        for place, term in zip(single.nonzero()[0], tokens.ids[firsts[single]], strict=True)
    }
    found: dict[str, set[str]] = {}
    for entries, alternatives in senses:
        for stem in filter(None, map(stems.get, entries)):
            found.setdefault(stem, set()).update(a for a in alternatives if stems.get(a) != stem)
    if not (synonyms := {stem: sorted(others) for stem, others in found.items() if others}):
        raise InputError(f"{path}: holds no synonyms. {FORMATS}", "unsupported-format")
    return synonyms


def _senses(path: Path) -> Iterator[Sense]:
    if path.suffix.lower() == ".dat":
        yield from _libreoffice(path)
        return
    if path.is_dir() or path.stem == "data":
        files = sorted(path.glob("data.*")) if path.is_dir() else [path]
        groups = [group for file in files for group in _wordnet(file)]
    elif path.suffix.lower() == ".xml":
        synsets = ElementTree.parse(path).iter("SYNONYM")
        groups = [[literal.text or "" for literal in s.iter("LITERAL")] for s in synsets]
    else:
        groups = [re.split("[,，]", line) for line in decode(path.read_bytes(), None).splitlines()]
    for group in groups:
        words = [word.strip() for word in group if word.strip()]
        yield words, words


def _libreoffice(path: Path) -> Iterator[Sense]:
    """MyThes: the encoding, then "word|N" followed by N lines of "kind|synonym|synonym"."""
    encoding, _, content = path.read_bytes().partition(b"\n")
    lines = iter(content.decode(encoding.decode("utf-8-sig").strip()).splitlines())
    for entry in filter(None, lines):
        word, _, count = entry.rpartition("|")
        for sense in islice(lines, int(count)):
            # Brackets mark antonyms, broader terms and the like, which are no synonyms.
            yield [word], [w for w in sense.split("|")[1:] if w and "(" not in w]


def _wordnet(path: Path) -> Iterator[list[str]]:
    """A synset's line: offset, file, type, a count in hex, then each word and its number."""
    for line in path.read_text("utf-8").splitlines():
        if line[:1].isdecimal():
            fields = line.split()
            words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            yield [word.partition("(")[0].replace("_", " ") for word in words]

"""Turning citations into references, each with the span of the words that cite it."""

import re
from collections.abc import Iterator

from decisis.languages.findings import Reference
from decisis.references.citations import Citation, Provision
from decisis.text.normalising import normalise

_NUMBER = re.compile(r"[0-9A-Za-z]+|[零〇一二两三四五六七八九十百千]+")
# What stands between two members of a list, and the sign or bracket that opens the second.
_SEPARATOR = re.compile(
    r"(?:(?:,\s*|\s+)(?:and/or|and|or|&|és|vagy|valamint|illetve|illetőleg|ill\.)(?:\s+az?)?\s+"
    r"|[,、和及与]\s*)(?=(?:[§(/第]\s*|[A-Za-z]+\.?\s*)*\Z)"
)


def references_of(text: str, citation: Citation) -> Iterator[Reference]:
    """One for each provision. The members of a list divide its span, and those of a range share."""
    act, provisions = citation.act or "", citation.provisions or (("", ""),)
    start, end = citation.start, citation.end
    spans = _divide(text[start:end], provisions) if provisions[1:] else [(0, end - start)]
    for (section, subsection), (first, last) in zip(provisions, spans, strict=True):
        yield Reference(
            act, section or None, subsection or None, start + first, start + last, citation.guessed
        )


def most_specific(references: list[Reference]) -> list[Reference]:
    """Without "49" where "49(3)" is also cited (subject paper, 3.2)."""
    too_broad = {name for reference in references for name in reference.features()[:-1]}
    return [reference for reference in references if reference.features()[-1] not in too_broad]


def _divide(written: str, provisions: tuple[Provision, ...]) -> list[tuple[int, int]]:
    """Find each provision's number in turn, and cut where a separator stands before it."""
    normalised = normalise(written)
    text = normalised.text
    tokens = list(_NUMBER.finditer(text))
    numbers = [token[0] if token[0].isascii() else _arabic(token[0]) for token in tokens]
    starts, ends, pieces = [0], [], []
    searched, previous = 0, None
    for section, subsection in provisions:
        wanted = _NUMBER.findall(subsection if section == previous else section.split(" ")[-1])
        places = range(searched, len(numbers))
        at = next((i for i in places if numbers[i : i + len(wanted)] == wanted), None)
        if wanted and at is not None:
            after = tokens[searched - 1].end() if searched else len(text)
            if separator := _SEPARATOR.search(text, after, tokens[at].start()):
                ends.append(separator.start())
                starts.append(separator.end())
            searched = at + len(wanted)
        pieces.append(len(ends))
        previous = section
    ends.append(len(text))
    return [normalised.span(starts[piece], ends[piece]) for piece in pieces]


def _arabic(numeral: str) -> str:
    from decisis.references.china import arabic  # imported late, as every scanner is

    return arabic(numeral)

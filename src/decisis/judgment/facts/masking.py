"""Masking names and places, while keeping each character's offset in the original."""

from decisis.languages.findings import Defendant
from decisis.languages.zh.name_digits import run_on_names
from decisis.languages.zh.people import find_ethnicities, find_names
from decisis.languages.zh.places import find_places
from decisis.text.normalising import Normalised, Span
from decisis.text.rewriting import rewrite

MASK = "某"  # "a certain", as published judgments write for a name


def find_identities(text: str, accused: list[Defendant]) -> set[Span]:
    """The names and places in normalised `text`."""
    found = {*find_names(text), *find_places(text), *run_on_names(text)}
    return found.union(*[each.mentions for each in accused])


def anonymise(text: str, identities: set[Span], deleted: list[Span]) -> Normalised:
    """Each run of adjacent names and places becomes one MASK. Ethnicities and `deleted` go."""
    runs: list[tuple[int, int, str]] = []
    removed = {*find_ethnicities(text), *deleted}
    first, last, new = 0, -1, ""
    for span in sorted(identities | removed):
        start, end = span
        if start > last:
            runs.append((first, last, new))
            first, new = start, ""
        if end > last:
            last, new = end, new if span in removed else MASK
    return rewrite(text, [*runs, (first, last, new)][1:])

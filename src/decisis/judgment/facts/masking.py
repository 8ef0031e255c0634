"""Masking names and places, while keeping each character's offset in the original."""

from decisis.text.normalising import Normalised, Span
from decisis.text.rewriting import rewrite

MASK = "某"  # "a certain", as published judgments write for a name


def anonymise(text: str, identities: set[Span], deleted: list[Span]) -> Normalised:
    """Each run of adjacent names and places becomes one MASK, and the `deleted` spans go."""
    runs: list[tuple[int, int, str]] = []
    removed = set(deleted)
    first, last, new = 0, -1, ""
    for span in sorted(identities | removed):
        start, end = span
        if start > last:
            runs.append((first, last, new))
            first, new = start, ""
        if end > last:
            last, new = end, new if span in removed else MASK
    return rewrite(text, [*runs, (first, last, new)][1:])

"""Running a scanner on cleaned text, and mapping its offsets back to the text as given."""

from collections.abc import Callable

from decisis.references.citations import Citation
from decisis.references.cues import Cues, Found
from decisis.references.whitespace import collapse_whitespace, join_wrapped_lines
from decisis.text.normalising import normalise


def scan_normalised(text: str, scan: Callable[[str], list[Citation]]) -> list[Citation]:
    for footnote_mark in "⁰¹²³⁴⁵⁶⁷⁸⁹":  # "s 5²" would otherwise normalise to "s 52"
        text = text.replace(footnote_mark, "*")
    normalised = normalise(text)
    citations = scan(normalised.text)
    for citation in citations:
        citation.start, citation.end = normalised.span(citation.start, citation.end)
    return citations


def scan_at_cues(
    text: str, cues: Cues, scan: Callable[[str, Found], list[Citation]], raw: bool = True
) -> list[Citation]:
    """Normalising takes far longer than scanning, so `raw` text is normalised only if need be."""
    collapsed, points, origins = collapse_whitespace(text)
    found = cues.find(points)
    if found.unnormalised and raw:
        return scan_normalised(text, lambda clean: scan_at_cues(clean, cues, scan, raw=False))
    citations = scan(join_wrapped_lines(collapsed, points) if found.offsets else collapsed, found)
    if origins is not None:
        for each in citations:
            each.start, each.end = int(origins[each.start]), int(origins[each.end - 1]) + 1
    return citations

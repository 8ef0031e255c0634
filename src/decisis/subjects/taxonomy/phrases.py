"""A decision's subject phrase, and its text without it."""

import re

from decisis.corpus.records import Document
from decisis.languages.language import Language
from decisis.text.characters import FIRST_HAN, lower_keeping_offsets
from decisis.text.normalising import Span, mask, normalise

HEADER = 3000  # characters in which a `subject` field is looked for


def subject_lines(document: Document, language: Language) -> list[str]:
    """From the `subject` field or else the header. Each line names one aspect of the case."""
    subject = document.subject
    if not subject and (printed := language.subject_phrase(document.text)):
        subject = printed.text
    return [line for line in (subject or "").splitlines() if line.strip()]


def without_subject(document: Document, language: Language) -> str:
    """The text with its subject phrase blanked, so that a model cannot just relearn the rule.

    Only the first mention is blanked. Hiding "contract" all through the contract cases would
    teach the model that the word is evidence against the label.
    """
    printed = language.subject_phrase(document.text)
    spans: list[Span] = [(printed.start, printed.end)] if printed else []
    header = normalise(document.text[:HEADER])
    for line in (document.subject or "").splitlines():
        if span := _first_mention(line, header.text):
            spans.append(header.span(*span))
    return mask(document.text, spans)


def _first_mention(line: str, text: str) -> Span | None:
    """Ignores case, dashes and line breaks."""
    wanted = re.findall(r"\w+", normalise(line).text.lower())
    lowered = lower_keeping_offsets(text)
    if not wanted or not all(word in lowered for word in wanted):  # spares compiling a pattern
        return None
    edge = r"\b" if ord(wanted[0][0]) < FIRST_HAN else ""  # Chinese has no word boundaries
    found = re.search(edge + r"\W*".join(wanted) + edge, lowered)
    return found.span() if found else None

"""Whole Chinese court documents: judgments (判决书), rulings (裁定书) and indictments (起诉书)."""

import re
from dataclasses import dataclass
from datetime import date

from decisis.languages.zh.convictions import find_convictions
from decisis.languages.zh.dates import ANY_DATE, find_dates
from decisis.languages.zh.documents.heading import (
    HEAD,
    NUMBER,
    case_number,
    implied_heading,
    read_heading,
)
from decisis.languages.zh.documents.parts import split_parts
from decisis.languages.zh.documents.records import FACTUAL, CourtDocument, Part, Section
from decisis.languages.zh.documents.typesetting import simplified, without_page_numbers
from decisis.languages.zh.documents.verdict import read_outcomes
from decisis.text.normalising import Span
from decisis.text.rewriting import span_before, tidy

# Most texts are facts alone, and this test of the text as given spares them the rest.
_MAY_HAVE_TITLE = re.compile(r"[决定解诉]\s*书")
_MAY_HAVE_REASONS = re.compile(r"本\s*院\s*认\s*为|判\s*决\s*如\s*下")
_ENTRY = re.compile(
    r"(被告人(?<!诉讼被告人)(?<!民事被告人)|上诉人)(?:\([^()]{2,20}\)|自报|姓名|:)*+"
    r"([^,;。()]{2,8}?)(?=[,。(因曾于])"
)
_OTHER_PARTY = re.compile(
    "(?:^|。)[^,。]{0,10}(?:辩护人|代理人|代表人|原告人|被告人?[^,。]{2,30},)"
)
_BIRTH = re.compile(f"{ANY_DATE}出?生|出?生于{ANY_DATE}")
_BASIS = re.compile("刑法》?[^。》]{0,2}第")


@dataclass(frozen=True)
class _Tidied:
    text: str
    parts: list[Part]

    def spans(self, *sections: Section) -> list[Span]:
        """Adjacent parts make one span."""
        spans: list[Span] = []
        for part in self.parts:
            if part.section in sections:
                joined = spans and spans[-1][1] == part.start
                spans.append((spans.pop()[0] if joined else part.start, part.end))
        return spans

    def of(self, *sections: Section) -> str:
        return "".join(self.text[start:end] for start, end in self.spans(*sections))


def read_document(given: str, *, with_outcomes: bool = True) -> CourtDocument | None:
    """None for a text with neither a heading nor a court's reasons, such as facts alone."""
    given = simplified(given)
    if not (_MAY_HAVE_TITLE.search(given, 0, 2 * HEAD) or _MAY_HAVE_REASONS.search(given)):
        return None
    edits = tidy(without_page_numbers(given))
    text, breaks = edits[0].text, edits[0].starts if edits[1:] else []
    heading, body = read_heading(text, set(breaks)) or (None, 0)
    if not (parts := split_parts(text, breaks, heading, body)):
        return None
    tidied = _Tidied(text, parts)
    heading = heading or implied_heading(text, tidied.of(Section.REASONS))
    outcomes = []
    if with_outcomes and heading.area == "criminal":
        cut = parts[-1].section is Section.VERDICT
        outcomes = read_outcomes(tidied.of(Section.VERDICT), cut=cut)
    below = NUMBER.findall(tidied.of(Section.PROCEDURE)) if heading.instance != 1 else []
    return CourtDocument(
        heading,
        _date(tidied.of(Section.CLOSING)),
        [Part(part.section, *span_before(edits, part.start, part.end)) for part in parts],
        [span_before(edits, *span) for span in tidied.spans(*FACTUAL)],
        [span_before(edits, *span) for span in _records(tidied)],
        list(dict.fromkeys(map(case_number, below))),
        _basis(tidied.of(Section.REASONS)),
        outcomes,
    )


def _date(closing: str) -> date | None:
    """The first after the judges' names, since a web page adds dates of its own."""
    signed = closing[max(0, closing.find("审判")) :].replace("Ο", "〇")
    return next((day.first for day in find_dates(signed) if day.first == day.last), None)


def _basis(reasons: str) -> str:
    """From the last sentence that applies the Criminal Law."""
    *_, last = None, *_BASIS.finditer(reasons)
    return reasons[reasons.rfind("。", 0, last.start()) + 1 :] if last else ""


def _records(document: _Tidied) -> list[Span]:
    """Each defendant's name, with the date of birth and the convictions that follow it."""
    spans: list[Span] = []
    for start, end in document.spans(Section.PARTIES):
        text = document.text[:end]
        entries = list(_ENTRY.finditer(text, start))
        for entry, limit in zip(entries, [*(e.start() for e in entries[1:]), end], strict=False):
            other = _OTHER_PARTY.search(text[entry.end() : limit])
            own = text[entry.end() : entry.end() + other.start() if other else limit]
            found = [(first, last) for first, last, _ in find_convictions(own, [])]
            if birth := _BIRTH.search(own, 0, found[0][0] if found else len(own)):
                found.insert(0, birth.span())
            if found:
                spans += [entry.span(1), entry.span(2)]
                spans += [(entry.end() + first, entry.end() + last) for first, last in found]
    return spans

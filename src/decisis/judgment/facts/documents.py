"""What a model may see of a whole judgment or indictment: never the reasons or what follows."""

import re
from dataclasses import replace
from typing import TypeVar

from decisis.corpus.records import Document
from decisis.languages.zh.documents import read_document
from decisis.languages.zh.documents.records import CourtDocument
from decisis.languages.zh.documents.typesetting import simplified, without_page_numbers
from decisis.text.normalising import Span

D = TypeVar("D", bound=Document)

_ENDS_SENTENCE, _ENDS_CLAUSE = re.compile("[。\n]"), re.compile("[,，;；]")


def only_facts(document: D) -> tuple[D, list[Span] | None]:
    """With the spans of the facts, which are None for a text that is facts alone."""
    if not (read := read_document(document.text, with_outcomes=False)):
        return document, None
    if read.heading.area != "criminal" or read.heading.kind == "ruling":
        return replace(document, text=""), []  # nobody stands to be sentenced in it
    return replace(document, text=visible_text(document.text, read)), read.facts


def visible_text(text: str, read: CourtDocument) -> str:
    """The court's name, the defendants' records and the facts. Spaces keep their offsets."""
    if not read.facts:
        return ""
    text = without_page_numbers(simplified(text))
    court = read.heading.court or ""
    at = text.find(court, 0, read.parts[0].end) if court else -1  # it tells the province
    pieces, done = [], 0
    for start, end in ((at, at + len(court)), *read.records, *read.facts)[at < 0 :]:
        hidden = text[done:start]
        # The parts of an appeal begin with sentences, whatever is hidden between them.
        ends = start >= read.facts[0][0] or _ENDS_SENTENCE.search(hidden)
        mark = "。" if ends else "," if _ENDS_CLAUSE.search(hidden) else ""
        mark *= done > 0 and text[done - 1] != "。" and start > done
        pieces += [mark.ljust(start - done), text[start:end]]
        done = end
    return "".join(pieces)

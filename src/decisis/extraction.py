"""Rule-based extraction of references, quantities, circumstances, defendants and the subject."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, overload

from decisis.corpus.reading.inputs import as_records
from decisis.corpus.reading.objects import is_batch
from decisis.corpus.records import Document, Record, Unreadable, chunks, has_very_long_text
from decisis.corpus.writing.frames import Answers
from decisis.errors import InputError
from decisis.judgment.extracted import ExtractedJudgment
from decisis.languages.catalogue import language_named
from decisis.languages.findings import Circumstance, Defendant, Quantity, Reference, SubjectPhrase
from decisis.languages.language import Language
from decisis.languages.zh.documents import read_document
from decisis.languages.zh.documents.records import Section
from decisis.parallel.processes import NOTHING, in_processes
from decisis.references.finding import find_references, language_of
from decisis.text.normalising import mask

CHUNK_RECORDS, CHUNKS_FOR_WORKER = 128, 8


@dataclass(frozen=True, slots=True)
class Total:
    """The sum of the quantities of one unit and kind, with nothing counted twice."""

    value: float
    unit: str
    kind: str


@dataclass(frozen=True, slots=True)
class Extraction:
    """Everything found in one document. Offsets count characters of its text as given."""

    id: str
    language: str
    references: list[Reference]
    quantities: list[Quantity]
    totals: list[Total]
    circumstances: list[Circumstance]
    defendants: list[Defendant]
    subject: SubjectPhrase | None
    judgment: ExtractedJudgment | None = None  # where the text is a whole Chinese court document
    metadata: dict[str, str] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            **({"metadata": self.metadata} if self.metadata else {}),
            "language": self.language,
            "references": [_fields(reference) for reference in self.references],
            "quantities": [
                _numeric_fields(q) | {"role": q.role.value, "defendants": list(q.defendants)}
                for q in self.quantities
            ],
            "totals": [_numeric_fields(total) for total in self.totals],
            "circumstances": [
                _fields(c) | {"defendants": list(c.defendants)} for c in self.circumstances
            ],
            "defendants": [
                {"name": defendant.name, "mentions": list(map(list, defendant.mentions))}
                for defendant in self.defendants
            ],
            "subject": self.subject and _fields(self.subject),
        } | ({"judgment": self.judgment.model_dump(mode="json")} if self.judgment else {})

    def to_rows(self) -> list[dict[str, Any]]:
        """For a spreadsheet: a row for each defendant of a whole judgment, and else one."""
        found = replace(self, judgment=None).to_dict()
        rows = self.judgment.rows() if self.judgment else [{}]
        return [{"id": self.id} | row | found for row in rows]


def _fields(finding: Any) -> dict[str, Any]:
    return {name: getattr(finding, name) for name in finding.__slots__}  # faster than `asdict`


def _numeric_fields(finding: Quantity | Total) -> dict[str, Any]:
    """A whole value becomes an int, so that JSON shows 3700 and not 3700.0."""
    value = finding.value
    return _fields(finding) | {
        "value": int(value) if value.is_integer() and value < 2**53 else value
    }


@overload
def extract(inputs: str, language: str | None = None) -> Extraction: ...
@overload
def extract(inputs: Any, language: str | None = None) -> Any: ...
def extract(inputs: Any, language: str | None = None) -> Any:
    """Law references, quantities, circumstances, defendants, the subject and the verdict.

    One text, dict or document gives one `Extraction`. A path or an iterable gives a list in input
    order, with an `Unreadable` in the place of each bad input. Unless `language` or a record's own
    field names it, each document's language is detected.
    """
    results = Answers(extract_each(as_records(inputs, with_labels=False), language))
    if not isinstance(inputs, str | Mapping | Document) or is_batch(inputs):
        return results
    [found] = results
    if isinstance(found, Unreadable):
        raise InputError(found.problem)
    return found


def extract_each(
    records: Iterable[Record],
    language: str | None = None,
    convert: Callable[[Extraction], Any] | None = None,
) -> Iterator[Any]:
    """`extract` as a stream. An unknown `language` is refused before any record is read.

    `convert` is a picklable function of each extraction, which worker processes share too.
    """
    code = language_named(language).code if language else None
    work = partial(_extract_chunk, code=code, convert=convert)
    parts = chunks(records, CHUNK_RECORDS)
    return chain.from_iterable(
        in_processes(work, NOTHING, parts, CHUNKS_FOR_WORKER, has_very_long_text)
    )


def _extract_chunk(
    _: object, chunk: list[Record], code: str | None, convert: Callable[[Extraction], Any] | None
) -> list[Any]:
    language = language_named(code) if code else None
    found = (r if isinstance(r, Unreadable) else _extract(r, language) for r in chunk)
    return [convert(f) if convert and isinstance(f, Extraction) else f for f in found]


def _extract(document: Document, language: Language | None) -> Extraction | Unreadable:
    text = document.text
    try:
        stated = language or (document.language and language_named(document.language))
    except InputError as error:
        return Unreadable(document.id, error.problem.at(document.origin or document.id))
    language = stated or language_of(text)
    read = read_document(text) if language.code == "zh" else None
    if read:  # the statute in the appendix is no circumstance of this case
        text = mask(text, [(p.start, p.end) for p in read.parts if p.section is Section.APPENDIX])
    quantities = language.quantities(text)
    facts = read.facts if read else [(0, len(text))]
    totals = language.totals(
        text, [q for q in quantities if any(a <= q.start < b for a, b in facts)]
    )
    quantities, circumstances = language.tie_to_defendants(
        text, quantities, language.circumstances(text)
    )
    return Extraction(
        document.id,
        language.code,
        find_references(document.text, language),
        quantities,
        [Total(value, unit, kind) for (unit, kind), value in totals.items()],
        circumstances,
        language.defendants(text),
        language.subject_phrase(text),
        ExtractedJudgment.of(read) if read else None,
        document.metadata or None,
    )

"""From what users bring, whole judgments included, to decided cases to learn from or score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace

from decisis.corpus.reading.cases import causes_of_action
from decisis.corpus.records import Case, Document
from decisis.errors import InputError
from decisis.judgment.facts.documents import visible_text
from decisis.judgment.law.cited import articles_for
from decisis.judgment.law.names import resolve
from decisis.languages.zh.documents import read_document
from decisis.languages.zh.documents.records import CourtDocument
from decisis.learning.metrics import Evaluation, Unused, count_causes

CAUSES = {
    "no-text": "no text",
    "not-a-judgment": "not a judgment",
    "civil": "a civil case",
    "administrative": "an administrative case",
    "enforcement": "an enforcement case",
    "ruling": "a ruling",
    "indictment": "an indictment",
    "no-facts": "no readable facts",
    "no-verdict": "no readable verdict",
    "acquittal": "no conviction",
    "unknown-charge": "an unknown charge, with no article",
    "no-sentence": "no sentence, which this method needs",
}


@dataclass
class Intake:
    """Counts the documents that were `used`, and keeps the cause for each of the others."""

    needs_sentences: bool = False
    used: int = 0
    unused: list[Unused] = field(default_factory=list)

    def cases(self, documents: Iterable[Document], *, hide: bool = False) -> Iterator[Case]:
        """One for each convicted defendant. With `hide`, their text is what a model may see."""
        for document in documents:
            found = cases_of(document, hide=hide)
            if not isinstance(found, str):
                found = [case for case in found if case.articles] or "unknown-charge"
            if not isinstance(found, str) and self.needs_sentences:
                found = [case for case in found if case.term] or "no-sentence"
            if isinstance(found, str):
                where = document.origin or document.id
                self.unused.append(
                    Unused(id=document.id, origin=where, code=found, cause=CAUSES[found])
                )
            else:
                self.used += 1
                yield from found
        if self.unused and not self.used:
            raise InputError(
                f"{self.unused[0].origin}: {self.unused[0].cause}. No document can be used: "
                f"{count_causes(self.unused)}. Give whole criminal judgments, or cases with a "
                '"fact" and an "accusation".',
                "no-labels",
            )

    def added_to(self, evaluation: Evaluation) -> Evaluation:
        return evaluation.model_copy(update={"used": self.used, "unused": self.unused})


def require_charges(document: Document) -> None:
    """Raise for a row of decided cases that lacks its charge."""
    if isinstance(document, Case) and not document.charges:
        cases_of(document)


def cases_of(
    document: Document, *, hide: bool = False, verdict_first: bool = False
) -> list[Case] | str:
    """The cases, or the key of the cause for which there are none.

    A record's own labels outrank the verdict in its text, unless that is to come first.
    """
    given = as_case(document)
    read = read_document(document.text)
    if read and hide:
        given = replace(given, text=visible_text(document.text, read))
    if given.charges and not (verdict_first and read and read.outcomes):
        return [_completed(given, read)]
    if not document.text.strip():
        return "no-text"
    if read and (cause := _why_not(read)):
        return cause
    if read and read.outcomes:
        return _from_verdict(given, read) or "acquittal"
    if causes := _charges_named(document.subject or ""):
        return [_completed(replace(given, charges=causes), read)]
    if not read and isinstance(document, Case) and not (document.subject or given.legal_basis):
        raise InputError(
            f"{document.origin or document.id}: the charge is missing. Each case needs an "
            '"accusation", flat or under "meta", unless its text is a whole judgment.',
            "no-labels",
        )
    return "no-verdict" if read else "not-a-judgment"


def as_case(document: Document) -> Case:
    if isinstance(document, Case):
        return document
    return Case(**{each.name: getattr(document, each.name) for each in fields(Document)})


def _why_not(read: CourtDocument) -> str | None:
    if read.heading.area != "criminal":
        return read.heading.area
    if read.heading.kind != "judgment":
        return "not-a-judgment" if read.heading.kind == "other" else read.heading.kind
    return None if read.facts else "no-facts"


def _charges_named(cause: str) -> tuple[str, ...]:
    """The offences in an export's cause of action (案由)."""
    return tuple(name for name in causes_of_action(cause) if name and resolve(name))


def _from_verdict(given: Case, read: CourtDocument) -> list[Case]:
    basis, numbers = read.basis or given.legal_basis or "", _numbers(read)
    return [
        replace(
            given,
            defendants=(outcome.defendant,),
            charges=tuple(outcome.counts),
            articles=tuple(articles_for(list(outcome.counts), basis, read.charges)),
            numbers=numbers,
            **outcome.for_these_charges.as_labels(),
        )
        for outcome in read.outcomes
        if outcome.counts
    ]


def _completed(case: Case, read: CourtDocument | None) -> Case:
    """What a record leaves out is taken from the verdict in its text, or else from the law."""
    if read and not case.term:
        own = [c for c in _from_verdict(case, read) if set(c.defendants) >= set(case.defendants)]
        if len(own) == 1:
            case = replace(own[0], charges=case.charges, articles=case.articles)
    if not case.articles:
        basis = case.legal_basis or (read.basis if read else "")
        case = replace(case, articles=tuple(articles_for(case.charges, basis)))
    return replace(case, numbers=_numbers(read)) if read else case


def _numbers(read: CourtDocument) -> tuple[str, ...]:
    """Only a number with its year tells a case from another."""
    return tuple(n for n in (read.heading.number, *read.below) if n and n.startswith("（"))

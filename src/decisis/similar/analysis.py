"""Computing what the index stores for a document: its entry, provisions and term counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from decisis.archive.identity import short_digest
from decisis.corpus.records import Case, Document
from decisis.errors import InputError
from decisis.languages.language import Language
from decisis.references.finding import reference_features
from decisis.similar.dates import parse_date
from decisis.similar.entries import (
    CRIMINAL_LAW,
    Entry,
    Labeller,
    given_labels,
    make_entry,
    opening_of,
)
from decisis.similar.file import packed
from decisis.similar.full_text import searchable
from decisis.similar.headings import read_heading
from decisis.similar.vectors import Terms, count_terms


class Profile(NamedTuple):
    """What a text is compared by. `fields` are those of an `Entry` that it gives itself."""

    terms: Terms
    amounts: tuple[float, float]
    references: list[str]
    fields: dict[str, Any]


@dataclass(frozen=True)
class AnalysedDocument:
    """`provisions` name each cited act, section and subsection, as in "Theft Act 1968 § 1".

    The text is here twice: `packed` for storage, and as the `words` for full-text search.
    """

    entry: Entry
    provisions: list[str]
    profile: Profile
    packed: bytes
    words: str


def profiles(documents: Sequence[Document], language: Language) -> list[Profile]:
    texts = [document.text for document in documents]
    references = reference_features(texts, language)
    if language.code == "zh":
        from decisis.similar.chinese import compared

        facts: Sequence[Any] = list(map(compared, documents))
    else:
        facts = [(text, (0, 0), read_heading(text)) for text in texts]
    terms = count_terms(language.tokenize([text for text, *_ in facts]), references)
    return [
        Profile(counted, amounts, cited, fields)
        for counted, cited, (_, amounts, fields) in zip(terms, references, facts, strict=True)
    ]


def analyse(
    documents: Sequence[Document], language: Language, model: Labeller | None
) -> list[AnalysedDocument]:
    unlabelled = [document for document in documents if lacks_labels(document)]
    answers: Iterator[Any] = iter(model.predict(unlabelled) if model else ())
    analysed = []
    for document, profile in zip(documents, profiles(documents, language), strict=True):
        provisions = narrowest_provisions(profile.references)
        fields: dict[str, Any] = {"opening": opening_of(document.text), "provisions": provisions}
        fields |= profile.fields | stated_fields(document)
        if model and lacks_labels(document):
            rejected = document.labels_by_name
            predicted = [s.label for s in next(answers).labels if s.label not in rejected]
            fields |= {"labels": predicted, "predicted": True} if predicted else {}
        elif taxonomy := taxonomy_of(model):
            fields["labels"] = taxonomy.with_ancestors(fields.get("labels", []))
        entry = make_entry(fields)
        cited = list(map(_provision_name, dict.fromkeys(profile.references)))
        for article in entry.articles:
            cited += [CRIMINAL_LAW, f"{CRIMINAL_LAW} § {article}"]
        texts = packed(document.text), searchable(document.text)
        analysed.append(AnalysedDocument(entry, list(dict.fromkeys(cited)), profile, *texts))
    return analysed


def stated_fields(document: Document) -> dict[str, Any]:
    """The fields of an `Entry` that a record's columns give. They outrank what its text says."""
    fields: dict[str, Any] = {
        "labels": given_labels(document),
        "metadata": document.metadata or None,
        "date": document.date and parse_date(document.date),
        **{name: getattr(document, name) for name in ("area", "subject", "court", "citation")},
    }
    if isinstance(document, Case):
        fields.update(articles=[*document.articles], term=document.term, fine=document.fine)
        fields.update(penalty=document.penalty, probation=document.probation)
    return {name: value for name, value in fields.items() if value not in (None, [], "")}


def content_of(document: Document) -> str:
    """Covers everything that affects what the index stores, so that any change is noticed."""
    stated = make_entry({"opening": ""} | stated_fields(document)).model_dump_json()
    rejected = list(document.labels_by_name) if lacks_labels(document) else []
    basis = getattr(document, "legal_basis", None) or ""
    return short_digest(document.text, stated, basis, str(lacks_labels(document)), *rejected)


def check_labeller(model: Labeller | None) -> None:
    if model and model.header.task != "subjects":
        cause = "An index takes only a subject model, since decided cases bring their own charges."
        raise InputError(f"{cause} Leave the model out.", "wrong-task")


def taxonomy_of(model: Labeller | None) -> Any:
    """By which given labels are named too, and filed under their broader terms."""
    return getattr(model, "taxonomy", None)


def lacks_labels(document: Document) -> bool:
    return not (document.complete or given_labels(document))


def narrowest_provisions(features: Sequence[str]) -> list[str]:
    """Keep a section and drop its act. `features` list each citation from broad to narrow."""
    pairs = dict.fromkeys(pairwise([*features, ""]))
    leaves = (a for a, b in pairs if not b.startswith(f"{a} "))
    return list(map(_provision_name, dict.fromkeys(leaves)))


def _provision_name(feature: str) -> str:
    return feature.removeprefix("§ ")

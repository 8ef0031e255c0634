"""Training again, with editors' verdicts applied and the audit set left out."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sqlalchemy import delete, select

from decisis.archive.identity import marks
from decisis.archive.ledger import withdrawn_around
from decisis.archive.store import is_version
from decisis.archive.withdrawals import Withdrawals
from decisis.corpus.records import Document
from decisis.errors import InputError
from decisis.progress import log
from decisis.review.audit import audit_keys
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import ReviewStore, stored_documents
from decisis.review.entries import DECIDING, current_verdicts
from decisis.review.schema import audit, documents, entries
from decisis.review.subject_resolver import SubjectResolver
from decisis.subjects.classifier import SubjectClassifier
from decisis.text.labels import label_key


def with_verdicts(
    database: ReviewDatabase, corpus: Iterable[Document], resolver: SubjectResolver
) -> Iterator[Document]:
    """The corpus as editors corrected it, then reviewed documents that only the database has.

    Withdrawn documents are left out.
    """

    def keyed() -> Iterator[tuple[str, Document]]:
        seen = set()
        with database.reading() as connection:
            store = ReviewStore(database, connection)
            withdrawn = Withdrawals([*store.withdrawals(), *withdrawn_around(store.folder)])
            for document in corpus:
                if not withdrawn.cover(*(known := marks(document))):
                    seen.add(key := store.known_key(*known) or _key_by_id(store, *known))
                    yield key, document
        reviewed = select(entries.c.key).where(DECIDING)
        extra = stored_documents(database, documents.c.key.in_(reviewed))
        yield from ((key, document) for key, document in extra if key not in seen)

    return training_documents(database, keyed(), resolver)


def training_documents(
    database: ReviewDatabase, keyed: Iterable[tuple[str, Document]], resolver: SubjectResolver
) -> Iterator[Document]:
    """Each document outside the audit set, with its verdicts applied.

    The audit set gives up the documents without which a subject would have no example.
    """
    audit_set, corrected = audit_keys(database), 0
    with database.reading() as connection:
        verdicts = current_verdicts(connection)

    def subjects(document: Document) -> set[str]:
        labelled = resolver.with_verdicts_and_rules(document, None)
        return {label_key(resolver.current_name(name)) for name in labelled.label_names}

    # A vocabulary's subjects are learnt from their words, and need no example.
    listed = (
        resolver.taxonomy.labels if resolver.taxonomy and not resolver.taxonomy.has_rules else ()
    )
    learnt, audited = {label_key(subject.name) for subject in listed}, []
    for key, given in keyed:
        document = resolver.with_verdicts(given, verdicts.get(key))
        if key in audit_set:
            audited.append((key, document))
        else:
            corrected += key in verdicts
            learnt |= subjects(document)
            yield document
    log.info("Took editors' verdicts on %s documents; the audit set is left out.", f"{corrected:,}")
    if needed := {key: document for key, document in audited if subjects(document) - learnt}:
        with database.writing() as connection:
            connection.execute(delete(audit).where(audit.c.key.in_(needed)))
        log.info("%d left the audit set, being the only examples of a subject.", len(needed))
        yield from needed.values()


def retrained(model: SubjectClassifier, documents: Iterator[Document]) -> SubjectClassifier:
    """A new model with the same settings, trained on `documents`."""
    if (thesaurus := model.settings.thesaurus) and not Path(thesaurus).exists():
        raise InputError(
            f"The model was trained with the thesaurus {thesaurus}, and review trains it again. "
            "Put the file back there, or train the model without it.",
            "missing-file",
        )
    fresh = SubjectClassifier(**model.get_params()).fit(documents)
    fresh.header_ = fresh.header.model_copy(update={"fictional": model.header.fictional})
    return fresh


def _key_by_id(store: ReviewStore, identifier: str, text: str, new: bytes) -> str:
    """The corpus may have a later version of a decision than the database has."""
    rows = store.rows("id = ?", identifier)
    keys = {row.key for row in rows if is_version(store.sketch_of(row), new, identifier)}
    return keys.pop() if len(keys) == 1 else text

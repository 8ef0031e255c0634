"""Adding uploaded documents to a model's index and review."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from decisis.archive.identity import marks, short_digest
from decisis.archive.store import Store, is_version
from decisis.corpus.records import Document
from decisis.models import Model
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents, stored_documents
from decisis.review.subject_resolver import SubjectResolver
from decisis.server.jobs import Added, Run
from decisis.similar.index import Index
from decisis.subjects.classifier import SubjectClassifier

_Key = tuple[str, str]  # a document's id as uploaded, and the digest of its text


def add_documents(
    corpus: Iterable[Document], index: Index, review: ReviewDatabase | None, model: Model, run: Run
) -> Added:
    """A corrected or anonymised version replaces the decision that has its id.

    `corpus` is read several times. After an interruption, adding it again completes the work.
    """
    with index.store(creating=True) as store:
        ids = dict(_ids(store, run.counting("reading", corpus)))
    wanted = {identifier for identifier, _ in ids.values()}
    stored = stored_documents(review) if review else ()
    # Each has its digest in place of its text, to bound the memory.
    earlier = {d.id: replace(d, text=short_digest(d.text)) for _, d in stored if d.id in wanted}

    given: set[str] = set()

    def identified() -> Iterator[Document]:
        for document in corpus:  # a withdrawal or a restoration can change it between passes
            if found := ids.get((document.id, short_digest(document.text))):
                given.update(document.label_names)
                yield _inheriting(replace(document, id=found[0]), earlier.get(found[0]))

    labeller = model if isinstance(model, SubjectClassifier) else None
    resolver = SubjectResolver(labeller) if labeller else None
    documents = run.counting("indexing", identified(), len(ids))
    outcome = index.add(documents, model=labeller, replace=True)
    if review:
        store_documents(review, run.counting("queueing", identified(), len(ids)), replace=True)
        run.begin("queueing")
    return Added(
        new=outcome.added,
        replaced=outcome.replaced,
        unchanged=outcome.unchanged,
        renamed=sum(renamed for _, renamed in ids.values()),
        withdrawn=outcome.kept_out,
        subjects=sorted(name for name in given if resolver and not resolver.knows(name)),
    )


def _inheriting(document: Document, earlier: Document | None) -> Document:
    """With what was known of its earlier version, where the new file does not say.

    A title or a column may name a party, so an anonymised text does not take those over.
    """
    if earlier is None:
        return document
    if not (document.labels or document.complete):
        document = replace(document, labels=earlier.labels, complete=earlier.complete)
    names = ["area", "court", "date"]
    if short_digest(document.text) == earlier.text:
        document = document.with_metadata(earlier.metadata | document.metadata)
        names += ["subject", "language"]
    return replace(document, **{n: getattr(document, n) or getattr(earlier, n) for n in names})


def _ids(store: Store, documents: Iterable[Document]) -> Iterator[tuple[_Key, tuple[str, bool]]]:
    """Each document's id in the store, and whether it had to be given a number.

    Two spreadsheets may both count their rows from 1, and two weeks' files may share a name.
    """
    taken: dict[str, str] = {}  # the digest of each id of this run
    numbers: dict[str, Iterator[int]] = {}
    for document in documents:
        given, content, sketch = marks(document)
        key = document.id, short_digest(document.text)
        if copies := store.rows("digest = ?", content):
            identifier = given if any(row.id == given for row in copies) else copies[0].id
            taken[identifier] = content
            yield key, (identifier, False)
            continue
        identifier = given
        while taken.get(identifier, content) != content or not all(
            is_version(store.sketch_of(row), sketch, given)
            for row in store.rows("id = ?", identifier)
        ):
            identifier = f"{given} ({next(numbers.setdefault(given, count(2)))})"
        taken[identifier] = content
        yield key, (identifier, identifier != given)

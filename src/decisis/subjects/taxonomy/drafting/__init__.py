"""A first taxonomy from an archive's own subject phrases or, without them, from its texts."""

from collections import Counter
from importlib.resources import files
from typing import Any

from decisis.corpus.reading.inputs import as_records
from decisis.corpus.records import readable
from decisis.errors import InputError
from decisis.languages.catalogue import SUPPORTED, language_named, with_language
from decisis.learning.vocabulary import MIN_DOCUMENTS
from decisis.progress import track
from decisis.subjects.taxonomy.drafting.draft import Draft
from decisis.subjects.taxonomy.drafting.from_phrases import Headings, draft_from_phrases
from decisis.subjects.taxonomy.drafting.from_texts import labels_from_texts
from decisis.subjects.taxonomy.matching import heading
from decisis.subjects.taxonomy.phrases import subject_lines

MAX_LABELS = 200
MIN_PHRASED = 0.25  # the phrases of a smaller share of an archive would miss subjects
MAX_TEXTS, TEXT_LENGTH = 6000, 30_000  # an even sample of so many, in characters, is clustered


def draft_taxonomy(
    inputs: Any,
    language: str | None = None,
    min_documents: int = MIN_DOCUMENTS,
    max_labels: int = MAX_LABELS,
    from_texts: bool | None = None,
) -> Draft:
    """From the subject phrases if enough documents have one, unless `from_texts` says."""
    records = track(readable(as_records(inputs)), "Reading")
    detected, documents = with_language(records, language)
    archive: Counter[Headings] = Counter()
    sample: list[tuple[str, str]] = []
    step = 1
    for number, d in enumerate(documents):
        archive[frozenset(filter(None, map(heading, subject_lines(d, detected)))), d.area] += 1
        if from_texts is not False and number % step == 0:
            sample.append((d.id, d.text[:TEXT_LENGTH]))
            if len(sample) > MAX_TEXTS:
                sample, step = sample[::2], 2 * step
    phrased = sum(count for (found, _), count in archive.items() if found)
    if from_texts is False or (from_texts is None and phrased >= MIN_PHRASED * archive.total()):
        return draft_from_phrases(archive, phrased, detected, min_documents, max_labels)
    taxonomy, comments = labels_from_texts(sample, step, detected, min_documents, max_labels)
    return Draft(taxonomy, comments, archive.total(), phrased, matched=0, from_texts=True)


def starter_taxonomy(language: str) -> str:
    """The text of the model-written taxonomy that a language's folder holds."""
    starters = {code: files("decisis.languages") / code / "taxonomy.yaml" for code in SUPPORTED}
    starters = {code: file for code, file in starters.items() if file.is_file()}
    if (code := language_named(language).code) not in starters:
        raise InputError(
            f'There is a starter for {", ".join(starters)} but not for "{language}". '
            "Draft a taxonomy from the archive instead.",
            "wrong-language",
        )
    return starters[code].read_text("utf-8")

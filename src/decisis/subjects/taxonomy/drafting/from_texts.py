"""A draft with a label for each cluster of similar texts."""

from collections.abc import Sequence

from decisis.errors import InputError
from decisis.languages.language import Language
from decisis.subjects.taxonomy.drafting.topics import find_topics
from decisis.subjects.taxonomy.schema import Subject, Taxonomy
from decisis.text.labels import slug

TYPICAL_SHOWN = 3  # documents in a comment


def labels_from_texts(
    sample: Sequence[tuple[str, str]],
    step: int,
    language: Language,
    min_documents: int,
    max_labels: int,
) -> tuple[Taxonomy, dict[str, str]]:
    """Also a comment for each label. `sample` has the id and text of every `step`th document."""
    topics = find_topics([text for _, text in sample], language, min_documents, max_labels)
    if not topics:
        cause = f"No {min_documents} documents are alike enough to make a subject."
        raise InputError(cause, "too-few", "min_documents", "Give more documents, or lower {}.")
    labels: dict[str, Subject] = {}
    comments = {}
    for topic in topics:
        if term := next((term for term in topic.terms if slug(term) not in labels), None):
            synonyms = tuple(other for other in topic.terms if other != term)
            labels[slug(term)] = Subject(id=slug(term), name=term.capitalize(), synonyms=synonyms)
            typical = "; ".join(sample[i][0] for i in topic.members[:TYPICAL_SHOWN])
            comments[slug(term)] = (
                f"About {step * len(topic.members):,} documents, such as {typical}"
            )
    return Taxonomy(language=language.code, labels=tuple(labels.values())), comments

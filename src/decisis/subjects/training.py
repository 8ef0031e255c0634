"""Preparing training examples: the taxonomy's rules, its negative filter, and augmentation."""

import re
from collections import Counter
from collections.abc import Iterable

from decisis.corpus.records import Document
from decisis.languages.catalogue import with_language
from decisis.progress import log
from decisis.subjects.augmentation.copies import with_copies
from decisis.subjects.augmentation.edits import Augmenter
from decisis.subjects.augmentation.thesaurus import read_synonyms
from decisis.subjects.examples import Examples
from decisis.subjects.method import Method
from decisis.subjects.sampling import FirstTexts
from decisis.subjects.settings import AUGMENTED_BELOW, SubjectSettings
from decisis.subjects.taxonomy.negatives import NegativeFilter
from decisis.subjects.taxonomy.rules import Rules
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.labels import label_key

LISTED = 20  # labels in a message


def training_examples(
    documents: Iterable[Document], settings: SubjectSettings, method: type[Method]
) -> Examples:
    taxonomy, suspects = settings.taxonomy, None
    # Rules are written in one language. Names may be in several, or in another than the texts.
    named = settings.language or (taxonomy.language if taxonomy and taxonomy.has_rules else None)
    language, documents = with_language(documents, named)
    if taxonomy:
        documents = map(Rules(taxonomy).example, documents)
        negative_filter = NegativeFilter(taxonomy, language)
        suspects = negative_filter.suspects if negative_filter.terms else None
    first = FirstTexts(AUGMENTED_BELOW, only_rare=True)
    synonyms = read_synonyms(settings.thesaurus, language) if settings.thesaurus else {}
    documents = first.watch(documents) if settings.augment else documents
    examples = Examples.gather(
        documents,
        language.code,
        suspects,
        method.max_reference_words,
        with_unlabelled=method.uses_unlabelled,
        taxonomy=taxonomy,
    )
    if settings.augment:
        augmenter = Augmenter(language, settings.alpha, synonyms, settings.protect)
        rare = {row: text for texts in first.texts.values() for row, text in texts.items()}
        examples = with_copies(examples, rare, augmenter, settings.chosen_edits, settings.seed)
    if compound := _lists_with_commas(examples.labels, taxonomy):
        log.warning(
            'A comma is part of a label\'s name, so "%s" is learnt as one subject (%d such). '
            "To give several labels, separate them with ; or |.",
            compound[0],
            len(compound),
        )
    if taxonomy and (unlisted := [name for name in examples.labels if not taxonomy.find(name)]):
        more = f" and {len(unlisted) - LISTED:,} more" if len(unlisted) > LISTED else ""
        log.warning(
            "Given labels that the taxonomy lacks are learned too: %r%s", unlisted[:LISTED], more
        )
    return examples


def _lists_with_commas(labels: list[str], taxonomy: Taxonomy | None) -> list[str]:
    """The labels that seem to be several: each of their parts also occurs in another label."""
    parts = {name: set(map(label_key, re.split("[,，]", name))) for name in labels}
    uses = Counter(part for own in parts.values() for part in own)
    return [
        name
        for name, own in parts.items()
        if len(own) > 1
        and min(uses[part] for part in own) > 1
        and not (taxonomy and taxonomy.find(name))
    ]

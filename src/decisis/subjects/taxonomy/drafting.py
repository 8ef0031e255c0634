"""A first taxonomy from an archive's own subject phrases or, without them, from its texts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import pairwise
from typing import Any

from decisis.corpus.reading.inputs import as_records
from decisis.corpus.records import readable
from decisis.errors import InputError
from decisis.files import PathLike
from decisis.languages.catalogue import SUPPORTED, language_named, with_language
from decisis.languages.language import Language
from decisis.learning.vocabulary import MIN_DOCUMENTS
from decisis.progress import track
from decisis.subjects.taxonomy.file import write_taxonomy
from decisis.subjects.taxonomy.grouping import Group, group_headings
from decisis.subjects.taxonomy.matching import PhraseMatcher, heading, is_han, outermost
from decisis.subjects.taxonomy.phrases import subject_lines
from decisis.subjects.taxonomy.schema import Area, Subject, Taxonomy
from decisis.subjects.taxonomy.topics import find_topics
from decisis.text.labels import commonest_spellings, label_key, slug

MAX_LABELS = 200
MAX_SHARING = 3  # a word that more labels share says little about any two of them
MAX_LISTED = 8  # headings in a comment
PREFACE = """\
A draft for you to edit. Check it against the archive to see the effect of each change.

To rename a label, change its name and keep its id.
To merge two, move one's phrases to the other, list its id under "formerly" there, and delete it.
A label can also have patterns, filter terms, and "other: true" for when nothing specific fits:

- id: duty-of-care
  name: Duty of care
  formerly: [careless-driving]
  phrases: [Duty of care, Tort – Negligence]
  patterns: ['negligen(t|ce) driving']
  filter:
    expressions: [reasonably foreseeable]
    references: [section 2 of the Occupiers' Liability Act 1957]"""

TEXTS_PREFACE = """\
A draft for you to edit. Each label is a cluster of similar documents, named by its commonest
distinctive words. A model finds a label by its name and synonyms, so keep those that fit.

To rename a label, change its name and keep its id. Delete a label that is no subject.
To put a label under another, give that one's id as "broader"."""
MIN_PHRASED = 0.25  # the phrases of a smaller share of an archive would miss subjects
MAX_TEXTS, TEXT_LENGTH = 6000, 30_000  # an even sample of so many, in characters, is clustered
TYPICAL_SHOWN = 3  # documents in a comment

Headings = tuple[frozenset[str], str | None]  # of one document, with its area


@dataclass(frozen=True)
class Draft:
    """`matched` of the `documents` get a label; `phrased` of them have a subject phrase.

    A draft `from_texts` has no rules, and so matches none.
    """

    taxonomy: Taxonomy
    comments: dict[str, str]
    documents: int
    phrased: int
    matched: int
    from_texts: bool = False

    def save(self, path: PathLike) -> None:
        write_taxonomy(
            self.taxonomy, path, TEXTS_PREFACE if self.from_texts else PREFACE, self.comments
        )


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
        return _from_phrases(archive, phrased, detected, min_documents, max_labels)
    if not (
        topics := find_topics([text for _, text in sample], detected, min_documents, max_labels)
    ):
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
    taxonomy = Taxonomy(language=detected.code, labels=tuple(labels.values()))
    return Draft(taxonomy, comments, archive.total(), phrased, matched=0, from_texts=True)


def _from_phrases(
    archive: Counter[Headings],
    phrased: int,
    detected: Language,
    min_documents: int,
    max_labels: int,
) -> Draft:
    """Group spelling variants and near-synonyms, naming each label by its commonest spelling."""
    headings: Counter[str] = Counter()
    for (found, _), count in archive.items():
        headings.update(dict.fromkeys(found, count))
    if not headings:
        raise InputError(
            f"None of the {archive.total():,} documents has a subject phrase. Give each one a "
            '"subject" field, since none was found in their headers.',
            "missing-column",
        )
    if not (groups := group_headings(headings, detected, min_documents)[:max_labels]):
        cause = f"No subject phrase is shared by {min_documents} documents."
        raise InputError(cause, "too-few", "min_documents", "Lower {}.")

    matcher = PhraseMatcher(detected, ((phrase, g) for g in groups for phrase in g.phrases))
    groups_of = {text: {f.value for f in outermost(matcher.find(text))} for text in headings}
    absorbed: dict[Group, list[str]] = defaultdict(list)
    for text, count in headings.most_common():
        for group in groups_of[text]:
            if count >= min_documents and text not in group.spellings:
                absorbed[group].append(f"{text} ({count:,})")
    areas = commonest_spellings(area for _, area in archive.elements() if area)
    by_area: dict[Group, Counter[str | None]] = defaultdict(Counter)
    for (found, area), count in archive.items():
        for group in set().union(*map(groups_of.__getitem__, found)):
            by_area[group][area and areas[label_key(area)]] += count

    groups.sort(key=lambda group: -by_area[group].total())
    labels = [
        Subject(
            id=slug(group.name),
            name=group.name,
            areas=tuple(sorted(filter(None, by_area[group]))),
            phrases=tuple(group.phrases),
        )
        for group in groups
    ]
    listed = tuple(Area(name=name) for name in sorted(areas.values()))
    return Draft(
        Taxonomy(language=detected.code, areas=listed, labels=tuple(labels)),
        {
            label.id: f"{by_area[group].total():,} documents{hint}{_absorbed_note(absorbed[group])}"
            for label, group, hint in zip(labels, groups, _merge_hints(groups), strict=True)
        },
        documents=archive.total(),
        phrased=phrased,
        matched=sum(n for (found, _), n in archive.items() if any(map(groups_of.get, found))),
    )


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


def _merge_hints(groups: Sequence[Group]) -> Iterable[str]:
    """For each group, a note naming those that the editor may want to merge it with."""
    users: dict[str, list[Group]] = defaultdict(list)
    for group in groups:
        for word in _content_words(group):
            users[word].append(group)
    for group in groups:
        sharing = (users[word] for word in _content_words(group) if len(users[word]) <= MAX_SHARING)
        names = sorted({other.name for others in sharing for other in others} - {group.name})
        yield f". Compare: {'; '.join(names)}" if names else ""


def _content_words(group: Group) -> set[str]:
    """Its stems, or in Chinese its pairs of characters, since one alone means little."""
    return set(map("".join, pairwise(group.key_stems)) if is_han(group.name) else group.key_stems)


def _absorbed_note(absorbed: list[str]) -> str:
    """The longer headings that a label's phrases also match, which may deserve their own."""
    more = f"; and {len(absorbed) - MAX_LISTED} more" if len(absorbed) > MAX_LISTED else ""
    return f"\nAlso takes: {'; '.join(absorbed[:MAX_LISTED])}{more}" if absorbed else ""

"""A draft with a label for each group of headings, and comments on what it takes in."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from decisis.errors import InputError
from decisis.languages.language import Language
from decisis.subjects.taxonomy.drafting.draft import Draft
from decisis.subjects.taxonomy.drafting.grouping import Group, group_headings
from decisis.subjects.taxonomy.matching import PhraseMatcher, is_han, outermost
from decisis.subjects.taxonomy.schema import Area, Subject, Taxonomy
from decisis.text.labels import commonest_spellings, label_key, slug

MAX_SHARING = 3  # a word that more labels share says little about any two of them
MAX_LISTED = 8  # headings in a comment

Headings = tuple[frozenset[str], str | None]  # of one document, with its area


def draft_from_phrases(
    archive: Counter[Headings],
    phrased: int,
    language: Language,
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
    if not (groups := group_headings(headings, language, min_documents)[:max_labels]):
        cause = f"No subject phrase is shared by {min_documents} documents."
        raise InputError(cause, "too-few", "min_documents", "Lower {}.")

    matcher = PhraseMatcher(language, ((phrase, g) for g in groups for phrase in g.phrases))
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
        Taxonomy(language=language.code, areas=listed, labels=tuple(labels)),
        {
            label.id: f"{by_area[group].total():,} documents{hint}{_absorbed_note(absorbed[group])}"
            for label, group, hint in zip(labels, groups, _merge_hints(groups), strict=True)
        },
        documents=archive.total(),
        phrased=phrased,
        matched=sum(n for (found, _), n in archive.items() if any(map(groups_of.get, found))),
    )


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

"""Sorting an archive's headings into labels by their wording.

It errs towards leaving two apart, since an editor merges labels more easily than splitting one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from decisis.languages.language import Language
from decisis.subjects.taxonomy.matching import (
    PhraseMatcher,
    Words,
    is_han,
    letters,
    outermost,
    words,
)
from decisis.subjects.validation import FEW_EXAMPLES
from decisis.text.labels import commonest_first

MUCH_RARER = 20  # a variant that only resembles a heading joins it if it is so many times rarer
SHORTEST_MISSPELLED = 6  # letters; shorter words are too often one letter from another word


@dataclass(eq=False)
class Group:
    """Headings that mean the same. `key_stems` are the commonest one's, less filler words."""

    key_stems: Words
    spellings: Counter[str] = field(default_factory=Counter)
    phrases: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return commonest_first(self.spellings)[0]

    @property
    def size(self) -> int:
        return self.spellings.total()


def group_headings(headings: Counter[str], language: Language, least: int) -> list[Group]:
    """The groups of at least `least` documents, commonest first, with the phrases they need."""
    stop_words = set(words(language.stop_words, language))

    def key_stems(text: str) -> Words:
        stems = words(text, language)
        return tuple(stem for stem in stems if stem not in stop_words) or stems

    groups = _join_rare(_group_same_wording(headings, key_stems), least)
    labels: list[Group] = []
    matcher: PhraseMatcher[Group] = PhraseMatcher(language)
    for group in sorted(groups, key=lambda group: len(group.key_stems)):
        if group.size < least or _is_redundant(group, matcher, language):
            continue
        labels.append(group)
        name, *others = commonest_first(group.spellings)
        for spelling in [name, *sorted(others, key=lambda text: len(words(text, language)))]:
            if not any(found.value is group for found in outermost(matcher.find(spelling))):
                group.phrases.append(spelling)
                matcher.add(spelling, group)
    return _largest_first(labels)


def _group_same_wording(headings: Counter[str], key_stems: Callable[[str], Words]) -> list[Group]:
    """Joins headings with the same letters, or the same stems in any order, fillers aside."""
    by_letters: dict[str, Group] = {}
    by_stems: dict[Words, Group] = {}
    for spelling in commonest_first(headings):
        if (key := letters(spelling)) not in by_letters:
            stems = key_stems(spelling)
            by_letters[key] = by_stems.setdefault(tuple(sorted(stems)), Group(stems))
        by_letters[key].spellings[spelling] = headings[spelling]
    return _largest_first(by_stems.values())


def _join_rare(groups: list[Group], least: int) -> list[Group]:
    """A rare heading joins a common one that it misspells ("Neglience") or cuts short."""
    kept: list[Group] = []
    resembling: dict[Words, Group] = {}
    for group in groups:
        # The "~" keeps these keys apart from tuples of stems.
        typo_keys = [("~", key) for key in _typo_keys(letters(group.name))]
        target = next(filter(None, map(resembling.get, [*typo_keys, group.key_stems])), None)
        if target and group.size < FEW_EXAMPLES and target.size >= MUCH_RARER * group.size:
            target.spellings += group.spellings
        elif group.size >= least:
            kept.append(group)
            beginnings = [group.key_stems[:n] for n in range(1, len(group.key_stems))]
            for key in (*typo_keys, *beginnings):
                resembling.setdefault(key, group)
    return kept


def _typo_keys(text: str) -> Iterator[str]:
    """Two texts share one of these keys if a letter was added, dropped, changed or moved.

    Chinese is exempt, since a character carries meaning: 劳动合同 and 劳务合同 are different.
    """
    if len(text) >= SHORTEST_MISSPELLED and not is_han(text):
        yield text
        yield from (text[:i] + text[i + 1 :] for i in range(len(text)) if text[i].isalpha())


def _is_redundant(group: Group, matcher: PhraseMatcher[Group], language: Language) -> bool:
    """Whether shorter headings, which are labels already, make a label for this one needless.

    They do if they cover all its words. If it is too rare to be learned, it is enough that they
    cover half of it, or that there are two of them.
    """
    stems, inside = words(group.name, language), outermost(matcher.find(group.name))
    covered = {stem for found in inside for stem in stems[found.start : found.end]}
    share = sum(stem in covered for stem in group.key_stems) / len(group.key_stems)
    larger = {found.value for found in inside if found.value.size >= group.size}
    return share == 1 or (group.size < FEW_EXAMPLES and len(larger) >= (1 if share >= 0.5 else 2))


def _largest_first(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (-group.size, group.name))

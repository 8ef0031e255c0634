"""What a taxonomy does to an archive, before any training."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from decisis.corpus.reading.inputs import as_records
from decisis.corpus.records import Document, readable
from decisis.learning.hashes import digest
from decisis.progress import track
from decisis.subjects.examples import Examples, NothingToLearnError
from decisis.subjects.sampling import FirstTexts
from decisis.subjects.taxonomy.matching import heading, letters
from decisis.subjects.taxonomy.negatives import NegativeFilter
from decisis.subjects.taxonomy.phrases import subject_lines
from decisis.subjects.taxonomy.proposals import TEXTS_KEPT, Proposal, propose_terms
from decisis.subjects.taxonomy.rules import Rule, Rules, assigned, renamed
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.truth import Truth, filter_negatives, has_labels
from decisis.text.counts import Counts

# The paper's filter removed 9% of a label's negatives (Table 3). One term should not do more.
WIDESPREAD = 0.1
# A reference can stand for several provisions, so terms are told apart by label and text.
LabelAndTerm = tuple[str, str]


@dataclass(frozen=True)
class FilterTerm:
    """A term found in `labelled` of its label's documents and `removed` of its `negatives`."""

    label: str
    term: str
    labelled: int
    removed: int
    negatives: int

    @property
    def harmful(self) -> bool:
        return self.removed > max(WIDESPREAD * self.negatives, self.labelled)


@dataclass
class Check:
    """Counts are of documents. `dead` rules match nothing. `conflicts` are by rule and fault."""

    documents: int = 0
    labelled: int = 0
    without_phrase: int = 0
    labels: dict[str, int] = field(default_factory=dict)
    unmatched: Counter[str] = field(default_factory=Counter)
    unlisted_areas: Counter[str] = field(default_factory=Counter)
    dead: list[Rule] = field(default_factory=list)
    conflicts: Counter[tuple[str, str]] = field(default_factory=Counter)
    filter_terms: list[FilterTerm] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)


def check_taxonomy(taxonomy: Taxonomy, inputs: Any) -> Check:
    """Read the archive once, the way training would."""
    rules = Rules(taxonomy)
    statistics, first = _RuleStatistics(rules), FirstTexts(TEXTS_KEPT)
    documents = first.watch(statistics.examples(track(readable(as_records(inputs)), "Reading")))
    negative_filter = NegativeFilter(taxonomy, rules.language)
    found: dict[str, set[LabelAndTerm]] = {}  # by the digest of a text
    labelled_texts: list[str] = []  # those digests, in the order of the examples' rows

    def note_order(document: Document) -> Document:
        if has_labels(document):
            labelled_texts.append(digest(document.text))
        return document

    def note_terms(texts: Sequence[str], counts: Counts) -> list[set[str]]:
        for text, hits in zip(texts, negative_filter.terms_in(texts, counts), strict=True):
            found[digest(text)] = {(term.label, term.text) for term in hits}
        return []  # nothing is filtered, so that each term can be measured alone

    try:
        examples = Examples.gather(map(note_order, documents), taxonomy.language, note_terms)
    except NothingToLearnError:
        return statistics.finished()
    check, truth = statistics.finished(), examples.truth.copy()
    by_row = [found[text] for text in labelled_texts]
    check.filter_terms = list(_measured(negative_filter, by_row, examples))
    filter_negatives(truth, examples.labels, [{label for label, _ in terms} for terms in by_row])
    check.proposals = list(propose_terms(replace(examples, truth=truth), first.texts, WIDESPREAD))
    return check


def _measured(
    negative_filter: NegativeFilter, by_row: list[set[LabelAndTerm]], examples: Examples
) -> Iterator[FilterTerm]:
    """`by_row` has the terms that each example's text contains."""
    rows: dict[LabelAndTerm, list[int]] = {(t.label, t.text): [] for t in negative_filter.terms}
    for row, terms in enumerate(by_row):
        for term in terms:
            rows[term].append(row)
    for (label, text), having in rows.items():
        if label in examples.labels:
            cells = examples.truth[:, examples.labels.index(label)]
            positive, negative = cells == Truth.YES, cells == Truth.PRESUMED_NO
            counts = positive[having].sum(), negative[having].sum(), negative.sum()
            yield FilterTerm(label, text, *map(int, counts))


class _RuleStatistics:
    """Applies the rules, and notes what each of them does."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._check = rules, Check()
        self._used: set[Rule] = set()
        self._labels: Counter[str] = Counter()
        self._unmatched: dict[str, Counter[str]] = defaultdict(Counter)

    def examples(self, documents: Iterable[Document]) -> Iterator[Document]:
        check, taxonomy = self._check, self._rules.taxonomy
        for document in documents:
            lines = subject_lines(document, self._rules.language)
            matched = [rule for line in lines for rule in self._matching(line, document.area)]
            check.conflicts.update(
                {*self._ambiguous(lines, document.area), *self._contradicted(document, matched)}
            )
            example = self._rules.example(document)
            check.documents += 1
            check.labelled += has_labels(example)
            check.without_phrase += not lines
            self._labels.update(example.label_names)
            if taxonomy.areas and document.area and not taxonomy.area_named(document.area):
                check.unlisted_areas[document.area] += 1
            yield example

    def finished(self) -> Check:
        check, rules = self._check, self._rules
        unused = {subject.name: 0 for subject in rules.taxonomy.labels}
        check.labels = dict(sorted((unused | self._labels).items(), key=lambda item: -item[1]))
        for spellings in self._unmatched.values():
            check.unmatched[spellings.most_common(1)[0][0]] = spellings.total()
        check.dead = [rule for rule in rules.phrases + rules.patterns if rule not in self._used]
        return check

    def _matching(self, line: str, area: str | None) -> list[Rule]:
        matched = self._rules.matching(line, area)
        self._used.update(matched)
        if not matched and (first := heading(line)):
            self._unmatched[letters(first)][first] += 1
        return matched

    def _ambiguous(self, lines: list[str], area: str | None) -> Iterator[tuple[str, str]]:
        """The same words give two labels, which a model then cannot tell apart."""
        for line in lines:
            for a, b in combinations(self._rules.phrases_in(line, area), 2):
                names = assigned([a.value, b.value])
                if (a.start, a.end) == (b.start, b.end) and len(names) > 1:
                    yield a.value.text, f"gives both {names[0]} and {names[1]}"

    def _contradicted(self, document: Document, matched: list[Rule]) -> Iterator[tuple[str, str]]:
        """A rule gives a label that the document's given labels rule out."""
        stated = renamed(document, self._rules.taxonomy).labels_by_name
        given = assigned(matched)
        for rule in matched:
            name = rule.subject.name
            if name in given and not (
                stated[name].applies if name in stated else not document.complete
            ):
                yield rule.text, f"gives {name}, against the given labels"

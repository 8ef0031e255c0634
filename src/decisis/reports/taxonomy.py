"""The result of checking a taxonomy against a corpus, as tables. Empty tables are left out."""

from decisis.reports.tables import Table
from decisis.subjects.taxonomy.checking import WIDESPREAD, Check, FilterTerm
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.subjects.validation import ENOUGH_EXAMPLES, FEW_EXAMPLES

UNMATCHED_SHOWN = 25


def check_tables(check: Check, unmatched: int = UNMATCHED_SHOWN) -> list[Table]:
    dead: dict[str, list[str]] = {}
    for rule in check.dead:
        dead.setdefault(rule.subject.name, []).append(rule.text)
    proposals = [
        (p.label, "reference" if p.reference else "expression", p.term, p.labelled, p.removed)
        for p in check.proposals
    ]
    tables = [
        Table(
            "Documents per label",
            ["Label", "Documents", "Note"],
            [[name, count, _size_note(count)] for name, count in check.labels.items()],
            f"A label needs about {FEW_EXAMPLES} documents to be usable, and {ENOUGH_EXAMPLES} to "
            "be good.",
        ),
        Table(
            f"Unmatched phrases, commonest first ({len(check.unmatched):,} in all)",
            ["Phrase", "Documents"],
            check.unmatched.most_common(unmatched),
            "Add each to a label's phrases, or give it a label of its own.",
        ),
        Table(
            "Areas that the taxonomy does not list",
            ["Area", "Documents"],
            check.unlisted_areas.most_common(),
            'Such documents can get any label. List each area, or add it to one\'s "spellings".',
        ),
        Table(
            "Dead rules",
            ["Label", "Rules"],
            [[name, "; ".join(texts)] for name, texts in dead.items()],
            "These match no document of the label's areas, or only inside a longer phrase.",
        ),
        Table(
            "Conflicting rules",
            ["Rule", "Conflict", "Documents"],
            [[*conflict, count] for conflict, count in check.conflicts.most_common()],
        ),
        Table(
            "Filter terms",
            ["Label", "Term", "In its\ndocuments", "Negatives\nremoved", "Note"],
            [
                [t.label, t.term, t.labelled, t.removed, _filter_term_note(t)]
                for t in check.filter_terms
            ],
            f"A term is too widespread if it removes over {WIDESPREAD:.0%} of the negatives, and "
            "more documents than it is right about. The model would learn the term itself.",
        ),
        Table(
            "Proposed filter terms",
            ["Label", "Kind", "Term", "In its\ndocuments", "Negatives\nremoved"],
            proposals,
            'Copy under the label\'s "filter" only those that surely point to it.',
        ),
    ]
    return [table for table in tables if table.rows]


def check_summary(check: Check) -> str:
    under_few, under_enough = (
        sum(count < limit for count in check.labels.values())
        for limit in (FEW_EXAMPLES, ENOUGH_EXAMPLES)
    )
    return (
        f"{check.labelled:,} of {check.documents:,} documents get a label; "
        f"{check.without_phrase:,} have no subject phrase.\n"
        f"Labels: {len(check.labels):,}; under {ENOUGH_EXAMPLES} documents: {under_enough:,}; "
        f"under {FEW_EXAMPLES}: {under_few:,}.\n"
        f"Dead rules: {len(check.dead):,}. Conflicts: {len(check.conflicts):,}. "
        f"Filter terms that are too widespread: {sum(t.harmful for t in check.filter_terms):,}."
    )


def _size_note(count: int) -> str:
    return next((f"under {n}" for n in (FEW_EXAMPLES, ENOUGH_EXAMPLES) if count < n), "")


def _filter_term_note(term: FilterTerm) -> str:
    if term.harmful:
        return f"too widespread: {term.removed / term.negatives:.0%}"
    return "" if term.labelled or term.removed else "never found"


def taxonomy_summary(taxonomy: Taxonomy) -> str:
    labels = taxonomy.labels
    levels = max(taxonomy.depth(subject.name) for subject in labels)
    others = sorted({tag for subject in labels for tag in subject.translations})
    qualified = [subject.name for subject in labels if subject.term]
    text = f"{len(labels):,} labels" + (f" on {levels} levels" if levels > 1 else "")
    text += f", named in {taxonomy.language}" if taxonomy.language else ""
    text += f", with names in {', '.join(others)} too." if others else "."
    if qualified:
        text += f' {len(qualified):,} repeated names are told apart, as in "{qualified[0]}".'
    return text

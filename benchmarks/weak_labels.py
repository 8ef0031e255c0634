"""Learning sg_judgments from each decision's first catchword alone.

    python benchmarks/weak_labels.py [--split valid] [--variants] [--thesaurus FILE]

`--variants` adds the paper's method, negative filtering and augmentation, in a few minutes more.
"""

import argparse
import json
from collections import Counter, defaultdict
from statistics import fmean

from harness import corpus, decisis, records, score, scratch, table, write_jsonl

from decisis import check_taxonomy, read, read_taxonomy
from decisis.subjects.taxonomy.rules import Rules
from decisis.text.labels import slug

COMMON = 20  # documents with a heading
TARGETS = {"Headings": "73 / 44", "Unedited draft": "70 / 40"}


def first_catchword(row):
    return row["subject"].partition("\n")[0]


def heading_taxonomy(name, names, proposals=()):
    """Each label has its heading as its only rule. It is written as JSON, which is valid YAML."""
    filters = defaultdict(lambda: defaultdict(list))
    for p in proposals:
        filters[p.label]["references" if p.reference else "expressions"].append(p.term)
    labels = [{"id": slug(n), "name": n, "phrases": [n], "filter": filters[n]} for n in names]
    return write_jsonl(name, [{"language": "en", "labels": labels}])


def split_headings(draft, headings, catchwords):
    """How many common headings the draft labels in more than one way, and how many there are."""
    rules, given = Rules(read_taxonomy(draft)), defaultdict(Counter)
    for catchword in catchwords:
        labels = frozenset(rule.subject.name for rule in rules.matching(catchword, None))
        for rule in headings.matching(catchword, None):
            given[rule.subject.name][labels] += 1
    common = [sets for sets in given.values() if sets.total() >= COMMON]
    return sum(len(sets) > 1 for sets in common), len(common)


def overconfidence(answers, truths):
    """The mean score of the labels that are given, minus the share of them that are correct."""
    with answers.open(encoding="utf-8") as lines:
        return fmean(
            given["score"] - (given["label"] in truth["labels"])
            for line, truth in zip(lines, truths, strict=True)
            for given in json.loads(line)["labels"]
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    parser.add_argument("--variants", action="store_true")
    parser.add_argument("--thesaurus")
    options = parser.parse_args()

    archive = write_jsonl(
        "sg_weak.jsonl",
        (
            {"id": r["id"], "text": r["text"], "subject": first_catchword(r)}
            for r in records("sg_judgments", "train")
        ),
    )
    unseen = write_jsonl(
        "sg_weak.unseen.jsonl",
        ({"id": r["id"], "text": r["text"]} for r in records("sg_judgments", options.split)),
    )
    labels, catchwords = zip(
        *((r["labels"], first_catchword(r)) for r in records("sg_judgments", "train")), strict=True
    )
    names = sorted(set().union(*labels))
    headings, draft = heading_taxonomy("headings.yaml", names), scratch("draft.yaml")
    drafting = decisis("taxonomy", "draft", archive, "-o", draft, "--force")

    trainings = {"Headings": [headings], "Unedited draft": [draft]}
    if options.variants:
        proposals = check_taxonomy(read_taxonomy(headings), read(archive)).proposals
        filtering = heading_taxonomy("filtering.yaml", names, proposals)
        trainings |= {
            "Headings, every proposed filter term": [filtering],
            "Headings, deletion": [headings, "--augment"],
            "Headings, paper method": [headings, "--method", "paper"],
            "The same, every proposed filter term": [filtering, "--method", "paper"],
            "The same, deletion instead": [headings, "--method", "paper", "--augment"],
        }
    if options.thesaurus:
        trainings["Headings, three edits"] = [
            headings,
            "--augment",
            "--thesaurus",
            options.thesaurus,
        ]

    results = []
    model, answers = scratch("sg_weak.decisis"), scratch("sg_weak.answers.jsonl")
    for name, settings in trainings.items():
        training = decisis("train", "subjects", archive, "-o", model, "--taxonomy", *settings)
        decisis("predict", model, unseen, "-o", answers)
        scores = score("subjects", answers, corpus("sg_judgments", options.split))
        f1 = f"{scores['micro']:.1f} / {scores['macro']:.1f}"
        excess = f"{overconfidence(answers, records('sg_judgments', options.split)):+.2f}"
        results.append([name, f1, TARGETS.get(name, ""), excess, f"{training.seconds:.1f}"])
    table(
        f"From first catchwords, scored on {options.split}",
        ["Taxonomy", "Micro / macro-F1", "Target", "Overconfidence", "Training (s)"],
        results,
    )
    split, common = split_headings(draft, Rules(read_taxonomy(headings)), catchwords)
    table(
        "The draft",
        ["Labels", f"Headings of {COMMON} or more documents", "Split (target 0)", "Drafting (s)"],
        [[len(read_taxonomy(draft).labels), common, split, f"{drafting.seconds:.1f}"]],
    )


if __name__ == "__main__":
    main()

"""Accuracy and cost of the extractors. Takes under a minute once the corpora are unpacked."""

import re
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice

from guessed_acts import guessed_acts
from harness import SHARED, corpus, cpu_seconds, percent, read_jsonl, table
from held_out_references import held_out_references

import decisis
from decisis.corpus.records import chunks
from decisis.languages.catalogue import language_named
from decisis.references.finding import reference_features
from decisis.references.hungary.abbreviations import ABBREVIATIONS
from decisis.references.mentions import most_specific
from decisis.subjects.default.method import DefaultMethod
from decisis.subjects.features import first_words
from decisis.text.counts import count

COMPARED_UNITS = {"CNY", "g", "mg/100ml", "m3", "m2"}
CORPORA = [("sg_judgments", "en"), ("echr", "en"), ("hu_acts", "hu"), ("cail", "zh")]
WORST_CASES = [
    ("digits", "9", "zh"),
    ("digits", "9", "hu"),
    ("section signs", "§", "hu"),
    ("section signs", "§", "en"),
    ("an endless list", "1-9. §, ", "hu"),
    ("an endless list", "s 1(1) and ", "en"),
    ("an endless title", "Law Of Act ", "en"),
    ("codes without sections", "Roe, 1 F.3d 2 Cal. Gen. U.S.C. Code § ", "en"),
    ("an endless list", "1 U.S.C. §§ 1(a), 2, ", "en"),
    ("schedules", "paragraph 1 of Schedule 2 ", "en"),
    ("amending acts", "Directive 1/2 of 1 May 2000 as amended by (", "en"),
    ("open brackets", "(A – B\n", "en"),
    ("numerals", "一万", "zh"),
    ("amounts", "共计1元，其中", "zh"),
    ("open title marks", "《", "zh"),
    ("blanks", " \r", "en"),
    ("a list without a unit", "100、", "zh"),
    ("accents", "\u0301", "hu"),
]
# The publisher writes "1952. évi III. törvény a polgári perrendtartásról 78. § (1)".
PUBLISHED_ACT = re.compile(
    r"Alaptörvény|\d{4}\. évi \w+\. törvény|\d+/\d{4}\.(?: \(.*?\))? \S+ ?(?:rendelet|utasítás)"
)
PUBLISHED_SECTION = re.compile(r" ([\w:/]+)\. (?:§|cikk)(?: \((\w+)\))?")


def triples(references):
    return {(r["act"], r.get("section"), r.get("subsection")) for r in references}


def amounts(quantities):
    return [(round(q["value"], 2), q["unit"]) for q in quantities if q["unit"] in COMPARED_UNITS]


def labelled_sentences():
    results = []
    for field, items in ("references", triples), ("quantities", amounts):
        right = found = true = 0
        sentences = read_jsonl(SHARED / "cases" / f"{field}.jsonl")
        for case in sentences:
            extracted = decisis.extract(case)  # the cases list only the most specific forms
            extracted = replace(extracted, references=most_specific(extracted.references))
            ours = Counter(items(extracted.to_dict()[field]))
            gold = Counter(items(case[field]))
            right += (ours & gold).total()
            found, true = found + ours.total(), true + gold.total()
        scores = percent(right, found), percent(right, true), percent(2 * right, found + true)
        results.append([field, len(sentences), *scores, 97])
    table("Extraction cases", ["", "sentences", "precision", "recall", "F1", "target"], results)


def published_provisions(provisions):
    for provision in provisions.split(";"):
        act, section = PUBLISHED_ACT.search(provision), PUBLISHED_SECTION.search(provision)
        name = re.sub(r" \(.*?\)", "", act[0]) if act else provision
        name = re.sub("(?i)kormány ?rendelet", "Korm. rendelet", name)
        yield name, section and section[1], section and section[2]


def hungarian_decisions():
    exact = abbreviated = listed = phrases = stated = 0
    for decision in read_jsonl(SHARED / "data" / "hu_decisions" / "decisions.jsonl"):
        found = decisis.extract(decision["text"])
        if decision.get("subject"):
            stated += 1
            phrases += bool(found.subject) and found.subject.text == decision["subject"]
        ours = triples(found.to_dict()["references"])
        ours |= {(a, s, None) for a, s, _ in ours} | {(a, None, None) for a, _, _ in ours}
        either = {(act, s, u) for a, s, u in ours for act in ABBREVIATIONS.get(a, [a])}
        provisions = decision.get("provisions")
        gold = set(published_provisions(provisions)) if provisions else set()
        exact, abbreviated = exact + len(gold & ours), abbreviated + len(gold & either)
        listed += len(gold)
    results = [
        ["provisions, with the act's number", exact, listed],
        ["provisions, or with an abbreviation that can mean the act", abbreviated, listed],
        ["subject phrases, exactly", phrases, stated],
    ]
    header = ["", "found", "of", "recall"]
    table("Hungarian decisions", header, [[*row, percent(*row[1:])] for row in results])


def reference_overhead():
    """Times both steps on each chunk in turn, so that other load on the machine slows both."""
    results = []
    for name, code in CORPORA:
        language = language_named(code)
        count(language.tokenize(["warm up"]))  # so that loading the kernels is not timed
        reference_features(["warm  up"], language)
        counting = scanning = scanning_openings = 0.0
        for chunk in chunks(decisis.read(corpus(name, "train"))):
            texts = [document.text for document in chunk]
            start = time.process_time()
            count(tokens := language.tokenize(texts))
            counting += time.process_time() - start
            scanning += cpu_seconds(partial(reference_features, language=language), texts)
            openings = first_words(texts, tokens, DefaultMethod.max_reference_words)
            scanning_openings += cpu_seconds(
                partial(reference_features, language=language), openings
            )
        figures = counting, scanning, scanning / counting, scanning_openings / counting
        results.append([name, *(f"{figure:.2f}" for figure in figures), "at most 0.5"])
    header = [
        "training file",
        "words and pairs",
        "references",
        "ratio",
        "ratio, openings only",
        "target",
    ]
    table("CPU seconds to count features", header, results)


def throughput():
    results = []
    for name, _ in CORPORA:
        documents = list(islice(decisis.read(corpus(name, "train")), 1000))
        decisis.extract(["窃得手机1部"])  # the dictionary loads once
        seconds = cpu_seconds(decisis.extract, documents)
        characters = sum(len(document.text) for document in documents)
        results.append([name, round(len(documents) / seconds), f"{characters / seconds / 1e6:.1f}"])
    table("All extractors, per CPU second", ["", "documents", "million characters"], results)


def worst_cases():
    results = []
    for name, unit, code in WORST_CASES:
        small, large = (
            cpu_seconds(decisis.extract, unit * (size // len(unit)), code)
            for size in (100_000, 1_000_000)
        )
        results.append([name, code, f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}"])
    header = ["text", "language", "100,000 characters", "1,000,000", "ratio (10 is linear)"]
    table("CPU seconds on worst-case text", header, results)


if __name__ == "__main__":
    labelled_sentences()
    hungarian_decisions()
    held_out_references()
    guessed_acts()
    reference_overhead()
    throughput()
    worst_cases()

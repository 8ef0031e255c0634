"""The two models that are made from model-written texts alone, on real cases and lay accounts.

python benchmarks/descriptions.py
"""

import hashlib
import time
from collections import defaultdict
from statistics import fmean

import numpy as np
from harness import ACCOUNTS, read_jsonl, records, table

from decisis.corpus.records import Document
from decisis.judgment.charges.criminal_matter import THRESHOLD, criminal_probability
from decisis.judgment.charges.descriptions import described_offences
from decisis.judgment.charges.written_texts import written_texts
from decisis.judgment.facts.characters import Characters
from decisis.judgment.facts.reading import read_facts
from decisis.judgment.hyperparameters import ChargeSvm
from decisis.judgment.law.names import resolve
from decisis.text.counts import Counts

Labelled = list[tuple[str, list[str]]]  # a text and its charges


def ngrams_of(cases: Labelled) -> Counts:
    facts = read_facts([Document("", text) for text, _ in cases])
    return Characters.of(facts).counts(ChargeSvm.longest_ngram)


def crimes_and_others() -> tuple[dict[str, Labelled], dict[str, Labelled]]:
    """The constants were chosen on cail's train file and on the two development sets."""
    crimes, others = defaultdict(list), defaultdict(list)
    for split in ("train", "valid"):
        for case in records("cail", split):
            crimes[f"cail, {split}"].append((case["fact"], case["meta"]["accusation"]))
    cail = crimes["cail, train"] + crimes["cail, valid"]
    crimes["Those that never say 被告人"] = [case for case in cail if "被告人" not in case[0]]
    for case in records("cn_recent", "cases"):
        crimes["cn_recent"].append((case["fact"], case["charges"]))
    for case in records("cn_not_crimes", "texts"):
        half = "held out" if hashlib.sha256(case["id"].encode()).digest()[0] % 2 else "development"
        others[f"cn_not_crimes, {half}"].append((case["fact"], []))
    for account in read_jsonl(ACCOUNTS):
        if account["charge"]:
            crimes[f"Lay accounts, {account['set']}"].append((account["text"], [account["charge"]]))
        else:
            others[f"Other lay texts, {account['set']}"].append((account["text"], []))
    return crimes, others


def accuracies(cases: Labelled, ngrams: Counts) -> list[str]:
    """A case with several charges is right with any; the mean over offences leaves it out."""
    model = described_offences()
    logs = model.log_probabilities(ngrams)
    first, among_three, by_offence = [], [], defaultdict(list)
    for (_, charges), ranked in zip(cases, np.argsort(-logs, axis=1)[:, :3], strict=True):
        true = {offence for charge in charges for offence in resolve(charge)}
        right = [model.names[column] in true for column in ranked]
        first.append(right[0])
        among_three.append(any(right))
        if len(true) == 1:
            by_offence[true.pop()].append(right[0])
    shares = first, among_three, map(fmean, by_offence.values()), np.exp(logs.max(axis=1))
    return [f"{100 * fmean(share):.1f}" for share in shares]


def seconds(function, *arguments) -> float:
    start = time.thread_time()
    function(*arguments)
    return time.thread_time() - start


def main() -> None:
    crimes, others = crimes_and_others()
    ngrams = {name: ngrams_of(cases) for name, cases in (crimes | others).items()}
    table(
        "Offences from their descriptions, with no training case (%)",
        ["", "Cases", "First", "Among three", "First, mean over offences", "Mean probability"],
        [[name, len(cases), *accuracies(cases, ngrams[name])] for name, cases in crimes.items()],
    )
    thresholds = THRESHOLD, 0.6, 0.7, 0.8
    table(
        "Taken for a criminal matter, by threshold",
        ["", "Texts", *map(str, thresholds)],
        [
            [name, len(own), *(criminal_probability(own)[:, None] >= thresholds).sum(axis=0)]
            for name, own in ngrams.items()
        ],
    )
    written_texts.cache_clear()
    described_offences.cache_clear()
    cases = ngrams["cail, train"]
    rows = [["Reading the tables and building", f"{1e3 * seconds(described_offences):.0f} ms"]]
    scorers = {"Offences": described_offences().log_probabilities, "Matter": criminal_probability}
    for name, scorer in scorers.items():
        rows.append([f"{name}, a case", f"{1e6 * seconds(scorer, cases) / len(cases):.0f} µs"])
    table("CPU time", ["", "Time"], rows)


if __name__ == "__main__":
    main()

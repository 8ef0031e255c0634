"""Precision and recall of law references on real decisions that the rules were not developed on.

held_out_references.tsv has model-made answers at offsets of those decisions, in two samples.
`found` was drawn from the extractor's references, and gives precision. `read` has every mention in
random passages, which were read without the extractor, and gives recall. The same decisions gave
earlier samples, whose errors the rules were mended for. These are of other mentions, and
docs/extraction.md has their scores as first measured.
"""

import csv
import hashlib
import html
import json
import lzma
import re
from collections import Counter
from pathlib import Path

from harness import SHARED, table

import decisis

COURTS = SHARED / "data" / "courts"
JURISDICTIONS = {"US": "en", "UK": "en", "EU": "en", "AU": "en", "HU": "hu"}
ANSWERS = Path(__file__).with_suffix(".tsv")


def is_held_out(name):
    # The anonymised Hungarian decisions are also in hu_decisions, which the rules were made on.
    return hashlib.sha256(name.encode()).digest()[0] % 2 and not name.startswith("HU/Anon")


def held_out_decisions():
    """By jurisdiction and name. XML is read here, so that no change of a reader moves offsets."""
    texts = {code: {} for code in JURISDICTIONS}
    with lzma.open(COURTS / "decisions.jsonl.xz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if row["id"][:2] in texts and is_held_out(row["id"]):
                texts[row["id"][:2]][row["id"]] = row["text"]
    for path in sorted((COURTS / "uk").glob("*.xml")):
        if is_held_out(path.stem):
            body = " ".join(path.read_text("utf-8").partition("</meta>")[2].split())
            text = re.sub("<[^>]*>", "", body.replace("</p>", "\n"))
            texts["UK"][path.stem] = html.unescape(re.sub(" +", " ", text))
    return texts


def is_right(reference, answer):
    """An answer's `act` is a pattern, since a text may call one act by several names."""
    provision = reference.section or "", reference.subsection or ""
    named = answer["act"] and re.search(answer["act"], reference.act)
    return bool(named) and provision == (answer["section"], answer["subsection"])


def scores(found, answers):
    """A false reference that is no longer made leaves the sample for precision."""
    counts = Counter()
    for answer in answers:
        here = [r for r in found[answer["decision"]] if r.start <= int(answer["offset"]) < r.end]
        if answer["sample"] == "found" and not here:
            continue
        right = any(is_right(reference, answer) for reference in here)
        if answer["sample"] == "read" and not answer["section"]:  # a title, found in any citation
            right = any(re.search(answer["act"], reference.act) for reference in here)
        counts[answer["sample"], right] += 1
        if answer["sample"] == "found" and not here[0].guessed:
            counts["stated", right] += 1
    return [
        f"{counts[sample, True]} of {counts[sample, True] + counts[sample, False]}"
        for sample in ("found", "stated", "read")
    ]


def held_out_references():
    with ANSWERS.open(encoding="utf-8", newline="") as file:
        answers = list(csv.DictReader(file, delimiter="\t"))
    rows = []
    for code, texts in held_out_decisions().items():
        found = {n: decisis.extract(t, JURISDICTIONS[code]).references for n, t in texts.items()}
        own = [answer for answer in answers if answer["decision"] in texts]
        rows.append([code, len(texts), *scores(found, own)])
    header = ["", "decisions", "precision (target 97%)", "if not guessed", "recall (92%)"]
    table("References in held-out decisions, model-judged", header, rows)


if __name__ == "__main__":
    held_out_references()

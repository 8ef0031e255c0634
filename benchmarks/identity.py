"""How often a look-alike is taken for another decision: `python benchmarks/identity.py [SPLIT]`.

A look-alike is another text of the same corpus that shares most of a text's words. Anonymising is
simulated: the three commonest capitalised words that never stand in lower case become "X.".
"""

import re
import sys
from collections import Counter

import harness
import numpy as np
from scipy import sparse

import decisis
from decisis.archive import sketches
from decisis.archive.identity import MIN_KEPT, Likeness, is_anonymised, likeness, may_be_same


def anonymised(text):
    words = Counter(re.findall(r"[^\W\d_]{4,}", text))
    names = [
        word for word, _ in words.most_common() if word.istitle() and word.lower() not in words
    ]
    return re.sub(rf"\b(?:{'|'.join(names[:3])})\b", "X.", text) if names else None


def measure(corpus, split):
    texts = list({" ".join(d.text.split()) for d in decisis.read(harness.corpus(corpus, split))})
    found = list(map(sketches.sketch, texts))
    hashes = list(map(sketches.hashes, found))
    bounds = np.cumsum([0, *map(len, hashes)])
    words = sparse.csr_array((np.ones(bounds[-1], np.float32), np.concatenate(hashes), bounds))
    shared = (words @ words.T).toarray() / np.diff(bounds)[:, None]
    pairs = [(old, new) for old, new in np.argwhere(shared > MIN_KEPT - 0.1) if old != new]
    kinds = Counter(likeness(found[old], found[new]) for old, new in pairs)
    versions = [
        (old, new) for old, text in zip(found, texts, strict=True) if (new := anonymised(text))
    ]
    known = sum(is_anonymised(old, sketches.sketch(new)) for old, new in versions)
    alike = kinds.total() - kinds[Likeness.UNRELATED]
    anywhere, withdrawn = (
        sum(rule(found[old], found[new]) for old, new in pairs)
        for rule in (is_anonymised, may_be_same)
    )
    counts = len(texts), alike, anywhere, alike - kinds[Likeness.ALIKE] - anywhere, withdrawn
    return [corpus, *(f"{n:,}" for n in counts), f"{known:,} of {len(versions):,}"]


if __name__ == "__main__":
    [split] = sys.argv[1:] or ["test"]
    corpora = ("echr", "sg_judgments", "cail") + ("hu_acts",) * (split != "valid")
    harness.table(
        f"Identity on the {split} files",
        [
            "Corpus",
            "Texts",
            "Look-alikes",
            "Taken under any id",
            "Only under one id",
            "Withdrawn together",
            "Anonymised and known",
        ],
        [measure(corpus, split) for corpus in corpora],
    )

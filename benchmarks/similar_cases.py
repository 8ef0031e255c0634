"""Similar criminal cases on cail: `python benchmarks/similar_cases.py [valid|test]`.

It uses only the public interface, so that it also runs with an earlier release.
"""

import re
import statistics
import sys
from math import log1p

import harness

import decisis

TOP = 5


def main(split="test"):
    (path := harness.scratch(f"cases-{decisis.__version__}.index")).unlink(missing_ok=True)
    index = decisis.Index(path)
    index.add(decisis.read(harness.corpus("cail", "train")))
    charges, gaps, kept = [], [], []
    for case in decisis.read(harness.corpus("cail", split)):
        found = index.similar(case.text, top=TOP)
        charges += [not set(match.labels).isdisjoint(case.charges) for match in found]
        if case.charges in (("盗窃",), ("诈骗",)) and case.term.months:
            gaps += [abs(log1p(match.term.months) - log1p(case.term.months)) for match in found]
        if (name := re.search("被告人(.)某", case.text)) and name[1] != "黄":
            renamed = index.similar(case.text.replace(f"{name[1]}某", "黄某"), top=TOP)
            kept.append(len({m.id for m in found} & {m.id for m in renamed}) / TOP)
    harness.table(
        f"The top {TOP} of cail's training cases, for its {split} cases",
        [
            "Share a charge, %",
            "Stay when the surname changes, %",
            "Theft and fraud: gap in log months",
        ],
        [
            [
                *(f"{100 * statistics.mean(v):.1f}" for v in (charges, kept)),
                f"{statistics.mean(gaps):.3f}",
            ]
        ],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

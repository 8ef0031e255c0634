"""What was extracted from a document, for a person at a terminal."""

from collections import Counter, defaultdict

from decisis.cli.render.sentences import sentence_of
from decisis.cli.render.terminal import say
from decisis.extraction import Extraction
from decisis.judgment.extracted import DefendantOutcome, ExtractedJudgment
from decisis.languages.catalogue import SUPPORTED
from decisis.languages.findings import Circumstance, Quantity, Reference, Role


def show_extraction(found: Extraction) -> None:
    def whose(finding: Quantity | Circumstance) -> str:
        several = len(found.defendants) > 1 and finding.defendants
        return f" [{', '.join(finding.defendants)}]" if several else ""

    circumstances = (f"{'' if c.present else 'no '}{c.name}{whose(c)}" for c in found.circumstances)
    sections = _judgment(found.judgment) if found.judgment else {}
    sections |= {
        "Subject": found.subject.text.split("\n") if found.subject else [],
        "References": _by_act(found.references),
        "Quantities": [_describe(quantity) + whose(quantity) for quantity in found.quantities],
        "Totals": [f"{_number(t.value)} {t.unit} ({t.kind})" for t in found.totals],
        "Circumstances": [name.replace("_", " ") for name in dict.fromkeys(circumstances)],
        "Defendants": [defendant.name for defendant in found.defendants],
    }
    say(f"{found.id} ({found.language})", "bold")
    lines = [
        f"  {title * (i == 0):15}{line}"
        for title, section in sections.items()
        for i, line in enumerate(section)
    ]
    if found.language not in SUPPORTED:
        lines = [f"  No extractors for this language. --language takes {', '.join(SUPPORTED)}."]
    say("\n".join(lines or ["  Nothing found."]) + "\n")


def _judgment(read: ExtractedJudgment) -> dict[str, list[str]]:
    stage = {1: "first instance", 2: "on appeal"}.get(read.instance or 0, "retrial" * read.retrial)
    heading = (f"{read.area} {read.kind}", stage, read.court, read.number, str(read.date or ""))
    return {
        "Document": [", ".join(filter(None, heading))],
        "Parts": [", ".join(dict.fromkeys(part.name.replace("-", " ") for part in read.parts))],
        "Verdict": list(map(_outcome, read.outcomes)),
    }


def _outcome(outcome: DefendantOutcome) -> str:
    sentence = sentence_of(outcome.penalty, outcome.months, outcome.probation_months, outcome.days)
    parts = (
        "; ".join(outcome.charges),
        sentence + " with an earlier sentence" * outcome.earlier_sentence,
        f"fine {_number(outcome.fine or 0)} yuan" * bool(outcome.fine),
    )
    return f"{outcome.defendant}: {', '.join(filter(None, parts))}"


def _by_act(references: list[Reference]) -> list[str]:
    """A line for each act, with its provisions in order of first mention.

    A question mark follows a section that the text never cites together with its act.
    """
    acts: dict[str, Counter[str]] = defaultdict(Counter)
    stated = {(r.act, r.section) for r in references if not r.guessed}
    for cited in references:
        subsection = f"({cited.subsection})" if cited.subsection else ""
        mark = "?" if cited.section and (cited.act, cited.section) not in stated else ""
        acts[cited.act][f"{cited.section or ''}{subsection}{mark}"] += 1
    lines = []
    for act, mentions in acts.items():
        listed = ", ".join(f"{p} ×{n}" if n > 1 else p for p, n in mentions.items() if p)
        lines.append(f"{act}: {listed}" if listed else act)
    guessed = any(p.endswith("?") for mentions in acts.values() for p in mentions)
    return lines + ["(? marks a provision whose act is a guess)"] * guessed


def _describe(quantity: Quantity) -> str:
    role = "" if quantity.role is Role.AMOUNT else f"({quantity.role.replace('_', ' ')})"
    return " ".join(filter(None, [_number(quantity.value), quantity.unit, quantity.measures, role]))


def _number(value: float) -> str:
    return f"{value:,.6f}".rstrip("0").rstrip(".")

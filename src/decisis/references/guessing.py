"""Guessing the act of a bare section, and the section of a bare subsection."""

from collections.abc import Callable

from decisis.references.citations import Citation

NEAR = 200  # characters within which a bare provision may belong to the citation before it

Guess = Callable[[Citation, Citation | None, str | None], str | None]
"""From a bare section, the last act named and the act last cited with that section, to its act.

None leaves it to the last act named.
"""


def by_nearness(bare: Citation, named: Citation | None, cited_with: str | None) -> str | None:
    """Where the act's name comes first, it governs the sections that soon follow."""
    return named.act if named and bare.start - named.end <= NEAR else cited_with


def resolve_bare_provisions(
    citations: list[Citation], guess: Guess = by_nearness
) -> list[Citation]:
    """Give bare provisions an act, marked as guessed, and drop those that stay bare."""
    last_named: dict[str, Citation] = {}  # by unit; it may be a contract
    last_act: dict[str, str] = {}  # by unit; never a contract
    cited_with: dict[tuple[str, str], str] = {}  # by unit and section
    previous: Citation | None = None
    leading: list[Citation] = []  # bare sections before the first act
    next_named: dict[str, Citation] = {}  # by unit; the first named after those
    for citation in citations:
        act, units, provisions = citation.act, citation.units, citation.provisions
        if act is not None:
            for unit in units:
                if leading:
                    next_named.setdefault(unit, citation)
                last_named[unit] = citation
                if act:
                    last_act[unit] = act
            if not provisions:
                continue
            cited_with[units[0], provisions[0][0]] = act
        elif section := provisions[0][0]:
            unit = units[0]
            act = guess(citation, last_named.get(unit), cited_with.get((unit, section)))
            if act is None and not citation.doubtful:
                act = last_act.get(unit)
                if unit not in last_named:
                    leading.append(citation)
            citation.act, citation.guessed = act, True
        elif previous and citation.start - previous.end <= NEAR:
            citation.act, section = previous.act, previous.provisions[-1][0]
            citation.provisions = tuple([(section, part) for _, part in provisions])
            citation.guessed = True
        else:
            continue
        previous = citation
    for citation in leading:
        unit, section = citation.units[0], citation.section
        near = unit in next_named and next_named[unit].start - citation.end <= NEAR
        citation.act = cited_with.get((unit, section), next_named[unit].act if near else None)
    return [c for c in citations if c.act and c.start < c.end]

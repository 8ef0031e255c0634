"""A table of results, which can be written as Markdown, CSV or LaTeX."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from decisis.corpus.writing.sheet_rows import escape_formula

Cell = str | int | float | None
_LATEX_ESCAPES = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "±": r"$\pm$",
}


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    @cached_property
    def cells(self) -> list[list[str]]:
        return [[_formatted(cell) for cell in row] for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers, which are aligned right."""
        return [
            column > 0 and all(re.fullmatch(r"[-+−\d.,/%±× ]*", row[column]) for row in self.cells)
            for column in range(len(self.header))
        ]

    def markdown(self) -> str:
        rule = ["---:" if numeric else "---" for numeric in self.numeric]
        escaped = [
            [re.sub(r"([|<\\])", r"\\\1", c) for c in row] for row in [self.header, *self.cells]
        ]
        lines = [f"| {' | '.join(row)} |" for row in [escaped[0], rule, *escaped[1:]]]
        return "\n\n".join(filter(None, [f"## {self.title}", "\n".join(lines), self.note])) + "\n"

    def csv(self) -> str:
        out = io.StringIO()
        rows = (map(escape_formula, row) for row in [self.header, *self.rows])
        csv.writer(out, lineterminator="\n").writerows(rows)
        return out.getvalue()

    def latex(self) -> str:
        header, *rows = (
            " & ".join(map(_escape_latex, r)) + r" \\" for r in [self.header, *self.cells]
        )
        return "\n".join(
            [
                r"\begin{table}",
                rf"\caption{{{_escape_latex(f'{self.title}. {self.note}'.strip())}}}",
                rf"\begin{{tabular}}{{{''.join('lr'[numeric] for numeric in self.numeric)}}}",
                *(r"\hline", header, r"\hline", *rows, r"\hline"),
                r"\end{tabular}",
                "\\end{table}\n",
            ]
        )


def _formatted(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.1f}"
    return f"{cell:,}" if isinstance(cell, int) else cell or ""


def _escape_latex(text: str) -> str:
    return re.sub(r"[\\~^±&%$#_{}]", lambda m: _LATEX_ESCAPES.get(m[0], f"\\{m[0]}"), text)

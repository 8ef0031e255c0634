"""The documents of varied.txt, each laid out in the ways that people save them."""

import re
from pathlib import Path

import pytest

from decisis.languages.zh.documents import read_document

_, *BLOCKS = Path(__file__).with_name("varied.txt").read_text("utf-8").split("\n== ")
DOCUMENTS = {block.split()[0]: block.strip().split("\n") for block in BLOCKS}


def paged(paragraphs):
    """Lines of 19 characters, with a page number after every fourth."""
    lines = 0
    for paragraph in paragraphs:
        wrapped = ""
        for line in re.findall(".{1,19}[ -~]*", paragraph):
            lines += 1
            wrapped += line + ("\n" if lines % 4 else f"\n- {lines // 4} -\n")
        yield wrapped


LAYOUTS = {
    "lines": lambda paragraphs: [p + "\n" for p in paragraphs],
    "spaces": lambda paragraphs: [p + " " for p in paragraphs],
    "run-on": list,
    "pages": lambda paragraphs: list(paged(paragraphs)),
}
each = pytest.mark.parametrize(("name", "layout"), [(n, w) for n in DOCUMENTS for w in LAYOUTS])


def read(name, layout):
    lines = [line for line in DOCUMENTS[name][1:] if line[0] != "="]
    paragraphs = LAYOUTS[layout]([line[1:] for line in lines])
    return read_document("".join(paragraphs)), [line[0] for line in lines], paragraphs


def written(*values):
    return ["null" if value is None else str(value).replace(" ", "_") for value in values]


@each
def test_heading(name, layout):
    heading = read(name, layout)[0].heading
    expected = [word for word in DOCUMENTS[name][0].split()[1:] if word != "any"]
    assert written(heading.kind, heading.area, heading.instance)[: len(expected)] == expected


@each
def test_facts(name, layout):
    document, marks, paragraphs = read(name, layout)
    seen, start = {at for span in document.facts for at in range(*span)}, 0
    for mark, paragraph in zip(marks, paragraphs, strict=True):
        shown = [start + han.start() in seen for han in re.finditer("[一-鿿]", paragraph)]
        assert all(shown) if mark == "F" else mark == "-" or not any(shown), mark + paragraph
        start += len(paragraph)


@each
def test_outcomes(name, layout):
    assert [
        written(o.defendant, "+".join(o.counts) or "-", s.penalty, s.months)
        + written(s.probation_months, s.fine)
        for o in read(name, layout)[0].outcomes
        for s in [o.sentence]
    ] == [line.split()[1:] for line in DOCUMENTS[name] if line[0] == "="]

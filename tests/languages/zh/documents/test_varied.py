"""The documents of varied.txt, each laid out in the ways that people save them."""

import re
from datetime import date
from pathlib import Path

import pytest

from decisis.corpus.records import Document
from decisis.judgment.facts.documents import only_facts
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


def text_of(name):
    return "".join(read(name, "pages")[2])


@pytest.mark.parametrize("name", ["civil", "administrative", "commutation", "dismissal"])
def test_no_model_sees_what_is_no_criminal_trial(name):
    document, facts = only_facts(Document(name, text_of(name)))
    assert (document.text, facts) == ("", [])


@pytest.mark.parametrize(
    ("ending", "seen"),
    [
        ("甲某构成盗窃罪。", True),
        ("应准许。裁定如下：准许撤诉。", False),
        ("原告的请求成立。", False),
    ],
)
def test_what_a_text_without_a_heading_is(ending, seen):
    text = f"2017年3月，甲某拿走了乙某的手机一部，价值3000元。本院认为，{ending}"
    assert bool(only_facts(Document("1", text))[0].text) is seen


def test_a_model_sees_simplified_characters_and_no_page_numbers():
    text = text_of("traditional").replace("現金3", "現金\n第 2 頁 共 3 頁\n3")
    assert "陈国华窃取现金3万元" in "".join(only_facts(Document("1", text))[0].text.split())


def test_a_web_pages_own_date_is_not_the_judgments():
    assert read_document(text_of("saved-page") + "2023年5月6日").date == date(2020, 3, 5)

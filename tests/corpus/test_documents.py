import io
import zipfile

import pytest
import specimens

from decisis.corpus.formats.pdf import join_pages
from decisis.corpus.reading import limits, workers
from decisis.corpus.reading.inputs import read_bytes

HUNGARIAN = "A felperes műszaki vezető volt.\nAz alperes {tőkét} & kamatot <nem> fizetett."
CHINESE = "被告人张某盗窃现金3700元。\n𠮷某报案。"


def only(data, name, **settings):
    (record,) = read_bytes(data, name, **settings)
    return record


@pytest.mark.parametrize("suffix", [".txt", ".docx", ".rtf", ".html", ".odt", ".xml"])
@pytest.mark.parametrize("text", [HUNGARIAN, CHINESE])
def test_a_document_gives_its_text(suffix, text):
    record = only(specimens.DOCUMENTS[suffix](text), f"C:\\upload\\a{suffix.upper()}")
    assert (record.id, record.text) == (f"a{suffix.upper()}", text)


@pytest.mark.parametrize("number", ["2", "- 2 -", "2 / 9", "第 2 页 共 9 页"])
def test_a_page_number_does_not_run_into_chinese_text(number):
    for pages in (
        [f"并处罚金人民币\r\n{number}", "三十万元。"],
        ["并处罚金人民币", f"{number}\r\n三十万元。"],
    ):
        assert join_pages(pages) == "并处罚金人民币三十万元。"


def test_a_pdf_gives_every_page():
    text = "\n".join(f"Paragraph {number} of the café case." for number in range(120))
    assert only(specimens.pdf(text), "a.pdf").text == text


@pytest.mark.parametrize("text", ["", "Cover sheet. " * 20])
def test_a_scan_is_an_error_even_behind_a_typed_cover(text):
    assert "OCR" in only(specimens.pdf(text, scanned_pages=3), "a.pdf").error


def word_with(body, **parts):
    """A Word file with this XML as its body, and further parts such as footnotes."""
    spaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(io.BytesIO(specimens.word(""))) as package:
        files = {name: package.read(name) for name in package.namelist()}
    files["word/document.xml"] = f"<w:document {spaces}><w:body>{body}</w:body></w:document>"
    for name, xml in parts.items():
        files[f"word/{name}.xml"] = f"<w:{name} {spaces}>{xml}</w:{name}>"
        link = f'<Relationship Id="{name}" Type="{kinds}/{name}" Target="{name}.xml"/></Rel'
        rels = "word/_rels/document.xml.rels"
        files[rels] = files[rels].replace(b"</Rel", link.encode())
    return specimens.zipped(files)


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def test_word_keeps_tables_notes_and_insertions_but_no_deletions_or_comments():
    cell = "<w:tc><w:p>{}</w:p></w:tc>".format
    box = f"<w:p>{run('box')}</w:p>"
    body = (
        f"<w:p>{run('The ')}<w:del><w:r><w:delText>name</w:delText></w:r></w:del>"
        f"<w:ins>{run('claim')}</w:ins>{run('ant')}<w:moveFrom>{run('moved')}</w:moveFrom>"
        "<w:r><w:instrText>PAGE</w:instrText></w:r></w:p>"
        f"<w:tbl><w:tr>{cell(run('left'))}{cell(run('right'))}</w:tr>"
        f"<w:tr><w:trPr><w:del/></w:trPr>{cell(run('struck'))}</w:tr></w:tbl>"
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        f"</mc:AlternateContent><w:p><w:moveTo>{run('moved')}</w:moveTo></w:p>"
    )
    notes = {name: f"<w:p>{run(name)}</w:p>" for name in ("footnotes", "endnotes", "comments")}
    lines = only(word_with(body, **notes), "a.docx").text.split("\n")
    assert lines == ["The claimant", "left", "right", "box", "moved", "footnotes", "endnotes"]


def test_the_footnote_of_deleted_text_goes_with_it():
    mark = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    body = f"<w:p>{run('Text')}{mark(1)}<w:del>{mark(2)}</w:del></w:p>"
    notes = "".join(f'<w:footnote w:id="{n}"><w:p>{run(n)}</w:p></w:footnote>' for n in (1, 2))
    assert only(word_with(body, footnotes=notes), "a.docx").text == "Text\n1"


def test_word_cannot_pull_in_a_local_file(tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    with zipfile.ZipFile(io.BytesIO(word_with(f"<w:p>{run('open &x;')}</w:p>"))) as package:
        files = {name: package.read(name) for name in package.namelist()}
    entity = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'.encode()
    files["word/document.xml"] = entity + files["word/document.xml"]
    assert only(specimens.zipped(files), "a.docx").text == "open"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (rb"\ansicpg1250 t\'f5ke " + "mű".encode("cp1250"), ["tőke", "mű"]),
        (rb"{\fonttbl{\f0\fcharset134 S;}}\f0 \'b5\'c1\'c7\'d4", ["盗窃"]),
        (rb"The {\deleted\revauth1 name }{\deleted0 claim}ant", ["The", "claimant"]),
        (rb"Text{\footnote note} more{\*\footnote too}", ["Text", "note", "more", "too"]),
        (rb"a\cell b\cell\row {\*\annotation no}c\\deleted", ["a", "b", "c\\deleted"]),
        (rb'{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt{\ul link}}} end', ["link", "end"]),
    ],
)
def test_rtf(source, words):
    assert only(b"{\\rtf1 " + source + b"}", "a.rtf").text.split() == words


def test_html_gives_what_a_browser_shows():
    source = (
        "<title>Portal</title><style>p{}</style><nav>Home</nav><script>x()</script><h1>Judg"
        "<b>ment</b></h1><p>One\n line<br>&sect; 2<del>name</del><!-- no --><table><td>a<td>b"
        "</table><pre>x\ny</pre>"
    )
    assert only(source.encode(), "a.htm").text == "Judgment\nOne line\n§ 2\na\nb\nx\ny"


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Šándor tőkéje"),
        ("windows-1250", "utf-8", "A műszaki tőke"),
        ("utf-8", "cp1250", "A műszaki tőke"),
        ("gb2312", "gbk", "被告人王堃盗窃现金"),
    ],
)
def test_html_in_its_declared_encoding_or_saved_in_another(declared, actual, text):
    assert only(f'<meta charset="{declared}"><p>{text}'.encode(actual), "a.html").text == text


@pytest.mark.parametrize("make", [specimens.rtf, specimens.page, specimens.word])
def test_a_doc_that_is_really_another_format_is_read(make):
    assert only(make(HUNGARIAN), "a.doc").text == HUNGARIAN


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0 old", "--convert-to docx"),
        ("a.xls", b"<html><table>", "a web page"),
        ("a.docx", b"\xd0\xcf\x11\xe0 locked", "password"),
        ("a.docx", specimens.word("x")[:900], "cannot be read"),
        ("a.docx", specimens.workbook([["text"]]), "not a Word document"),
        ("a.rtf", specimens.rtf("a long text")[:-4], "cut short"),
        ("a.pdf", b"%PDF-1.4 nothing", "cannot be read"),
        ("a.txt", bytes(200), "not text"),
        ("a.jpg", b"\xff\xd8", "unknown format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(name, data, cause):
    error = only(data, name).error
    assert error.startswith(f"{name}: ")
    assert cause in error


def test_a_parser_that_hangs_fails_only_its_own_file(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "DOCUMENT_SECONDS", 0.05)
        assert "seconds" in only(b"{\\rtf1 " + b"slow " * 2**21 + b"}", "a.rtf").error
    assert only(specimens.rtf("next"), "b.rtf").text == "next"


def test_a_worker_that_died_is_replaced():
    only(specimens.rtf("first"), "a.rtf")
    for worker in workers._idle:
        worker._kill()
    assert only(specimens.rtf("second"), "b.rtf").text == "second"


def test_documents_read_on_several_cores_keep_their_order(monkeypatch):
    monkeypatch.setenv("DECISIS_THREADS", "3")
    texts = {
        f"{n:02}{'.rtf' if n % 3 else '.txt'}": f"{n}" + "x" * 9000 * (n % 2) for n in range(30)
    }
    files = {name: specimens.DOCUMENTS[name[2:]](text) for name, text in texts.items()}
    assert [r.text for r in read_bytes(specimens.zipped(files), "a.zip")] == list(texts.values())
    assert len(workers._idle) > 1

"""Each way to hide a name gives the text without it, and what can be seen stays."""

import io

import docx
import openpyxl
import pytest
import specimens
import xlwt
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from decisis.corpus.reading.inputs import read_bytes

HIDDEN, SHOWN = "The claimant sued.", "The claimant Zeb sued."


def text_of(data, name):
    (record,) = read_bytes(data, name)
    return record.text


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


def cases(hidden, shown):
    return [(case, HIDDEN) for case in hidden] + [(case, SHOWN) for case in shown]


@pytest.mark.parametrize(
    ("name", "expected"),
    cases(
        [
            '<span style="DISPLAY : none">Zeb</span>',
            '<span style="visibility:hidden"><b>Zeb</b></span>',
            '<span style="mso-hide:all">Zeb</span>',
            '<span style="opacity:0.0">Zeb</span>',
            '<span style="font-size:0"><i style="font-size:2em">Zeb</i></span>',
            '<span style="position:absolute;left:-9999px">Zeb</span>',
            '<span style="background:black">Zeb</span>',
            '<span style="color:transparent">Zeb</span>',
            '<font color="#FFF">Zeb</font>',
            "<style>h1, p .x{display:none}</style><b class=x>Zeb</b>",
            "<style>@media screen{#x{display:none}} b{display:inline}</style><b id=x>Zeb</b>",
            '<style>b{display:none!important}</style><b style="display:inline">Zeb</b>',
            "<span hidden>Zeb</span>",
        ],
        [
            '<span style="visibility:hidden"><b style="visibility:visible">Zeb</b></span>',
            '<span style="font-size:0"><b style="font-size:9pt">Zeb</b></span>',
            '<span style="color:white;background:navy">Zeb</span>',
            '<span style="color:white;background:url(a.png)">Zeb</span>',
            '<link rel=stylesheet href=a.css><span style="color:white">Zeb</span>',
            "<style>@media print{b{display:none}} b::after, a:::{display:none}</style><b>Zeb</b>",
            "<style>b.x{display:inline} b{display:none} body{opacity:0}</style><b class=x>Zeb</b>",
        ],
    ),
)
def test_html(name, expected):
    assert text_of(f"<p>The claimant {name} sued.</p>".encode(), "a.html") == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    cases(
        [
            '<name style="display:none">Zeb</name>',
            '<n hidden="true">Zeb</n>',
            "<del>Zeb</del>",
            '<style>.x {display: none}</style><n class="x">Zeb</n>',
        ],
        ['<name hidden="false">Zeb</name><!-- Quill --><?note Quill?>'],
    ),
)
def test_xml(name, expected):
    assert text_of(f"<a><b>The claimant {name} sued.</b></a>".encode(), "a.xml") == expected


@pytest.mark.parametrize(
    ("properties", "expected"),
    cases(
        [
            "<w:vanish/>",
            '<w:rStyle w:val="Derived"/>',
            '<w:color w:val="FFFFFF"/>',
            '<w:highlight w:val="black"/>',
            '<w:color w:val="000000"/><w:shd w:val="clear" w:fill="000000"/>',
            '<w:sz w:val="2"/>',
        ],
        [
            '<w:rStyle w:val="Derived"/><w:vanish w:val="0"/>',
            '<w:color w:val="FFFFFF"/><w:highlight w:val="black"/>',
            '<w:shd w:val="clear" w:fill="000000"/>',  # Word turns automatic text white
            '<w:highlight w:val="yellow"/>',
            "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>",
        ],
    ),
)
def test_word(properties, expected):
    document = docx.Document()
    base = document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER)
    base.font.hidden = True
    document.styles.add_style("Derived", WD_STYLE_TYPE.CHARACTER).base_style = base
    paragraph = document.add_paragraph("The claimant ")
    name = paragraph.add_run("Zeb")
    name.element.insert(0, parse_xml(f"<w:rPr {nsdecls('w')}>{properties}</w:rPr>"))
    paragraph.add_run(" sued.")
    assert text_of(saved(document), "a.docx") == expected


@pytest.mark.parametrize("others", [0, 40])
def test_word_compares_a_colour_only_with_the_shading_behind_it(others):
    document = docx.Document()
    paragraph = document.add_paragraph()
    pairs = [("The claimant ", "000080", "FFFF00"), ("Zeb", "000080", "000080")]
    pairs += [(" sued.", "FFFF00", "000080")]
    pairs += [("", f"00{n:02X}00", f"FF{n:02X}FF") for n in range(others)]
    for text, colour, fill in pairs:
        properties = f'<w:color w:val="{colour}"/><w:shd w:val="clear" w:fill="{fill}"/>'
        run = paragraph.add_run(text).element
        run.insert(0, parse_xml(f"<w:rPr {nsdecls('w')}>{properties}</w:rPr>"))
    assert text_of(saved(document), "a.docx") == HIDDEN


def test_word_follows_a_paragraphs_style_and_a_cells_shading():
    document = docx.Document()
    document.styles.add_style("Secret", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.add_paragraph("Zeb", "Secret")
    cell = document.add_table(1, 1).cell(0, 0)
    cell._tc.tcPr.append(parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="000080"/>'))
    cell.paragraphs[0].add_run("Heading").font.color.rgb = docx.shared.RGBColor(255, 255, 255)
    assert text_of(saved(document), "a.docx") == "Heading"


@pytest.mark.parametrize(
    ("name", "expected"),
    cases(
        [
            r"{\v Zeb}",
            r"\v Z\'e9b\u337?\{\tab \v0 ",
            r"\v Z{\b e}b{\footnote\pard\plain Quill}\plain ",
            r"\deleted Zeb\deleted0 ",
            r"{\cf2 Zeb}",
            r"{\highlight1 Zeb}",
            r"{\fs2 Zeb}",
        ],
        [r"{\v{\v0 Zeb}}", r"{\cf2\highlight1 Zeb}", r"{\vertalt Zeb}", r"{\intbl\cf2 Zeb}"],
    ),
)
def test_rtf(name, expected):
    colours = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    assert text_of(rf"{{\rtf1{colours}The claimant {name} sued.}}".encode(), "a.rtf") == expected


@pytest.mark.parametrize(
    ("properties", "expected"),
    cases(
        ['text:display="none"', 'fo:color="#ffffff"', 'fo:background-color="#000000"'],
        ['text:display="true"', 'fo:color="#ffffff" fo:background-color="#000000"'],
    ),
)
def test_opendocument(properties, expected):
    styles = (
        f'<style:style style:name="A" style:family="text"><style:text-properties {properties}/>'
        '</style:style><style:style style:name="B" style:family="text" '
        'style:parent-style-name="A"/>'
    )
    body = (
        "<text:tracked-changes><text:p>Quill</text:p></text:tracked-changes>"
        '<text:section text:display="none"><text:p>Quill</text:p></text:section>'
        '<text:p>The claimant <text:span text:style-name="B">Zeb</text:span> sued.'
        "<office:annotation><text:p>Quill</text:p></office:annotation></text:p>"
    )
    assert text_of(specimens.opendocument("text", body, styles), "a.odt") == expected


LINE = "BT /F 10 Tf 50 700 Td (The claimant ) Tj {} (Zeb) Tj 0 g 0 Tr /F 10 Tf ( sued.) Tj ET "
BOX = "109 696 20 14 re f "  # where the name is


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        *cases(
            [
                LINE.format("3 Tr"),
                LINE.format("1 g"),
                LINE.format("/F 1 Tf"),
                LINE.format("") + BOX,
                LINE.format("") + f"1 g {BOX}",
                BOX + LINE.format(""),
            ],
            [
                f"1 1 0 rg {BOX} 0 g " + LINE.format(""),
                BOX + LINE.format("1 g"),
                LINE.format("") + "109 696 20 14 re S",
                LINE.format("") + "BT /F 10 Tf -99 700 Td (Quill) Tj ET",
            ],
        ),
        (LINE.format("") + f"1 g {BOX} 0 g BT /F 10 Tf 112 700 Td (A) Tj ET", None),
    ],
)
def test_pdf(operators, expected):
    words = text_of(specimens.pdf_of([operators]), "a.pdf").split()
    assert sorted(words) == sorted((expected or f"{HIDDEN} A").split())


def test_pdf_under_an_annotation():
    square = "/Annots[<</Subtype/Square/Rect[109 696 129 710]/IC[0 0 0]/C[0 0 0]>>]"
    assert text_of(specimens.pdf_of([LINE.format("")], square), "a.pdf") == HIDDEN


def test_the_text_that_ocr_lays_over_a_scan_is_read_except_under_a_box():
    stripes = "".join(f"{x} 690 1 30 re " for x in range(40, 200, 2)) + "f "
    layer = "BT /F 10 Tf 3 Tr 50 700 Td (The claimant Zeb sued.) Tj ET "
    assert text_of(specimens.pdf_of([stripes + layer]), "a.pdf") == SHOWN
    assert text_of(specimens.pdf_of([stripes + layer + BOX]), "a.pdf") == HIDDEN


GRID = [["id", "text", "note"], ["1", "shown", "Zeb"], ["2", "Zeb", ""]]


def xlsx_hiding(column):
    sheet = openpyxl.load_workbook(io.BytesIO(specimens.workbook(GRID))).active
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["ABC"[column]].hidden = True
    return saved(sheet.parent)


def xls_hiding(column):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    for number, row in enumerate(GRID):
        for at, value in enumerate(row):
            sheet.write(number, at, value)
    sheet.row(2).hidden = sheet.col(column).hidden = True
    return saved(book)


def ods_hiding(column):
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    hide = ' table:visibility="collapse"'
    table = "".join(f"<table:table-column{hide * (at == column)}/>" for at in range(3))
    for at, row in enumerate(GRID):
        table += f"<table:table-row{hide * (at == 2)}>{''.join(map(cell, row))}</table:table-row>"
    return specimens.opendocument("spreadsheet", f"<table:table>{table}</table:table>")


@pytest.mark.parametrize(
    ("name", "hiding"), [("a.xlsx", xlsx_hiding), ("a.xls", xls_hiding), ("a.ods", ods_hiding)]
)
def test_a_hidden_row_or_column_is_an_error_where_it_would_be_read(name, hiding):
    shown, hidden = read_bytes(hiding(2), name)
    assert (shown.text, hidden.error) == (
        "shown",
        f"{name}, row 3: is hidden. Unhide it, or delete it.",
    )
    for records in (read_bytes(hiding(1), name), read_bytes(hiding(2), name, keep_columns="note")):
        assert "which is hidden" in next(records).error


def test_rows_that_a_filter_leaves_out_are_read():
    sheet = openpyxl.load_workbook(io.BytesIO(specimens.workbook(GRID))).active
    sheet.auto_filter.ref = "A1:C3"
    sheet.auto_filter.add_filter_column(1, ["shown"])
    sheet.row_dimensions[3].hidden = True
    assert [record.text for record in read_bytes(saved(sheet.parent), "a.xlsx")] == ["shown", "Zeb"]

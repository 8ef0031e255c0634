"""Builds example files of each format from texts and rows, for the benchmark and the tests."""

import csv
import html
import io
import json
import textwrap
import zipfile

import docx
import openpyxl
import polars
import xlwt


def word(text: str) -> bytes:
    document = docx.Document()
    for line in text.split("\n"):
        document.add_paragraph(line)
    document.save(out := io.BytesIO())
    return out.getvalue()


def rtf(text: str) -> bytes:
    def escaped(c: str) -> str:
        if c.isascii():
            return {"\n": "\\par\n", "\\": "\\\\", "{": "\\{", "}": "\\}"}.get(c, c)
        return "".join(f"\\u{unit}?" for unit in memoryview(c.encode("utf-16")[2:]).cast("h"))

    return ("{\\rtf1\\ansi " + "".join(map(escaped, text)) + "}").encode()


def page(text: str) -> bytes:
    body = "\n".join(f"<p>{html.escape(line)}</p>" for line in text.split("\n"))
    return f'<!DOCTYPE html><meta charset="utf-8"><title>Decision</title>{body}'.encode()


def xml(text: str) -> bytes:
    body = "\n".join(f"<p>{html.escape(line)}</p>" for line in text.split("\n"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<decision>{body}</decision>'.encode()


def opendocument(kind: str, body: str, styles: str = "") -> bytes:
    """`kind` is text or spreadsheet, and the others are XML."""
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
        for prefix in ("office", "text", "table", "style", "fo")
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}>"
        "</office:body></office:document-content>"
    )
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": mimetype.encode(), "content.xml": content.encode()})


def _paragraphs(text: str) -> str:
    return "".join(f"<text:p>{html.escape(line)}</text:p>" for line in text.split("\n"))


def odt(text: str) -> bytes:
    return opendocument("text", _paragraphs(text))


def ods(grid: list[list]) -> bytes:
    cell = "<table:table-cell>{}</table:table-cell>".format
    rows = ("".join(cell(_paragraphs(str(value))) for value in row) for row in grid)
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    return opendocument("spreadsheet", f"<table:table>{table}</table:table>")


def xls(grid: list[list]) -> bytes:
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    for number, row in enumerate(grid):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(out := io.BytesIO())
    return out.getvalue()


def pdf(text: str, scanned_pages: int = 0) -> bytes:
    """Only Windows-1252 characters are kept, since the text uses a built-in PDF font."""
    lines = [part for line in text.split("\n") for part in textwrap.wrap(line, 90)]
    shown = [f"<{line.encode('cp1252', 'replace').hex()}> '" for line in lines]
    contents = [
        f"BT /F 10 Tf 14 TL 50 800 Td {' '.join(shown[at : at + 50])} ET"
        for at in range(0, len(shown), 50)
    ] + ["595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"] * scanned_pages
    return pdf_of(contents)


def pdf_of(contents: list[str], page_entries: str = "") -> bytes:
    """From each page's operators, in which the font is /F."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(contents)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(contents)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for content in contents:
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            f"{page_entries}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, item in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{item}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + index + trailer).encode()


def cells(rows: list[dict]) -> list[list]:
    def cell(value: object) -> object:
        return ("; ".join(value) or "[]") if isinstance(value, list) else value

    return [list(rows[0]), *([cell(value) for value in row.values()] for row in rows)]


def delimited(grid: list[list], separator: str = ",") -> bytes:
    csv.writer(out := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(grid)
    return out.getvalue().encode()


def workbook(grid: list[list]) -> bytes:
    book = openpyxl.Workbook()
    for row in grid:
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def json_lines(rows: list[dict]) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def parquet(rows: list[dict]) -> bytes:
    polars.DataFrame(rows).write_parquet(out := io.BytesIO())
    return out.getvalue()


def zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


DOCUMENTS = {".txt": str.encode, ".docx": word, ".rtf": rtf, ".html": page, ".pdf": pdf}
DOCUMENTS |= {".odt": odt, ".xml": xml}
TABLES = {
    ".jsonl": json_lines,
    ".json": lambda rows: json.dumps(rows, ensure_ascii=False, indent=1).encode(),
    ".csv": lambda rows: delimited(cells(rows)),
    ".tsv": lambda rows: delimited(cells(rows), "\t"),
    ".xlsx": lambda rows: workbook(cells(rows)),
    ".xls": lambda rows: xls(cells(rows)),
    ".ods": lambda rows: ods(cells(rows)),
    ".parquet": parquet,
}

"""The text layer of a PDF."""

import re

import pypdfium2
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from decisis.errors import InputError

_MIN_PAGE_CHARACTERS = 100  # even a scanned page may have a page number or a stamp as text
# Chinese has no spaces, so one beside a character comes from line wrapping or a number's padding.
_FALSE_SPACE = re.compile(r"[ \n](?:(?<=[一-鿿，、].)|(?<![。：；\s].)(?=[一-鿿]))", re.DOTALL)
# A page's first or last line. Once Chinese lines are joined, it would run into a sum or a name.
_NUMBER = r"[ \t]*(?:[-—–] *\d{1,3} *[-—–]|\d{1,3}(?: */ *\d{1,3})?|(?:[第共] *\d+ *页[ ,，/]*)+)"
_PAGE_NUMBER = re.compile(rf"\A{_NUMBER} *\r?\n|\n{_NUMBER}\s*\Z")


def read_text(data: bytes, encoding: str | None) -> str:
    pages, scanned = [], 0
    with pypdfium2.PdfDocument(data) as document:
        for page in document:
            pages.append(page.get_textpage().get_text_range())
            if len(pages[-1].strip()) < _MIN_PAGE_CHARACTERS:
                scanned += any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
            page.close()
    if 2 * scanned > len(pages):
        raise InputError(
            f"is a scan: {scanned} of its {len(pages)} pages are pictures without text. "
            "Run OCR on it first, such as ocrmypdf.",
            "unsupported-format",
        )
    return join_pages(pages)


def join_pages(pages: list[str]) -> str:
    if chinese := any(re.search("[一-鿿]{4}", page) for page in pages):
        pages = [_PAGE_NUMBER.sub("", page) for page in pages]
    text = "\n".join(pages).replace("\r\n", "\n")
    # PDFium joins a word that was broken at the end of a line, and marks where the hyphen was.
    text = text.replace("\x02", "").replace("\ufffe", "")
    return _FALSE_SPACE.sub("", text) if chinese else text

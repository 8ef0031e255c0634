"""RTF, with its footnotes and without its hidden text and tracked deletions."""

import re

from striprtf.striprtf import rtf_to_text

from decisis.corpus.formats.appearance import close_gaps
from decisis.corpus.formats.rtf_hidden import without_hidden
from decisis.errors import InputError

_ESCAPE = rb"\\[\\{}]"
_REWRITES = re.compile(
    _ESCAPE + rb"|(?P<note>(?:\\\*\s*)?\\footnote(?![a-z]))"
    rb"|(?P<cell>\\(?:nest)?cell(?![a-z]))|(?P<link>HYPERLINK)|(?P<raw>[\x80-\xff])"
)
# striprtf drops footnotes, ends cells with | and adds the addresses of links, unless rewritten.
_REPLACEMENTS = {
    "note": rb"\tab",
    "cell": rb"\par",
    "link": b"HYPER{}LINK",
}


def read_text(data: bytes, encoding: str | None) -> str:
    if not data.lstrip().startswith(b"{\\rtf"):
        raise InputError("is not an RTF document. Check its extension.", "unsupported-format")
    binary = re.search(rb"\\bin\d", data)  # raw picture data, whose length must not change
    unescaped = re.sub(_ESCAPE, b"", data)
    if not binary and unescaped.count(b"{") > unescaped.count(b"}"):
        raise InputError("is cut short. Copy or save it again.", "damaged-file")

    def rewrite(match: re.Match[bytes]) -> bytes:
        if match.lastgroup == "raw" and not binary:  # escaped, it is read in the font's code page
            return b"\\'" + match[0].hex().encode()
        return _REPLACEMENTS.get(match.lastgroup or "", match[0])

    source = _REWRITES.sub(rewrite, without_hidden(data)).decode("latin-1")
    text = close_gaps(rtf_to_text(source, encoding or "cp1252"))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins surrogates

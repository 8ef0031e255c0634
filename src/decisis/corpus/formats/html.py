"""The text that a browser would show of a page."""

import re

from selectolax.lexbor import LexborHTMLParser

from decisis.corpus.formats import css
from decisis.corpus.formats.appearance import Appearance
from decisis.corpus.reading.decoding import decode

_LEFT_OUT = (
    "head, title, script, style, template, noscript, noembed, noframes, iframe, datalist, nav, "
    "del, dialog:not([open]), [hidden]"
)
_BLOCKS = (
    "address, article, aside, blockquote, br, caption, center, dd, div, dt, figcaption, footer, "
    "h1, h2, h3, h4, h5, h6, header, hr, li, main, option, p, pre, section, td, th"
)
FOOTNOTE = "doc-footnote"  # the role of an element that is moved to the end
_BREAK = "\u2029"  # marks the edges of blocks, since line breaks in the source are only spaces
_SPACES = re.compile(r"[\t\n\r\f][ \t\n\r\f]*| [ \t\n\r\f]+")


def read_text(data: bytes, encoding: str | None) -> str:
    return shown_text(decode(data, encoding))


def shown_text(source: str) -> str:
    page = LexborHTMLParser(source)
    _remove_hidden(page)
    for node in page.css(_LEFT_OUT):
        node.remove()
    for node in page.css("pre"):
        node.replace_with(f"\n{node.text()}\n".replace("\n", _BREAK))
    for node in page.css(_BLOCKS):
        if node.attrs.get("role") != FOOTNOTE:
            node.insert_before(_BREAK)
            node.insert_after(_BREAK)
    notes = []
    for node in reversed(page.css(f"[role={FOOTNOTE}]")):
        notes.append(node.text())
        node.remove()
    text = _BREAK.join([page.body.text() if page.body else "", *reversed(notes)])
    lines = (line.strip() for line in _SPACES.sub(" ", text).split(_BREAK))
    return "\n".join(filter(None, lines))


def _remove_hidden(page: LexborHTMLParser) -> None:
    styles = css.styles_of(page)
    # A style sheet in another file is not fetched, and may give any element a background.
    has_others = page.css_first("link[rel~=stylesheet i], [background]") is not None
    waiting = [(page.root, Appearance(shading=None) if has_others else Appearance())]
    while styles and waiting:
        node, look = waiting.pop()
        assert node is not None
        if style := styles.get(node.mem_id):
            # Pages hide their whole body until a script has run.
            if node.tag in ("html", "body"):
                look = css.styled(look, style, "body")._replace(hidden=False)
            elif css.is_removed(style):
                node.remove()
                continue
            else:
                look = css.styled(look, style, node.tag or "")
        if not look.is_visible:
            for text in [child for child in node.iter(include_text=True) if child.is_text_node]:
                text.replace_with(" " * (text.text().isspace()))
        waiting += [(child, look) for child in node.iter()]

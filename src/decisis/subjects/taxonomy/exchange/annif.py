"""Annif's TSV vocabulary: a URI, a name and perhaps a notation on each line, with no header."""

import re
from pathlib import Path

from decisis.corpus.formats.annif import URI
from decisis.corpus.reading.decoding import decode
from decisis.files import replacing
from decisis.subjects.taxonomy.exchange import tables
from decisis.subjects.taxonomy.exchange.concepts import NO_LANGUAGE, Concept, uri_of
from decisis.subjects.taxonomy.mistakes import TaxonomyError
from decisis.subjects.taxonomy.schema import Taxonomy

KEPT = ("id", "uri", "notation")


def read_concepts(path: Path, data: bytes) -> list[Concept]:
    """A file that does not begin with a URI is a table with a header."""
    text = decode(data, None)
    if not re.match(rf'\s*"?{URI}', text):
        return tables.read_concepts(path, data)
    concepts = []
    for number, line in enumerate(text.splitlines(), 1):
        uri, name, notation, *_ = [*map(_unquoted, line.split("\t")), "", ""]
        place = f"{path}, line {number}"
        if line.strip() and not re.fullmatch(URI, uri):
            raise TaxonomyError(f"{place}: expected a URI, a tab and a name. Mend the line.")
        if name:  # a URI alone is a deprecated subject
            names = {NO_LANGUAGE: name}
            concepts.append(Concept(place, names, uri=uri.strip("<>"), notation=notation or None))
    return concepts


def _unquoted(cell: str) -> str:
    """Annif knows no quotes, but a spreadsheet adds them when it saves the file."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell := " ".join(cell.split()))
    return quoted[1].replace('""', '"') if quoted else cell


def write(taxonomy: Taxonomy, target: Path) -> None:
    rows = ((f"<{uri_of(s)}>", s.name, s.notation) for s in taxonomy.labels)
    lines = ("\t".join(" ".join(cell.split()) for cell in row if cell) for row in rows)
    with replacing(target) as path:
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")

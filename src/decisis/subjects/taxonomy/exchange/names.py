"""A plain list with a name on each line. An indented name is narrower than the one above it."""

from pathlib import Path

from decisis.corpus.reading.decoding import decode
from decisis.files import replacing
from decisis.subjects.taxonomy.exchange import annif
from decisis.subjects.taxonomy.exchange.concepts import MADE_UP_URI, NO_LANGUAGE, Concept
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.labels import label_key, slug

KEPT = ("id",)


def read_concepts(path: Path, data: bytes) -> list[Concept]:
    lines = decode(data, None).splitlines()
    if "\t" in next(filter(None, map(str.strip, lines)), ""):  # a table, as Excel saves one
        return annif.read_concepts(path, data)
    concepts: dict[tuple[str, ...], Concept] = {}  # by the names from the top down
    above: list[tuple[int, tuple[str, ...]]] = []  # with their indentation
    for number, line in enumerate(lines, 1):
        if not (name := " ".join(line.split())):
            continue
        indentation = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        above = [(at, chain) for at, chain in above if at < indentation]
        parent = above[-1][1] if above else ()
        above.append((indentation, chain := (*parent, label_key(name))))
        concept = Concept(f"{path}, line {number}", {NO_LANGUAGE: name}, uri=_uri(chain))
        concept.broader = [_uri(parent)] if parent else []
        concepts.setdefault(chain, concept)
    return list(concepts.values())


def _uri(chain: tuple[str, ...]) -> str:
    """It gives the id, which so stays the same when other lines are added."""
    return MADE_UP_URI + ".".join(slug(name) or name for name in chain)


def write(taxonomy: Taxonomy, target: Path) -> None:
    names = (" ".join(subject.name.split()) for subject in taxonomy.labels)
    with replacing(target) as path:
        path.write_text("".join(f"{name}\n" for name in names), "utf-8")

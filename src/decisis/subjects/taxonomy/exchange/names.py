"""A plain list with a name on each line. An indented name is narrower than the one above it."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from decisis.corpus.reading.decoding import decode
from decisis.files import replacing
from decisis.subjects.taxonomy.exchange import annif
from decisis.subjects.taxonomy.exchange.concepts import MADE_UP_URI, NO_LANGUAGE, Concept
from decisis.subjects.taxonomy.schema import Taxonomy
from decisis.text.labels import label_key, slug

KEPT = ("id",)
Chain = tuple[str, ...]  # the keys of a name and of those above it, from the top down


def read_concepts(path: Path, data: bytes) -> list[Concept]:
    lines = decode(data, None).splitlines()
    if "\t" in next(filter(None, map(str.strip, lines)), ""):  # a table, as Excel saves one
        return annif.read_concepts(path, data)
    entries: dict[Chain, tuple[int, str]] = {}  # each one's first line, and its name
    above: list[tuple[int, Chain]] = []  # with their indentation
    for number, line in enumerate(lines, 1):
        if not (name := " ".join(line.split())):
            continue
        indentation = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        above = [(at, chain) for at, chain in above if at < indentation]
        parent = above[-1][1] if above else ()
        above.append((indentation, chain := (*parent, label_key(name))))
        entries.setdefault(chain, (number, name))
    uris = _uris(entries)
    return [
        Concept(
            f"{path}, line {number}",
            {NO_LANGUAGE: name},
            uri=uris[chain],
            broader=[uris[chain[:-1]]] if chain[:-1] else [],
        )
        for chain, (number, name) in entries.items()
    ]


def _uris(chains: Collection[Chain]) -> dict[Chain, str]:
    """They give the ids, which so stay the same when other lines are added.

    Siblings with one slug, such as "Kár" and "Kar", are told apart by their names.
    """
    slugs = {chain: slug(chain[-1]) for chain in chains}
    uses = Counter((chain[:-1], own) for chain, own in slugs.items())
    uris: dict[Chain, str] = {}
    for chain, own in slugs.items():
        parent = chain[:-1]
        last = own if own and uses[parent, own] == 1 else quote(chain[-1], safe="")
        uris[chain] = f"{uris[parent]}.{last}" if parent else MADE_UP_URI + last
    return uris


def write(taxonomy: Taxonomy, target: Path) -> None:
    names = (" ".join(subject.name.split()) for subject in taxonomy.labels)
    with replacing(target) as path:
        path.write_text("".join(f"{name}\n" for name in names), "utf-8")

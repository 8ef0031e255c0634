"""The keys by which a search finds a document's id or citation."""

import re
from pathlib import PurePosixPath

from decisis.corpus.formats import DOCUMENTS
from decisis.text.labels import label_key


def name_keys(name: str) -> set[str]:
    """The keys under which an id or citation is found: as it is, and as a file's bare name."""
    path = PurePosixPath(name)
    bare = [path.name, path.stem] if path.suffix.lower() in DOCUMENTS else []
    return set(filter(None, map(name_key, [name, *bare])))


def name_key(name: str) -> str:
    """The same for "2012_SGCA_39" and "[2012] SGCA 39"."""
    return " ".join(re.findall(r"\d+|[^\W\d_]+", label_key(name)))

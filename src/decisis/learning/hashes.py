"""The hash by which a model or an experiment knows its data again."""

import hashlib


def digest(*parts: str) -> str:
    """A hash of training data, or of the hashes of its chunks."""
    state = hashlib.sha256()
    for part in parts:
        state.update(part.encode("utf-8", "surrogatepass") + b"\0")
    return state.hexdigest()

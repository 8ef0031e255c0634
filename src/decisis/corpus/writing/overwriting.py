"""Keeping an output away from the inputs of its command."""

from collections.abc import Iterable
from pathlib import Path

from decisis.corpus.reading.sources import STANDARD_INPUT, is_ignored
from decisis.errors import InputError
from decisis.files import PathLike, check_writable


def refuse_overwriting(target: PathLike | None, inputs: Iterable[PathLike | None]) -> None:
    """Refuse an output that is an input, or would be one next time, or cannot be written."""
    if target is None:  # standard output
        return
    path = Path(target)
    for source in (Path(source) for source in inputs if source and source != STANDARD_INPUT):
        if path.exists() and source.exists() and path.samefile(source):
            cause = f"{target} is also an input. Choose another name for the output."
            raise InputError(cause, "would-overwrite")
        if source.is_dir() and _is_read_with(source, path):
            raise InputError(
                f"{target} lies in the input folder {source}, so it is also an input. "
                "Put the output somewhere else.",
                "would-overwrite",
            )
    if not path.is_dir():
        check_writable(target)


def _is_read_with(folder: Path, path: Path) -> bool:
    """A link in the folder may lead out of it, and is followed when the folder is read."""
    for way in (path.resolve(), path.absolute()):
        for above in (way, *way.parents):
            steps = way.relative_to(above).parts
            if ".." in steps or any(map(is_ignored, steps)):
                break
            if above.resolve() == folder.resolve():
                return True
    return False

"""Saying why a file could not be read."""

from decisis.errors import InputError, Problem
from decisis.files import is_disk_full


def problem_of(error: Exception) -> Problem:
    """Describe any exception: parsers raise all kinds on damaged files, and none may end a run."""
    if isinstance(error, InputError):
        return error.problem
    if isinstance(error, MemoryError):
        return Problem("needs more memory than the limit for one file. Split it.", "too-large")
    if is_disk_full(error):
        return Problem("cannot be unpacked. Make space in the temporary folder.", "unwritable")
    cause = (isinstance(error, OSError) and error.strerror) or str(error) or type(error).__name__
    cause = " ".join(cause.split())[:160]
    return Problem(f"cannot be read ({cause}). Mend, replace or remove it.", "damaged-file")

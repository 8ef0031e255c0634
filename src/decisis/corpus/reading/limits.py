"""Limits far above real use, so that one hostile or runaway file cannot exhaust the machine."""

from decisis.errors import InputError, Problem

MB = 2**20

DOCUMENT_BYTES = 128 * MB  # one document's file, or one row of a table
DOCUMENT_CHARACTERS = 64_000_000
DOCUMENT_SECONDS = 120  # to get the text out of one document
PARSER_MEMORY = 1536 * MB
ARCHIVE_DEPTH = 4
ARCHIVE_RATIO = 100  # unpacked size over packed size
ARCHIVE_ALLOWANCE = 256 * MB  # any file may expand to this, whatever its ratio

TOO_LARGE = Problem(
    f"is over the limit for one document ({DOCUMENT_BYTES // MB} MB, and "
    f"{DOCUMENT_CHARACTERS:,} characters). Split it.",
    "too-large",
)


class UnpackBudget:
    """Guards against compression bombs. A file shares one budget with the files inside it.

    `most_at_once` also bounds any one archive, workbook or table, whatever its packed size.
    """

    def __init__(self, packed_size: int, most_at_once: int | None = None) -> None:
        self.remaining = max(ARCHIVE_ALLOWANCE, ARCHIVE_RATIO * packed_size)
        self._most_at_once = most_at_once

    def spend(self, size: int, earlier: int = 0) -> None:
        """A file that is streamed says what it has spent `earlier`."""
        self.remaining -= size
        limit = f"{ARCHIVE_ALLOWANCE // MB} MB and {ARCHIVE_RATIO} times its own size"
        if self._most_at_once and earlier + size > self._most_at_once:
            self.remaining, limit = -1, f"{self._most_at_once / 1e6:.0f} MB"
        if self.remaining < 0:
            raise InputError(
                f"expands to more than {limit}, which is the limit. "
                "If you trust it, unpack it first or save it without compression.",
                "too-large",
            )

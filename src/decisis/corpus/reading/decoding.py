"""Bytes to text, in the encoding that the user names or that chardet finds."""

import codecs
import io
import re
from collections.abc import Sequence
from typing import IO

from decisis.errors import InputError, Problem

# The encodings that Windows saves text in, and ISO 8859-2 for older Hungarian web pages.
ENCODINGS = (
    *("utf-16", "utf-32", "iso8859-2", "gb18030", "big5hkscs", "cp932", "cp949"),
    *(f"cp{page}" for page in range(1250, 1258)),
)
EMPTY = Problem("is empty. Export it again, or remove it.", "damaged-file")
PEEK_BYTES = 2**20  # how much of a stream is used to detect its encoding
# Replaces bytes that cannot be decoded, so that they fail one row and not the whole file.
BAD_BYTES = "\udfff"
MARK_BAD_BYTES = "decisis.mark"  # the `errors` of a decoder
codecs.register_error(MARK_BAD_BYTES, lambda error: (BAD_BYTES, error.end))


def detect_encoding(sample: bytes, candidates: Sequence[str] = ENCODINGS) -> str:
    """Mostly valid UTF-8 counts as UTF-8, since a code page would garble all of its accents."""
    text = sample.decode("utf-8", "ignore")
    damaged = len(sample) - len(text.encode())
    continuation_bytes = len(sample) - damaged - len(text)  # of valid multi-byte characters
    if damaged < max(1, continuation_bytes):
        return "utf-8"
    from chardet import detect

    shortened = re.sub(rb"[\x01-\x7f]{16,}", _shorten, sample)
    found = detect(shortened, include_encodings=candidates, no_match_encoding=None)
    return found["encoding"] or "utf-8"


def _shorten(ascii_run: re.Match[bytes]) -> bytes:
    """Long runs of ASCII would outweigh the few characters that reveal the encoding."""
    run = ascii_run[0]  # an even number of bytes is removed, to keep UTF-16 aligned
    return run if re.search(b"charset=|encoding=", run) else run[: 8 + len(run) % 2] + run[-8:]


def decode(data: bytes, encoding: str | None) -> str:
    text = data.decode(encoding or detect_encoding(data), MARK_BAD_BYTES).removeprefix("\ufeff")
    _refuse_binary(text)
    if BAD_BYTES in text:
        raise undecodable(encoding)
    return text


def peek_text(stream: io.BufferedReader, encoding: str | None) -> tuple[str, str]:
    """A stream's encoding and the start of its text, without consuming any of it."""
    head = stream.peek(PEEK_BYTES)[:PEEK_BYTES]
    if len(head) == PEEK_BYTES and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        head = head.rstrip(bytes(range(0x80, 0x100)))  # the cut may have split a character
    encoding = codecs.lookup(encoding or detect_encoding(head)).name
    encoding = "utf-8-sig" if encoding == "utf-8" else encoding
    text = head.decode(encoding, "replace")
    _refuse_binary(text)
    if not text.strip() and len(head) < PEEK_BYTES:
        raise InputError(EMPTY)
    return encoding, text


def text_stream(stream: IO[bytes], encoding: str) -> IO[str]:
    return io.TextIOWrapper(stream, encoding, MARK_BAD_BYTES, newline="")


def undecodable(encoding: str | None) -> InputError:
    cause = "is not valid UTF-8, and no other encoding fits for certain. Save it as UTF-8."
    advice = "Or name its encoding with {} (such as windows-1250)."
    if encoding:
        cause, advice = f"is not valid {encoding}. Mend the file.", "Or check {}."
    return InputError(cause, "bad-encoding", "encoding", advice)


def _refuse_binary(text: str) -> None:
    start = text[:4096]
    if start.count("\0") > max(2, len(start) // 10):
        cause = "is not text, or is UTF-16 without a byte-order mark. Save it as UTF-8 text."
        advice = "Or set {} to utf-16-le (or utf-16-be)."
        raise InputError(cause, "bad-encoding", "encoding", advice)

"""Counting the items of a JSON body as it arrives.

FastAPI parses and validates on the event loop, at a cost that grows with the items rather than the
bytes: a million keys in 11 MB would stop the service for seconds.
"""


class ItemCounter:
    """`items` is the number of commas and opening brackets outside strings."""

    def __init__(self) -> None:
        self.items = self._in_string = 0
        self._open_escape = b""

    def feed(self, piece: bytes) -> None:
        plain = (self._open_escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if plain.endswith(b"\\") else b""
        parts = plain.split(b'"')
        outside = b"".join(parts[self._in_string :: 2])
        self._in_string = (self._in_string + len(parts) - 1) % 2
        self.items += sum(map(outside.count, b",[{"))

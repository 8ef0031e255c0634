"""Which requests are let in: the limits on their size, their number and their silence."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive

from decisis.errors import InputError
from decisis.server.json_items import ItemCounter
from decisis.server.settings import Limits

MAX_BODIES_IN_MEMORY = 4  # request bodies may total this many times the size limit
SILENCE_SECONDS = 15
MIN_BYTES_A_SECOND = 1000  # a slower client uses up SILENCE_SECONDS as a silent one does
UNCOUNTED_BYTES = 200_000  # a smaller JSON body is quick to parse, whatever it holds
ITEMS_A_DOCUMENT, OTHER_ITEMS = 5, 10_000  # of a JSON body; a document has up to three fields


class Admission:
    """A request joins the queue once its body has arrived, so slow clients cannot fill it."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.in_progress = self._bytes_in_memory = 0

    def check_room(self) -> None:
        if self.in_progress >= self._limits.max_queue:
            raise _busy()
        self._check_size(0)

    @contextmanager
    def admitting(self, request: Request, receive: Receive) -> Iterator[Receive]:
        """Yields `receive` under the limits. What the headers show is refused before the body."""
        size, queued, patience = 0, False, float(SILENCE_SECONDS)
        declared = int(request.headers.get("content-length", 0))
        is_form = request.headers.get("content-type", "").lower().startswith("multipart/")
        counter = None if is_form or 0 < declared < UNCOUNTED_BYTES else ItemCounter()

        def join_queue() -> None:
            nonlocal queued
            self.check_room()
            self.in_progress, queued = self.in_progress + 1, True

        async def limited_receive() -> Message:
            nonlocal size, patience
            if queued:  # the application is only listening for a disconnection
                return await receive()
            start = time.monotonic()
            try:
                async with asyncio.timeout(patience):
                    message = await receive()
            except TimeoutError:
                detail = "The request's body stopped arriving. Send it again."
                raise HTTPException(408, detail, {"Connection": "close"}) from None
            arrived = len(message.get("body", b""))
            patience += arrived / MIN_BYTES_A_SECOND - (time.monotonic() - start)
            patience = min(patience, SILENCE_SECONDS)
            size += arrived
            self._bytes_in_memory += arrived
            self._check_size(size)
            if counter:
                counter.feed(message.get("body", b""))
                self._check_items(counter.items)
            if not message.get("more_body"):
                join_queue()
            return message

        if request.headers.get("content-encoding", "identity").lower() != "identity":
            detail = "Send the body without Content-Encoding. An uploaded file may be compressed."
            raise HTTPException(415, detail, {"Accept-Encoding": "identity"})
        self._check_size(declared)
        if request.method == "GET":
            join_queue()
        else:
            self.check_room()
        try:
            yield limited_receive
        finally:
            self.in_progress -= queued
            self._bytes_in_memory -= size

    def _check_items(self, items: int) -> None:
        if items > OTHER_ITEMS + ITEMS_A_DOCUMENT * (most := self._limits.max_batch):
            cause = f"The body has too many items. A request may hold {most:,} documents at most."
            raise HTTPException(422) from InputError(cause, "too-large")

    def _check_size(self, size: int) -> None:
        if size > self._limits.max_body:
            raise HTTPException(413, f"A request may be {self._limits.max_body_mb:g} MB at most.")
        if self._bytes_in_memory > MAX_BODIES_IN_MEMORY * self._limits.max_body:
            raise _busy()


def _busy() -> HTTPException:
    return HTTPException(503, "The queue is full. Try again in a moment.", {"Retry-After": "1"})

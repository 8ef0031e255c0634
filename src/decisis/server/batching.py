"""Dynamic batching: single-document requests that arrive together are predicted together.

Much of a model call costs the same for one document as for twenty. A batch is whatever arrived
while the previous one was being answered, so a lone client never waits.
"""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from starlette.concurrency import run_in_threadpool

from decisis.corpus.records import CHUNK_CHARACTERS, Document
from decisis.parallel.threads import thread_count
from decisis.server.loaded_model import LoadedModel

Answer = dict[str, Any]
_Batch = list[tuple[Document, asyncio.Future[Answer]]]
# Under load, a pause lets responses go out and more requests come in, which makes batches larger.
PAUSE_SECONDS = 0.002


@dataclass
class _Queue:
    """The documents that wait for one model with the same options."""

    waiting: _Batch = field(default_factory=list)
    workers: set[asyncio.Task[Any]] = field(default_factory=set)


class Batcher:
    def __init__(self) -> None:
        self._queues: dict[Hashable, _Queue] = {}
        self._max_workers = max(1, thread_count() // 2)

    async def answer(self, loaded: LoadedModel, document: Document, options: Any) -> Answer:
        if len(document.text) > CHUNK_CHARACTERS:  # it would hold up the others
            return (await run_in_threadpool(loaded.predict, [document], options))[0]
        key = (loaded, repr(options))
        queue = self._queues.setdefault(key, _Queue())
        future = asyncio.get_running_loop().create_future()
        queue.waiting.append((document, future))
        if len(queue.workers) < self._max_workers:
            queue.workers.add(asyncio.create_task(self._work(key, loaded, options)))
        return await future

    async def _work(self, key: Hashable, loaded: LoadedModel, options: Any) -> None:
        queue = self._queues[key]
        while queue.waiting:
            batch, queue.waiting = queue.waiting, []
            await _run_batch(loaded, batch, options)
            if len(batch) + len(queue.waiting) > 2:  # with fewer clients, a pause only delays
                await asyncio.sleep(PAUSE_SECONDS)
        queue.workers.discard(asyncio.current_task())
        if not queue.workers:
            del self._queues[key]


async def _run_batch(loaded: LoadedModel, batch: _Batch, options: Any) -> None:
    try:
        answers = await run_in_threadpool(loaded.predict, [doc for doc, _ in batch], options)
    except Exception as error:
        if len(batch) > 1:  # retry one by one, so that only the bad document's request fails
            for single in batch:
                await _run_batch(loaded, [single], options)
        elif not batch[0][1].done():
            batch[0][1].set_exception(error)
        return
    for (_, future), answer in zip(batch, answers, strict=True):
        if not future.done():
            future.set_result(answer)

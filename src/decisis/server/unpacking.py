"""Reading the files of one request, within the service's limits."""

from threading import Semaphore
from typing import Any

from fastapi import UploadFile
from starlette.exceptions import HTTPException

from decisis.corpus.reading.inputs import read_bytes
from decisis.corpus.reading.limits import MB, UnpackBudget
from decisis.corpus.records import Document, Record, Unreadable
from decisis.parallel.threads import thread_count
from decisis.server.bodies import check_batch_size
from decisis.server.settings import Limits

MAX_EXPANSION = 4  # times the largest request, for one file's text with its markup
_unpacking = Semaphore(max(4, thread_count()))  # each may take several hundred megabytes


def read_uploads(files: list[UploadFile], limits: Limits, **reading: Any) -> list[Record]:
    """The limits are checked again here, since a small archive can unpack to a great deal."""
    most = max(MAX_EXPANSION * limits.max_body, MB)
    budget = UnpackBudget(sum(file.size or 0 for file in files), most)
    records: list[Record] = []
    size = 0
    with _unpacking:
        for file in files:
            data, name = file.file.read(), file.filename or ""
            for record in read_bytes(data, name, budget, with_labels=False, **reading):
                if budget.remaining < 0 and isinstance(record, Unreadable):
                    raise HTTPException(413, record.error)
                records.append(record)
                size += len(record.text) if isinstance(record, Document) else 0
                check_batch_size(len(records), limits)
                if size > limits.max_body:
                    detail = f"That is more than {limits.max_body_mb:g} MB of text."
                    raise HTTPException(413, detail)
    return records

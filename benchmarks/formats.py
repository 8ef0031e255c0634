"""Documents read a second from each format, on one core and on all of them."""

import json
import os
import shutil
import time
from itertools import islice
from pathlib import Path

import harness
import specimens

import decisis
from decisis.parallel.threads import thread_count

DECISIONS, COPIES = 30, 8  # making the files takes longer than reading them
WORDS = 4_000  # of each decision, so that it fits an Excel cell


def decisions() -> list[dict]:
    with harness.corpus("sg_judgments", "valid").open(encoding="utf-8") as lines:
        long = (row for row in map(json.loads, lines) if row["text"].count(" ") > WORDS)
        return [
            {"id": row["id"], "text": " ".join(row["text"].split(" ")[:WORDS])}
            for row in islice(long, DECISIONS)
        ]


def inputs(folder: Path, rows: list[dict]) -> dict[str, Path]:
    paths = {}
    for suffix, make in specimens.DOCUMENTS.items():
        paths[suffix] = folder / suffix[1:]
        paths[suffix].mkdir(parents=True)
        for number, data in enumerate([make(row["text"]) for row in rows] * COPIES):
            (paths[suffix] / f"{number}{suffix}").write_bytes(data)
    paths[".zip of .docx"] = Path(shutil.make_archive(str(folder / "word"), "zip", paths[".docx"]))
    # Numbered, since Excel and Parquet would store equal texts once.
    distinct = [row | {"text": f"{n} {row['text']}"} for n, row in enumerate(rows * COPIES)]
    for suffix, make in specimens.TABLES.items():
        paths[suffix] = folder / f"table{suffix}"
        paths[suffix].write_bytes(make(distinct))
    return paths


def rate(path: Path, threads: int) -> float:
    """The better of two runs; the first also imports the format's library."""
    os.environ["DECISIS_THREADS"] = str(threads)
    seconds = []
    for _ in range(2):
        start = time.perf_counter()
        count = sum(isinstance(record, decisis.Document) for record in decisis.read(path))
        seconds.append(time.perf_counter() - start)
        assert count == DECISIONS * COPIES, f"{path}: only {count} documents were read"
    return count / min(seconds)


def main() -> None:
    folder = harness.scratch("formats")
    shutil.rmtree(folder, ignore_errors=True)
    cores = sorted({1, thread_count()})
    harness.table(
        f"Reading: documents of {WORDS:,} words a second",
        ["Format", *(f"{n} core{'s' * (n > 1)}" for n in cores)],
        [
            [name, *(f"{rate(path, n):,.0f}" for n in cores)]
            for name, path in inputs(folder, decisions()).items()
        ],
    )


if __name__ == "__main__":
    main()

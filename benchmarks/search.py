"""An archive of many decisions: `python benchmarks/search.py [DECISIONS] [engines|jobs]`.

The decisions are overlapping extracts of the Singapore judgments, one to a file, each under a
citation and a date of its own. Times are processor time. With `engines`, SQLite's FTS5 is compared
with tantivy instead, which must be installed. With `jobs`, the daily job and the review follow the
archive instead of the index.
"""

import csv
import json
import os
import shutil
import sqlite3
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path

import harness

import decisis
from decisis.similar import full_text

LENGTH, STEP = 4500, 1500  # characters of an extract, and between the starts of two
SECRET = "qwghlmzzyzxvrkbnj"  # a word that only one decision has
CONTRACT, RECENT = {"label": "Contract"}, {"court": "SGHC", "since": "2010"}
QUERIES = [
    ("[2000] SGCA 7", {"court": "SGCA"}),
    ('"unjust enrichment"', CONTRACT),
    ('"beyond a reasonable doubt"', RECENT),
    ('"on the balance of probabilities"', RECENT),
    ("promissory estoppel", CONTRACT),
    ("negligence damages", RECENT),
    ("the tenant left the premises and the landlord kept the deposit", CONTRACT),
    ("", {"provision": "s 300 of the Penal Code"} | RECENT),
]


def extracts():
    lines = [harness.corpus("sg_judgments", s).read_bytes() for s in ("train", "valid", "test")]
    decisions = [json.loads(line) for split in lines for line in split.splitlines()]
    serial = count(1)
    for start in count(0, STEP):
        for decision in decisions:
            if len(text := decision["text"][start : start + LENGTH]) == LENGTH:
                year, court, number = decision["year"], decision["court"], next(serial)
                heading = f"[{year}] {court} {number}\n{number % 28 + 1} May {year}\n"
                yield f"{year}_{court}_{number}.txt", heading + text, decision["labels"]


def seconds(work, repeats=1):
    """The median processor time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def command_seconds(*arguments):
    before = os.times()
    run = harness.decisis(*arguments)
    return sum(os.times()[2:4]) - sum(before[2:4]), run.peak_gb


def write_archive(size, folder, sheet):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with sheet.open("w", newline="", encoding="utf-8") as file:
        (labels := csv.writer(file)).writerow(["id", "labels"])
        for name, text, subjects in islice(extracts(), size):
            (folder / name).write_text(text, "utf-8")
            labels.writerow([name, json.dumps(subjects)])


def archive(size):
    folder, sheet = harness.scratch(f"search-{size}"), harness.scratch(f"search-{size}.csv")
    if not sheet.exists():
        with ProcessPoolExecutor(1) as pool:  # a command's peak memory would include this process's
            pool.submit(write_archive, size, folder, sheet).result()
    return folder, sheet


def measure_jobs(size):
    folder, out = archive(size)[0], harness.scratch("jobs")
    shutil.rmtree(out, ignore_errors=True)
    model = out / "subjects.decisis"
    harness.decisis("train", "subjects", harness.corpus("sg_judgments", "valid"), "-o", model)
    for name, *arguments in (
        ("predict", model, folder, "-o", out / "labels.jsonl"),
        ("review", "queue", model, folder, "--database", out / "review.sqlite"),
    ):
        first, again = (command_seconds(name, *arguments)[0] for _ in range(2))
        print(
            f"{name}: {first:.1f} s, and {again:.1f} s with no change ({again / first:.3f})",
            flush=True,
        )


def measure_archive(size):
    (folder, sheet), path = archive(size), harness.scratch("search.index")
    path.unlink(missing_ok=True)
    nightly = ("index", folder, "--labels", sheet, "-o", path)
    runs = {
        "First run": command_seconds(*nightly),
        "A night with no change": command_seconds(*nightly),
    }
    runs["One search from the command line"] = command_seconds("search", path, QUERIES[4][0])
    next(folder.iterdir()).unlink()
    runs["A night with one deletion"] = command_seconds(*nightly)
    harness.table(
        f"{size:,} decisions, in an index of {path.stat().st_size / 1e9:.2f} GB",
        ["Command", "Seconds", "Of the first run", "Peak memory, GB"],
        [
            [n, f"{s:.1f}", f"{s / runs['First run'][0]:.3f}", f"{gb:.1f}"]
            for n, (s, gb) in runs.items()
        ],
    )
    measure_searches(folder, decisis.Index(path))


def measure_searches(folder, index):
    def read():
        return (file.read_text("utf-8").lower() for file in folder.iterdir())

    from_files = seconds(lambda: sum("unjust enrichment" in text for text in read()))
    texts = list(read())
    in_memory = seconds(lambda: sum("unjust enrichment" in text for text in texts), 3)
    rows = []
    for query, filters in QUERIES:
        total = index.search(query, **filters).total
        took = seconds(lambda: index.search(query, **filters), 5)  # noqa: B023
        ratios = (f"{took / scan:.3f}" for scan in (from_files, in_memory))
        rows.append([query, ", ".join(filters), f"{total:,}", f"{1000 * took:.0f}", *ratios])
    harness.table(
        f"Searches; a scan takes {from_files:.2f} s from the files and {in_memory:.2f} s in memory",
        ["Query", "Filters", "Total", "ms", "Of a scan of the files", "Of a scan in memory"],
        rows,
    )


def measure_engines(size):
    """Both find every match of each phrase, which totals and counts need."""
    import tantivy

    texts = [text for _, text, _ in islice(extracts(), size)]
    texts[0] += f" {SECRET}"
    phrases = [query for query, _ in QUERIES if query.startswith('"')]
    shutil.rmtree(folder := harness.scratch("engines"), ignore_errors=True)
    (folder / "tantivy").mkdir(parents=True)

    database = sqlite3.connect(folder / "fts5")
    database.executescript(f"{full_text.TABLE}; {full_text.SETTINGS}")

    def fill_fts5():
        with database:
            database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", enumerate(texts))

    def ask_fts5(phrase):
        query = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
        return database.execute(query, [phrase]).fetchone()

    schema = tantivy.SchemaBuilder().add_text_field("text")
    schema.add_integer_field("number", indexed=True, fast=True)
    index = tantivy.Index(schema.build(), str(folder / "tantivy"))

    def fill_tantivy():
        writer = index.writer(200_000_000, 1)
        for number, text in enumerate(texts):
            writer.add_document(tantivy.Document(text=text, number=number))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()

    def ask_tantivy(phrase):
        searcher = index.searcher()
        hits = searcher.search(index.parse_query(phrase, ["text"]), size, order_by_field="number")
        return [number for number, _ in hits.hits]

    def erase_fts5():
        """Whether the deleted word is still stored."""
        with database:
            database.execute(
                "INSERT INTO words (words, rowid, text) VALUES ('delete', 0, ?)", texts[:1]
            )
            database.execute("INSERT INTO words (words) VALUES ('optimize')")
        database.execute("VACUUM")
        return SECRET[4:].encode() in (folder / "fts5").read_bytes()

    def erase_tantivy():
        """Its Python interface cannot ask for a merge, so this is all that can be done."""
        writer = index.writer(200_000_000, 1)
        writer.delete_documents_by_term("number", 0)
        writer.commit()
        writer.garbage_collect_files()
        writer.wait_merging_threads()
        index.reload()
        assert index.searcher().num_docs == size - 1
        return index.searcher().doc_freq("text", SECRET) > 0  # its files hold words in an automaton

    rows = []
    for name, fill, ask, erase in (
        ("fts5", fill_fts5, ask_fts5, erase_fts5),
        ("tantivy", fill_tantivy, ask_tantivy, erase_tantivy),
    ):
        building = seconds(fill)
        times = [f"{1000 * seconds(lambda: ask(p), 5):.2f}" for p in phrases]  # noqa: B023
        kept = erase()
        files = filter(Path.is_file, [folder / name, *(folder / name).glob("*")])
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        rows.append([name, f"{building:.1f}", f"{megabytes:.0f}", kept, *times])
    harness.table(
        f"{size:,} decisions",
        ["Engine", "Indexing, s", "MB", "Keeps a deleted word", *(f"{p}, ms" for p in phrases)],
        rows,
    )


if __name__ == "__main__":
    modes = {"engines": measure_engines, "jobs": measure_jobs}
    measure = modes.get(sys.argv[-1], measure_archive)
    measure(next((int(word) for word in sys.argv[1:] if word.isdecimal()), 170_000))

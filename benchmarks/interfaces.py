"""Each feature through Python, the command line and HTTP, on a small and a large input.

Python and the service have their models loaded already. A command starts, loads, and writes a file.
Over HTTP, extract and similar take a request for each text, and training also builds an index.
"""

import json
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

import harness
import httpx2
from harness import best_of, head, scratch
from servers import service

import decisis

CORPORA = {"subjects": "echr", "judgment": "cail"}
MODELS = {"subjects": decisis.SubjectClassifier, "judgment": decisis.JudgmentPredictor}
QUERIES = {"subjects": "length of detention", "judgment": "手机"}
LARGE, FEW = 1000, 20  # documents; nothing can be trained on one


@dataclass(frozen=True)
class Feature:
    """Each way of using it takes the input file."""

    python: Callable[[Path], object]
    command: Callable[[Path], object]
    http: Callable[[Path], object] | None
    sizes: tuple[int, ...] = (1, LARGE)


def features(task: str, folder: Path, client: httpx2.Client) -> dict[str, Feature]:
    model_file, index_file = folder / f"{task}.decisis", folder / f"{task}.index"
    model, index, query = decisis.load(model_file), decisis.Index.open(index_file), QUERIES[task]
    names = (f"{task}{number}" for number in count())

    def command(*before: object) -> Callable[[Path], object]:
        return lambda file: harness.decisis(*before, file, "-o", folder / f"{next(names)}.jsonl")

    def post(address: str, **content: object) -> None:
        client.post(address, **content).raise_for_status()

    def each_text(address: str) -> Callable[[Path], object]:
        return lambda file: [post(address, json={"text": d.text}) for d in decisis.read(file)]

    def upload(file: Path, **options: bool) -> None:
        files, form = {"file": (file.name, file.read_bytes())}, {"options": json.dumps(options)}
        post(f"models/{task}/upload", files=files, data=form)

    def train(file: Path) -> None:
        files = {"files": (file.name, file.read_bytes())}
        post("training", files=files, data={"name": next(names), "task": task})
        while (job := client.get("training").json()["job"])["state"] == "running":
            time.sleep(0.05)
        assert job["state"] == "done", job

    return {
        "Predict": Feature(model.predict, command("predict", model_file), upload),
        "Predict with evidence": Feature(
            partial(model.predict, explain=True),
            command("predict", model_file, "--explain"),
            partial(upload, explain=True),
        ),
        "Extract": Feature(decisis.extract, command("extract"), each_text("extract")),
        "Similar": Feature(
            lambda file: list(index.stream(file)),
            command("similar", index_file),
            each_text(f"indexes/{task}/similar"),
        ),
        "Search": Feature(
            lambda _: index.search(query),
            lambda _: harness.decisis("search", index_file, query),
            lambda _: post(f"indexes/{task}/search", json={"query": query}),
            sizes=(1,),
        ),
        "Index": Feature(
            lambda file: decisis.Index(folder / next(names)).update(file), command("index"), None
        ),
        "Train": Feature(
            lambda file: MODELS[task]().fit(file), command("train", task), train, (FEW, LARGE)
        ),
    }


def seconds(use: Callable[[Path], object], file: Path) -> float:
    start = time.perf_counter()
    use(file)
    return time.perf_counter() - start


def timed(use: Callable[[Path], object] | None, files: list[Path]) -> str:
    if not use:
        return ""
    use(files[0])  # the first use loads kernels and tables
    times = (best_of(partial(seconds, use, file), short=1) for file in files)
    return " / ".join(f"{1000 * t:.0f} ms" if t < 0.1 else f"{t:.{1 + (t < 1)}f} s" for t in times)


def rows(task: str, folder: Path) -> list[list[object]]:
    """The model and the index are of other documents than those that are timed."""
    training = head(harness.corpus(CORPORA[task], "train"), LARGE)
    harness.decisis("train", task, training, "-o", model := folder / f"{task}.decisis")
    harness.decisis("index", training, "-o", index := folder / f"{task}.index")
    unseen, found = harness.corpus(CORPORA[task], "valid"), []
    with (
        service(model, "--index", index, "--workspace", folder / f"{task}-workspace") as (url, _),
        httpx2.Client(base_url=f"{url.rstrip('/')}/v1/", timeout=None, trust_env=False) as client,
    ):
        for name, feature in features(task, folder, client).items():
            files = [head(unseen, size) for size in feature.sizes]
            cells = [timed(use, files) for use in (feature.python, feature.command, feature.http)]
            found.append([name, f"`{CORPORA[task]}`", *cells])
    return found


def main() -> None:
    shutil.rmtree(folder := scratch("interfaces"), ignore_errors=True)
    folder.mkdir()
    header = [f"One document / {LARGE:,}", "Corpus", "Python", "Command", "HTTP"]
    harness.table("Interfaces", header, [row for task in CORPORA for row in rows(task, folder)])


if __name__ == "__main__":
    harness.compile_kernels()
    main()

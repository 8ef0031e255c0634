"""What every benchmark needs: the corpora, the baselines, a stopwatch and a table."""

import compileall
import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from decisis.samples import sample

SHARED = Path(os.environ.get("DECISIS_SHARED", Path(__file__).parents[2] / "shared"))
SCRATCH = Path(os.environ.get("DECISIS_SCRATCH", Path(tempfile.gettempdir()) / "decisis-bench"))
ACCOUNTS = Path(__file__).with_name("accounts_zh.jsonl")  # model-written, in everyday words


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_gb: float
    output: str
    cpu_seconds: float = 0.0


def scratch(name: str) -> Path:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    return SCRATCH / name


def corpus(name: str, split: str) -> Path:
    """An uncompressed copy of a split, so that no timing includes xz."""
    source = SHARED / "data" / name / f"{split}.jsonl.xz"
    if not source.exists():
        sys.exit(f"{source} is missing. Point DECISIS_SHARED at the corpora and baselines.")
    copy = scratch(f"{name}.{split}.jsonl")
    if not copy.exists():
        with lzma.open(source) as packed, copy.with_suffix(".part").open("wb") as plain:
            shutil.copyfileobj(packed, plain)
        copy.with_suffix(".part").replace(copy)
    return copy


def read_jsonl(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def records(name: str, split: str) -> list[dict]:
    return read_jsonl(corpus(name, split))


def write_jsonl(name: str, rows: Iterable[dict]) -> Path:
    """To a scratch file."""
    with (path := scratch(name)).open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def head(path: Path, rows: int) -> Path:
    """A file of another's first rows."""
    part = scratch(f"{path.stem}.{rows}.jsonl")
    with path.open("rb") as lines:
        part.write_bytes(b"".join(islice(lines, rows)))
    return part


def best_of(timed: Callable[[], float], short: float) -> float:
    """The least of three times, or the first if it is not `short`, in seconds."""
    first = timed()
    return min(first, timed(), timed()) if first < short else first


def cpu_seconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def run(*command: object) -> Run:
    """Run a command to its end, for its wall-clock time and peak memory (Unix only)."""
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(
        time.perf_counter() - start, kilobytes / 2**20, output, usage.ru_utime + usage.ru_stime
    )


def decisis(*arguments: object) -> Run:
    return run(Path(sys.executable).with_name("decisis"), *arguments)


def compile_kernels() -> None:
    """Python and Numba compile once after an install, which no timing should include."""
    compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=1)
    model, index, output = map(scratch, ("warm.decisis", "warm.index", "warm.jsonl"))
    for task, name in ("subjects", "decisions_en.jsonl"), ("judgment", "cases_zh.jsonl"):
        index.unlink(missing_ok=True)
        decisis("train", task, sample(name), "-o", model)
        decisis("predict", model, sample(name), "--explain", "-o", output)
        decisis("index", sample(name), "-o", index)
        decisis("similar", index, sample(name), "-o", output)


def baseline(script: str, *arguments: object) -> Run:
    return run(sys.executable, SHARED / "baselines" / script, *arguments)


def plain_rates(variant: str = "wca", batches: int = 2) -> dict[str, float]:
    """The plain MPBFN's cases a second, in training and in prediction."""
    output = baseline("plain_mpbfn.py", "--variant", variant, "--batches", batches).output
    return {phase: float(rate) for phase, rate in re.findall(r"(\w+): (\d+)", output)}


def score(kind: str, predictions: Path, gold: Path) -> dict[str, float]:
    """The independent scorer's figures."""
    return json.loads(baseline("score.py", kind, predictions, gold).output)


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}" if whole else ""


def table(title: str, header: list[str], rows: list[list[object]]) -> None:
    """Print Markdown, ready for the docs."""
    print(f"\n## {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)

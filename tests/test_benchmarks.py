import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "benchmarks"
# These run in their peers' own environments.
APART = {f"peer_{name}" for name in ("annif", "fasttext", "libmultilabel", "omikuji")}


def test_every_benchmark_can_be_imported(shared):
    names = sorted({path.stem for path in FOLDER.glob("*.py")} - APART)
    command = [sys.executable, "-c", f"import {', '.join(names)}"]
    done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr

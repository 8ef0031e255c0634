import json
import os
import resource
import subprocess
import sys

import pytest

import decisis
from decisis.learning import model_file
from decisis.text.hashing import hash_terms


def test_a_model_opens_on_a_full_disk_with_no_kernel_cached(quick_models, tmp_path):
    """The limit lets Numba write its small index files, and none of the compiled code."""
    command = [sys.executable, "-c", "from decisis.cli.app import main; main()"]
    done = subprocess.run(
        [*command, "info", quick_models["subjects"], "--json"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["task"] == "subjects"
    assert not list(tmp_path.rglob("*.nb?"))


def test_a_cached_kernel_loads_without_the_compiler():
    program = (
        "import sys; from decisis.text.hashing import hash_terms; hash_terms(['law']); "
        "print('numba.np.arrayobj' in sys.modules)"
    )
    hash_terms(["law"])
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("False\n", "")


def test_a_failure_of_the_machine_is_not_called_damage(quick_models, monkeypatch):
    def fail(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(model_file.Pipeline, "of", fail)
    with pytest.raises(PermissionError):
        decisis.load(quick_models["subjects"])
    monkeypatch.setattr(model_file, "safe_open", fail)
    with pytest.raises(decisis.DecisisError, match=r"cannot be read \(Permission denied\)"):
        decisis.load(quick_models["subjects"])


def hashed_by(prelude="", **environment):
    """Runs one kernel in a new process, and gives how often it came from the cache."""
    program = (
        f"{prelude}\nfrom decisis.text.hashing import hash_packed, hash_terms\n"
        "print(hash_terms(['law'])[0], len(hash_packed.stats.cache_hits))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        env=os.environ | environment,
    )
    assert done.stderr == ""
    hashed, hits = map(int, done.stdout.split())
    assert hashed == hash_terms(["law"])[0]
    return hits


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_half_a_cached_file_is_replaced(tmp_path, suffix):
    hashed_by(NUMBA_CACHE_DIR=str(tmp_path))
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:100])
    assert [hashed_by(NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2)] == [0, 1]


def test_kernels_run_where_no_folder_can_be_written(tmp_path):
    prelude = (
        "import os, tempfile; os.access = lambda path, mode: mode == os.F_OK\n"
        "def refuse(*_, **__): raise PermissionError\n"
        "tempfile.mkdtemp = tempfile.TemporaryFile = refuse"
    )
    assert hashed_by(prelude, NUMBA_CACHE_DIR=str(tmp_path)) == 0


@pytest.mark.parametrize(
    "moved",
    [
        "from numba.core import caching; del caching.Cache",
        "from numba.core.base import BaseContext as C; C.refresh = property(C.refresh.__get__)",
    ],
)
def test_kernels_load_where_numba_has_changed_its_internals(moved):
    hash_terms(["law"])
    assert hashed_by(moved) == 1

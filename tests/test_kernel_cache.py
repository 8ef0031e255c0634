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


def test_kernels_run_where_numba_has_moved_its_internals():
    program = (
        "from numba.core import caching; del caching.Cache; "
        "from decisis.text.hashing import hash_terms; print(hash_terms(['law'])[0])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{hash_terms(['law'])[0]}\n", "")

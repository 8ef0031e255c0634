"""Finding Numba a folder for the compiled kernels."""

import atexit
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any


def provide_kernel_cache() -> None:
    """Numba tries NUMBA_CACHE_DIR, the package and the user's cache, and raises if all fail."""
    home_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    places = [Path(__file__).with_name("__pycache__")]
    if Path(home_cache).is_absolute():  # a user with no home would get a folder named "~"
        places.append(Path(home_cache, "numba"))
    if named := os.environ.get("NUMBA_CACHE_DIR"):
        places.append(Path(named).absolute())
    if any(map(_is_writable, places)):
        return
    import shutil
    import tempfile

    try:  # The cache holds machine code, so a shared folder would let other users inject their own.
        folder = os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(prefix="decisis-kernels-")
    except OSError:
        with suppress(Exception):  # it uses Numba's internals, which may have moved
            _do_without_a_folder()
        return
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if "numba" in sys.modules:
        sys.modules["numba"].config.reload_config()


def _do_without_a_folder() -> None:
    from numba.core.dispatcher import Dispatcher

    enable = Dispatcher.enable_caching

    def enable_if_possible(kernel: Any) -> None:
        with suppress(RuntimeError):
            enable(kernel)

    Dispatcher.enable_caching = enable_if_possible  # type: ignore[method-assign,assignment]


def _is_writable(folder: Path) -> bool:
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK)

"""Numba's cache of compiled kernels, on a read-only install and on a full disk."""

import atexit
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any


def provide_kernel_cache() -> None:
    """Numba tries the package's folder, then the user's cache, and raises if it can use neither."""
    home_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    places = (Path(__file__).with_name("__pycache__"), Path(home_cache, "numba"))
    if os.environ.get("NUMBA_CACHE_DIR") or any(map(_is_writable, places)):
        return
    import shutil
    import tempfile

    # The cache holds machine code, so a shared folder would let other users inject their own.
    folder = os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(prefix="decisis-kernels-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if "numba" in sys.modules:
        sys.modules["numba"].config.reload_config()


def tolerate_unsaved_kernels() -> None:
    """Numba raises from a kernel's first call if it cannot save the code that it has compiled."""
    from numba.core.caching import IndexDataCacheFile

    save = IndexDataCacheFile.save

    def save_if_possible(cache: Any, *entry: Any) -> None:
        try:
            save(cache, *entry)
        except OSError:
            # The index is written first, and would point at the code of an earlier release.
            with suppress(OSError):
                Path(cache._index_path).unlink()

    IndexDataCacheFile.save = save_if_possible  # type: ignore[method-assign]


def _is_writable(folder: Path) -> bool:
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK)

"""Numba's cache of compiled kernels: quick to load, on a read-only install and on a full disk."""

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


def load_kernels_without_the_compiler() -> None:
    """Before it looks in its cache, Numba imports all that it can compile, which takes 0.1 s.

    Our kernels take and return only arrays and numbers, so their code needs just the runtime.
    If a kernel is not in the cache, the compiler does those imports itself.
    """
    from numba.core.caching import Cache
    from numba.core.runtime.nrt import rtsys

    load = Cache.load_overload

    def load_quickly(cache: Any, signature: Any, context: Any) -> Any:
        if not cache._py_func.__module__.startswith("decisis."):
            return load(cache, signature, context)
        context.refresh = lambda: rtsys.initialize(context)  # Numba's compiler lock is held
        try:
            return load(cache, signature, context)
        finally:
            del context.refresh

    Cache.load_overload = load_quickly  # type: ignore[method-assign]


def _is_writable(folder: Path) -> bool:
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK)

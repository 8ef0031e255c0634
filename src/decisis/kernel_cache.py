"""Numba's cache of compiled kernels: quick to load, on a read-only install and on a full disk."""

import atexit
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

# The quick way of loading uses its internals. A later release loads kernels in the usual way.
NEWEST_NUMBA_TRIED = (0, 68)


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


def adapt_numba() -> None:
    """Both changes use Numba's internals. Where those have moved, it works in its usual way."""
    for change in _tolerate_unsaved_kernels, _load_kernels_without_the_compiler:
        with suppress(ImportError, AttributeError):
            change()


def _tolerate_unsaved_kernels() -> None:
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


def _load_kernels_without_the_compiler() -> None:
    """To load a cached kernel, Numba imports all that it can compile, which takes 0.2 s.

    Our kernels take and return only arrays and numbers, so their code needs just the runtime's C
    functions. If a kernel is not in the cache, the compiler does those imports itself.
    """
    import numba

    if numba.version_info.short > NEWEST_NUMBA_TRIED:
        return
    from llvmlite.binding import add_symbol
    from numba.core import environment
    from numba.core.caching import Cache
    from numba.core.runtime._nrt_python import c_helpers

    for name, address in c_helpers.items():  # as `rtsys.initialize` does, before it compiles
        add_symbol(name if name.startswith("_") else f"NRT_{name}", address)
    load, rebuild = Cache.load_overload, environment._rebuild_env
    environments = environment.Environment._memo

    def rebuild_quickly(module: str, constants: Any, name: str) -> Any:
        """Only object mode reads a module's globals."""
        if module in sys.modules or name in environments:
            return rebuild(module, constants, name)
        made = environments[name] = environment.Environment({"__name__": module})
        made.consts[:], made.env_name = constants, name
        return made

    def load_quickly(cache: Any, signature: Any, context: Any) -> Any:
        if not str(cache._py_func.__module__).startswith("decisis."):
            return load(cache, signature, context)
        # Numba's compiler lock is held, so no other thread sees these.
        context.refresh, environment._rebuild_env = lambda: None, rebuild_quickly
        try:
            return load(cache, signature, context)
        finally:
            del context.refresh
            environment._rebuild_env = rebuild

    Cache.load_overload = load_quickly  # type: ignore[method-assign]


def _is_writable(folder: Path) -> bool:
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK)

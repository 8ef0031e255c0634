"""Changes to how Numba loads our cached kernels: quickly, and in spite of a damaged cache."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

# The quick way of loading uses its internals. A later release loads kernels in the usual way.
NEWEST_NUMBA_TRIED = (0, 68)


def adapt_numba() -> None:
    """Each change uses Numba's internals. Where those have moved, it works in its usual way."""
    for change in _load_kernels_without_the_compiler, _tolerate_a_broken_cache:
        with suppress(Exception):
            change()


def _is_ours(cache: Any) -> bool:
    """The caller's own kernels are left to Numba."""
    function = getattr(cache, "_py_func", None)
    return str(getattr(function, "__module__", "")).startswith("decisis.")


def _tolerate_a_broken_cache() -> None:
    """Numba raises on a full disk, and for ever after a power cut has left half a file."""
    from numba.core.caching import Cache

    def if_possible(method: Callable[..., Any]) -> Callable[..., Any]:
        def tolerant(cache: Any, *arguments: Any, **named: Any) -> Any:
            try:
                return method(cache, *arguments, **named)
            except Exception:
                if not _is_ours(cache):
                    raise
            # The index is written before the code, and might point at that of an earlier release.
            with suppress(OSError, AttributeError):
                Path(cache._cache_file._index_path).unlink()
            return None  # for a load, this means that the kernel is compiled again

        return tolerant

    for name in "load_overload", "save_overload":
        setattr(Cache, name, if_possible(getattr(Cache, name)))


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
        # Numba's compiler lock is held, so no other thread sees these.
        context.refresh, environment._rebuild_env = lambda: None, rebuild_quickly
        try:
            return load(cache, signature, context)
        finally:
            del context.refresh
            environment._rebuild_env = rebuild

    def load_either_way(cache: Any, *arguments: Any, **named: Any) -> Any:
        if _is_ours(cache):
            with suppress(Exception):
                return load_quickly(cache, *arguments, **named)
        return load(cache, *arguments, **named)

    Cache.load_overload = load_either_way  # type: ignore[method-assign,assignment]

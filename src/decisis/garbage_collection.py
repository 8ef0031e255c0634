"""Running Python's cycle collector less often, where it costs much time and frees nothing."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """Affects the whole process. Scanning Numba's modules takes 40% of a short command's time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # skips the collection at exit


@contextmanager
def collection_paused() -> Iterator[None]:
    """For code that makes many objects without cycles, such as a chunk's judgment answers."""
    if was_enabled := gc.isenabled():  # otherwise another thread may enable it in between
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

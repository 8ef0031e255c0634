"""Settings of the whole process, which a command may change and a library may not."""

import os
import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

from decisis.garbage_collection import collect_rarely

# SciPy reads every attribute of NumPy, and so imports these: a tenth of a short command's time.
UNUSED_MODULES = ("numpy.f2py", "numpy.testing")


def tune_process() -> None:
    collect_rarely()
    # OpenBLAS's threads busy-wait once it is imported, on cores that our own threads need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in UNUSED_MODULES:
        _import_lazily(name)


def _import_lazily(name: str) -> None:
    """The submodule's code runs when one of its attributes is first read."""
    if name in sys.modules or not (spec := find_spec(name)) or not spec.loader:
        return
    spec.loader = LazyLoader(spec.loader)
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    package, _, attribute = name.rpartition(".")
    setattr(sys.modules[package], attribute, module)

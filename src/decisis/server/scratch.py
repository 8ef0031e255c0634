"""Hidden folders in the workspace for uploads and half-made stores, which outlive no process."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from decisis.files import create_locked, remove_if_abandoned, unwritable

_PREFIX, _SUFFIX, _LOCK = ".decisis-", ".scratch", "lock"
# Its standard input ends when the service does, even by kill -9.
_CLEANER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def scratch_folder(workspace: Path) -> Iterator[Path]:
    """A private, empty folder. If this process is killed, another that waits for it deletes it."""
    with ExitStack() as stack:
        try:
            workspace.mkdir(mode=0o700, parents=True, exist_ok=True)
            outer = Path(stack.enter_context(TemporaryDirectory(_SUFFIX, _PREFIX, workspace)))
            cleaner = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _CLEANER, outer],
                stdin=subprocess.PIPE,
                start_new_session=True,  # so that a signal to the service's group spares it
            )
            stack.enter_context(cleaner)
            stack.enter_context(create_locked(outer / _LOCK))
            (folder := outer / "files").mkdir()
        except OSError as error:
            raise unwritable(workspace, error) from error
        yield folder


def remove_abandoned_scratch(workspace: Path) -> None:
    """For when the cleaner died too, as in a power cut or a killed container."""
    for folder in workspace.glob(f"{_PREFIX}*{_SUFFIX}"):
        remove_if_abandoned(folder / _LOCK)
        if not (folder / _LOCK).exists():
            shutil.rmtree(folder, ignore_errors=True)

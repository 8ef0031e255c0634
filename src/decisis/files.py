"""Safe file writes: atomic, private to the owner, and never over a store of another kind."""

import errno
import glob
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from decisis.errors import DecisisError, InputError
from decisis.file_kinds import FileKind, kind_of

PathLike = str | os.PathLike[str]


_PARTIAL_ENDING = f"{8 * '[0-9a-f]'}.partial"
_SQLITE_SIDE_FILE = re.compile(r"-(wal|shm|journal)$")


def unwritable(target: PathLike, cause: object) -> DecisisError:
    return DecisisError(
        f"{target}: cannot be written ({getattr(cause, 'strerror', None) or cause}). "
        "Check the path, its permissions and the free space.",
        "unwritable",
    )


def cannot_be_read(path: PathLike, error: OSError) -> str:
    return f"{path}: cannot be read ({error.strerror or error})."


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def check_writable(target: PathLike) -> None:
    """Fail before long work starts. Devices and pipes are refused, as renaming replaces them."""
    try:
        if Path(target).exists() and not Path(target).is_file():
            raise unwritable(target, "it is a folder or a device")
        folder = next(parent for parent in Path(target).resolve().parents if parent.exists())
    except (OSError, RuntimeError) as error:
        raise unwritable(target, error) from error
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise unwritable(target, f"{folder} is no folder that may be written to")


def check_replaceable(target: PathLike, by: FileKind | None = None) -> None:
    """Only its own kind may replace a store, and a model replaces nothing but a model.

    A damaged model may have lost its signature, so its extension is enough.
    """
    path = Path(target)
    try:
        found = kind_of(path)
        if kind_of(Path(_SQLITE_SIDE_FILE.sub("", str(path)))) == FileKind.DATABASE:
            found = FileKind.DATABASE
        holds_data = path.is_file() and path.stat().st_size and path.suffix != ".decisis"
    except OSError as error:
        raise unwritable(target, error) from error
    if found != by and (found or (by == FileKind.MODEL and holds_data)):
        # With the model's name forgotten, as in `-o *.jsonl`, the target is the first corpus.
        what = found or "no model, and perhaps also an input"
        cause = f"{target} is {what}. Choose another name, or it would be lost."
        raise InputError(cause, "would-overwrite")


@contextmanager
def replacing(target: PathLike, *, private: bool = True) -> Iterator[Path]:
    """Yield a temporary path beside `target`, and rename it to `target` if the block succeeds.

    A file keeps its permissions. A new one is the owner's alone, unless `private` is False.
    """
    check_writable(target)
    final = Path(target).resolve()
    stem = f".{final.name[:60]}."
    partial = final.with_name(f"{stem}{secrets.token_hex(4)}.partial")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        for earlier in final.parent.glob(f"{glob.escape(stem)}{_PARTIAL_ENDING}"):
            remove_if_abandoned(earlier)  # it may hold text that has since been withdrawn
        with create_locked(partial, 0o600 if private else 0o666) as lock:
            if final.exists():
                partial.chmod(final.stat().st_mode)
            yield partial
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            check_replaceable(target, kind_of(partial))
            if sys.platform == "win32":  # where an open file cannot be renamed
                lock.close()
            partial.replace(final)
    except OSError as error:
        raise unwritable(target, error) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def create_locked(path: Path, mode: int = 0o600) -> IO[bytes]:
    """A new file, which `remove_if_abandoned` leaves alone for as long as it is open."""
    file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb")
    if sys.platform != "win32":  # Windows deletes no open file, so it needs no lock
        import fcntl

        with suppress(OSError):  # a file system without locks
            fcntl.flock(file, fcntl.LOCK_EX)
    return file


def remove_if_abandoned(path: Path) -> None:
    """Remove a file of `create_locked` whose process was killed."""
    with suppress(OSError):
        if sys.platform != "win32":
            import fcntl

            with path.open("rb+") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        path.unlink()


def remove_partial_files(folder: Path) -> None:
    """Remove what killed runs had begun to write, in or below `folder`."""
    for partial in folder.rglob(f".*.{_PARTIAL_ENDING}"):
        remove_if_abandoned(partial)

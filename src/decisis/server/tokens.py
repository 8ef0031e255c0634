"""Named access tokens. Their file holds only hashes, one a line: HASH ROLE[,ROLE] NAME."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from decisis.errors import InputError
from decisis.file_kinds import FileKind
from decisis.files import check_replaceable, replacing
from decisis.progress import log


class Role(StrEnum):
    PREDICT = "predict"
    REVIEW = "review"
    TRAIN = "train"
    MANAGE = "manage"


@dataclass(frozen=True)
class Caller:
    """`name` is None on a loopback service without tokens, where everything is allowed."""

    name: str | None
    roles: frozenset[Role]


LOCAL = Caller(None, frozenset(Role))
_NAME = r"[^\x00-\x1f\x7f]{1,100}"
_ROLE = f"(?:{'|'.join(Role)})"
_LINE = re.compile(rf"([0-9a-f]{{64}})\s+({_ROLE}(?:,{_ROLE})*)\s+({_NAME})")


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def read_tokens(path: Path) -> dict[str, Caller]:
    """Callers by their token's hash. A bad line or file is logged, and grants no access."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeError):
        log.error("%s: cannot be read as UTF-8 text, so no token is valid.", path)
        return {}
    callers = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if match := _LINE.fullmatch(line):
            callers[match[1]] = Caller(match[3], frozenset(map(Role, match[2].split(","))))
        elif line and not line.startswith("#"):
            log.error("%s, line %d: not HASH ROLE[,ROLE] NAME; ignored.", path, number)
    return callers


def issue_token(path: Path, name: str, roles: Iterable[Role]) -> str:
    """Make a token for `name`, revoking any earlier token of that name."""
    name, token = name.strip(), secrets.token_urlsafe(32)
    if not re.fullmatch(_NAME, name) or not name.isprintable():
        raise InputError("A token's name is one line of 1 to 100 characters.", "bad-value")
    check_replaceable(path, FileKind.TOKENS)
    lines = path.read_text("utf-8-sig", "replace").splitlines() if path.is_file() else []
    entries = [line for line in map(str.strip, lines) if line and not line.startswith("#")]
    if entries and not any(map(_LINE.fullmatch, entries)):
        raise InputError(f"{path} is no token file. Choose another name.", "would-overwrite")
    kept = [line for line in lines if not (m := _LINE.fullmatch(line.strip())) or m[3] != name]
    with replacing(path) as partial:
        new = f"{hash_token(token)} {','.join(sorted(set(roles)))} {name}"
        partial.write_text("".join(f"{line}\n" for line in [*kept, new]), "utf-8")
    return token

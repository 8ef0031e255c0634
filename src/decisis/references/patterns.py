"""Compiling the long patterns that run at every citation."""

import re

_OPTIONAL_GROUP = re.compile(r"(?<!\\)\)\?(?![?+])")


def compile_unrolled(pattern: str) -> re.Pattern[str]:
    """Write `(?:x)?` as `(?:x|)`, which `re` matches without allocating a loop's state.

    Only for patterns whose optional groups do not capture, since those would then always match.
    """
    return re.compile(_OPTIONAL_GROUP.sub("|)", pattern))

"""The citations that scanners produce."""

from collections.abc import Callable
from dataclasses import dataclass

Provision = tuple[str, str]
"""A section and a subsection. Either may be empty."""

NO_ACT = ""  # the `act` of a contract or report, whose clauses are dropped from the result
MAX_LENGTH = 600  # characters; this bound keeps scanning linear on any text
CACHE_SIZE = 1 << 16  # entries in each cache of parsed names, which recur throughout a corpus


@dataclass(slots=True)
class Citation:
    """A stretch of text that names an act, provisions of one, or both.

    `act` is None until it is resolved. `units` say how the act is divided (sections, articles), so
    that a bare article does not attach to an act that has sections. An act that is mentioned in
    passing has none.
    """

    start: int
    end: int
    act: str | None
    units: tuple[str, ...]
    provisions: tuple[Provision, ...] = ()
    alias: str | None = None  # the short name that the text gives the act here
    doubtful: bool = False  # it may number something else, so it needs an act that the text cites
    guessed: bool = False

    @property
    def section(self) -> str:
        """The first one cited. Empty if there is none, or only a subsection."""
        return self.provisions[0][0] if self.provisions else ""


Reader = Callable[[str, int, int], Citation | None]
"""From a text, a cue's offset and the end of the last citation, to the citation at that cue."""

"""The passage of a document that best shows why it was found."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from decisis.similar.entries import Excerpt
from decisis.similar.full_text import Phrase
from decisis.text.characters import HAN, lower_keeping_offsets
from decisis.text.normalising import normalise

LENGTH, LEAD = 240, 60  # characters of a passage, and of those before its first match
MAX_MATCHES = 40  # of each phrase, from the start of the document
_WORD_CHARACTER = rf"[^\W_{HAN}]"


def best_passage(text: str, phrases: Sequence[Phrase], needed: Sequence[Phrase]) -> Excerpt | None:
    """The stretch with the most different `phrases`. One of the `needed` outweighs the others."""
    normalised = normalise(text)
    lowered = lower_keeping_offsets(normalised.text)
    found = sorted(
        (*match.span(), at)
        for at, phrase in enumerate([*needed, *phrases])
        for _, match in zip(range(MAX_MATCHES), _pattern(phrase).finditer(lowered), strict=False)
    )
    if not found:
        return None

    def window(first: int) -> list[tuple[int, int, int]]:
        return found[first : bisect_left(found, (found[first][0] + LENGTH - LEAD,))]

    def worth(first: int) -> tuple[int, int]:
        kinds = {at for *_, at in window(first)}
        return sum(at < len(needed) for at in kinds), len(kinds)

    marks = [normalised.span(a, b) for a, b, _ in window(max(range(len(found)), key=worth))]
    first, last = marks[0][0], max(end for _, end in marks)
    start, end = max(0, first - LEAD), min(len(text), max(last, first + LENGTH - LEAD))
    start = text.find(" ", start, first) + 1 or start if start else 0
    end = space if end < len(text) and (space := text.rfind(" ", last, end)) > 0 else end
    shown = text[start:end].encode(errors="replace").decode()
    return Excerpt(start=start, end=end, text=shown, marks=sorted(set(marks)))


def _pattern(phrase: Phrase) -> re.Pattern[str]:
    """It begins with the first token itself, which lets the regex engine skip ahead."""
    first, *others = phrase.tokens
    pattern = first + (f"(?<!{_WORD_CHARACTER}{first})" if _is_word(first) else "")
    pattern += "".join(rf"[\W_]*{token}" for token in others)
    if _is_word(phrase.tokens[-1]):
        pattern += f"{_WORD_CHARACTER}*" if phrase.open_ended else f"(?!{_WORD_CHARACTER})"
    return re.compile(pattern)


def _is_word(token: str) -> bool:
    return bool(re.match(_WORD_CHARACTER, token))

"""The languages that a model or index has seen, so that it can decline a text in another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from decisis.corpus.records import Document
from decisis.languages.detection import english_name, other_language


class LanguageTally:
    """Adds a language's code to `known` once `least` texts were clearly in it."""

    def __init__(self, known: list[str], least: int = 1) -> None:
        self.known, self._least, self._counts = known, least, Counter[str]()

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            if code := other_language(document.text, self.known):
                self._counts[code] += 1
                if self._counts[code] == self._least:
                    self.known.append(code)
            yield document


def declining(text: str, known: list[str], holder: str) -> dict[str, Any]:
    """An answer's `reason` and `language`, if the text is to be declined.

    `holder` is "model" or "index". One that knows no language declines none.
    """
    if not (code := known and other_language(text, known)):
        return {}
    return declined(code, f"this {holder} has seen only {' and '.join(map(english_name, known))}")


def declined(code: str, cause: str) -> dict[str, Any]:
    return {"reason": f"The text is in {english_name(code)}, and {cause}.", "language": code}

"""The languages that a model or index has seen, so that it can decline a text in another."""

from collections import Counter
from collections.abc import Iterable, Iterator

from decisis.corpus.records import Document
from decisis.languages.detection import english_name, other_language


class LanguageTally:
    """A language is `known` once `least` texts were clearly in it."""

    def __init__(self, least: int = 1, known: Iterable[str] = ()) -> None:
        self._least, self._counts = least, Counter[str]()
        self.known = list(known)

    def add(self, text: str) -> None:
        if code := other_language(text, self.known):
            self._counts[code] += 1
            if self._counts[code] == self._least:
                self.known.append(code)

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self.add(document.text)
            yield document


def why_declined(text: str, known: list[str], holder: str) -> str | None:
    """`holder` is "model" or "index". One that knows no language declines none."""
    if not (code := known and other_language(text, known)):
        return None
    names = " and ".join(map(english_name, known))
    return f"The text is in {english_name(code)}, and this {holder} has seen only {names}."

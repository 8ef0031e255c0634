"""What the text pipeline needs to know about a language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from decisis.languages.findings import Circumstance, Defendant, Quantity, SubjectPhrase
from decisis.text.tokens import Tokens

# Models store this text's tokens, to notice if a later stemmer or segmenter gives other ones.
PROBE = "Organizations generously dying; szerződések felmondásáról; 被告人盗窃他人财物"


@dataclass(frozen=True)
class Language:
    """A language's folder exports one as LANGUAGE. An extractor that it omits finds nothing."""

    code: str
    name: str
    tokenize: Callable[[Sequence[str]], Tokens]
    subject_phrase: Callable[[str], SubjectPhrase | None] = lambda text: None
    quantities: Callable[[str], list[Quantity]] = lambda text: []
    totals: Callable[[str, list[Quantity]], dict[tuple[str, str], float]] = lambda text, found: {}
    """The sum of the quantities, by unit and kind."""
    circumstances: Callable[[str], list[Circumstance]] = lambda text: []
    defendants: Callable[[str], list[Defendant]] = lambda text: []
    tie_to_defendants: Callable[
        [str, list[Quantity], list[Circumstance]], tuple[list[Quantity], list[Circumstance]]
    ] = lambda text, quantities, circumstances: (quantities, circumstances)
    """The same findings, with their `defendants`."""
    stop_words: str = ""
    """Stop words, separated by spaces, that are ignored when subject phrases are compared."""

    def terms(self, text: str) -> list[str]:
        """One text's terms, such as stems, in order."""
        return self.tokenize([text]).of(0)

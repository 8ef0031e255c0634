"""The four edits. Each changes about `alpha` of a text's words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from decisis.languages.language import Language
from decisis.references.finding import find_references
from decisis.subjects.augmentation.thesaurus import Synonyms
from decisis.subjects.settings import Edit
from decisis.text.hashing import hash_terms
from decisis.text.rewriting import rewrite
from decisis.text.tokens import Tokens

# Shorter words are taken for stop words. Counted in UTF-8 bytes, so that Chinese words qualify.
SHORTEST_REPLACED = 4


@dataclass(frozen=True)
class Augmenter:
    """Makes edited copies of a text. Law references and `protected` phrases stay whole."""

    language: Language
    alpha: float
    synonyms: Synonyms = field(default_factory=dict)
    protected: Sequence[str] = ()

    def copies(self, text: str, edits: Sequence[Edit], random: np.random.Generator) -> list[str]:
        """One copy for each of `edits`."""
        tokens = self.language.tokenize([text])
        editable = self._unprotected(text, tokens)
        wanted = max(1, round(self.alpha * len(tokens.ids)))
        spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
        has_synonyms = np.array(
            [len(t.encode()) >= SHORTEST_REPLACED and t in self.synonyms for t in tokens.terms],
            bool,
        )
        replaceable = editable[has_synonyms[tokens.ids[editable]]]

        def sample(indices: NDArray[Any]) -> list[int]:
            return random.permutation(indices)[:wanted].tolist()

        def word(index: int) -> str:
            return text[slice(*spans[index])]

        def synonym(index: int) -> str:
            choices = self.synonyms[tokens.terms[tokens.ids[index]]]
            return choices[int(random.random() * len(choices))]

        def changes(edit: Edit) -> dict[int, str]:
            """The replacement text for some words, by their index."""
            if edit == "deletion":
                return dict.fromkeys(sample(editable), "")
            if edit == "synonyms":
                return {index: synonym(index) for index in sample(replaceable)}
            if edit == "insertion":
                pairs = zip(sample(editable), sample(replaceable), strict=False)
                return {index: f"{word(index)} {synonym(source)}" for index, source in pairs}
            order = random.permutation(editable)[: max(2, wanted)].tolist()
            pairs = zip(order[::2], order[1::2], strict=False)
            return {a: word(b) for pair in pairs for a, b in (pair, pair[::-1])}

        def edited(changed: dict[int, str]) -> str:
            return rewrite(text, [(*spans[i], changed[i]) for i in sorted(changed)]).text

        return [edited(changes(edit)) for edit in edits]

    def _unprotected(self, text: str, tokens: Tokens) -> NDArray[np.int64]:
        """The indices of the words that may change."""
        editable = np.ones(len(tokens.ids), bool)
        for reference in find_references(text, self.language):
            first = np.searchsorted(tokens.ends, reference.start, "right")
            editable[first : np.searchsorted(tokens.starts, reference.end)] = False
        stems, phrases = tokens.hashes, self.language.tokenize(self.protected)
        for phrase in filter(None, map(phrases.of, range(len(self.protected)))):
            wanted = hash_terms(phrase)
            for start in np.flatnonzero(stems == wanted[0]):
                if np.array_equal(stems[start : start + len(wanted)], wanted):
                    editable[start : start + len(wanted)] = False
        return np.flatnonzero(editable)

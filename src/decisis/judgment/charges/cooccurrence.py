"""Which charges and articles occur together in the training cases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.hyperparameters import Decision


@dataclass(frozen=True)
class Cooccurrence:
    """`counts` has a row for each charge, and a column for each charge and then each article."""

    counts: NDArray[np.float32]

    @classmethod
    def of(cls, charges: Flags, articles: Flags) -> "Cooccurrence":
        both = csr_array(np.hstack([charges, articles]), dtype=np.float32)
        return cls((both[:, : charges.shape[1]].T @ both).toarray())

    @cached_property
    def support(self) -> Floats:
        """The number of cases of each charge."""
        return self.counts.diagonal()

    @cached_property
    def other_charges(self) -> Floats:
        """The share of each charge's cases that have each other charge, smoothed towards 0."""
        others = self.counts[:, : len(self.counts)] - np.diag(self.support)
        return others / (self.support[:, None] + 2)

    @cached_property
    def citations(self) -> Floats:
        """The share of each charge's cases that cite each article."""
        return self.counts[:, len(self.counts) :] / np.maximum(self.support, 1)[:, None]

    @cached_property
    def main_articles(self) -> NDArray[np.int64]:
        """Each charge's most cited article. A tie goes to the one that other charges cite less."""
        return (self.citations - 1e-3 * self.citations.sum(axis=0) / len(self.counts)).argmax(1)

    @cached_property
    def own_articles(self) -> list[list[int]]:
        """Those cited for a charge itself, not for its cases' other charges. The main one leads."""
        others, cited = np.hsplit(self.counts, [len(self.counts)])
        main = np.eye(cited.shape[1])[self.main_articles]
        own = cited - (others - np.diag(self.support)) @ main
        usual = (
            (own >= Decision.min_citation_share * self.support[:, None]) & (own > 1) & (main == 0)
        )
        return [
            [first, *np.flatnonzero(row).tolist()]
            for first, row in zip(self.main_articles.tolist(), usual, strict=True)
        ]

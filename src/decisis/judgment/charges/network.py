"""MPBFN-WCA, blended into the charges and articles on request, if held-out cases favour it.

It reads the same masked text as the SVMs, so names and amounts cannot move the answer through it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import BaseModel, Field

from decisis.errors import require_extra
from decisis.judgment import hyperparameters
from decisis.judgment.arrays import Flags, Floats
from decisis.judgment.settings import JudgmentSettings
from decisis.judgment.training_set import TrainingSet
from decisis.learning.model_file import ModelFile
from decisis.progress import log

if TYPE_CHECKING:
    from decisis.judgment.networks.method import NetworkMethod

TASKS = ("charge", "article")


class NetworkDetails(BaseModel):
    share: float = Field(gt=0, le=1)
    labels: dict[str, list[str]]
    details: dict[str, Any]


@dataclass(frozen=True)
class Network:
    """`share` is its weight in each probability. `names` are the whole model's labels, by task."""

    method: "NetworkMethod"
    share: float
    names: Sequence[list[str]]

    @classmethod
    def fit(cls, training: TrainingSet, svms: Sequence[Floats]) -> "Network | None":
        """`svms` are out-of-fold probabilities. One fold is for early stopping and comparing."""
        from decisis.judgment.networks.method import NetworkMethod

        cases, labels = training.cases, (training.charges, training.articles)
        random, fold = np.random.default_rng(training.settings.seed), training.held_out[0]
        held = random.permutation(np.flatnonzero(fold))
        stop_count = min(len(held) // 2, hyperparameters.Network.max_stopping_cases)
        stopping, compared = np.split(held, [stop_count])
        fitted, stopped = ([cases[i] for i in rows] for rows in (np.flatnonzero(~fold), stopping))
        method = NetworkMethod.fit(fitted, stopped, _network_settings(training.settings))
        network = cls(method, 1, [task.names for task in labels])
        svms = [table[compared] for table in svms]
        own = network.blend([cases[i].text for i in compared], svms)
        truth = np.hstack([task.truth[compared] for task in labels])
        share = helpful_share(np.hstack(own), np.hstack(svms), truth)
        log.info("The network %s.", f"gets a share of {share}" if share else "did not help")
        return replace(network, share=share) if share else None

    def blend(self, texts: Sequence[str], svms: Sequence[Floats]) -> list[Floats]:
        own, labels = self.method.probabilities(texts), self.method.labels
        blended = [(1 - self.share) * table for table in svms]
        for task, names, table in zip(TASKS, self.names, blended, strict=True):
            table[:, list(map(names.index, labels[task]))] += self.share * own[task]
        return blended

    def details(self) -> dict[str, Any]:
        own = self.method.summary()
        return NetworkDetails(share=self.share, labels=own.labels, details=own.details).model_dump()

    @classmethod
    def restore(cls, file: ModelFile) -> "Network | None":
        header = file.header
        if header.details["network"] is None:
            return None
        require_extra("judgment", "torch", f"{file.path} holds a network, and so")
        from decisis.judgment.networks.method import NetworkMethod

        stored = NetworkDetails.model_validate(header.details["network"])
        keys = [f"{task}s" for task in TASKS]
        if any(set(stored.labels[key]) - set(header.labels[key]) for key in keys):
            raise file.damaged("its network's labels")
        settings = _network_settings(JudgmentSettings.parse(header.settings)).model_dump(
            mode="json"
        )
        own = file.with_header(settings=settings, labels=stored.labels, details=stored.details)
        return cls(NetworkMethod.restore(own), stored.share, [header.labels[key] for key in keys])


def helpful_share(own: Floats, svms: Floats, truth: Flags) -> float:
    """The share that cuts the squared error most, or 0 if the cut is within two standard errors."""
    alone, shares = ((svms - truth) ** 2).sum(axis=1), hyperparameters.Network.shares
    gains = {s: alone - ((s * own + (1 - s) * svms - truth) ** 2).sum(axis=1) for s in shares}
    share = max(gains, key=lambda s: gains[s].mean())
    return share if gains[share].mean() > 2 * gains[share].std() / len(truth) ** 0.5 else 0.0


def _network_settings(settings: JudgmentSettings) -> JudgmentSettings:
    return settings.model_copy(update={"method": "mpbfn-wca", "segmented": False})

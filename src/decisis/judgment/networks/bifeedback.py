"""The multi-perspective bi-feedback decoder (eq. 4-11, 17-19), over any acyclic graph of tasks.

Each task predicts the tasks after it (forward prediction), and is checked by their results
(backward verification). The paper multiplies probabilities and normalises; adding logits is equal.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import elu, logsigmoid

from decisis.judgment.networks.activations import tanh_in_place
from decisis.judgment.networks.attention import attend
from decisis.judgment.networks.graph import TaskGraph
from decisis.judgment.networks.linear import Projection
from decisis.judgment.networks.ragged import Ragged

Collocations = tuple[Tensor, Ragged]  # the distinct pairs' vectors, and each case's rows of them


class CollocationAttention(nn.Module):
    """Attends to a case's collocations with a task's semantic vector as the query."""

    def __init__(self, fact_size: int) -> None:
        super().__init__()
        self.keys = Projection(fact_size, fact_size, bias=False)
        self.mix = Projection(2 * fact_size, fact_size)

    def forward(self, collocations: Collocations, semantic: Tensor, fact: Tensor) -> Tensor:
        vectors, members = collocations
        keys = tanh_in_place(self.keys(vectors))
        context = attend(keys, vectors, semantic, members)  # eq. 17, 18
        return elu(self.mix(torch.cat([context, fact], 1)))  # eq. 19


class BiFeedbackDecoder(nn.Module):
    """MPBFN. Without `verification` it is MPFP; with `attention` it is MPBFN-WCA.

    Attention serves only the tasks that no other depends on. A layer's key is the number of its
    task ("1") or its edge ("1>2").
    """

    def __init__(
        self,
        graph: TaskGraph,
        classes: Sequence[int],
        fact_size: int,
        state_size: int,
        *,
        verification: bool,
        attention: bool,
    ) -> None:
        super().__init__()
        self.graph = graph
        self.heads, self.states, self.semantics = nn.ModuleDict(), nn.ModuleDict(), nn.ModuleDict()
        self.gates, self.attention = nn.ModuleDict(), nn.ModuleDict()
        for i, count in enumerate(classes):
            before, after = graph.before(i), graph.after(i)
            if not before:
                self.heads[f"{i}"] = Projection(fact_size, count)
            if after or (before and verification):
                self.states[f"{i}"] = states = Projection(count, state_size, bias=False)
                nn.init.normal_(states.weight)  # it is an embedding of the classes
            if after:
                self.semantics[f"{i}"] = Projection(state_size, fact_size, bias=False)
            for j in after:
                self.heads[f"{i}>{j}"] = Projection(fact_size, classes[j])
                if verification:
                    self.gates[f"{i}>{j}"] = Projection(state_size, count)
            if attention and any(not graph.after(j) for j in after):
                self.attention[f"{i}"] = CollocationAttention(fact_size)

    def forward(self, fact: Tensor, collocations: Collocations | None = None) -> list[Tensor]:
        tasks = range(len(self.graph.names))
        perspectives: list[list[Tensor]] = [[] for _ in tasks]
        logits, latent = [], {}
        for i in tasks:
            predictions = perspectives[i] or [self.heads[f"{i}"](fact)]
            logits.append(sum(predictions[1:], predictions[0]))  # eq. 9
            if f"{i}" in self.states:
                latent[i] = self.states[f"{i}"](logits[i].softmax(1))  # eq. 4
            if after := self.graph.after(i):
                semantic = elu(self.semantics[f"{i}"](latent[i]))  # eq. 5
                gated = attended = fact * semantic  # eq. 6
                if f"{i}" in self.attention:
                    attended = self.attention[f"{i}"](collocations, semantic, fact) * gated
                for j in after:  # eq. 7
                    head = self.heads[f"{i}>{j}"]
                    perspectives[j].append(head(gated if self.graph.after(j) else attended))
        for i, j in self.graph.edges if self.gates else ():  # eq. 8, 10, 11
            logits[i] = logits[i] + logsigmoid(self.gates[f"{i}>{j}"](latent[j]))
        return logits

"""A network with its vocabulary and labels: trains, predicts from raw text, saves and loads."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np
import torch

from decisis.errors import InputError
from decisis.judgment.networks import hardware
from decisis.judgment.networks.dependency_parse import parser_name
from decisis.judgment.networks.examples import Example, Examples
from decisis.judgment.networks.fact_law import FactLawNetwork
from decisis.judgment.networks.facts import Facts, tokenize_facts
from decisis.judgment.networks.graph import TaskGraph
from decisis.judgment.networks.lexicon import Lexicon
from decisis.judgment.networks.network import FactNetwork, Network
from decisis.judgment.networks.settings import RECURRENT, NetworkName, NetworkSettings
from decisis.judgment.networks.statutes import Statutes, article_texts, read_articles
from decisis.judgment.networks.trainer import Trainer, TrainingSet
from decisis.judgment.networks.words import require_spaces
from decisis.judgment.single_label import Probabilities
from decisis.learning.hashes import digest
from decisis.learning.model_file import Arrays, ModelFile
from decisis.learning.vocabulary import Vocabulary

# A batch encodes each distinct word or pair once, so larger is faster, except for a GRU.
PREDICTION_BATCH, RECURRENT_BATCH = 512, 128
# Tokenising holds the GIL, so threads take turns at it while the others run the network.
_tokenizer_lock = threading.Lock()


@dataclass
class NetworkModel:
    """`labels` are each task's classes, in the order of the graph's tasks."""

    name: NetworkName
    graph: TaskGraph
    settings: NetworkSettings
    labels: dict[str, list[str]]
    lexicon: Lexicon
    statutes: Statutes | None = None
    validation: dict[str, float] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    network: Network = field(init=False)

    def __post_init__(self) -> None:
        words, classes = len(self.lexicon), list(map(len, self.labels.values()))
        with hardware.seeded(self.settings.seed):
            if self.statutes:
                self.network = FactLawNetwork(words, classes, self.statutes, self.settings)
            else:
                self.network = FactNetwork(self.name, words, self.graph, classes, self.settings)
        self.network.to(hardware.best_device()).eval()

    @classmethod
    def fit(
        cls,
        name: NetworkName,
        graph: TaskGraph,
        examples: Iterable[Example],
        validation: Sequence[Example],
        settings: NetworkSettings,
    ) -> "NetworkModel":
        law = read_articles(settings.article_texts) if name == "fla" else {}
        training = Examples.read(examples, name, settings)
        labels = {task: training.labels(i) for i, task in enumerate(graph.names)}
        targets = [training.targets(i, names) for i, names in enumerate(labels.values())]
        lexicon = _fit_lexicon(training.facts, settings)
        data = TrainingSet(lexicon.encode(training.facts), training.outcome_ids, targets)
        statutes = None
        if name == "fla":
            texts = article_texts(labels[graph.names[0]], law, settings.article_texts)
            unsegmented = settings.model_copy(update={"segmented": False})
            words = lexicon.encode(tokenize_facts(texts, name, unsegmented)).words
            y = (targets[0] > 0)[data.outcome_ids]
            statutes = Statutes.fit(words, data.facts.words, y, settings.seed)
        model = cls(name, graph, settings, labels, lexicon, statutes)
        # A checkpoint is resumed only if all of these are the same.
        run = [name, str(graph), settings.model_dump_json(), str(law), training.fingerprint()]
        model._train(data, validation, run)
        return model

    def _train(self, data: TrainingSet, validation: Sequence[Example], run: list[str]) -> None:
        trainer = Trainer(self.network, self.settings)
        if validation:
            held_out = Examples.read(validation, self.name, self.settings)
            self.lexicon.encode(held_out.facts)
            run_hash = digest(*run, held_out.fingerprint())
            epoch = trainer.run(data, lambda: fmean(self._accuracy(held_out).values()), run_hash)
            self.validation = self._accuracy(held_out)
        else:
            epoch = trainer.run(data, None, digest(*run))
        self.details = {
            "words": len(self.lexicon),
            "epochs_run": len(trainer.history),
            "epoch_kept": epoch,
            "precision": hardware.training_precision(self.settings.precision),
        }
        if self.name == "mpbfn-wca":
            parsed = self.settings.collocations == "spacy"
            self.details["collocations"] = parser_name() if parsed else "rules"

    def _accuracy(self, examples: Examples) -> dict[str, float]:
        """For each task, the percentage of texts whose most probable label is a true one."""
        accuracy = {}
        for i, (task, result) in enumerate(self.probabilities(examples.facts).items()):
            targets = examples.targets(i, self.labels[task])
            right = targets[examples.outcome_ids, result.argmax(1)] > 0
            accuracy[f"{task}_accuracy"] = 100 * float(right.mean())
        return accuracy

    def tokenize(self, texts: Sequence[str]) -> Facts:
        with _tokenizer_lock:
            return self.lexicon.encode(tokenize_facts(texts, self.name, self.settings))

    def probabilities(self, facts: Facts) -> Probabilities:
        """For each task, a row for each text and a column for each of its `labels`."""
        hardware.set_prediction_threads()
        result = {t: np.empty((len(facts), len(x)), np.float32) for t, x in self.labels.items()}
        size = RECURRENT_BATCH if self.name in RECURRENT else PREDICTION_BATCH
        with torch.inference_mode():
            for first in range(0, len(facts), size):
                rows = np.arange(first, min(first + size, len(facts)))
                for task, logits in zip(result, self.network(facts.take(rows)), strict=True):
                    result[task][rows] = logits.softmax(1).cpu().numpy()
        return result

    def arrays(self) -> Arrays:
        weights = {f"network.{n}": w.cpu().numpy() for n, w in self.network.state_dict().items()}
        law = self.statutes.arrays() if self.statutes else {}
        return weights | law | self.lexicon.vocabulary.arrays("lexicon")

    @classmethod
    def restore(
        cls,
        file: ModelFile,
        name: NetworkName,
        graph: TaskGraph,
        settings: NetworkSettings,
        labels: dict[str, list[str]],
    ) -> "NetworkModel":
        labels = {task: labels[task] for task in graph.names}
        if not all(labels.values()):
            raise file.damaged("its labels")
        lexicon = Lexicon(Vocabulary.restore(file, "lexicon"))
        articles = len(labels[graph.names[0]])
        statutes = Statutes.restore(file, articles, len(lexicon)) if name == "fla" else None
        model = cls(name, graph, settings, labels, lexicon, statutes)
        model.validation, model.details = file.header.validation, file.header.details
        for part, weight in model.network.state_dict().items():
            weight.copy_(torch.tensor(file.array(f"network.{part}", np.float32, *weight.shape)))
        return model


def _fit_lexicon(facts: Facts, settings: NetworkSettings) -> Lexicon:
    if settings.segmented:
        require_spaces(facts.words.lengths)
    lexicon = Lexicon.fit(facts, settings.min_word_count)
    if not len(lexicon.vocabulary):
        cause = f"No word occurs {settings.min_word_count} times and in several texts. Add cases."
        raise InputError(cause, "too-few", "min_word_count", "Or lower {}.")
    return lexicon

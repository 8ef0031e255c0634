"""Serving law:cn and the demo models, which are trained on the samples and have an index."""

from pathlib import Path

from decisis.corpus.reading.inputs import read
from decisis.corpus.records import readable
from decisis.demo import DEMOS, train_demo_model
from decisis.models import LAW_MODEL
from decisis.progress import track
from decisis.samples import sample
from decisis.server.jobs import Run
from decisis.server.registry import Registry
from decisis.server.workspace import install


def add_demos(registry: Registry, folder: Path) -> None:
    for name, (_, corpus, example) in track(DEMOS.items(), "Training the demo models"):
        documents = list(readable(read(sample(corpus))))
        path = install(folder, train_demo_model(name), documents, Run("training", name))
        registry.add_from_workspace(path)
        registry.examples[name] = sample(example).read_text("utf-8")
    if LAW_MODEL not in registry.models:
        registry.add_model(Path(LAW_MODEL))
    registry.examples[LAW_MODEL] = sample("facts_zh.txt").read_text("utf-8")

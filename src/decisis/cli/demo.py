"""decisis demo"""

from pathlib import Path
from typing import Annotated

import typer

from decisis.cli.predict import show_answers
from decisis.cli.render.terminal import say
from decisis.corpus.reading.inputs import read
from decisis.demo import DEMOS, train_demo_model
from decisis.errors import InputError
from decisis.files import replacing
from decisis.models import LAW_MODEL, load
from decisis.samples import NAMES, sample

PREVIEW_LENGTH = 240  # characters of each input that are shown


def demo(
    samples: Annotated[
        Path | None, typer.Option(help="Only copy the samples into this folder.")
    ] = None,
) -> None:
    """Run both tasks on small fictional samples."""
    if samples:
        _copy_samples(samples)
        return
    for name, (_, corpus, unseen) in DEMOS.items():
        say(f"Training {name} on {corpus}, then asking it about:", "bold")
        documents = list(read(sample(unseen)))
        say(f"{' '.join(sample(unseen).read_text('utf-8').split())[:PREVIEW_LENGTH]}…\n", "italic")
        model = train_demo_model(name)
        show_answers(model, model.predict(documents))
        say()
    say(f"Asking {LAW_MODEL}, which needs no training, about the same facts:", "bold")
    law = load(LAW_MODEL)
    show_answers(law, law.predict(read(sample("facts_zh.txt"))))
    say("To try the commands yourself, copy the samples: decisis demo --samples samples")


def _copy_samples(folder: Path) -> None:
    files = {folder / name: sample(name).read_bytes() for name in NAMES}
    for target, content in files.items():
        if target.is_file() and target.read_bytes() != content:
            cause = f"{target} exists and is not the sample. Choose another folder."
            raise InputError(cause, "would-overwrite")
    for target, content in files.items():
        with replacing(target) as path:
            path.write_bytes(content)
    say(f"Copied {len(files)} fictional samples to {folder}.")

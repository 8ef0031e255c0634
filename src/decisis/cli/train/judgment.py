"""decisis train judgment"""

from pathlib import Path
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.inputs import read_inputs
from decisis.cli.option_groups import Flag, Values, settings_group
from decisis.cli.render.terminal import say, show_table
from decisis.corpus.writing.outputs import write
from decisis.judgment.decided import require_charges
from decisis.judgment.evaluation.datasets import PREFIX, published_splits
from decisis.judgment.evaluation.protocol import TRAIN, VALID
from decisis.judgment.predictor import JudgmentPredictor
from decisis.judgment.settings import JudgmentSettings
from decisis.reports.evaluation import MAX_LISTED, unused_table
from decisis.reports.protocol import filter_tables

_METHOD = settings_group(
    JudgmentSettings, method=str, seed=int, network=Flag(bool, "--network/--no-network")
)
# `experiment judgment` takes these too.
Valid = Annotated[list[str] | None, typer.Option(help="Held-out cases that guide training.")]
TRAINING = settings_group(
    JudgmentSettings,
    min_count=int,
    protocol=str,
    epochs=int,
    patience=int,
    article_texts=Path,
    segmented=bool,
    collocations=str,
    precision=str,
    min_word_count=int,
)


def train_judgment(
    inputs: options.Inputs,
    output: options.ModelOutput,
    *,
    method: Annotated[Values, _METHOD],
    valid: Valid = None,
    settings: Annotated[Values, TRAINING],
    reading: options.LabelledReading,
) -> None:
    """Learn articles, charges and sentences from Chinese criminal judgments or their records.

    INPUT may be cail2018:small or cail2018:big. Repeat an interrupted command to resume it.
    """
    model = JudgmentPredictor(**method, **settings, checkpoint=f"{output}.checkpoint")
    sources = [published_splits(i) if i.startswith(PREFIX) else {TRAIN: [i]} for i in inputs]
    training, validation = (
        [f for s in sources for f in s.get(name, [])] for name in (TRAIN, VALID)
    )
    cases, held_out = (
        read_inputs(files, output, reading, require_charges)
        for files in (training, valid or validation)
    )
    model.fit(cases, validation=held_out).save(output)
    if model.filter_report_:
        by_protocol = bool(settings.get("protocol"))
        for table in filter_tables(model.filter_report_, beside_paper=by_protocol):
            show_table(table)
    intake, count = model.intake_, model.header.counts["cases"]
    if intake.unused:
        show_table(unused_table(intake.used, intake.unused))
    if len(intake.unused) > MAX_LISTED:
        write((each.model_dump() for each in intake.unused), listing := f"{output}.unused.csv")
        say(f"All that were not used are listed in {listing}.")
    source = f" from {intake.used:,} documents" * (count > intake.used)
    say(f"Trained on {count:,} cases{source} and saved to {output}.")

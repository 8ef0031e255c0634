"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from decisis.cli.checked_command import MODEL_METAVAR
from decisis.cli.option_groups import reading_group
from decisis.corpus.reading.settings import Reading

INPUTS_HELP = 'Files or folders; "-" is standard input.'
Inputs = Annotated[list[str], typer.Argument(help=INPUTS_HELP, metavar="INPUT", show_default=False)]
ModelPath = Annotated[
    Path, typer.Argument(help="A model file, or law:cn.", metavar="MODEL", show_default=False)
]
ModelOutput = Annotated[
    Path, typer.Option("--output", "-o", help="The model file to write.", metavar=MODEL_METAVAR)
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="A .jsonl, .csv, .tsv, .xlsx or .parquet file to write."),
]
ResultsFolder = Annotated[Path, typer.Option("--output", "-o", help="The folder for the results.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, also in a terminal.")]
AllowLoss = Annotated[
    bool, typer.Option("--allow-loss", help="Drop missing documents, however many they are.")
]
TextReading = Annotated[Reading, reading_group(with_labels=False)]
LabelledReading = Annotated[Reading, reading_group(with_labels=True)]

"""Reading a command's inputs."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

from decisis.archive.ledger import without_withdrawn
from decisis.corpus.reading.inputs import read, skip_bad_records
from decisis.corpus.reading.settings import Reading
from decisis.corpus.records import Document, Record
from decisis.corpus.writing.overwriting import refuse_overwriting


def read_inputs(
    inputs: list[str],
    output: Path | None,
    reading: Reading,
    check: Callable[[Document], object] | None = None,
) -> Iterator[Record]:
    """Read `inputs`, after checking that writing `output` will not destroy one of them.

    Decisions that are withdrawn in the output's workspace are left out.
    --skip-bad also leaves out the documents for which `check` raises an InputError.
    """
    refuse_overwriting(output, inputs)
    records = read(*inputs, **asdict(replace(reading, skip_bad=False)))
    if output:
        records = without_withdrawn(records, output.parent)
    return skip_bad_records(records, check) if reading.skip_bad else records

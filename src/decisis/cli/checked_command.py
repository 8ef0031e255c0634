"""Checking a command's output before it runs, against every file and store that it is given."""

from collections.abc import Iterator
from os.path import isfile
from pathlib import Path
from typing import Any

from decisis.cli.help import PlainHelpCommand
from decisis.cli.messages import FlagRecordingCommand
from decisis.file_kinds import FileKind
from decisis.files import check_replaceable

MODEL_METAVAR = "MODEL"  # marks an output that is a model
_OUTPUTS = ("output", "report")


class CheckedCommand(FlagRecordingCommand, PlainHelpCommand):
    def invoke(self, ctx: Any) -> Any:
        given = {name: value for name, value in ctx.params.items() if value}
        # A command that reads inputs and has no other output writes to its database.
        names = (*_OUTPUTS, "database") if "inputs" in given else _OUTPUTS
        output = next((name for name in names if name in given), None)
        if output and "://" not in str(target := given.pop(output)):
            from decisis.corpus.writing.overwriting import refuse_overwriting

            writes_model = any(p.name == output and p.metavar == MODEL_METAVAR for p in self.params)
            if writes_model:
                given.pop("model", None)  # a model may replace the one that it is made from
            named = (value for value in given.values() if isinstance(value, str | Path))
            inputs = [*given.get("inputs", ()), *filter(isfile, named), *_inputs_of_stores(given)]
            refuse_overwriting(target, inputs)
            if writes_model:
                check_replaceable(target, FileKind.MODEL)
        return super().invoke(ctx)


def _inputs_of_stores(given: dict[str, Any]) -> Iterator[str]:
    """A store's next run would take an output among its inputs for a decision."""
    if "index" in given:
        from decisis.similar.index import Index

        yield from Index.open(given["index"]).input_paths()
    if location := given.get("review") or given.get("database"):
        from decisis.cli.review.database import open_database

        with open_database(location) as database:
            from decisis.review.document_store import input_paths

            yield from input_paths(database)

"""Checking a command's output before it runs, against every file that the command is given."""

from os.path import isfile
from pathlib import Path
from typing import Any

from decisis.cli.messages import FlagRecordingCommand
from decisis.files import Store, check_replaceable

MODEL_METAVAR = "MODEL"  # marks an output that is a model
_OUTPUTS = ("output", "report")


class CheckedCommand(FlagRecordingCommand):
    def invoke(self, ctx: Any) -> Any:
        given = {name: value for name, value in ctx.params.items() if value}
        # A command that reads inputs and has no other output writes to its database.
        names = (*_OUTPUTS, "database") if "inputs" in given else _OUTPUTS
        output = next((name for name in names if name in given), None)
        if output and "://" not in str(target := given.pop(output)):
            from decisis.corpus.writing.outputs import refuse_overwriting

            writes_model = any(p.name == output and p.metavar == MODEL_METAVAR for p in self.params)
            if writes_model:
                given.pop("model", None)  # a model may replace the one that it is made from
            named = (value for value in given.values() if isinstance(value, str | Path))
            refuse_overwriting(target, [*given.get("inputs", ()), *filter(isfile, named)])
            if writes_model:
                check_replaceable(target, Store.MODEL)
        return super().invoke(ctx)

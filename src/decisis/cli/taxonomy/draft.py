"""decisis taxonomy draft"""

from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.inputs import read_inputs
from decisis.cli.option_groups import Values, settings_group
from decisis.cli.render.terminal import say
from decisis.cli.taxonomy.options import Force, NewFile, refuse_existing
from decisis.learning.vocabulary import MIN_DOCUMENTS
from decisis.subjects.settings import SubjectSettings
from decisis.subjects.taxonomy.drafting import MAX_LABELS, draft_taxonomy


def taxonomy_draft(
    inputs: options.Inputs,
    output: NewFile,
    *,
    settings: Annotated[Values, settings_group(SubjectSettings, language=str)],
    min_documents: Annotated[
        int, typer.Option(min=1, help="The fewest documents that make a label.")
    ] = MIN_DOCUMENTS,
    max_labels: Annotated[
        int, typer.Option(min=1, help="Keep only so many labels, the commonest.")
    ] = MAX_LABELS,
    from_texts: Annotated[
        bool | None,
        typer.Option(
            "--from-texts/--from-phrases",
            help="Unless given, the phrases if a quarter of the documents have one.",
            show_default=False,
        ),
    ] = None,
    force: Force = False,
    reading: options.LabelledReading,
) -> None:
    """Write a first taxonomy from the decisions' subject phrases, or from their texts."""
    records = read_inputs(inputs, output, reading)
    refuse_existing(output, force)
    draft = draft_taxonomy(records, settings.get("language"), min_documents, max_labels, from_texts)
    draft.save(output)
    if draft.from_texts:
        say(
            f"Wrote {len(draft.taxonomy.labels):,} labels to {output}, from the texts of "
            f"{draft.documents:,} documents. {draft.phrased:,} have a subject phrase.\n"
            "Edit the file, then train with `decisis train subjects --taxonomy`."
        )
        return
    say(
        f"Wrote {len(draft.taxonomy.labels):,} labels to {output}. Of {draft.documents:,} "
        f"documents, {draft.phrased:,} have a subject phrase and {draft.matched:,} get a label.\n"
        "Edit the file, then see the effect with `decisis taxonomy check`."
    )

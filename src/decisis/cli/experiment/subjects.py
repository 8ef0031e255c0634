"""decisis experiment subjects"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from decisis.cli import options
from decisis.cli.inputs import read_inputs
from decisis.cli.option_groups import Flag, Values, settings_group
from decisis.cli.render.terminal import say, show_table
from decisis.corpus.records import readable
from decisis.errors import InputError
from decisis.experiments.subjects.study import Study, StudySettings, TooFewError
from decisis.progress import log, track
from decisis.subjects.settings import SubjectSettings

_STUDY = settings_group(
    StudySettings,
    label=str,
    rare_label=str,
    filter_terms=Flag(list[str], "--filter-term"),
    area=str,
    repeats=int,
    max_documents=int,
)
_TRAINING = settings_group(
    SubjectSettings,
    taxonomy=Path,
    thesaurus=Path,
    edits=Flag(list[str], "--edit"),
    protect=list[str],
    language=str,
    seed=int,
)


class Name(StrEnum):
    CLASSIFIERS = "classifiers"
    FEATURES = "features"
    LEARNING_CURVE = "learning-curve"
    AUGMENTATION = "augmentation"
    NEGATIVE_FILTERING = "negative-filtering"


def experiment_subjects(
    inputs: options.Inputs,
    output: options.ResultsFolder,
    only: Annotated[
        list[Name] | None, typer.Option(help="Run just this experiment; can be repeated.")
    ] = None,
    *,
    study_settings: Annotated[Values, _STUDY],
    training_settings: Annotated[Values, _TRAINING],
    reading: options.LabelledReading,
) -> None:
    """Run the subject paper's five experiments, each for a table and a chart."""
    from decisis.experiments.subjects.augmentation import compare_augmentation
    from decisis.experiments.subjects.classifiers import compare_classifiers, compare_feature_counts
    from decisis.experiments.subjects.learning_curve import learning_curve
    from decisis.experiments.subjects.negative_filtering import compare_negative_filtering

    experiments = {
        Name.CLASSIFIERS: compare_classifiers,
        Name.FEATURES: compare_feature_counts,
        Name.LEARNING_CURVE: learning_curve,
        Name.AUGMENTATION: compare_augmentation,
        Name.NEGATIVE_FILTERING: compare_negative_filtering,
    }
    settings = StudySettings.parse(study_settings)
    training = SubjectSettings.parse(training_settings | {"augment": True})
    documents = track(readable(read_inputs(inputs, output, reading)), "Reading")
    study = Study(documents, output, settings, training)
    for name in only or Name:
        try:
            result = experiments[name](study)
        except TooFewError as error:
            if only:
                raise InputError(error.problem.at(f"The corpus is too small for {name}")) from None
            log.warning("Leaving out %s. %s", name, error.problem)
        else:
            result.save(output, name)
            show_table(result.table)
    say(f"The tables and charts are in {output}.")

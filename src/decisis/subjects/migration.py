"""Bringing the subject models of release 0.1.0 (format 1) up to today's format."""

from dataclasses import replace

import numpy as np

from decisis.learning.model_file import ModelFile
from decisis.subjects.sparse import compact, sparse_arrays

RENAMED = {
    "context.coefficients": "calibrator.coefficients",
    "familiarity.centre": "novelty.mean_vector",
    "familiarity.usual": "novelty.medians",
    "weights.svms": "weights.columns",
}


def from_format_1(file: ModelFile) -> ModelFile:
    arrays = {RENAMED.get(name, name): array for name, array in file.arrays.items()}
    if file.header.method == "default":  # all its labels had dense weights, and no others
        labels = len(file.header.labels["subjects"])
        width = sum(len(arrays[f"{part}.features"]) for part in ("words", "opening"))
        cooccurrence = file.array("context.affinity", np.float32, labels, labels)
        del arrays["context.affinity"]
        arrays |= sparse_arrays("calibrator.cooccurrence", compact(cooccurrence))
        arrays |= sparse_arrays("sparse", compact((width, labels)))
        columns = file.array("columns", np.int64, None, below=width)
        mean_vector = file.array("familiarity.centre", np.float32, len(columns))
        arrays["novelty.mean_vector"] = np.bincount(columns, mean_vector, width).astype(np.float32)
        arrays["common"] = np.arange(labels)
    return replace(file, arrays=arrays)

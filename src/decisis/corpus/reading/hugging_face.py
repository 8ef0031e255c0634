"""The names of Hugging Face's ClassLabel columns, which a data set stores as numbers."""

from collections.abc import Mapping
from typing import Any

from decisis.errors import InputError

ClassNames = dict[str, list[str]]


def class_names(features: Mapping[str, Any]) -> ClassNames:
    """From `Features.to_dict()`, for each column of a ClassLabel or a list of them."""
    found = {}
    for column, feature in features.items():
        feature = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        if isinstance(feature, Mapping) and feature.get("_type") == "ClassLabel":
            found[column] = feature["names"]
    return found


def with_class_names(row: Mapping[str, Any], names: ClassNames) -> Mapping[str, Any]:
    if not names:
        return row
    return {key: _named(value, names[key]) if key in names else value for key, value in row.items()}


def _named(value: Any, names: list[str]) -> Any:
    """A test split marks its unknown labels with -1."""
    if isinstance(value, list):
        return None if -1 in value else [_named(item, names) for item in value]
    if not isinstance(value, int) or value == -1:
        return None if value == -1 else value
    if not 0 <= value < len(names):
        return InputError(f"has the class {value}, which has no name. Mend it.", "bad-value")
    return names[value]

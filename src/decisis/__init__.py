"""Subject labels for court decisions, and judgment prediction for Chinese criminal cases."""

from importlib import import_module
from typing import Any

from decisis.kernel_cache import provide_kernel_cache

__version__ = "0.2.0"

provide_kernel_cache()

# Each name is imported on first use, so that no job pays for another's dependencies.
_EXPORTS = {
    "BiFeedbackClassifier": "judgment.networks.classifier",
    "Case": "corpus.records",
    "DecisisError": "errors",
    "Document": "corpus.records",
    "Index": "similar.index",
    "JudgmentPredictor": "judgment.predictor",
    "Label": "corpus.records",
    "SubjectClassifier": "subjects.classifier",
    "Unreadable": "corpus.records",
    "check_taxonomy": "subjects.taxonomy.checking",
    "draft_taxonomy": "subjects.taxonomy.drafting",
    "extract": "extraction",
    "load": "models",
    "read": "corpus.reading.inputs",
    "report": "reports.tasks",
    "read_taxonomy": "subjects.taxonomy.file",
    "restore": "workspace",
    "withdraw": "workspace",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'decisis' has no attribute {name!r}")
    return getattr(import_module(f"decisis.{_EXPORTS[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_EXPORTS)

"""Fictional, model-written decisions and cases. Scores on them say nothing about accuracy."""

from pathlib import Path

from decisis.errors import InputError

NAMES = (
    "decisions_en.jsonl",
    "decisions_hu.jsonl",
    "cases_zh.jsonl",
    "decision_en.txt",
    "decision_hu.txt",
    "facts_zh.txt",
    "judgment_zh.txt",
)


def sample(name: str) -> Path:
    """The bundled file of this name: a labelled corpus (.jsonl) or one unseen input (.txt)."""
    if name not in NAMES:
        choices = ", ".join(NAMES)
        raise InputError(f'There is no sample "{name}". Choose from: {choices}.', "missing-file")
    return Path(__file__).with_name(name)

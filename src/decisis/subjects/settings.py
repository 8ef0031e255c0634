"""The user's settings for training a subject model, and options for predicting with it."""

import os
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator

from decisis.errors import InputError
from decisis.learning.settings import Settings
from decisis.subjects.taxonomy.schema import Taxonomy

Edit = Literal["deletion", "insertion", "synonyms", "swap"]
AUGMENTED_BELOW = 100  # documents; the paper found no gain from more (4.2)


class SubjectSettings(Settings):
    method: Literal["default", "paper"] = Field(
        "default", description='"default" is the most accurate; "paper" is the published recipe.'
    )
    language: str | None = Field(
        None, description="hu, en, zh or any Snowball language by name. Detected unless given."
    )
    seed: int = Field(0, ge=0, description="The same seed and documents give the same model.")
    taxonomy: Taxonomy | None = Field(
        None,
        description="The subjects: a taxonomy file, or a vocabulary in SKOS, a table or a list.",
    )
    augment: bool = Field(
        False,
        description=f"Add edited copies of the documents of labels with under {AUGMENTED_BELOW}.",
    )
    edits: tuple[Edit, ...] = Field(
        (),
        description="deletion, insertion, synonyms or swap; each makes one copy. "
        "Unless given: deletion, and with a thesaurus also insertion and synonyms.",
    )
    alpha: float = Field(0.1, gt=0, lt=1, description="The share of words that an edit changes.")
    thesaurus: str | None = Field(None, description="A thesaurus or WordNet file, for synonyms.")
    protect: tuple[str, ...] = Field((), description="A phrase that no edit may change.")

    @property
    def chosen_edits(self) -> tuple[Edit, ...]:
        usual: tuple[Edit, ...] = ("deletion", "insertion", "synonyms")
        return self.edits or (usual if self.thesaurus else usual[:1])

    @field_validator("taxonomy", mode="before")
    @classmethod
    def _read(cls, value: Any, others: ValidationInfo) -> Any:
        if not isinstance(value, str | os.PathLike):
            return value
        from decisis.subjects.taxonomy.file import read_taxonomy

        return read_taxonomy(value, others.data.get("language"))

    @field_validator("thesaurus", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> Any:
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    @classmethod
    def parse(cls, values: dict[str, Any]) -> Self:
        settings = super().parse(values)
        for name in ("edits", "alpha", "thesaurus", "protect"):
            if not settings.augment and getattr(settings, name) != cls.model_fields[name].default:
                cause = f"{name} is a setting of augmentation, which is off."
                raise InputError(cause, "bad-setting", "augment", "Turn it on with {}.")
        if not settings.thesaurus and {"insertion", "synonyms"} & set(settings.edits):
            cause = "Insertion and synonyms need a file of synonyms."
            raise InputError(cause, "bad-setting", "thesaurus", "Name one with {}.")
        return settings


class SubjectOptions(Settings):
    max_labels: int = Field(
        4, ge=1, description="The most labels for a document. A chain of broader ones counts once."
    )
    threshold: float | None = Field(
        None,
        ge=0,
        le=1,
        description="The least score for a label: raise it for precision, lower it for recall. "
        "Without it, each label has the threshold that training chose.",
    )
    depth: int | None = Field(
        None, ge=1, description="Give only the labels of the hierarchy's first so many levels."
    )
    explain: bool = Field(False, description="Show the passages and references behind each label.")

"""The model file: safetensors arrays under a JSON header. Nothing in it is trusted or run."""

import json
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pydantic import BaseModel
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from decisis import __version__
from decisis.errors import InputError, ModelFileError
from decisis.files import PathLike, cannot_be_read, replacing
from decisis.languages.catalogue import language_named
from decisis.languages.language import PROBE, Language
from decisis.text.hashing import HASH

FORMAT = 2
PIPELINE = 1  # raised when the same text would give other features
CHECKSUM = "checksum"
Arrays = dict[str, NDArray[Any]]


class Pipeline(BaseModel, frozen=True):
    """How text was turned into features. `probe` holds the stems of a fixed sample text.

    A stemmer that has changed since training would otherwise spoil a model without any error.
    A model that reads only characters has no probe, and opens without loading the segmenter.
    """

    language: str
    version: int
    hash: str
    probe: list[str]

    @classmethod
    def of(cls, language: Language, with_words: bool = True) -> "Pipeline":
        probe = language.terms(PROBE) if with_words else []
        return cls(language=language.code, version=PIPELINE, hash=HASH, probe=probe)

    def check(self, where: PathLike) -> None:
        if self != Pipeline.of(language_named(self.language), bool(self.probe)):
            raise ModelFileError(
                f"{where}: this installation splits or stems words differently from the one that "
                "made the file. Install the same PyStemmer and rjieba versions, or make it again.",
                "unsupported-format",
            )


class Header(BaseModel, frozen=True):
    """Everything about a model but its arrays. `details` belong to the method."""

    format: int = FORMAT
    decisis: str = __version__
    task: str
    method: str
    settings: dict[str, Any]
    pipeline: Pipeline
    labels: dict[str, list[str]]
    counts: dict[str, int]
    data_hash: str
    validation: dict[str, float] = {}
    fictional: bool = False
    details: dict[str, Any] = {}


@dataclass(frozen=True)
class ModelFile:
    header: Header
    arrays: Arrays
    path: str = "the model"

    def with_header(self, **changes: Any) -> "ModelFile":
        return replace(self, header=self.header.model_copy(update=changes))

    def write(self, target: PathLike) -> None:
        arrays = {name: np.asarray(array, order="C") for name, array in self.arrays.items()}
        header = self.header.model_dump_json()
        # Not a second metadata key: safetensors orders those at random, so files would differ.
        arrays[CHECKSUM] = np.array([_checksum(header, arrays)], np.uint32)
        with replacing(target, private=False) as path:  # it holds no text
            path.write_bytes(save(arrays, {"decisis": header}))

    @classmethod
    def read(cls, path: PathLike) -> "ModelFile":
        if not Path(path).is_file():
            raise ModelFileError(f"{path}: no such model file.", "no-model-file")
        try:
            with safe_open(path, "numpy") as stored:
                fields = json.loads(written := stored.metadata()["decisis"])
                if fields["format"] > FORMAT:
                    cause = f"{path}: made by a newer Decisis. Upgrade to open it."
                    raise ModelFileError(cause, "newer-format")
                header = Header.model_validate(fields)
                arrays = {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
        except OSError as error:
            raise ModelFileError(cannot_be_read(path, error), "missing-file") from error
        except (SafetensorError, KeyError, TypeError, ValueError, RecursionError) as error:
            raise ModelFileError(
                f"{path}: not a Decisis model, or a damaged one. Copy it again or retrain it."
            ) from error
        try:  # apart from the above, since it runs kernels, whose failures are not the file's
            header.pipeline.check(path)
        except InputError as error:
            raise ModelFileError(error.problem.at(path)) from error
        checksum, file = arrays.pop(CHECKSUM, None), cls(header, arrays, str(path))
        if checksum is not None and checksum.tolist() != [_checksum(written, arrays)]:
            raise file.damaged("its checksum differs")
        return file

    def array(
        self, name: str, dtype: DTypeLike, *shape: int | None, below: int | None = None
    ) -> NDArray[Any]:
        """A checked array. None in `shape` is any length; `below` bounds an array of indices."""
        array = self.arrays.get(name)
        if array is None or array.dtype != dtype or array.ndim != len(shape):
            raise self.damaged(name)
        fits = all(want in (None, size) for want, size in zip(shape, array.shape, strict=True))
        finite = array.dtype.kind != "f" or _is_finite(array)
        bounded = below is None or not array.size or (array.min() >= 0 and array.max() < below)
        if not (fits and finite and bounded):
            raise self.damaged(name)
        return array

    def damaged(self, part: str) -> ModelFileError:
        return ModelFileError(f"{self.path}: damaged ({part}). Copy it again or retrain it.")


def _is_finite(array: NDArray[Any]) -> bool:
    """NumPy is slow on float16, so its bits are compared: all exponent bits set is not finite."""
    if array.dtype != np.float16:
        return bool(np.isfinite(array).all())
    return array.view("i2").max(initial=0) < 0x7C00 and array.view("u2").max(initial=0) < 0xFC00


def _checksum(header: str, arrays: Arrays) -> int:
    """Finds accidents, such as a changed weight, that leave every array well formed."""
    state = zlib.crc32(header.encode())
    for name in sorted(arrays):
        state = zlib.crc32(arrays[name].data, state)
    return state

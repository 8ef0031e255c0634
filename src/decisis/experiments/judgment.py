"""The judgment paper's experiment: each model over several seeds, on the same filtered splits."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from decisis import __version__
from decisis.corpus.reading.changes import content_hash
from decisis.corpus.reading.inputs import read
from decisis.corpus.records import Case, readable
from decisis.corpus.writing.outputs import write
from decisis.corpus.writing.overwriting import refuse_overwriting
from decisis.errors import InputError
from decisis.experiments.runner import run_all
from decisis.judgment.evaluation import protocol
from decisis.judgment.evaluation.datasets import Splits
from decisis.judgment.evaluation.protocol import (
    TEST,
    TRAIN,
    VALID,
    CaseFilter,
    FilterReport,
    require_judgment,
)
from decisis.judgment.predictor import JudgmentPredictor, method_named
from decisis.judgment.settings import JudgmentSettings
from decisis.learning.hashes import digest
from decisis.progress import log, track

MODELS = ("svm", "fla", "harnn", "cnn", "topjudge", "mpfp", "mpbfn", "mpbfn-wca")
# Without a test file, the facts' hash modulo 10 picks the split, so duplicates share a split.
SPLIT_BY_HASH = (TEST, TEST, VALID, *[TRAIN] * 7)

Run = dict[str, Any]  # {"scores": {task: {measure: percent}}, "details": from the model's header}


@dataclass(frozen=True)
class JudgmentExperiment:
    """Writes the splits to `folder`/splits, and each run's scores and predictions to /runs."""

    folder: Path
    settings: JudgmentSettings
    reading: Mapping[str, Any] = field(default_factory=dict)

    def export(self, splits: Splits) -> FilterReport:
        """Filter the splits and write them in CAIL's layout."""
        sources = [source for files in splits.values() for source in files]
        for split in (TRAIN, VALID, TEST):
            refuse_overwriting(self._split_path(split), sources)
        case_filter = CaseFilter(self.settings.min_count)
        for split in (TRAIN, VALID, TEST):
            cases = self._cases(splits, split)
            kept = (
                case_filter.training(cases)
                if split == TRAIN
                else case_filter.held_out(split, cases)
            )
            write(map(protocol.case_row, kept), self._split_path(split))
        report = case_filter.report()
        if missing := [split for split in (TRAIN, TEST) if split not in report.splits]:
            cause = f"There are no {missing[0]} cases. Give more cases."
            raise InputError(cause, "too-few", "test", "Or name the test cases with {}.")
        return report

    def check(self, models: Sequence[str]) -> None:
        """Refuse an unknown method or missing article texts now, not after hours of other runs."""
        for model in models:
            method_named(JudgmentSettings.parse({"method": model}).method)
        if "fla" in models:
            from decisis.judgment.networks.statutes import read_articles

            read_articles(self.settings.article_texts)

    def run(self, models: Sequence[str], seeds: int) -> dict[str, list[Run]]:
        """Train on the exported splits, seed by seed, so that every model gets a result early."""
        articles = self.settings.article_texts
        split_hashes = [content_hash(self._split_path(split)) for split in (TRAIN, VALID, TEST)]
        results: dict[str, list[Run]] = {model: [] for model in models}
        for seed in range(1, seeds + 1):
            for model in results:
                name = f"{model}-{seed}"
                articles_hash = content_hash(articles) if articles and model == "fla" else ""
                inputs_hash = digest(
                    __version__, self.settings.model_dump_json(), articles_hash, *split_hashes
                )
                train = partial(self._train, model, seed, name)
                results[model] += run_all({name: train}, self.folder / "runs", inputs_hash).values()
        return results

    def _train(self, method: str, seed: int, name: str) -> Run:
        log.info("Training %s with seed %d.", method, seed)
        checkpoint = self.folder / "runs" / f"{name}.checkpoint"
        overrides = {"method": method, "seed": seed, "checkpoint": checkpoint, "min_count": None}
        model = JudgmentPredictor(**dict(self.settings) | overrides)
        valid = self._split_path(VALID)
        held_out = read(valid) if valid.stat().st_size else ()
        model.fit(read(self._split_path(TRAIN)), validation=held_out)
        # The paper's models are scored as published. The default method cannot do without the law.
        pairs = list(model.pairs(read(self._split_path(TEST)), law=method == "default"))
        predictions = self.folder / "runs" / f"{name}.predictions.jsonl"
        write((answer.to_dict() for _, answer in pairs), predictions)
        scores = model.measure(iter(pairs)).scores
        reported = ("epochs_run", "epoch_kept", "precision", "collocations")
        return {
            "scores": {t: {"accuracy": s.accuracy} | dict(s.macro) for t, s in scores.items()},
            "details": {k: v for k, v in model.header.details.items() if k in reported},
        }

    def _split_path(self, split: str) -> Path:
        return self.folder / "splits" / f"{split}.jsonl"

    def _cases(self, splits: Splits, split: str) -> Iterator[Case]:
        """A split's own files or, if there is no test file, its share of the training files."""
        from_training = TEST not in splits and not (split == VALID and VALID in splits)
        files = splits.get(TRAIN if from_training else split, [])
        cases = map(
            require_judgment, track(readable(read(*files, **self.reading)), f"Reading {split}")
        )
        if not from_training:
            return cases
        by_hash = [TRAIN if s == VALID and VALID in splits else s for s in SPLIT_BY_HASH]
        return (c for c in cases if by_hash[zlib.crc32(ascii(c.text).encode()) % 10] == split)

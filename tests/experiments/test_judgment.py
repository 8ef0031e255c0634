"""`experiment judgment`, and `evaluate --predictions` on another system's answers."""

import csv
import io
import json
from pathlib import Path
from statistics import fmean, stdev

import pytest

from decisis import JudgmentPredictor, read
from decisis.cli.app import main
from decisis.judgment.evaluation.comparison import compare
from decisis.samples import sample

CASES = str(sample("cases_zh.jsonl"))
EXPERIMENT = f"experiment judgment {CASES} -o out --models svm,cnn --epochs 2 --min-word-count 3"


@pytest.fixture
def decisis(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DECISIS_THREADS", "1")

    def run(command, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(command.split())
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed

    return run


def test_the_table_is_the_mean_and_deviation_of_the_saved_predictions(decisis):
    printed = decisis(f"{EXPERIMENT} --seeds 2 --min-count 2 --format csv")
    rows = {
        (r["model"], r["task"], r["measure"]): r for r in csv.DictReader(io.StringIO(printed.out))
    }
    assert len(rows) == 2 * 3 * 4
    test = list(read("out/splits/test.jsonl"))
    accuracies = []
    for seed in (1, 2):
        lines = Path(f"out/runs/cnn-{seed}.predictions.jsonl").read_text("utf-8").splitlines()
        predicted = [json.loads(line)["charges"][0]["label"] for line in lines]
        accuracies.append(
            100 * fmean((s,) == c.charges for s, c in zip(predicted, test, strict=True))
        )
    row = rows["cnn", "charge", "accuracy"]
    assert float(row["mean"]) == pytest.approx(fmean(accuracies), abs=1e-3)
    assert float(row["deviation"]) == pytest.approx(stdev(accuracies), abs=1e-3)
    assert row["segmenter"].startswith("rjieba")
    assert {p.suffix for p in Path("out").glob("judgment.*")} == {
        ".md",
        ".csv",
        ".tex",
        ".png",
        ".svg",
    }

    assert decisis(f"{EXPERIMENT} --seeds 3 --min-count 2").err.count("Training") == 2
    assert decisis(f"{EXPERIMENT} --seeds 1 --min-count 3 --models svm").err.count("Training") == 1


def test_the_default_method_can_stand_beside_the_papers(decisis):
    printed = decisis(f"experiment judgment {CASES} -o out --models default --seeds 1 --format csv")
    rows = {(r["task"], r["measure"]): r for r in csv.DictReader(io.StringIO(printed.out))}
    assert rows["charge", "accuracy"]["model"] == "default"
    assert float(rows["charge", "accuracy"]["mean"]) > 50


def test_exported_splits_hold_every_case_and_never_overwrite_the_input(decisis):
    printed = decisis(
        f"experiment judgment {CASES} -o out --export-only --protocol paper --min-count 1"
    )
    assert "101,685" in printed.out
    assert sorted(case.text for case in read("out/splits")) == sorted(c.text for c in read(CASES))
    assert not Path("out/runs").exists()
    assert "also an input" in decisis("experiment judgment out/splits -o out", 1).err


@pytest.mark.parametrize(
    ("models", "message"), [("cnn,bert", "'bert'"), ("cnn,fla", "fla needs the law")]
)
def test_a_bad_setting_stops_the_experiment_before_any_work(models, message, decisis):
    assert message in decisis(f"experiment judgment {CASES} -o out --models {models}", 1).err
    assert not Path("out").exists()


def test_contest_answers_score_as_the_model_that_wrote_them(decisis):
    cases = list(read(CASES))
    Path("accu.txt").write_text("\n".join({c for case in cases for c in case.charges}), "utf-8")
    Path("law.txt").write_text("\n".join({a for case in cases for a in case.articles}))
    assert "Second" in decisis(f"train judgment {CASES} --method svm --min-count 2 -o model").out
    decisis(f"predict model {CASES} --contest . -o answers.jsonl")
    command = f"evaluate model {CASES} --predictions answers.jsonl"
    assert "needs its lists" in decisis(command, 1).err
    comparison = json.loads(decisis(f"{command} --contest . --json").out)
    assert comparison["ours"] == comparison["theirs"]
    assert "Contest term" in decisis(f"{command} --contest .").out


def test_a_worse_system_is_shown_to_be_worse(tmp_path):
    cases = list(read(CASES))
    (tmp_path / "theirs").write_text('{"articles": [], "charges": [], "term": 6}\n' * len(cases))
    comparison = compare(
        JudgmentPredictor(method="svm").fit(cases).pairs(cases), tmp_path / "theirs"
    )
    first = comparison.differences[0]
    assert (first.task, first.theirs) == ("article", 0)
    assert first.interval[0] > 80

import json
import re
import sys

import pytest
from numba import njit

import decisis
from decisis.cli.app import COMMANDS, GROUPS
from decisis.cli.messages import COMPILING, announcing_compilation
from decisis.judgment.settings import JudgmentSettings
from decisis.reports.header import header_table
from decisis.samples import NAMES, sample

VERBS = [*COMMANDS, *(f"{group} {name}" for group, names in GROUPS.items() for name in names)]


@pytest.mark.parametrize("verb", VERBS)
def test_every_command_has_help(run_cli, verb):
    result = run_cli(*verb.split(), "--help")
    assert result.status == 0
    assert f"decisis {verb}" in result.out
    assert not re.search(r"<(bool|int|float|str|path|list)", result.out)


@pytest.mark.parametrize("words", [(), ("train",)])
def test_a_flag_of_a_group_shows_no_value(run_cli, words):
    assert re.search(r"--help +Show this", run_cli(*words, "--help").out)


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({}, "seed 0, network False"),
        ({"method": "svm"}, "seed 0, segmented False"),
        ({"network": True}, "seed 0, network True"),
        ({"method": "cnn"}, "epochs 16, seed 0, patience 3"),
    ],
)
def test_info_lists_a_networks_settings_only_where_there_is_one(settings, shown):
    stored = JudgmentSettings.parse(settings).model_dump(mode="json")
    header = decisis.load("law:cn").header.model_copy(update={"settings": stored})
    listed = dict(header_table(header, "").rows)["Settings"]
    assert listed.startswith(shown)
    assert ("dropout" in listed) == ("epochs" in shown)


def test_the_demo_runs_both_tasks_and_calls_its_data_fictional(run_cli):
    result = run_cli("demo")
    assert result.status == 0
    for expected in ("Unfair dismissal", "Hibás teljesítés", "盗窃", "not for real cases"):
        assert expected in result.out


def test_copying_the_samples_overwrites_nothing(run_cli, tmp_path):
    assert run_cli("demo", "--samples", tmp_path).status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(NAMES)
    (tmp_path / NAMES[0]).write_text("mine")
    assert "is not the sample" in run_cli("demo", "--samples", tmp_path).err
    assert (tmp_path / NAMES[0]).read_text() == "mine"


def test_train_info_predict_and_evaluate_match_the_library(run_cli, tmp_path, monkeypatch):
    corpus, unseen, path = sample("decisions_hu.jsonl"), sample("decision_hu.txt"), tmp_path / "m"
    assert (
        "Trained 6 labels on 48 documents" in run_cli("train", "subjects", corpus, "-o", path).out
    )
    assert json.loads(run_cli("info", path, "--json").out)["pipeline"]["language"] == "hu"

    model = decisis.SubjectClassifier().fit(corpus)
    assert json.loads(run_cli("predict", path, unseen).out) == model.predict(unseen)[0].to_dict()
    evaluated = json.loads(run_cli("evaluate", path, corpus, "--json").out)
    assert evaluated == model.evaluate(corpus).model_dump()

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "%  Hibás teljesítés" in run_cli("predict", path, unseen).out


def test_training_on_an_unknown_language_says_how_to_get_stems(run_cli, tmp_path):
    rows = "Der Mieter zahlte die Kaution,Miete\nDer Arbeitgeber schuldet Lohn,Arbeit\n" * 3
    (tmp_path / "de.csv").write_text(f"text,labels\n{rows}")
    train = ["train", "subjects", tmp_path / "de.csv", "-o", tmp_path / "m"]
    assert "not stemmed" in run_cli(*train).out
    assert "not stemmed" not in run_cli(*train, "--language", "german").out


def test_a_terminal_is_told_once_that_kernels_are_compiled(monkeypatch, caplog):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with caplog.at_level("INFO", "decisis"), announcing_compilation():
        assert njit(lambda: 1)() + njit(lambda: 2)() == 3
    assert caplog.messages == [COMPILING]

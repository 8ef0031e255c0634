"""Runs a subject peer in its own environment. `make peers` creates the environments."""

import json
import os
import shutil
import sys
from pathlib import Path

import harness

LANGUAGES = {"sg_judgments": "english", "echr": "english", "hu_acts": "hungarian"}
TITLES = {"libmultilabel": "LibMultiLabel", "annif": "Annif", "fasttext": "fastText"}
RECIPE_SETTING = {"threshold": 0, "max_labels": 4}
ENVIRONMENTS = Path(os.environ.get("DECISIS_PEERS", Path.home() / ".cache" / "decisis-peers"))
SETTINGS_FILE = Path(__file__).with_name("peers") / "settings.json"


def recorded_searches():
    """For each peer and corpus: the setting that was chosen, and all that were tried."""
    return json.loads(SETTINGS_FILE.read_text()) if SETTINGS_FILE.exists() else {}


def chosen(peer, corpus):
    setting = recorded_searches().get(peer, {}).get(corpus, {}).get("chosen")
    return setting or sys.exit(f"{peer} has no setting for {corpus}. Run peer_search.py.")


def baselines(corpus, peers):
    """The title, name and setting of the published recipe, and then of each peer."""
    others = [(TITLES[peer], peer, chosen(peer, corpus)) for peer in peers]
    return [("Published recipe", "recipe", RECIPE_SETTING), *others]


def without_catchwords(corpus, split):
    """A copy of a split without the `subject` field, which gives the labels away."""
    path = harness.scratch(f"{corpus}.{split}.plain.jsonl")
    with harness.corpus(corpus, split).open("rb") as rows, path.open("w", encoding="utf-8") as out:
        for row in map(json.loads, rows):
            row.pop("subject", None)
            print(json.dumps(row, ensure_ascii=False), file=out)
    return path


def python_of(peer):
    python = Path(sys.executable) if peer == "recipe" else ENVIRONMENTS / peer / "bin" / "python"
    if not python.exists():
        sys.exit(f"{python} is missing. Run `make peers`, or point DECISIS_PEERS at its folder.")
    return python


def train(peer, corpus, setting, documents):
    shutil.rmtree(harness.scratch(f"{corpus}.{peer}"), ignore_errors=True)
    return _run(peer, "train", corpus, setting, documents, harness.scratch(f"{corpus}.{peer}"))


def predict(peer, corpus, setting, documents, output):
    model = harness.scratch(f"{corpus}.{peer}")
    return _run(peer, "predict", corpus, setting, model, documents, output)


def _run(peer, action, corpus, setting, *paths):
    script = Path(__file__).with_name(f"peer_{peer}.py")
    setting = json.dumps(setting | {"language": LANGUAGES[corpus]})
    return harness.run(python_of(peer), script, action, setting, *paths)

"""Whole judgments: their outcomes, their answers, and probation. Takes about three minutes.

`python benchmarks/whole_judgments.py scale` trains on 150,000 of them instead, in about fifteen.
The reader was developed on cn_whole and on cn_traffic's training split.
"""

import json
import re
import sys

import harness
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import decisis
from decisis.languages.zh.documents import read_document
from decisis.learning.metrics import calibration_error

# More than the model itself leaves out, so that a test case keeps no trace of its outcome.
HINT = re.compile("缓刑|建议|社区矫正|调查评估|评估意见|监管|监禁|量刑|判处|司法局")
SETS = [("cn_whole", "judgments"), *(("cn_traffic", s) for s in ("train", "valid", "test"))]
FOLDS, SCALE = 5, 150_000


def share(hits):
    return f"{sum(hits):,} of {len(hits):,} ({100 * np.mean(hits):.1f}%)"


def agrees(row):
    """With the first defendant's outcome, which is the one that the scripts recorded."""
    read, gold = read_document(row["text"]), row["gold"]
    if not (read and read.outcomes):
        return False
    outcome = read.outcomes[0]
    own = vars_of(outcome.sentence) | {"charges": list(outcome.counts)}
    return all(own[key] == gold[key] for key in own if key in gold)


def vars_of(sentence):
    return {key: getattr(sentence, key) for key in ("months", "probation_months", "fine")}


def outcomes():
    """The disagreements go to a file, to be read."""
    results = []
    with harness.scratch("disagreements.jsonl").open("w", encoding="utf-8") as out:
        for name, split in SETS:
            scored = [row for row in harness.records(name, split) if "months" in row["gold"]]
            right = list(map(agrees, scored))
            for row in (row for row, same in zip(scored, right, strict=True) if not same):
                print(json.dumps(row, ensure_ascii=False), file=out)
            results.append([f"{name} {split}", share(right)])
    harness.table("Charges, months, probation and fine", ["", "As the script has them"], results)


def alike(whole, alone):
    if {c.label for c in whole.charges} != {c.label for c in alone.charges}:
        return False
    first, second = (answer.term and answer.term.months for answer in (whole, alone))
    return first == second or (None not in (first, second) and abs(first - second) <= second / 4)


def whole_against_facts():
    path = harness.scratch("cail.decisis")
    harness.decisis("train", "judgment", harness.corpus("cail", "train"), "-o", path)
    judgments, results = harness.records("cn_whole", "judgments"), []
    texts, facts = [r["text"] for r in judgments], [r["gold"]["facts"] for r in judgments]
    for name, model in (("cail", decisis.load(path)), ("law:cn", decisis.load("law:cn"))):
        same = list(map(alike, model.predict(texts), model.predict(facts)))
        reading = min(
            harness.cpu_seconds(lambda: list(map(read_document, texts))) for _ in range(5)
        )
        predicting = min(harness.cpu_seconds(lambda m=model: m.predict(facts)) for _ in range(5))
        results.append([name, share(same), f"{reading / predicting:.2f}×"])
    header = ["Model", "The same answer", "Reading, against predicting from the facts"]
    harness.table("A whole judgment and its facts alone (cn_whole)", header, results)


def without_hints(row):
    return "".join(s for s in re.findall("[^。]+。?", row["gold"]["facts"]) if not HINT.search(s))


def suspended(row):
    return read_document(row["text"]).outcomes[0].sentence.probation_months != 0


def probation():
    path, train = harness.scratch("traffic.decisis"), harness.records("cn_traffic", "train")
    harness.decisis("train", "judgment", harness.corpus("cn_traffic", "train"), "-o", path)
    pairs = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), min_df=3, sublinear_tf=True)
    plain = LogisticRegression(C=10, max_iter=500)
    plain.fit(pairs.fit_transform(map(without_hints, train)), list(map(suspended, train)))
    results = []
    for split in ("valid", "test"):
        cases = harness.records("cn_traffic", split)
        facts, granted = list(map(without_hints, cases)), list(map(suspended, cases))
        by_script = [row["gold"]["probation_months"] > 0 for row in cases]
        answers = decisis.load(path).predict(facts)
        for name, scores in {
            "Decisis": [(a.probation and a.probation.score) or 0 for a in answers],
            "Logistic regression": plain.predict_proba(pairs.transform(facts))[:, 1],
        }.items():
            areas = (f"{100 * roc_auc_score(truth, scores):.1f}" for truth in (granted, by_script))
            results.append([split, name, *areas, f"{calibration_error(scores, granted):.3f}"])
    header = ["", "", "AUC", "AUC by the script's answers", "Calibration error"]
    harness.table("Probation (cn_traffic, without hints)", header, results)


def many_charges():
    """Cross-validated, since cn_whole is the only set of whole judgments with many charges."""
    texts, pairs = [row["text"] for row in harness.records("cn_whole", "judgments")], []
    for fold in range(FOLDS):
        model = decisis.JudgmentPredictor().fit(
            [t for i, t in enumerate(texts) if i % FOLDS != fold]
        )
        pairs += model.pairs(texts[fold::FOLDS])
    measures = model.measure(iter(pairs)).measures
    results = [[k, f"{v:.3g}"] for k, v in measures.items() if k.startswith(("prob", "penalty"))]
    harness.table("Probation and kind of penalty (cn_whole, five folds)", ["", ""], results)


def scale():
    """Each one mixes sentences from the facts of five real ones, so few are near-duplicates."""
    random, path = np.random.default_rng(0), harness.scratch("many.jsonl")
    pools = [harness.records(*each) for each in SETS[:2]]
    results = []
    for count in (SCALE // 10, SCALE):
        with path.open("w", encoding="utf-8") as out:
            for number in range(count):
                pool = pools[number % 2]
                row, *others = (pool[i] for i in random.integers(len(pool), size=5))
                sentences = row["gold"]["facts"].split("。")
                for at in range(1, len(sentences) - 1):
                    sentences[at] = random.choice(
                        random.choice(others)["gold"]["facts"].split("。")
                    )
                text = row["text"].replace(row["gold"]["facts"], "。".join(sentences))
                text = re.sub("[0-9]+号", f"{number}号", text, count=1)
                print(json.dumps({"text": text}, ensure_ascii=False), file=out)
        run = harness.decisis("train", "judgment", path, "-o", harness.scratch("many.decisis"))
        results.append([f"{count:,}", f"{run.seconds:.0f} s", f"{run.peak_gb:.1f} GB"])
    harness.table("Training on synthetic whole judgments", ["Judgments", "Time", "Memory"], results)
    path.unlink()


if __name__ == "__main__":
    for name in sys.argv[1:] or ["outcomes", "whole_against_facts", "probation", "many_charges"]:
        globals()[name]()

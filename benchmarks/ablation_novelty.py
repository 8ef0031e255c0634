"""How many texts a subject model refuses as unlike its corpus, with each part of the rule off.

    python benchmarks/ablation_novelty.py

It reads no test file. The everyday sentences below are model-written.
"""

from contextlib import nullcontext
from dataclasses import replace
from itertools import pairwise
from pydoc_data.topics import topics as python_manual
from unittest.mock import patch

import harness
import numpy as np
from ablation_subjects import read_rows, setting

import decisis
from decisis.parallel import limits
from decisis.subjects.default.novelty import NoveltyDetector

EVERYDAY = {
    "en": """Whisk three eggs with the sugar, fold in the flour and bake for forty minutes.
The home side scored twice after the break and climbed to third place in the league.
Rain will spread from the west overnight, with strong winds along the coast.
The new phone has a brighter screen, and its battery lasts for two days.
We walked along the river to the old mill and had lunch under the trees.
Plant the bulbs in autumn, and water them well until the first frost.
The orchestra opened the evening with a symphony that is rarely heard.
Light from the nearest star takes about four years to reach us.
Thanks for your message! I will call you tomorrow after breakfast.
Stretch for ten minutes before you run, and drink plenty of water.""",
    "hu": """Keverjük habosra a tojást a cukorral, majd süssük negyven percig.
A hazai csapat a szünet után két gólt szerzett, és feljött a harmadik helyre.
Éjjel nyugat felől eső érkezik, a tónál viharos lesz a szél.
Az új telefon kijelzője fényesebb, és két napig bírja töltés nélkül.
A folyó mentén sétáltunk a régi malomig, és a fák alatt ebédeltünk.
A hagymákat ősszel ültessük el, és az első fagyig öntözzük.
A zenekar egy ritkán hallható szimfóniával nyitotta az estet.
A legközelebbi csillag fénye nagyjából négy év alatt ér ide.
Köszönöm az üzenetet! Holnap reggeli után felhívlak.
Futás előtt nyújts tíz percet, és igyál sok vizet.""",
}
HU_TRAINING = 400  # acts; the rest of the training file stands in for a validation file


def corpus_texts(name):
    """Training rows, and whole texts and short descriptions that the model has not seen."""
    train = read_rows(name, "train")
    if name == "hu_acts":
        train, unseen = train[:HU_TRAINING], train[HU_TRAINING:]
        short = [row["text"].split("\n\n")[1] for row in unseen]  # the act's title
    else:
        unseen = read_rows(name, "valid")[:400]
        short = [row.get("subject") or " ".join(row["text"].split()[:100]) for row in unseen]
    return (
        [{"text": r["text"], "labels": r["labels"]} for r in train],
        [r["text"] for r in unseen],
        short,
    )


def groups(name, whole, short):
    language = "hu" if name == "hu_acts" else "en"
    courts = [(row["gold"]["language"], row["text"]) for row in read_rows("courts", "decisions")]
    everyday = EVERYDAY[language].splitlines()
    words = " ".join(everyday).split()
    other = {"sg_judgments": "echr", "echr": "sg_judgments"}.get(name)
    return {
        "Own corpus": whole,
        "Own corpus, short": short,
        "Other corpus": [row["text"] for row in read_rows(other, "valid")[:200]]
        if other
        else [text for spoken, text in courts if spoken == language],
        "Other language": [text for spoken, text in courts if spoken != language],
        "Not law": everyday + (list(python_manual.values()) if language == "en" else []),
        "One or two words": words + [" ".join(pair) for pair in pairwise(words)],
    }


def without_similarity(accepts=NoveltyDetector.accepts):
    def changed(detector, *arguments):
        return accepts(replace(detector, mean_vector=0 * detector.mean_vector), *arguments)

    return patch.object(NoveltyDetector, "accepts", changed)


VARIANTS = {
    "Nothing": nullcontext,
    "The threshold": setting(novelty_threshold=0),
    "Similarity": without_similarity,
    "Probability": setting(novelty_probability_weight=0),
    "The minimum of features": setting(min_features=0),
}


def main():
    cells = {variant: {} for variant in VARIANTS}
    for name in ("sg_judgments", "echr", "hu_acts"):
        train, whole, short = corpus_texts(name)
        model = decisis.SubjectClassifier().fit(train)
        for group, texts in groups(name, whole, short).items():
            for variant, change in VARIANTS.items():
                with change():
                    refused = np.mean([bool(answer.reason) for answer in model.predict(texts)])
                cells[variant].setdefault(group, []).append(f"{100 * refused:.0f}")
    harness.table(
        "Percent of texts refused by models of sg_judgments / echr / hu_acts",
        ["Turned off", *cells["Nothing"]],
        [[variant, *map(" / ".join, row.values())] for variant, row in cells.items()],
    )


if __name__ == "__main__":
    limits.MAX_WORKERS = 0  # a worker process would not have the patches
    main()

"""Asking about a second offence, which one episode of the facts shows and the answer lacks."""

import re

import numpy as np

from decisis.corpus.records import Document
from decisis.judgment.charges.descriptions import described_offences
from decisis.judgment.facts.charge_ngrams import ChargeNgrams
from decisis.judgment.facts.reading import read_facts
from decisis.judgment.hyperparameters import Decision
from decisis.judgment.law.names import offence_key
from decisis.judgment.law.offences import alternatives_of
from decisis.judgment.output import Batch, Fields, Output

# A sentence that begins with a date, a number or "also".
_EPISODE = re.compile(
    r"(?<=[。;\n])(?=\W{0,4}(?:[0-9一二三四五六七八九十]{1,3}[、.)]|又|另(?!案|处)|同年|[^,。]{0,12}[0-9]{4}年))"
)
_SHORTEST, _MOST_EPISODES = 15, 20  # characters; episodes


class FurtherOffences(Output):
    def answer(self, batch: Batch) -> None:
        for _, facts, answer in batch.answered():
            if not batch.options.charges and (candidates := _candidates(answer)):
                for offence in _shown_by_episodes(facts.text):
                    if label := candidates.get(offence):
                        message = f"Part of the facts may be a further offence, {label}."
                        question = {"setting": "charges", "names": [label]}
                        answer["questions"].append(
                            question | {"message": f"{message} The sentence does not include it."}
                        )


def _candidates(answer: Fields) -> dict[str, str]:
    """By offence, the runners-up that are no other view of the same act."""
    own = [offence_key(charge["label"]) for charge in answer["charges"]]
    others = answer["runners_up"]["charges"]
    likely = {offence_key(c["label"]): c["label"] for c in others if c["score"] >= Decision.asked}
    return {k: label for k, label in likely.items() if alternatives_of(k).isdisjoint(own)}


def _shown_by_episodes(text: str) -> list[str]:
    episodes = [each for each in _EPISODE.split(text) if len(each) >= _SHORTEST][:_MOST_EPISODES]
    if len(episodes) < 2:
        return []
    described = described_offences()
    facts = read_facts([Document("", episode) for episode in episodes], None)
    best = np.exp(described.log_probabilities(ChargeNgrams.of(facts))).max(axis=0)
    return [described.names[column] for column in np.flatnonzero(best >= Decision.in_an_episode)]

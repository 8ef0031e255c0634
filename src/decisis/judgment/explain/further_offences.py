"""Asking about a second offence, which one episode of the facts shows and the answer lacks."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from decisis.corpus.records import Document
from decisis.judgment.charges.descriptions import described_offences
from decisis.judgment.facts.characters import Characters
from decisis.judgment.facts.charge_ngrams import ChargeNgrams
from decisis.judgment.facts.reading import read_facts
from decisis.judgment.hyperparameters import ChargeSvm, Decision
from decisis.judgment.law.names import offence_key
from decisis.judgment.law.offences import alternatives_of
from decisis.judgment.output import Batch, Fields, Output
from decisis.text.counts import Counts

# A sentence that begins with a date, a number or "also".
_EPISODE = re.compile(
    r"(?<=[。;\n])(?=\W{0,4}(?:[0-9一二三四五六七八九十]{1,3}[、.)]|又|另(?!案|处)|同年|[^,。]{0,12}[0-9]{4}年))"
)
_SHORTEST, _MOST_EPISODES = 15, 20  # characters; episodes


class Episode(NamedTuple):
    row: int
    text: str
    offences: Container[str]  # those that its case may be asked about


class FurtherOffences(Output):
    def answer(self, batch: Batch) -> None:
        if batch.options.charges:
            return
        candidates = {row: _candidates(answer) for row, _, answer in batch.answered()}
        episodes = [
            Episode(row, text, offences)
            for row, offences in candidates.items()
            if offences
            for text in _episodes(batch.facts[row].text)
        ]
        for row, offence in _shown_by(episodes):
            label = candidates[row][offence]
            message = f"Part of the facts may be a further offence, {label}."
            question = {"setting": "charges", "names": [label]}
            batch.answers[row]["questions"].append(
                question | {"message": f"{message} The sentence does not include it."}
            )


def _candidates(answer: Fields) -> dict[str, str]:
    """By offence, the runners-up that are no other view of the same act."""
    own = [offence_key(charge["label"]) for charge in answer["charges"]]
    others = answer["runners_up"]["charges"]
    likely = {offence_key(c["label"]): c["label"] for c in others if c["score"] >= Decision.asked}
    return {k: label for k, label in likely.items() if alternatives_of(k).isdisjoint(own)}


def _episodes(text: str) -> list[str]:
    """Empty where the facts are all one episode."""
    episodes = [each for each in _EPISODE.split(text) if len(each) >= _SHORTEST][:_MOST_EPISODES]
    return episodes if len(episodes) > 1 else []


def _shown_by(episodes: Sequence[Episode]) -> list[tuple[int, str]]:
    """Rows with their further offences.

    Reading an episode as a case is slow, and changes few n-grams. So the bare text is scored first.
    """
    if not episodes:
        return []
    bare = Characters.of_texts([each.text for each in episodes]).counts(ChargeSvm.longest_ngram)
    close = _pointing(episodes, bare, Decision.episode_worth_reading)
    if not (episodes := [episodes[at] for at in dict.fromkeys(at for at, _ in close)]):
        return []
    read = ChargeNgrams.of(read_facts([Document("", each.text) for each in episodes]))
    shown = _pointing(episodes, read, Decision.in_an_episode)
    return list(dict.fromkeys((episodes[at].row, offence) for at, offence in shown))


def _pointing(episodes: Sequence[Episode], ngrams: Counts, least: float) -> list[tuple[int, str]]:
    """Each episode's place, with any of its offences that has the `least` probability."""
    described = described_offences()
    likely = np.exp(described.log_probabilities(ngrams)) >= least
    named = ((at, described.names[column]) for column, at in np.argwhere(likely.T).tolist())
    return [(at, offence) for at, offence in named if offence in episodes[at].offences]

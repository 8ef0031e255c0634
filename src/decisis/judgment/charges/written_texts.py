"""The model-written texts that stand in for cases, counted as the facts of a case are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from decisis.judgment.facts.masking import MASK
from decisis.judgment.hyperparameters import ChargeSvm
from decisis.judgment.law.table_rows import TABLES, read_rows
from decisis.learning.vocabulary import RAW, Vocabulary
from decisis.text.characters import code_points
from decisis.text.counts import Counts, count_hashes, ngrams

_FIRST_CHINESE, _LAST_CHINESE = 0x4E00, 0x9FFF
# The kinds of other texts, and whether each is said of a criminal case, whatever the offence.
_IS_CRIMINAL = {
    "procedure": True,
    "plea for advice": True,
    "civil case": False,
    "administrative case": False,
    "question": False,
    "other": False,
}
COMMONNESS = {"almost never": 0, "rare": 1, "occasional": 2, "common": 3, "very common": 4}
# What a case's count of an n-gram is worth. The root did better than the usual logarithm.
BY_COUNT = np.sqrt(RAW)


@dataclass(frozen=True)
class Description:
    offence: str
    commonness: int  # in today's courts, a level of COMMONNESS
    hallmarks: str  # the few terms that matter most, where the name does not have them all
    conduct: str  # terms that its facts are likely to use
    accounts: list[str]  # of typical cases, in an indictment's words or in everyday speech


@dataclass(frozen=True)
class WrittenTexts:
    descriptions: list[Description]
    boilerplate: list[str]  # what is said in criminal cases of any kind
    not_crimes: list[str]


@cache
def written_texts() -> WrittenTexts:
    descriptions = read_rows(TABLES / "descriptions.csv", _description)
    accounts = {each.offence: each.accounts for each in descriptions}
    read_rows(TABLES / "accounts.csv", lambda row: accounts[row["offence"]].append(row["text"]))
    others = read_rows(
        TABLES / "other_texts.csv", lambda row: (_IS_CRIMINAL[row["kind"]], row["text"])
    )
    return WrittenTexts(
        descriptions,
        [text for criminal, text in others if criminal],
        [text for criminal, text in others if not criminal],
    )


def _description(row: dict[str, str]) -> Description:
    commonness = COMMONNESS[row["commonness"]]
    return Description(row["offence"], commonness, row["hallmarks"], row["conduct"], [])


def count_texts(texts: Sequence[str], character_weight: float = 1) -> tuple[Counts, Vocabulary]:
    """The texts' n-grams, and a vocabulary of those within words, in which a pair weighs 1.

    Reading the texts as cases would take most of a second. It would change only the names, numbers
    and punctuation, which say nothing of the offence and are left out of the vocabulary.
    """
    symbols = code_points("".join([text + "\n" for text in texts])).astype(np.uint64)
    bounds = np.cumsum([0, *(len(text) + 1 for text in texts)], dtype=np.int64)
    in_word = (symbols >= _FIRST_CHINESE) & (symbols <= _LAST_CHINESE) & (symbols != ord(MASK))
    in_word |= np.strings.isalpha(symbols.astype(np.uint32).view("U1")) & (symbols <= ord("z"))
    within, found = in_word, []
    for n, features in enumerate(ngrams(symbols, ChargeSvm.longest_ngram)):
        within = within & np.roll(in_word, -n)
        found.append(features[within])
    # np.unique is several times slower.
    ordered = np.sort(np.concatenate(found))
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    vocabulary = Vocabulary(distinct, np.ones(len(distinct), np.float32))
    vocabulary.weights[vocabulary.columns(found[0])] = character_weight
    return count_hashes(symbols, bounds, ChargeSvm.longest_ngram), vocabulary

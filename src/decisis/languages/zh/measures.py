"""What a quantity measures: the noun beside it, or the drug that a sample proved to be."""

import csv
import re
from bisect import bisect
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from decisis.languages.findings import Quantity
from decisis.languages.zh.units import MASS
from decisis.languages.zh.words import tag

HEROIN_LARGE_QUANTITY = 50  # grams, by article 347
PACKET = 400  # grams; in a drug case, less of an unknown thing is a drug by its slang name
ANALYSIS_WITHIN = 150  # characters from a sample's weight to the result of its analysis

with Path(__file__).with_name("drugs.csv").open(encoding="utf-8", newline="") as _table:
    DRUGS = {
        name: float(row["large_quantity_grams"] or 0)
        for row in csv.DictReader(_table)
        for name in row["names"].split()
    }
    """Each drug's "large quantity" in grams, or 0 for a name that tells no substance."""

WEAKER_DRUGS = {name: grams / HEROIN_LARGE_QUANTITY for name, grams in DRUGS.items() if grams}
"""Grams that count as one gram of heroin. Cannabis is taken as leaves unless the text says more."""

# Words that the tagger takes for nouns, but which name a property or an act rather than a thing.
_NOT_THINGS = re.compile(
    "[净毛总称]重|[重含数总]量|[面体]积|[共合总累车]?计|价[值格]|成分|左右|鉴定|经?称|[经时]|走私|贩卖"
    "|人|运输|制造|持有|[查缴]获|盗[窃走]|窃得|[销出]售|收购|购买|[采滥盗]伐|占用|监管|倾倒|携带"
)
_VALUABLE = re.compile("[金银钻玉链戒镯环坠药]")  # other things that are weighed in grams
# How a drug is described until it has been analysed.
_SAMPLE = re.compile("晶|粉|[包袋瓶粒丸]$|片剂|颗粒|液体|块状|物[品质]?$|检材")
_DRUG = re.compile("|".join(sorted(DRUGS, key=len, reverse=True)))
_ANALYSIS = re.compile(
    f"(?<![未不])(?:检[出见]|检[测验]出|含有?|系|均为)(?:毒品)?(?:[^,;。]{{0,8}}?(?=二氧)|有)?(?!毒品)({_DRUG.pattern})"
)
_CLAUSE_END = re.compile("[,;。!?\n]")
_PHRASE_END = re.compile("[,;。!?\n]|(?<=[0-9])(?:[克吨斤]|公斤|千克)")
_FILLER = re.compile(r"(?:[共合总累]?计|[净毛总共]?重量?|[约共为达有了(:”\"]|[0-9.]+)+$")


def drugs_named(text: str) -> list[str]:
    """Those of a known substance."""
    return [name for name in _DRUG.findall(text) if name in WEAKER_DRUGS]


def thing_measure(before: str, after: str, previous_noun: str | None, weighed: bool) -> str | None:
    """The noun next to a quantity. `previous_noun` is the noun of the previous quantity.

    If the thing is `weighed` or measured, and not counted, an earlier clause may name it too.
    """
    clause = _FILLER.sub("", _PHRASE_END.split(before)[-1][-12:])
    following = _first_noun(_CLAUSE_END.split(after, 1)[0].removeprefix("的")[:8])
    preceding = _last_noun(clause)
    adjacent = preceding is not None and clause.endswith(preceding)
    unclaimed = adjacent and preceding != previous_noun
    if following and not (unclaimed and _noun_precedes_number(preceding, after)):
        return following
    if adjacent or not weighed:
        return preceding if adjacent else None
    if analysis := _ANALYSIS.search(after) or _ANALYSIS.search(before):
        return analysis[1]
    if drugs := _DRUG.findall(before) or _DRUG.findall(after):
        return drugs[-1]
    earlier = (_last_noun(clause[-12:]) for clause in reversed(_CLAUSE_END.split(before)[-3:]))
    return next(filter(None, earlier), None)


def name_drugs(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """Attribute the weight of a sample, such as 白色晶体 (white crystals), to a drug.

    That is the one which the next analysis finds, or else the nearest that is named.
    """
    unnamed = [q.unit == MASS and not DRUGS.get(q.measures or "") for q in quantities]
    if not any(unnamed) or not (drugs := list(_DRUG.finditer(text))):
        return quantities
    drugs = [drug for drug in drugs if DRUGS[drug[0]]] or drugs
    starts = [drug.start() for drug in drugs]

    def named(quantity: Quantity) -> Quantity:
        noun, end = quantity.measures, quantity.end
        own = _DRUG.findall(noun) if noun else []
        if own and DRUGS[own[-1]]:
            return replace(quantity, measures=own[-1])
        if (
            noun
            and not own
            and not _SAMPLE.search(noun)
            and (quantity.value > PACKET or _VALUABLE.search(noun))
        ):
            return quantity
        if analysis := _ANALYSIS.search(text, end, end + ANALYSIS_WITHIN):
            return replace(quantity, measures=analysis[1])
        at = bisect(starts, quantity.start)
        nearest = min(drugs[max(0, at - 1) : at + 1], key=lambda d: abs(d.start() - quantity.start))
        return replace(quantity, measures=nearest[0])

    return [named(q) if wanted else q for q, wanted in zip(quantities, unnamed, strict=True)]


def _noun_precedes_number(noun: str | None, after: str) -> bool:
    """Whether this is "黄金10克毒品5克", where each noun stands before its number."""
    return bool(_DRUG.fullmatch(noun or "") or re.match(r"[^\W\d和及与]{1,6}\d", after))


@lru_cache(1 << 14)
def _nouns(words: str) -> tuple[tuple[int, str], ...]:
    """Each compound noun, with its offset."""
    runs: list[tuple[int, str]] = []
    at = 0
    for word, part in tag(words):
        personal = "某" in word or word.endswith(("告人", "害人"))
        noun = part[0] == "n" or (part == "x" and word.isalpha())
        if noun and not personal and not _NOT_THINGS.fullmatch(word):
            start, run = runs.pop() if runs and runs[-1][0] + len(runs[-1][1]) == at else (at, "")
            runs.append((start, run + word))
        at += len(word)
    return tuple(runs)


def _first_noun(words: str) -> str | None:
    if drug := _DRUG.match(words.removeprefix("毒品")) or _DRUG.match(words):
        return drug[0]
    nouns = _nouns(words) if words else ()
    return nouns[0][1] if nouns and nouns[0][0] == 0 else None


def _last_noun(words: str) -> str | None:
    if (drugs := _DRUG.findall(words)) and words.rstrip(")").endswith(drugs[-1]):
        return drugs[-1]
    nouns = _nouns(words) if words else ()
    return nouns[-1][1] if nouns else None

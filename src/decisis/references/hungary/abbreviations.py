"""Abbreviations and short titles that name an act without the text defining them."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from decisis.languages.hu.spelling import respell
from decisis.references import echr, eu
from decisis.references.citations import CACHE_SIZE, NO_ACT

_TABLE = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()[1:]
ABBREVIATIONS = {
    short: [f"{act.replace('/', '. évi ')}. törvény" for act in acts]
    for short, *acts in map(str.split, _TABLE)
}
_TITLES = {
    "polgári törvénykönyv": "Ptk.",
    "büntető törvénykönyv": "Btk.",
    "munka törvénykönyv": "Mt.",
    "polgári perrendtartás": "Pp.",
    "csődtörvény": "Cstv.",
    "illetéktörvény": "Itv.",
}
# "régi Ptk." is the old Civil Code and "új Ptk." the new: indices into the abbreviation's acts.
_VERSIONS = {"régi": 0, "korábbi": 0, "korábbanhatályos": 0, "r": 0, "új": -1}

_WORD = re.compile(r"\w[^\s(\[„\"/]*")
_QUALIFIED = re.compile(rf"({'|'.join(_VERSIONS)}|[0-9]{{4}})(?:-[aeoö]s|évi)?(.+)")
# Constitutions and treaties have no number. These stems take a case ending; the variants do not.
_STEMS = {name: name for name in ("Alaptörvény", "Alkotmány", echr.HUNGARIAN_NAME)}
_STEMS[eu.HUNGARIAN_CHARTER.removesuffix("a")] = eu.HUNGARIAN_CHARTER
_UNNUMBERED = re.compile(rf"({'|'.join(_STEMS)})(?:[aeáé]|[aáeé]?n[ae]k)?")
_VARIANTS = dict.fromkeys(["alaptörvény", "Alaptörvén"], "Alaptörvény")
_VARIANTS[echr.HUNGARIAN_ACRONYM] = echr.HUNGARIAN_NAME
_ABBREVIATION = re.compile(r"[A-ZÁÉÍÓÖŐÚÜŰ](?:[\w.]{0,9}\.|[A-ZÁÉÖÜ]{1,6}|\w{1,12}(?:tv|törvény))")
# One capitalised word that names rules of procedure, a code or a protocol: "Ügyrend".
_PROPER_NAME = re.compile(
    r"([A-ZÁÉÍÓÖŐÚÜŰ]\w*(?:rend|kódex|tatútum|törvénykönyv|jegyzőkönyv))(?:j?[eaéá](?:n[ae]k)?)?"
)
_NOT_AN_ACT = re.compile(r"(?i)(?:kft|zrt|nyrt|rt|bt|kkt|dr|ld|vö|lásd|ft)\.|[IVXLC]+\.")
_SHORT_TITLE = re.compile(
    r"(?!Az? |E |Ez|Ugyan|Jelen)[A-ZÁÉÍÓÖŐÚÜŰ]\w+\.? (?:tv\.|Irányelv|Rendelet|Jegyzőkönyv)"
)
# A contract or by-law, or an act that is only described ("the act on ...").
_UNNAMED = re.compile(
    r"(?i)(?:szerződés|ászf|alapszabály|szabályzat|okirat|megállapodás|házirend|szmsz|\bksz)"
    r"\S*$|(?:szóló (?:törvény|rendelet)|(?-i:egyezmény))\w*$"
)


class Candidate(NamedTuple):
    length: int  # characters of the name
    spelling: str  # its `alias_key`
    act: str | None
    known: bool  # False if it merely looks like a name


@lru_cache(CACHE_SIZE)
def alias_key(name: str) -> str:
    """One spelling for "Info.tv.", "Info tv.", "Infotörvény" and "Infotv-nek"."""
    name = respell(name).lower().partition("-n")[0].replace("rendelet", "rend")
    return "".join(name.split()).replace(".", "").replace("törvény", "tv")


_KNOWN = {alias_key(short): short for short in ABBREVIATIONS}
_KNOWN |= {
    alias_key(title + ending): short for title, short in _TITLES.items() for ending in ("", "e")
}


@lru_cache(CACHE_SIZE)
def candidates(before: str, colon: bool) -> list[Candidate]:
    """The acts that the last words of `before` may name, likeliest first.

    `colon`: a section is numbered like 6:519, which only the new Civil Code's are.
    """
    starts = [word.start() for word in _WORD.finditer(before)][-3:]
    phrases = [(len(before) - start, " ".join(before[start:].split())) for start in starts]
    known = [Candidate(n, alias_key(words), _known_act(words, colon), True) for n, words in phrases]
    return known + [
        Candidate(n, alias_key(words), _unknown_act(words), False) for n, words in phrases[-2:]
    ]


@lru_cache(CACHE_SIZE)
def _known_act(words: str, colon: bool) -> str | None:
    if unnumbered := _UNNUMBERED.fullmatch(words):
        return _STEMS[unnumbered[1]]
    if words in _VARIANTS:
        return _VARIANTS[words]
    version, spelling = None, alias_key(words)
    if spelling not in _KNOWN and (qualified := _QUALIFIED.fullmatch(spelling)):
        version, spelling = qualified.groups()
    if not (short := _KNOWN.get(spelling)) or (words.islower() and len(spelling) < 5):
        return None
    acts = ABBREVIATIONS[short]
    if version and version.isdigit():
        return next((act for act in acts if act.startswith(version)), None)
    if version or len(acts) == 1 or (colon and short == "Ptk."):
        return acts[_VERSIONS[version or "új"]]
    return short


@lru_cache(CACHE_SIZE)
def _unknown_act(words: str) -> str | None:
    """What looks like an act's name or abbreviation is kept as written."""
    words = respell(words)
    if _UNNAMED.search(words):
        return NO_ACT
    if name := _PROPER_NAME.fullmatch(words):
        return name[1]
    short = _ABBREVIATION.fullmatch(words) and not _NOT_AN_ACT.fullmatch(words)
    return words if short or _SHORT_TITLE.fullmatch(words) else None

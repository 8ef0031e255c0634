"""The subject of a Hungarian decision, from the part above its reasons (indokolás)."""

import re

from decisis.languages.findings import SubjectPhrase
from decisis.languages.hu.spelling import respell
from decisis.text.normalising import normalise

HEADER_LENGTH = 12000  # characters; a long list of parties can come first


def _spaced(word: str) -> str:
    return " ?".join(word)  # headings are often l e t t e r - s p a c e d


_REASONS = re.compile(rf"(?im)^\W{{0,8}}{_spaced('indok')} ?(?:o ?)?{_spaced('lás')}\W{{0,8}}$")
_LABELLED = re.compile(
    r"(?i:\b(?:per|ügy|eljárás|jogvita|kereset)\s+tárgya|^\s{0,8}tárgy)\s{0,4}:\s{0,80}"
    r"(?![^\n:]{1,40}:)([^\n]{1,400}(?:\n {0,80}[a-záéíóöőúüű](?! \w )[^\n:]{1,200}$){0,3})",
    re.M,
)
# "X ellen kártérítés iránt indított perében": the claim lies between the parties and "iránt".
_CLAIM_END = re.compile(
    r"\s(?:iránti?|miatt|tárgyában|irányuló)(?=[\s,].{0,400}?"
    r"\b(?:\w{0,12}(?:per|ügy|eljárás)(?:é?ben|á?ban)|meghozta)\b)",
    re.S,
)
_PARTIES = re.compile(
    r"\b(?:ellen|szemben|(?:[fa]e?lperes|kérelmező|indítványozó|adós|hitelező)(?:e?k)?"
    r"(?:n[ae]k|\sközötti?))\b[\s,–-]*"
)
_OFFENCE = re.compile(r"(?:bűntett|vétség|bűncselekmény|szabálysértés)\w*(?:\s\w+)?$")
_BEFORE_OFFENCE = re.compile(r"\b(?:[Aa]z?|ellen|szemben)\s+(?=[a-záéíóöőúüű]|[0-9]+\s+r)|\n\s*\n")
_CONVICTION = re.compile(
    rf"{_spaced('bűnös')}(?:nek\s+mondja\s+ki)?\b[\s:–-]{{1,20}}"
    r"([^.()\[\]]{3,200}?(?:bűntett|vétség)é)ben"
)
_CUT_OFFENCE = re.compile("(bűntett|vétség)é$")  # "bűntetté(ben)" is "bűntette"
_TRAILING_NOTE = re.compile(r"\s*(?:\([^()]*\)\s*)?[.,;]?\s*$")


def subject_phrase(text: str) -> SubjectPhrase | None:
    """From a label ("A per tárgya:"), else from the claim or charge, else from the conviction."""
    normalised = normalise(text[:HEADER_LENGTH])
    header = respell(normalised.text)
    if reasons := _REASONS.search(header):
        header = header[: reasons.start()]
    if span := _from_label(header) or _from_claim(header) or _from_conviction(header):
        start, end = span
        phrase = _CUT_OFFENCE.sub(r"\1e", " ".join(header[start:end].split()))
        return SubjectPhrase(phrase, *normalised.span(start, end)) if phrase else None
    return None


def _from_label(header: str) -> tuple[int, int] | None:
    if not (label := _LABELLED.search(header)):
        return None
    return label.start(1), label.start(1) + len(_TRAILING_NOTE.sub("", label[1]))


def _from_claim(header: str) -> tuple[int, int] | None:
    ruling = header.find("meghozta")  # "has delivered"; any later "iránt" is part of the ruling
    for claim in _CLAIM_END.finditer(header):
        end = claim.start()
        if 0 <= ruling < end:
            break
        earliest = max(0, end - 400)
        criminal = _OFFENCE.search(header, max(0, end - 36), end)
        openings = list((_BEFORE_OFFENCE if criminal else _PARTIES).finditer(header, earliest, end))
        # A claim may itself contain "ellen" (against), so the first one is taken as the party's.
        opposed = [o for o in openings if o[0].startswith(("ellen", "szemben"))]
        if openings:
            start = (opposed[0] if opposed and not criminal else openings[-1]).end()
            return start, start + len(header[start:end].rstrip())
    return None


def _from_conviction(header: str) -> tuple[int, int] | None:
    conviction = _CONVICTION.search(header)
    return conviction.span(1) if conviction else None

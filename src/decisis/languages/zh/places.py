"""Finding place names: from a list, or by a suffix such as 县 (county) or 路 (road)."""

import re
from pathlib import Path

from decisis.languages.zh.people import ETHNICITY
from decisis.text.normalising import Span

# Provinces and prefectures, which are often written without 省 or 市. Those that are also
# everyday words (通化, 安康, 来宾) are not listed, and are found only by their suffix.
_KNOWN = Path(__file__).with_suffix(".txt").read_text("utf-8").split()
_BY_PREFIX = {name[:2]: [n for n in _KNOWN if n[:2] == name[:2]] for name in _KNOWN}
_FIRST, _SECOND = ("".join(sorted({name[i] for name in _BY_PREFIX})) for i in (0, 1))
_PREFIX = re.compile(f"[{_FIRST}](?=[{_SECOND}])")
_SUFFIX = re.compile(
    "[省市县区镇乡村州旗盟路街巷屯道](?:"
    "(?<=省)(?<![节反不]省)|(?<=市)(?<![超夜集门上股城]市)(?![场值价民])|(?<=[县州盟屯巷])(?<![加联]盟)"
    "|(?<=区)(?<![小社园厂矿林景校库片辖灾监病禁猎渔护务活作业示试住宿场]区)(?![域分别间])"
    "|(?<=镇)(?<![城乡]镇)(?![静痛定压])|(?<=乡)(?<![老同家下城]乡)(?![镇村间下])"
    "|(?<=村)(?<![农同邻全乡]村)(?![民庄委支干])|(?<=旗)(?<![国红彩锦]旗)(?![下杆])"
    "|(?<=路)(?<![道公马铁线电过拦带走半上短回管思迷问让修小土该泥支岔]路)(?![过人线灯由])"
    "|(?<=街)(?<![上逛当临沿]街)道?|(?<=[大国省]道)"
    ")"
)
MAX_NAME_LENGTH = 7  # characters before the suffix
# A name is read backwards from its suffix. It has two characters, or more if that reaches a word
# that commonly precedes a place (_BEFORE) or one that cannot be part of it (_NEVER).
_NEVER = "在至的该本某了及与或被将把其是位处往"
_BEFORE = "于到从向经系住赴去回离沿由和对给为控称案后时许日月晚晨午人驶窜入送"
_HAN = f"(?![{_NEVER}])[\u4e00-\u9fff×]"
_NAME_BACKWARDS = re.compile(
    f"{_HAN}(?:{_HAN}(?:(?:(?![{_BEFORE}]|明查){_HAN}){{1,3}}(?:(?!{_HAN})|(?=[{_BEFORE}]|明查)))?)?"
)
# The first part of a longer suffix, as in 自治县 (autonomous county).
_SUFFIX_QUALIFIER = re.compile(f"(?:(?:{ETHNICITY})?自治|(?:经济)?(?:技术)?开发|特别行政|地|大)$")
_QUALIFIER_ENDS = tuple("治发政地大")


def find_places(text: str) -> list[Span]:
    """Spans in normalised `text`, which may overlap or touch."""
    spans = []
    for match in _PREFIX.finditer(text):
        at = match.start()
        for name in _BY_PREFIX.get(text[at : at + 2], ()):
            if text.startswith(name, at):
                spans.append((at, at + len(name)))
    ends = {end for _, end in spans}
    for match in _SUFFIX.finditer(text):
        start, end = match.span()
        if end in ends:
            continue
        if text.endswith(_QUALIFIER_ENDS, 0, start) and (
            qualifier := _SUFFIX_QUALIFIER.search(text, max(0, start - 16), start)
        ):
            start = qualifier.start()
        if start not in ends:
            earliest = start
            while earliest > 0 and earliest > start - MAX_NAME_LENGTH and earliest not in ends:
                earliest -= 1
            if backwards := _NAME_BACKWARDS.match(text[earliest:start][::-1]):
                start -= backwards.end()
            elif not text.endswith(("某", "本"), 0, start):
                continue
        spans.append((start, end))
        ends.add(end)
    return spans

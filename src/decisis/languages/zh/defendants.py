"""Who is on trial. Published facts usually mask part of a name: 王某, 李某甲, 肖某锋, 刘某A."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from decisis.languages.findings import Defendant
from decisis.languages.zh.name_ends import Endings, may_be_words, mention_ends, name_at, runs_on
from decisis.text.normalising import Normalised, Span, normalise

# These bound the work on a text that consists of names.
MAX_DEFENDANTS, MAX_INTRODUCTIONS = 200, 2000
# An unmasked name that is this many times rarer than another defendant's is a misread word.
_MAX_IMBALANCE = 15
_SELDOM = 2  # mentions

_MASK = re.compile("[某×Xx*]")
_BRACKET = r"(?:\([^()]{1,40}\))?"
_ALSO_SUED = "附带民事(?:诉讼)?被告人"
# Someone who is only sued in the same trial (附带民事诉讼被告人) is not accused.
# Each alternative begins with a literal, which lets the regex engine skip ahead.
_ACCUSED = f"(?:被告人(?<!诉讼被告人)(?<!民事被告人)|暨{_ALSO_SUED}|即{_ALSO_SUED}|上诉人)"
_ON_TRIAL = re.compile(rf"{_ACCUSED}{_BRACKET}[:: ]?")
# Beside a 被告人, a suspect or a convict is someone from another case.
_SUSPECTED = re.compile(rf"(?:犯罪嫌疑人|罪犯){_BRACKET}[:: ]?")
# Before the next name in a list. After 和 comes a victim or a friend as often as a defendant.
_SEPARATOR = re.compile(
    rf"{_BRACKET}(?:、|[和与及](?=[^,;。()]{{2,4}}?(?:二人|两人|共同|合谋|经?预谋|结伙)))"
)
_TRIED_ELSEWHERE = re.compile(
    r"(?:等人?)?\((?P<before>[^()]{0,30}?)"
    r"(?:另案|另处|另行|已被?判|已起诉|在逃|已?死亡|已故|不起诉|未到案|未归案|行政处罚|治安处罚)"
)
_LIST_GOES_ON = "(、和与及等"  # what the two patterns above can begin with
_OF_SEVERAL = re.compile("均|[二两三四五六]人")
# An insurer that is sued in the same trial is a 被告单位 too, but is not accused.
_ACCUSED_UNIT = "被告单位(?<!诉讼被告单位)(?<!民事被告单位)"
_COMPANY_ENDINGS = "公司|厂|合作社|中心|医院|卫生院|学校|委员会|事务所|经营部|商行"
_COMPANY = re.compile(
    rf"{_ACCUSED_UNIT}[: ]?((?:(?!被告|[的系在])[^,;。、\s]){{1,30}}?(?:{_COMPANY_ENDINGS}))"
)
_COMPANY_NAME = re.compile(f"(?:{_COMPANY_ENDINGS})$")
_ANY_COMPANY = re.compile(_ACCUSED_UNIT)
_OTHER_ROLES = ("被害人", "证人", "受害人")


def find_defendants(given: str | Normalised, known: Sequence[str] = ()) -> list[Defendant]:
    """People introduced as 被告人 or the like, and companies (被告单位), by first mention.

    `known` are normalised names that are defendants wherever the text has them.
    """
    normalised = normalise(given)
    text = normalised.text
    people = _introduced(text, _ON_TRIAL, known) or _introduced(text, _SUSPECTED, known)
    companies = list(dict.fromkeys(_COMPANY.findall(text)))[:MAX_DEFENDANTS]
    mentions: dict[str, list[Span]] = defaultdict(list)
    for at, name in _mentions(text, dict.fromkeys([*people, *companies, *known])):
        mentions[name].append(normalised.span(at, at + len(name)))
    return [Defendant(name, tuple(offsets)) for name, offsets in mentions.items()]


def is_company(name: str) -> bool:
    """Whether a defendant's name is that of a company or another body (单位)."""
    return bool(_COMPANY_NAME.search(name))


def accuses_company(text: str) -> bool:
    """Whether normalised `text` accuses a company, even one whose name is masked or left out."""
    return bool(_ANY_COMPANY.search(text))


def _introduced(text: str, role: re.Pattern[str], known: Sequence[str]) -> list[str]:
    """The names after `role`, less those of accomplices who are tried elsewhere or not at all."""
    titled: dict[str, bool] = {}  # whether a name ever stands right after the role
    elsewhere: set[str] = set()
    endings: Endings = {}
    for introduction in islice(role.finditer(text), MAX_INTRODUCTIONS):
        at, listed = introduction.end(), list[str]()
        while len(titled) < MAX_DEFENDANTS and len(listed) < MAX_DEFENDANTS:
            if not (name := name_at(text, at, known, endings)):
                break
            titled[name] = titled.get(name, False) or not listed
            if not listed:  # who was on the run may have been caught since
                elsewhere.discard(name)
            listed.append(name)
            at += len(name)
            if text[at : at + 1] not in _LIST_GOES_ON:
                break
            if aside := _TRIED_ELSEWHERE.match(text, at):
                elsewhere.update(listed[1:] if _OF_SEVERAL.search(aside["before"]) else (), [name])
            if not (more := _SEPARATOR.match(text, at)):
                break
            at = more.end()
    names = _without_misreadings(text, list(titled))
    return [name for name in names if name not in elsewhere] or [n for n in names if titled[n]]


def _without_misreadings(text: str, names: list[str]) -> list[str]:
    if len(names) < 2:
        return names
    counts = {name: text.count(name) for name in names}
    rare = max(counts.values()) / _MAX_IMBALANCE
    return [
        name
        for name in names
        # In 被告人王×××他人, the last two marks hide a word.
        if not (name.endswith("××") and name[:-2] in counts)
        and (_MASK.search(name) or (counts[name] > rare and not _is_stray(text, name, counts)))
    ]


def _is_stray(text: str, name: str, counts: dict[str, int]) -> bool:
    """Whether a seldom, unlisted name is ordinary words, or another name and the next word."""
    if counts[name] > min(_SELDOM, max(counts.values()) / 2):
        return False
    if any(listed in text for listed in (f"{name}、", f"、{name}", f"{name},男", f"{name},女")):
        return False
    return name[:-1] in counts or may_be_words(name)


def _mentions(text: str, names: Iterable[str]) -> list[tuple[int, str]]:
    """Each mention's offset and name, in order. The longest name that fits an offset wins."""
    found: dict[int, str] = {}
    for name in sorted(names, key=len):
        for end in mention_ends(text, name):
            at = end - len(name)
            if not text.endswith(_OTHER_ROLES, 0, at) and not runs_on(text, end):
                found[at] = name
    return sorted(found.items())

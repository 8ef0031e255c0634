"""A criminal case's fields in a row, and the one spelling of its charges and articles."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from decisis.corpus.reading.cells import (
    first_value,
    parse_amount,
    parse_bool,
    parse_list,
    parse_text,
)
from decisis.corpus.records import Case, Penalty, Term
from decisis.errors import InputError

# Each field's column names: CAIL2018's, ours, and the singular for sheets with one value a row.
_ARTICLES = ("relevant_articles", "articles", "article")
_CHARGES = ("accusation", "charges", "charge")
_MONTHS = ("imprisonment", "months")
_FINE = ("punish_of_money", "fine")
_DEFENDANTS = ("criminals", "defendants", "defendant", "name")
_PROBATION, _PENALTY = ("probation_months",), ("penalty",)
_BASIS = ("legal_basis", "法律依据")
_DEATH_LIFE = ("death_penalty", "life_imprisonment")
# Any of these columns makes a row a criminal case.
MARKS_CASE = frozenset(("fact", _ARTICLES[0], *_CHARGES, _MONTHS[0], *_DEATH_LIFE, *_BASIS))
COLUMNS = MARKS_CASE.union(_ARTICLES, _MONTHS, _FINE, _DEFENDANTS, _PROBATION, _PENALTY)


def make_case(fields: dict[str, Any], common: dict[str, Any], with_labels: bool) -> Case:
    """`common` has the values that every document has."""
    common = common | {"defendants": tuple(dict.fromkeys(_values(fields, _DEFENDANTS)))}
    if not with_labels:
        return Case(**common)
    probation = parse_amount(first_value(fields, _PROBATION), "the probation in months")
    return Case(
        **common,
        articles=tuple(dict.fromkeys(a for n in _values(fields, _ARTICLES) for a in _articles(n))),
        charges=tuple(dict.fromkeys(map(charge_name, _values(fields, _CHARGES)))),
        term=_term(fields),
        fine=parse_amount(first_value(fields, _FINE), "the fine"),
        penalty=_penalty(parse_text(first_value(fields, _PENALTY))),
        probation=None if probation is None else round(probation),
        legal_basis=parse_text(first_value(fields, _BASIS)) or None,
    )


@lru_cache(1024)
def charge_name(name: str) -> str:
    """A charge as CAIL2018 lists it: without brackets or a final 罪 ("crime")."""
    name = re.sub(r"[\[\]［］【】]", "", name).strip()
    return name if name.endswith("犯罪") else name.removesuffix("罪")


def causes_of_action(cell: str) -> list[str]:
    """Those in an export's 案由, named as charges are. They may contain 、 themselves."""
    return list(map(charge_name, re.findall("[^;；,，]+", cell)))


@lru_cache(1024)
def _articles(cell: str) -> tuple[str, ...]:
    """Unlike labels, article numbers never contain a comma, so commas separate them too."""
    return tuple(map(article_name, filter(str.strip, re.split("[,，、]", cell))))


_ORDINALS = "一二三四五六七八九"
_NUMERALS = dict(zip("123456789", _ORDINALS, strict=True))


def inserted_numeral(digit: str) -> str:
    """The 一 of 133之一, for the 1 of 133-1. Any other text stays as it is."""
    return _NUMERALS.get(digit, digit)


def article_name(name: str) -> str:
    """264 for 264.0, ２６４, 2.64E+02 and 第264条; 133-1 for 133之一 and 第133条之一."""
    name = unicodedata.normalize("NFKC", name).strip().removeprefix("第").removesuffix("条")
    if inserted := re.fullmatch(rf"(\d+)条?之([1-9{_ORDINALS}])", name):
        return f"{inserted[1]}-{_ORDINALS.find(inserted[2]) + 1 or inserted[2]}"
    if not re.match(r"\d", name):
        cause = f'the article is "{name[:60]}". Give its number, such as 264.'
        raise InputError(cause, "bad-value")
    return parse_text(float(name)) if re.fullmatch(r"\d{1,9}(\.0+|\.\d+[eE]\+0\d)?", name) else name


def _values(fields: dict[str, Any], names: tuple[str, ...]) -> list[str]:
    value = first_value(fields, names)
    return [] if value is None else [parse_text(item) for item in parse_list(value)]


def _penalty(name: str) -> Penalty | None:
    """None for another wording, since a column of that name may hold anything."""
    return Penalty(name) if name in tuple(Penalty) else None


def _term(fields: dict[str, Any]) -> Term | None:
    death, life = (parse_bool(fields.get(name)) for name in _DEATH_LIFE)
    months = parse_amount(first_value(fields, _MONTHS), "the term in months")
    if months is None and not (death or life):
        return None
    return Term(round(months or 0), death, life)

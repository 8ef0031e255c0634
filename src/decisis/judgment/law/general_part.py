"""The general part of the Criminal Law: who is liable, and what changes a tier's limits."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache

from decisis.judgment.law.conditions import Conditions, parse_conditions
from decisis.judgment.law.conduct import Inquiry
from decisis.judgment.law.limits import LONGEST_DETENTION, Limits
from decisis.judgment.law.offences import offences
from decisis.judgment.law.table_rows import TABLES, grouped, listed, optional_day, read_rows
from decisis.languages.zh.circumstances import CIRCUMSTANCES

FULL_LIABILITY = 16  # the age from which article 17 makes no exception
_LIMITED_LIABILITY = 14
_LIGHTER_OFFENCE = 36  # months; 犯罪较轻 is one that may get less (贪污贿赂解释 2016, article 14)


class Effect(StrEnum):
    NO_OFFENCE = "no offence"
    ONLY_IF_SERIOUS = "only if serious"  # 情节严重, which is for the court to find
    NOT_LIABLE = "not liable"
    MAY_MITIGATE = "may mitigate"  # into the next tier down, by article 63
    MAY_EXEMPT = "may exempt"  # and so may give any lighter penalty
    MUST_LIGHTEN = "must lighten"  # 应当从轻, which rules out the top of the tier
    MUST_MITIGATE = "must mitigate"
    MUST_EXEMPT = "must exempt"
    MUST_SUSPEND = "must suspend"  # if the conditions of article 72 are met
    NO_DEATH = "no death"
    NO_PROBATION = "no probation"
    HEAVIER = "heavier"  # within the tier
    IMPRISONMENT = "imprisonment"  # whoever gets a lighter penalty is no recidivist
    COMBINED = "combined"  # with the rest of an earlier sentence


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    name: str
    offences: tuple[str, ...]  # none for a rule that holds for all
    when: Conditions
    effects: frozenset[Effect]
    until: date | None  # a repealed ground still serves earlier conduct, by article 12
    source: str

    @property
    def circumstance(self) -> str:
        """The one that the rule is about. Its other conditions qualify it."""
        return self.when.circumstances[0][0]

    @property
    def cited(self) -> str:
        return f"{self.name} ({self.source})"

    @property
    def only_if_serious(self) -> str:
        return f"punished only if the circumstances are serious: {self.cited}"


@dataclass(frozen=True, slots=True)
class _Liability:
    offence: str  # empty for any
    least_age: int
    when: Conditions
    since: date | None
    source: str


def rules_for(offence: str, inquiry: Inquiry, limits: Limits, age: int | None) -> tuple[Rule, ...]:
    """`limits` span the possible tiers, and `age` is the greatest at the offence."""
    conduct, (rules, elements) = inquiry.conduct, _rules_of(offence)
    names = [name for name in conduct.circumstances if name in rules and name not in elements]
    if not names and not elements:
        return ()
    derived = {
        "intentional": offences()[offence].fault == "intent",
        "lighter_offence": limits.least < _LIGHTER_OFFENCE,
        "lowest_tier": limits.heaviest <= _LIGHTER_OFFENCE,
        "imprisonable": limits.heaviest > LONGEST_DETENTION,
        "under_14": age is not None and age < _LIMITED_LIABILITY,
    }
    found = []
    for name in (*names, *elements):
        for rule in rules[name]:
            for key, wanted in rule.when.circumstances:
                if (derived[key] if key in derived else inquiry.holds(key)) != wanted:
                    break
            else:
                if conduct.day < (rule.until or date.max):
                    found.append(rule)
    return tuple(found)


def too_young(offence: str, oldest: int, inquiry: Inquiry) -> str | None:
    """Why someone who was at most `oldest` is not liable for this conduct, if that is so."""
    day = inquiry.conduct.day
    in_force = [row for row in _liabilities() if (row.since or date.min) <= day]
    met = [row for row in in_force if inquiry.meets(row.when.circumstances)]
    row = min((row for row in met if row.offence in ("", offence)), key=lambda r: r.least_age)
    if oldest >= row.least_age:
        return None
    why = f"liability for {offence} on these facts begins at age {row.least_age} ({row.source})"
    # Article 17 lists acts and not charges, and the facts may leave out the harm.
    harmed = any(r.offence == "故意伤害" and r.least_age <= oldest for r in met)
    if (offence == "故意伤害" and oldest >= _LIMITED_LIABILITY) or (
        harmed and offences()[offence].fault == "intent"
    ):
        return f"{why}; killing or seriously injuring on purpose would be punished at this age"
    return why


@cache
def _rules_of(offence: str) -> tuple[dict[str, list[Rule]], tuple[str, ...]]:
    """By circumstance, so that a case is compared with few; and those that need an inquiry."""
    own = (rule for rule in _rules() if not rule.offences or offence in rule.offences)
    found = grouped((rule.circumstance, rule) for rule in own)
    return found, tuple(name for name in found if name not in CIRCUMSTANCES)


@cache
def _rules() -> list[Rule]:
    return read_rows(
        TABLES / "general_part.csv",
        lambda row: Rule(
            name=row["name"],
            offences=listed(row["only_for"]),
            when=parse_conditions(row["when"]),
            effects=frozenset(map(Effect, listed(row["effects"]))),
            until=optional_day(row["until"]),
            source=row["source"],
        ),
    )


@cache
def _liabilities() -> list[_Liability]:
    def parse(row: dict[str, str]) -> _Liability:
        when, since = parse_conditions(row["when"]), optional_day(row["from"])
        return _Liability(row["offence"], int(row["least_age"]), when, since, row["source"])

    return read_rows(TABLES / "liability.csv", parse)

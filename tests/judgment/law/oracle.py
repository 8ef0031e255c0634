"""What the tables allow for a question, worked out with none of the product's code.

Where the tables leave a choice open, this takes the widest reading. So whatever lies outside its
bounds is unlawful on any reading.
"""

import csv
import re
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from importlib.resources import files
from operator import attrgetter

LIFE, DEATH = 1000, 2000
FIGURE = re.compile(r"(\w+) (>=|<) (?:(\d+)% of )?(\d+)(?:\.\.(\d+))?")


@dataclass(frozen=True)
class Question:
    charges: tuple[str, ...]
    date: date
    age: int
    province: str | None
    amounts: dict[str, float]
    circumstances: dict[str, bool]


@dataclass
class Allowed:
    """With LIFE and DEATH among the months. `fixed` is the longest fixed term."""

    least: int
    most: int
    fixed: int
    fine: bool
    effects: set[str] = field(default_factory=set)


@cache
def table(name):
    path = files("decisis") / "judgment" / "law" / "tables" / f"{name}.csv"
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@cache
def rows_of(name, offence):
    return [row for row in table(name) if row["offence"] == offence]


def in_force(rows, day):
    return [row for row in rows if row.get("from", "") <= str(day) < (row.get("until") or "9999")]


def tiers_on(offence, day):
    return [row for row in in_force(rows_of("tiers", offence), day) if row["officer"] == "no"]


def penalties(tier):
    """The lightest and the heaviest, and the longest fixed term."""
    fixed = int(tier["most_months"] or 6 * (tier["detention"] == "yes"))
    months = [int(tier[end]) for end in ("least_months", "most_months") if tier[end]]
    kinds = {"surveillance": [0], "deprivation": [0], "detention": [1, 6]}
    for kind, values in (kinds | {"life": [LIFE], "death": [DEATH]}).items():
        months += values * (tier[kind] == "yes")
    months += [0] * (tier["fine"] == "alone")
    return min(months), max(months), fixed


def facts_of(question):
    facts = question.circumstances | {"minor": question.age < 18, "elderly": question.age >= 75}
    if question.age < 75 <= question.age + (date.today() - question.date).days / 365.25:
        facts.setdefault("elderly_at_trial", True)
    facts["injury"] = facts.get("minor_injury", False)
    facts["ungraded_injury"] = not (facts["injury"] or facts.get("serious_injury"))
    return facts | {"under_14": question.age < 14, "always": True, "discretion": True}


def holds(row, question, facts, *, surely=False):
    """Whether a row's conditions can hold, or with `surely`, must."""
    for term in row["when"].split(" and "):
        if figure := FIGURE.fullmatch(term):
            amount, sign, percent, low, high = figure.groups()
            band = [float(low), float(high or low)]
            for local in rows_of("provinces", row["offence"]) if high else ():
                same = local["province"] == question.province and local["tier"] == row["tier"]
                if same and not row["until"]:
                    band = list(map(float, local["figure"].split("..")))
            if amount not in question.amounts:
                met = False
            else:
                figure = (band[-1] if surely else band[0]) * int(percent or 100) / 100
                met = (question.amounts[amount] >= figure) == (sign == ">=")
        else:
            met = facts.get(term.removeprefix("not "), False) != term.startswith("not ")
        if not met:
            return False
    return not (surely and row["how_often"])


def possible_tiers(offence, question, facts, day):
    """Empty where there is no offence under the law of that day."""
    tiers = {int(row["tier"]): row for row in tiers_on(offence, day)}
    rows = [row for row in in_force(rows_of("criteria", offence), day) if int(row["tier"]) in tiers]
    if not rows:
        return list(tiers.values())
    can = {int(row["tier"]) for row in rows if holds(row, question, facts)}
    if any(row["closed"] == "yes" for row in rows) and not can - {0}:
        return []
    sure = [int(row["tier"]) for row in rows if holds(row, question, facts, surely=True)]
    floor = max((number for number in sure if number > 1), default=0)
    # With several charges, an amount may belong to another one.
    floor *= len(question.charges) == 1 or question.charges[0] == offence
    return [row for number, row in tiers.items() if number in can | {1} and number >= floor]


def trial_day(offence, day):
    """Article 87: nobody is tried after the limitation period."""
    most = max(penalties(tier)[1] for tier in tiers_on(offence, day))
    years = 5 if most < 60 else 10 if most < 120 else 15 if most < LIFE else 100
    return max(day, min(date.today(), day.replace(year=day.year + years)))


def allowed_for(offence, question):
    """None where the charge can bring no sentence."""
    facts, day = facts_of(question), question.date
    ages = [
        int(row["least_age"])
        for row in in_force(rows_of("liability", "") + rows_of("liability", offence), day)
        if holds(row, question, facts)
    ]
    if question.age < min(ages) or not tiers_on(offence, day):
        return None
    days = [day, trial_day(offence, day)]
    versions = [possible_tiers(offence, question, facts, d) for d in days if tiers_on(offence, d)]
    if not all(versions):
        return None
    # Article 12: nothing is heavier than under either law, or lighter than under both.
    tiers = [tier for version in versions for tier in version]
    least = min(penalties(tier)[0] for tier in tiers)
    most = min(max(penalties(tier)[1] for tier in version) for version in versions)
    fixed = max(penalties(tier)[2] for tier in tiers)
    facts["intentional"] = rows_of("offences", offence)[0]["fault"] == "intent"
    facts |= {"imprisonable": most > 6, "lighter_offence": least < 36, "lowest_tier": most <= 36}
    rules = [
        row
        for row in in_force(table("general_part"), day)
        if offence in (row["only_for"] or offence).split(";") and holds(row, question, facts)
    ]
    effects = {effect for rule in rules for effect in rule["effects"].split(";")}
    if effects & {"no offence", "not liable", "only if serious"}:
        return None
    if "no death" in effects:
        least, most = min(least, LIFE), min(most, LIFE)
    for _ in (rule for rule in rules if "may mitigate" in rule["effects"]):
        # The two laws' ladders may differ, and either may be the one that applies.
        ladders = ([penalties(tier)[0] for tier in tiers_on(offence, d)] for d in days)
        least = min(max([0, *(n for n in ladder if n < least)]) for ladder in ladders if ladder)
        fixed = 180 if most >= LIFE else fixed
    if "may exempt" in effects:
        least, fixed = 0, 180 if most >= LIFE else fixed
    if "must mitigate" in effects:
        most = min(most, max(0, max(penalties(tier)[0] for tier in tiers) - 1))
    if "must exempt" in effects:
        most = 0
    return Allowed(least, most, min(fixed, most), any(t["fine"] != "no" for t in tiers), effects)


def allowed(question):
    """For one charge or two, by article 69."""
    each = list(filter(None, (allowed_for(name, question) for name in question.charges)))
    if len(each) < 2:
        return each[0] if each else None
    terms = [one.fixed for one in each if one.fixed > 6]
    fixed = min(sum(terms), 240) or sum(one.fixed for one in each)
    return Allowed(
        max(map(attrgetter("least"), each)),
        max(fixed, *map(attrgetter("most"), each)),
        fixed,
        any(one.fine for one in each),
        each[0].effects | each[1].effects,
    )

"""From the facts and the user's overrides to what the law is applied to."""

from datetime import date
from math import inf

from decisis.judgment.facts.overrides import COMPANY, drug_share
from decisis.judgment.facts.reading import Facts
from decisis.judgment.law.assessment import Situation
from decisis.judgment.law.conduct import Conduct
from decisis.judgment.law.general_part import FULL_LIABILITY
from decisis.judgment.settings import CaseOptions
from decisis.languages.zh.ages import ADULT, ELDERLY, OLDEST, age_group, full_years

_MORE = 3  # times the legible total, where the text shows that there was more
_EXCULPATING = ("insanity", "self_defence", "necessity")


def situation_of(facts: Facts, options: CaseOptions) -> Situation:
    given = frozenset({*options.amounts, *options.circumstances})
    values = facts.amounts | facts.harm | options.amounts
    unsure = {name: total for name, total in facts.totals.items() if name not in given}
    lows = values | {name: total.low for name, total in unsure.items()}
    highs = values | {n: _MORE * t.value if t.high == inf else t.high for n, t in unsure.items()}
    readings = [values, *(other for other in (lows, highs) if other != values)]
    if "drugs" in values:
        share = drug_share(facts, options)
        readings = [amounts | {"drugs": amounts["drugs"] * share} for amounts in readings]
    several = len(facts.defendants) > 1 and not facts.defendant
    summed = frozenset(name for name, total in unsure.items() if len(total.parts) > 1)
    read = facts.circumstances
    if several:  # what clears one defendant does not clear the others
        read = {name: present for name, present in read.items() if name not in _EXCULPATING}
    if (read | options.circumstances).get("recidivism") is False:  # which outranks the dates
        read = {name: present for name, present in read.items() if name != "recent_release"}
    company = options.circumstances.get(COMPANY, facts.company)
    day = options.date or facts.day or date.today()
    ages = (options.age, options.age) if options.age is not None else None if several else facts.age
    if ages:
        read = read | _by_age(*ages, options, day)
    conduct = Conduct(
        facts.text,
        readings[0],
        read | options.circumstances,
        day,
        options.province or facts.province,
        given,
        summed if several else frozenset(),
    )
    return Situation(
        conduct,
        tuple(readings[1:]),
        summed,
        _oldest(facts, options),
        company,
        options.circumstances.get("company", facts.company_accused) and not company,
        ages[0] if ages and ages[0] < FULL_LIABILITY <= ages[1] else 0,
    )


def _by_age(least: int, most: int, options: CaseOptions, day: date) -> dict[str, bool]:
    """What follows from the age beyond being a minor or elderly. The trial is taken to be today."""
    found = {
        "partly_minor": least < ADULT <= most < OLDEST and "minor" not in options.circumstances,
        "elderly_at_trial": least < ELDERLY <= least + full_years(day, date.today()),
    }
    return {name: True for name, holds in found.items() if holds}


def _oldest(facts: Facts, options: CaseOptions) -> int | None:
    if options.age is not None or not facts.age:
        return options.age
    # A user who denies that the defendant is a minor, or elderly, denies the age that was read.
    read = age_group(*facts.age)
    return facts.age[1] if read and options.circumstances.get(read, True) else None

"""The law applied to one defendant's case: whether there is an offence, and what may follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from decisis.judgment.law.conduct import Conduct, Inquiry
from decisis.judgment.law.criteria import version_on
from decisis.judgment.law.general_part import FULL_LIABILITY, Effect, Rule, rules_for, too_young
from decisis.judgment.law.guidelines import Guideline, guideline
from decisis.judgment.law.limits import (
    ANYTHING,
    SHORTEST_TERM,
    Limits,
    combined,
    limits_of,
    mitigated,
    spanning,
)
from decisis.judgment.law.offences import Tier, offences
from decisis.judgment.law.provinces import Provinces
from decisis.judgment.law.ranges import repeats_the_statute, widest_limits
from decisis.judgment.law.selection import Selection, select_tiers, severity

LONGEST_SUSPENDED = 36  # article 72
_OTHER_READING = 0.2  # the weight of the lowest plausible amounts, and that of the highest
_LOWERING = frozenset({Effect.MAY_MITIGATE, Effect.MAY_EXEMPT})

Bar = tuple[Literal["no-offence", "not-liable", "fine-only"], str]


@dataclass(frozen=True, slots=True)
class Situation:
    """What the law is applied to."""

    conduct: Conduct
    other_readings: tuple[Mapping[str, float], ...] = ()  # of amounts that the text leaves open
    summed: frozenset[str] = frozenset()  # the amounts that are made up of several parts
    oldest: int | None = None  # the greatest age that the defendant can have had at the offence
    company: bool = False  # the defendant is one
    officer: bool = False  # the defendant answers for a company's offence
    youngest: int = 0  # the least age at the first act, if the facts allow one under 16


@dataclass(frozen=True, slots=True)
class LocalLaw:
    """The user's own tables: provincial figures, and limits for offences by their official name."""

    provinces: Provinces
    ranges: Mapping[str, Limits]


@dataclass(frozen=True, slots=True)
class Count:
    """One charge. It has either a `bar` or possible tiers, each with its limits in `by_tier`."""

    offence: str
    selection: Selection
    bar: Bar | None = None
    rules: Sequence[Rule] = ()
    by_tier: Sequence[Limits] = ()
    limits: Limits = ANYTHING  # spanning `by_tier`
    lawful: Limits = ANYTHING  # `limits`, as far as the `grounds` move them
    guideline: Guideline | None = None
    further: range = range(0)  # the months below `lawful` that one more ground would open

    def rule(self, effect: Effect) -> Rule | None:
        return next((rule for rule in self.rules if effect in rule.effects), None)

    @property
    def grounds(self) -> list[Rule]:
        """For going below the tier."""
        return _grounds(self.rules)

    @property
    def open_tiers(self) -> list[Tier]:
        """The lower ones that the grounds open, and the possible ones."""
        opened = range(self.lawful.least, self.limits.least)  # empty without a ground
        every = self.selection.tiers[0].version.tiers if opened else ()
        lower = [tier for tier in every if limits_of(tier).least in opened]
        return lower + [possible.tier for possible in self.selection.tiers]


@dataclass(frozen=True, slots=True)
class Assessment:
    """`unknown` are the limits of the charges that the built-in tables lack."""

    counts: list[Count]
    barred: list[Count]
    unknown: list[Limits]
    limits: Limits = ANYTHING
    lawful: Limits = ANYTHING

    @property
    def gravest(self) -> Count | None:
        if len(self.counts) == 1:
            return self.counts[0]
        return max(self.counts, key=lambda c: severity(c.selection.likeliest.tier), default=None)

    @property
    def further(self) -> range:
        """The months below `lawful` that one more ground would open."""
        if len(self.counts) == 1 and not self.unknown:
            return self.counts[0].further
        least = max(
            (c.further.start if c.further else c.lawful.least for c in self.counts), default=0
        )
        return range(least, self.lawful.least)

    def probation(self) -> tuple[bool, str]:
        """Whether the law allows it, and why."""
        rules = [rule for count in self.counts for rule in count.rules]
        for rule in rules:
            if Effect.NO_PROBATION in rule.effects:
                return False, f"excluded by {rule.cited}"
        if not self.lawful.heaviest:
            return False, "only detention or imprisonment can be suspended (刑法, article 72)"
        if self.lawful.least > LONGEST_SUSPENDED:
            return False, "the least lawful sentence is above three years (刑法, article 72)"
        for rule in rules:
            if Effect.MUST_SUSPEND in rule.effects:
                return True, (
                    "required with a sentence of three years or less, if the other conditions "
                    f"are met: {rule.name} (刑法, article 72)"
                )
        return True, "possible with a sentence of three years or less (刑法, article 72)"


def assess(charges: Sequence[str], situation: Situation, local: LocalLaw) -> Assessment:
    """`charges` are official names, unless the tables lack them."""
    known = [name for name in charges if name in offences()]
    found = [_count(name, _share_of(name, known, situation), local) for name in known]
    counts, barred = [c for c in found if not c.bar], [c for c in found if c.bar]
    unknown = [
        local.ranges.get(name) or widest_limits(name) or ANYTHING
        for name in charges
        if name not in known
    ]
    if not counts and not unknown:
        return Assessment(counts, barred, unknown)
    day = situation.conduct.day
    limits = combined([count.limits for count in counts] + unknown, day)
    lawful = combined([count.lawful for count in counts] + unknown, day)
    return Assessment(counts, barred, unknown, limits, lawful)


def _share_of(offence: str, charges: list[str], situation: Situation) -> Situation:
    """The facts do not say which charge an amount belongs to. A single sum goes to the first."""
    conduct = situation.conduct
    if len(charges) == 1:
        return situation
    measures = [version_on(name, conduct.day).amount for name in charges]
    own = measures[charges.index(offence)]
    is_first = measures.index(own) == charges.index(offence)
    if not own or measures.count(own) == 1 or (is_first and own not in situation.summed):
        return situation
    return replace(situation, conduct=replace(conduct, upper_bounds=conduct.upper_bounds | {own}))


def _count(offence: str, situation: Situation, local: LocalLaw) -> Count:
    inquiry = Inquiry(situation.conduct)
    selection = possible_tiers(offence, situation, local.provinces)
    bar = _bar(offence, situation, selection, inquiry)
    if bar and bar[0] != "fine-only":
        return Count(offence, selection, bar)
    by_tier = _within_ranges(offence, selection, local.ranges.get(offence))
    limits = spanning(by_tier) if by_tier[1:] else by_tier[0]
    rules = rules_for(offence, inquiry, limits, situation.oldest)
    for rule in rules:
        if Effect.NOT_LIABLE in rule.effects:
            return Count(offence, selection, ("not-liable", rule.cited))
        if Effect.NO_OFFENCE in rule.effects:
            return Count(offence, selection, ("no-offence", rule.cited))
        if Effect.ONLY_IF_SERIOUS in rule.effects and "serious" in situation.conduct.given:
            return Count(offence, selection, ("no-offence", rule.only_if_serious))
        if Effect.NO_DEATH in rule.effects:
            by_tier, limits = [each.without_death() for each in by_tier], limits.without_death()
    if bar:  # only now, since what clears a person clears a company too
        return Count(offence, selection, bar)
    likeliest, grounds = selection.likeliest, _grounds(rules)
    lawful, likely = limits, by_tier[selection.tiers.index(likeliest)]
    if grounds:
        highest = max(each.least for each in by_tier)
        lawful = _lowered(limits, grounds, selection.tiers[0].version.tiers, highest)
        likely = _lowered(likely, grounds, likeliest.version.tiers, likely.least).within(lawful)
    further = _further(lawful, selection.tiers[0].version.tiers)
    if lawful.most >= SHORTEST_TERM and any(Effect.IMPRISONMENT in r.effects for r in rules):
        further = range(max(further.start, SHORTEST_TERM), further.stop)
        lawful = lawful._replace(least=max(lawful.least, SHORTEST_TERM))
        likely = likely.within(lawful)
    worked = guideline(likeliest, likely, inquiry, situation.oldest)
    return Count(offence, selection, None, rules, by_tier, limits, lawful, worked, further)


def _grounds(rules: Sequence[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.effects & _LOWERING]


@lru_cache(1024)
def _further(lawful: Limits, tiers: tuple[Tier, ...]) -> range:
    """Down to the next tier. Where mitigation can go no lower, exemption is left."""
    least = mitigated(lawful, tiers, 1).least
    return range(least if least < lawful.least else 0, lawful.least)


def _within_ranges(offence: str, selection: Selection, own: Limits | None) -> list[Limits]:
    """Each tier's limits. The user's range for the offence cuts them, and is the last one's top."""
    by_tier = [limits_of(possible.tier) for possible in selection.tiers]
    if not own or repeats_the_statute(offence, own):
        return by_tier
    if (last := selection.tiers[-1]).tier is last.version.tiers[-1]:
        by_tier[-1] = own._replace(least=by_tier[-1].least)
    return [limits.within(own) for limits in by_tier]


def _lowered(limits: Limits, grounds: list[Rule], tiers: Sequence[Tier], minimum: int) -> Limits:
    """`minimum` is the one that a compulsory ground takes the sentence below."""
    # Each ground may take it one tier down. A finding of mitigation only reports one of them.
    steps = len({rule.circumstance for rule in grounds} - {"mitigated"}) or 1
    limits = mitigated(limits, tiers, steps)
    effects = {effect for rule in grounds for effect in rule.effects}
    if Effect.MUST_EXEMPT in effects:
        return Limits(0, 0)
    if Effect.MAY_EXEMPT in effects:
        limits = limits._replace(least=0)
    if Effect.MUST_MITIGATE in effects:
        return limits.below(minimum)
    # Where death is barred, life is already lighter than what the tier provides.
    lighten = Effect.MUST_LIGHTEN in effects and not (limits.life and tiers[-1].death)
    return limits.lightened() if lighten else limits


def _bar(offence: str, situation: Situation, selection: Selection, inquiry: Inquiry) -> Bar | None:
    oldest = FULL_LIABILITY if situation.oldest is None else situation.oldest
    if oldest < FULL_LIABILITY and (why := too_young(offence, oldest, inquiry)):
        return "not-liable", why
    if selection.no_offence:
        return "no-offence", selection.no_offence
    if not situation.company:
        return None
    found = offences()[offence]
    if own := offences().get(f"单位{offence}"):
        return (
            "fine-only",
            f"a company is fined for this as {own.name} (刑法, article {own.article})",
        )
    if found.offender == "person":
        why = f"a company cannot commit {offence}, though its officers can (刑法, article 30)"
        return "not-liable", why
    if found.offender == "officers":
        cited = f"刑法, articles 31 and {found.article}"
        return "not-liable", f"for {offence} only a company's officers are punished ({cited})"
    return (
        "fine-only",
        "a company gets at most a fine, and its officers are judged apart (刑法, article 31)",
    )


def possible_tiers(offence: str, situation: Situation, provinces: Provinces) -> Selection:
    """A tier is possible if any plausible reading of the amounts makes it so."""
    conduct = situation.conduct
    selection = select_tiers(offence, conduct, provinces, officer=situation.officer)
    for amounts in situation.other_readings:
        other = replace(conduct, amounts=amounts)
        found = select_tiers(offence, other, provinces, officer=situation.officer)
        if not selection.tiers:
            selection = found if found.tiers else selection
        elif new := [p for p in found.tiers if all(p.tier is not q.tier for q in selection.tiers)]:
            share = _OTHER_READING * sum(possible.weight for possible in new)
            tiers = [replace(p, weight=p.weight * (1 - share)) for p in selection.tiers]
            tiers += [replace(p, weight=p.weight * _OTHER_READING) for p in new]
            selection = replace(
                selection, tiers=tuple(sorted(tiers, key=lambda p: severity(p.tier)))
            )
    return selection

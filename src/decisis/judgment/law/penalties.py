"""The kinds of principal penalty that the law allows for a defendant's charges."""

from functools import cache, lru_cache

from decisis.corpus.records import Penalty
from decisis.judgment.law.assessment import Assessment, Count
from decisis.judgment.law.general_part import Effect
from decisis.judgment.law.limits import LONGEST_DETENTION, SHORTEST_TERM, Limits, limits_of
from decisis.judgment.law.offences import Tier
from decisis.judgment.terms import LIFE_MONTHS

WITHOUT_CUSTODY = (Penalty.EXEMPT, Penalty.FINE, Penalty.DEPRIVATION, Penalty.SURVEILLANCE)
KINDS = (*WITHOUT_CUSTODY, Penalty.DETENTION, Penalty.FIXED_TERM, Penalty.LIFE, Penalty.DEATH)


def lawful_penalties(found: Assessment) -> list[Penalty]:
    """From the lightest. Of several charges the heaviest penalty counts, by article 69."""
    each = [
        *(frozenset(_kinds(count)) for count in found.counts),
        *[frozenset(KINDS)] * len(found.unknown),
    ]
    return list(_within(frozenset(each), found.lawful))


@lru_cache(1024)
def _within(each: frozenset[frozenset[Penalty]], limits: Limits) -> tuple[Penalty, ...]:
    lightest = max(min(map(KINDS.index, kinds)) for kinds in each)
    within = {
        **dict.fromkeys(WITHOUT_CUSTODY, limits.least == 0),
        Penalty.DETENTION: limits.least <= LONGEST_DETENTION and limits.most > 0,
        Penalty.FIXED_TERM: limits.least < LIFE_MONTHS and limits.most >= LONGEST_DETENTION,
        Penalty.LIFE: limits.life,
        Penalty.DEATH: limits.death,
    }
    return tuple(k for k in KINDS[lightest:] if within[k] and any(k in own for own in each))


def _kinds(count: Count) -> set[Penalty]:
    """Those of the possible tiers, and of the lower ones that the grounds open."""
    if count.rule(Effect.MUST_EXEMPT):
        return {Penalty.EXEMPT}
    tiers = count.open_tiers
    least, all_tiers = count.lawful.least, count.selection.tiers[0].version.tiers
    kinds = {Penalty.LIFE, Penalty.DEATH, Penalty.EXEMPT}  # which the limits decide
    if count.grounds:
        if least < min(limits_of(tier).least for tier in all_tiers):  # below the lowest tier
            kinds |= {Penalty.SURVEILLANCE, Penalty.DETENTION}
            kinds |= {Penalty.FINE for tier in all_tiers if tier.fine != "no"}
        kinds |= {Penalty.FIXED_TERM for tier in tiers if tier.life}
    kinds.update(*map(_provided, tiers))
    if count.lawful.most > count.limits.most:
        kinds.add(Penalty.FIXED_TERM)
    if count.lawful.most >= SHORTEST_TERM and count.rule(Effect.IMPRISONMENT):
        return kinds - {*WITHOUT_CUSTODY, Penalty.DETENTION}
    return kinds


@cache
def _provided(tier: Tier) -> frozenset[Penalty]:
    provided = {
        Penalty.FINE: tier.fine == "alone",
        Penalty.DEPRIVATION: tier.deprivation,
        Penalty.SURVEILLANCE: tier.surveillance,
        Penalty.DETENTION: tier.detention,
        Penalty.FIXED_TERM: bool(tier.most_months),
    }
    return frozenset(kind for kind, allowed in provided.items() if allowed)

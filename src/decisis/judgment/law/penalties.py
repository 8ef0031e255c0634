"""The kinds of principal penalty that the law allows for a defendant's charges."""

from decisis.corpus.records import Penalty
from decisis.judgment.law.assessment import Assessment, Count
from decisis.judgment.law.general_part import Effect
from decisis.judgment.law.limits import LONGEST_DETENTION, SHORTEST_TERM, limits_of
from decisis.judgment.terms import LIFE_MONTHS

WITHOUT_CUSTODY = (Penalty.EXEMPT, Penalty.FINE, Penalty.DEPRIVATION, Penalty.SURVEILLANCE)
KINDS = (*WITHOUT_CUSTODY, Penalty.DETENTION, Penalty.FIXED_TERM, Penalty.LIFE, Penalty.DEATH)


def lawful_penalties(found: Assessment) -> list[Penalty]:
    """From the lightest. Of several charges the heaviest penalty counts, by article 69."""
    each = [*map(_kinds, found.counts), *[set(KINDS)] * len(found.unknown)]
    lightest = max(min(map(KINDS.index, kinds)) for kinds in each)
    limits = found.lawful
    within = {
        **dict.fromkeys(WITHOUT_CUSTODY, limits.least == 0),
        Penalty.DETENTION: limits.least <= LONGEST_DETENTION and limits.most > 0,
        Penalty.FIXED_TERM: limits.least < LIFE_MONTHS and limits.most >= LONGEST_DETENTION,
        Penalty.LIFE: limits.life,
        Penalty.DEATH: limits.death,
    }
    return [kind for kind in KINDS[lightest:] if within[kind] and any(kind in own for own in each)]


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
    for tier in tiers:
        provided = {
            Penalty.FINE: tier.fine == "alone",
            Penalty.DEPRIVATION: tier.deprivation,
            Penalty.SURVEILLANCE: tier.surveillance,
            Penalty.DETENTION: tier.detention,
            Penalty.FIXED_TERM: bool(tier.most_months) or count.lawful.most > count.limits.most,
        }
        kinds |= {kind for kind, allowed in provided.items() if allowed}
    if count.lawful.most >= SHORTEST_TERM and count.rule(Effect.IMPRISONMENT):
        return kinds - {*WITHOUT_CUSTODY, Penalty.DETENTION}
    return kinds

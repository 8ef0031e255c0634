"""Why a tier is possible, or why there is no offence, in short lines that cite the provision."""

from decisis.judgment.law.conditions import Figure
from decisis.judgment.law.conduct import Conduct
from decisis.judgment.law.criteria import Criterion, Version
from decisis.judgment.law.elements import element_terms
from decisis.judgment.law.provinces import Provinces
from decisis.judgment.law.routes import Route
from decisis.languages.zh.circumstances import CIRCUMSTANCES

# What a sentence calls each amount, and how it writes a figure of it.
MEASURES = {
    "money": ("the amount", "{} CNY"),
    "proceeds": ("the illegal gain", "{} CNY"),
    "drugs": ("the quantity", "{} g of heroin or its equivalent"),
    "alcohol": ("the blood alcohol", "{} mg/100 ml"),
    "volume": ("the volume", "{} cubic metres"),
    "area": ("the area", "{} square metres"),
    "deaths": ("the number of deaths", "{}"),
    "serious_injuries": ("the number of people seriously injured", "{}"),
    "people": ("the number of people", "{}"),
    "times": ("the number of occasions", "{}"),
    "items": ("the number of items", "{}"),
    "plants": ("the number of plants", "{}"),
}
# Circumstances whose names do not read as the subject of a sentence.
_PHRASES = {
    "especially_serious": "especially serious circumstances",
    "from_a_vehicle": "snatching from a vehicle",
    "from_the_person": "taking from the person",
    "grave_predicate": "harbouring a grave offender",
    "hostage_killed": "killing the hostage",
    "hundred_tonnes": "a hundred tonnes or more",
    "in_public": "acting in public view",
    "left_the_scene": "leaving the scene",
    "not_returned": "failure to repay",
    "of_a_bank": "robbing a bank",
    "on_public_transport": "acting on public transport",
    "other_especially_serious": "another especially serious circumstance",
    "other_serious": "another serious circumstance",
    "repeated": "repeated offending",
    "run_over_again": "the victim's being run over again",
    "serious": "serious circumstances",
    "several_dead": "two or more deaths",
    "telecom": "telecom fraud",
    "to_students": "selling to students or in custody",
    "unable_to_pay": "inability to pay",
    "unlicensed": "driving without a licence",
}


def basis_of(
    route: Route, version: Version, conduct: Conduct, provinces: Provinces
) -> tuple[str, ...]:
    tier, row = route.tier, route.criterion
    article = f"刑法, article {tier.article}"
    lines = [f"{tier.name} is stated in the facts ({article})"] if route.found else []
    if row and (row.figure or row.circumstances or row.discretion):
        lines.append(_route(row, tier.name, conduct, provinces))
    if lines:
        return tuple(lines)
    if len(version.tiers) == 1:
        return (f"the offence has one tier ({article})",)
    if not version.criteria:
        return (f"the tables do not say what selects {tier.name} ({article})",)
    return (f"{tier.name} applies unless a ground for another tier is found ({article})",)


def below_threshold(row: Criterion, conduct: Conduct, provinces: Provinces) -> str:
    assert row.figure
    figure, source = row.figure, row.source
    lowest = "the lowest threshold of any province" if figure.low < figure.high else "the threshold"
    if local := provinces.figure(row, conduct.province):
        lowest, source = f"the threshold in {conduct.province}", f"{source}; {local.source}"
    least = _quantity(figure, (local or figure).low)
    return (
        f"{_stated(figure, conduct)} is below {lowest}, {least}, "
        f"and the facts show no other ground for liability ({source})"
    )


def _route(row: Criterion, name: str, conduct: Conduct, provinces: Provinces) -> str:
    terms = [_circumstance(each) for each, present in row.circumstances if present]
    name = "the basic offence" if row.tier == 1 and name == "基本犯" else name
    figure = row.figure
    if not figure:
        if not terms:
            return f"the court may find {name} on the whole of the facts ({row.source})"
        if row.chance < 1:
            return f"{' with '.join(terms)} may lead to {name} ({row.source})"
        return f"{' with '.join(terms)} leads to {name} ({row.source})"
    value = conduct.amounts.get(figure.amount)
    if value is None:
        measure = MEASURES[figure.amount][0]
        return f"{measure} is not stated; {name} starts at {_band(figure)} ({row.source})"
    subject = " with ".join([_stated(figure, conduct), *terms])
    if figure.below:
        return f"{subject} falls within {name}, being under {_band(figure)} ({row.source})"
    if not figure.low:
        return f"{subject} falls within {name} ({row.source})"
    local = provinces.figure(row, conduct.province)
    highest = (local.high if local else figure.high) * figure.share
    sure = value >= highest and not row.discretion and figure.amount not in conduct.upper_bounds
    finding = f"{subject} reaches {name}" if sure else f"{subject} may reach {name}"
    if not local:
        return f"{finding}, which starts at {_band(figure)} ({row.source})"
    if value < local.low * figure.share:
        finding = f"{subject} reaches the lowest figure of any province, but not {name}"
    own = f"{_quantity(figure, local.low * figure.share, highest)} in {conduct.province}"
    return f"{finding}, which starts at {own} ({row.source}; {local.source})"


def _circumstance(name: str) -> str:
    term = element_terms().get(name) or CIRCUMSTANCES.get(name)
    return _PHRASES.get(name, name.replace("_", " ")) + (f" ({term})" if term else "")


def _stated(figure: Figure, conduct: Conduct) -> str:
    value = _quantity(figure, conduct.amounts[figure.amount])
    value = f"at most {value}" if figure.amount in conduct.upper_bounds else value
    return f"{MEASURES[figure.amount][0]} ({value})"


def _band(figure: Figure) -> str:
    between = _quantity(figure, figure.low * figure.share, figure.high * figure.share)
    return f"{between}, depending on the province" if figure.low < figure.high else between


def _quantity(figure: Figure, low: float, high: float = 0) -> str:
    span = f"{_number(low)} to {_number(high)}" if low < high else _number(low)
    return MEASURES[figure.amount][1].format(span)


def _number(value: float) -> str:
    return f"{value:,.3f}".rstrip("0").removesuffix(".")

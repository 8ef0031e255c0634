"""The amounts, circumstances and other facts that a user gives in place of what the facts say."""

from collections.abc import Collection
from functools import cache

from decisis.errors import InputError
from decisis.judgment.facts.reading import AMOUNTS, Facts
from decisis.judgment.law.elements import element_terms
from decisis.judgment.settings import CaseOptions, JudgmentOptions
from decisis.languages.zh.ages import ADULT, ELDERLY
from decisis.languages.zh.circumstances import CIRCUMSTANCES
from decisis.languages.zh.measures import WEAKER_DRUGS, drugs_named
from decisis.languages.zh.provinces import PROVINCES, province_named
from decisis.languages.zh.totals import heroin_share

COMPANY = "defendant_is_company"  # the circumstance "company" is about the officers of one
HARMS = {"deaths": "people", "serious_injuries": "people"}
AMOUNT_UNITS = AMOUNTS | HARMS


@cache
def circumstance_terms() -> dict[str, str]:
    """The Chinese term of each circumstance, and of each manner that selects a tier."""
    return (
        CIRCUMSTANCES
        | {COMPANY: "被告单位"}
        | {k: v for k, v in element_terms().items() if k not in CIRCUMSTANCES}
    )


def resolved(options: JudgmentOptions) -> JudgmentOptions:
    """With the model's own names: users may write 自首 for surrender, or 浙江省 for 浙江."""
    if not (options.changes_the_facts or options.province or options.age is not None):
        return options
    if options.drug:
        _known("drug", options.drug, WEAKER_DRUGS, "drug")
    terms = circumstance_terms()
    english = {term: name for name, term in reversed(terms.items())}
    circumstances = {
        _known("circumstance", english.get(name, name), terms): present
        for name, present in options.circumstances.items()
    }
    if options.age is not None:
        circumstances |= {"minor": options.age < ADULT, "elderly": options.age >= ELDERLY}
    amounts = {_known("amount", k, AMOUNT_UNITS): value for k, value in options.amounts.items()}
    province = options.province and province_named(options.province)
    if options.province and not province:
        cause = f'"{options.province}" is no province. Choose from: {", ".join(PROVINCES)}.'
        raise InputError(cause, "bad-setting", "province")
    return options.model_copy(
        update={"amounts": amounts, "circumstances": circumstances, "province": province}
    )


def drug_share(facts: Facts, options: CaseOptions) -> float:
    """The grams of heroin that the law counts for a gram of the case's drugs.

    Of several that the facts name without a weight, the strongest counts.
    """
    if given := options.drug or (options.circumstances.get("cannabis") and "大麻"):
        return 1 / WEAKER_DRUGS[given]
    if weighed := facts.totals.get("drugs"):
        return heroin_share(weighed.parts)
    return 1 / min(map(WEAKER_DRUGS.__getitem__, drugs_named(facts.text)), default=1)


def _known(kind: str, name: str, known: Collection[str], setting: str = "") -> str:
    if name not in known:
        cause = f'The model knows no {kind} "{name}". Choose from: {", ".join(known)}.'
        raise InputError(cause, "bad-setting", setting or f"{kind}s")
    return name

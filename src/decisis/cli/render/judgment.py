"""A predicted judgment, for a person at a terminal."""

import re
from collections.abc import Iterable, Iterator

from decisis.cli.render.scores import percent, show_scored
from decisis.cli.render.sentences import PENALTIES, length, sentence_of
from decisis.cli.render.terminal import say
from decisis.corpus.reading.cases import inserted_numeral
from decisis.judgment.answers import (
    Factor,
    GuidelineAnswer,
    Judgment,
    Penalties,
    Precedent,
    Probation,
    Spread,
    StatutoryRange,
    TermAnswer,
    TierAnswer,
)
from decisis.judgment.law.names import provision
from decisis.judgment.terms import CAPITAL

NO_PRISON = "convicted, with no prison term"
SOURCES: dict[str | None, str] = {"law": ", from the law alone", "agreement": ", as agreed"}
MIN_SHOWN_PROBABILITY = 0.01  # of life, death or another kind of penalty
EXCERPT = 60  # characters


def show_judgment(answer: Judgment) -> None:
    say(f"{answer.id} ({answer.defendant})" if answer.defendant else answer.id, "bold")
    if answer.facts is not None:
        say("  A whole document: its facts were read, and no reasons, verdict or appendix.", "dim")
    _show_offences(answer)
    if answer.term is None:
        say(f"  No sentence. {answer.reason}", "bold")
    if answer.tier:
        _show_tier(answer.tier)
    if answer.term:
        say(f"  Sentence: {_sentence(answer.term)}{SOURCES.get(answer.term.source, '')}", "bold")
    for heading, parts in _details(answer):
        if text := "; ".join(parts):
            say(f"  {heading}: {text}")
    if answer.guideline:
        _show_guideline(answer.guideline)
    for allowed in answer.ranges:
        say(f"  All tiers of {allowed.charge}: {_range(allowed)}")
        for paragraph in (allowed.text or "").splitlines():
            say(f"      {paragraph}", "dim")
    if answer.spread:
        say(f"  Comparable cases: {_spread(answer.spread)}")
    for precedent in answer.precedents:
        say(f"  Similar case {precedent.id}: {_precedent(precedent)}")
        say(f"      {precedent.text[:EXCERPT]}{'…' * (len(precedent.text) > EXCERPT)}", "dim")
    for question in answer.questions if answer.term else ():
        opening = "Warning" if question.setting == "charges" else "To narrow the tier"
        say(f"  {opening}: {question.message}", "yellow")
    for warning in answer.warnings:
        say(f"  Warning: {warning.message}", "yellow")
    say()


def _show_offences(answer: Judgment) -> None:
    others = answer.runners_up.charges if answer.runners_up else []
    names = [scored.label for scored in answer.charges]
    articles = [
        s.model_copy(update={"label": _article_number(provision(s.label, names))})
        for s in answer.articles
    ]
    heading = "Less likely" if names else "Considered"
    if answer.charges_given:
        say(f"  Supposing {'; '.join(names)} ({_articles([s.label for s in articles])})")
        heading, others = "From the facts alone", [*answer.charges, *others] if others else []
    else:
        for prefix, asserted in (("Charge: ", answer.charges), ("Article ", articles)):
            for scored in asserted:
                show_scored(scored, prefix)
    if others:
        ranked = sorted(others, key=lambda scored: -scored.score)
        say(f"  {heading}: {'; '.join(f'{s.label} {percent(s.score)}' for s in ranked)}", "dim")


def _show_tier(tier: TierAnswer) -> None:
    only = f" ({tier.possible[0].name})" if len(tier.possible) == 1 else ""
    say(f"  Tier: {_penalties(tier)}{only}", "bold")
    several = len({possible.charge for possible in tier.possible}) > 1
    for each in tier.possible if not only else ():
        name = f"{f'{each.charge}, ' * several}{each.name}"
        say(f"      {each.weight:4.0%}  {name}: {_penalties(each)}")
    for line in tier.basis:
        say(f"      {line}", "dim")
    if tier.grounds:
        say(f"      The court may go below it for: {'; '.join(tier.grounds)}")


def _show_guideline(guideline: GuidelineAnswer) -> None:
    def months(ends: tuple[float, float]) -> str:
        return " to ".join(dict.fromkeys(f"{end:g}" for end in ends)) + " months"

    say(f"  Guideline for {guideline.charge}, {guideline.tier}: {months(guideline.months)}")
    say(f"      starting point: {months(guideline.start)} ({guideline.source})", "dim")
    for step in guideline.steps:
        unit = "%" if step.unit == "percent" else " months"
        change = " to ".join(dict.fromkeys(f"{end:+g}" for end in step.change))
        say(
            f"      {step.name}: {change}{unit}, giving {months(step.months)} ({step.source})",
            "dim",
        )


def _details(answer: Judgment) -> Iterator[tuple[str, Iterable[str]]]:
    term = answer.term
    risks = {"Life imprisonment": term.life, "Death penalty": term.death} if term else {}
    for heading, risk in risks.items():
        if risk and risk >= MIN_SHOWN_PROBABILITY:
            yield heading, [f"{risk:.0%}"]
    if (lower := answer.mitigated) and (
        lower.score is None or lower.score >= MIN_SHOWN_PROBABILITY
    ):
        chance = "" if lower.score is None else f" ({lower.score:.0%} likely)"
        outcome = f"{'about ' * bool(lower.months)}{_outcome(lower.months)}"
        yield f"If a ground that the facts leave out takes it lower{chance}", [outcome]
    if answer.probation:
        yield "Probation", _probation(answer.probation)
    if any(kind.score is not None for kind in answer.penalties):
        likely = sorted(answer.penalties, key=lambda kind: -(kind.score or 0))
        shown = (kind for kind in likely if (kind.score or 0) >= MIN_SHOWN_PROBABILITY)
        yield "Kind of penalty", [f"{PENALTIES[kind.label]} {kind.score:.0%}" for kind in shown]
    else:
        yield "Penalties allowed", [PENALTIES[kind.label] for kind in answer.penalties]
    if fine := answer.fine:
        low, high = fine.interval
        yield "Fine, if any", [f"about {fine.amount:,} yuan (80% interval: {low:,} to {high:,})"]
    amounts = (
        f"{a.name} {a.value:,.10g}{f' {a.unit}' * (a.unit != a.name)}{' (supposed)' * a.given}"
        for a in answer.amounts
    )
    least, most = answer.age or (None, None)
    age = f"aged {least}" if least == most else f"aged {least} to {most}"
    yield (
        "Offence",
        filter(None, (str(answer.date or ""), answer.province, age * bool(answer.age))),
    )
    yield "Amounts read", amounts
    yield "Circumstances read", map(_factor, answer.circumstances)
    if answer.recommendation:
        low, high = answer.recommendation  # type: ignore[assignment]
        yield "The prosecution recommends", [_span(low, high)]
    yield (
        "Training cases",
        (f"{charge} {cases:,}" for charge, cases in answer.support.items() if cases),
    )


def _probation(found: Probation) -> Iterator[str]:
    if not found.eligible:
        yield "not possible"
    elif found.score is not None:
        yield f"{percent(found.score)} likely"
    yield found.basis
    if found.recommended:
        yield "the prosecution recommends it"


def _span(low: int | None, high: int | None) -> str:
    if high is None:
        return f"{length(low or 0)} or more"
    if low == high:
        return length(high)
    if not low:
        return f"up to {length(high)}"
    return f"{low if high < 12 else length(low)} to {length(high)}"


def _outcome(months: int | None) -> str:
    if months is None:
        return "life imprisonment or death"
    return length(months) if months else NO_PRISON


def _sentence(term: TermAnswer) -> str:
    if term.interval is None:
        band = {"0": NO_PRISON, CAPITAL: _outcome(None)}.get(term.label, f"{term.label} months")
        return f"{band} ({term.score:.0%})"
    low, high = term.interval
    gravest = f"life imprisonment{' or death' * (term.death != 0)}"
    estimate = gravest if term.months is None else _outcome(term.months)
    interval = f"{length(low)} to {gravest}" if high is None else _span(low, high)
    return f"{'about ' * bool(term.months)}{estimate} (80% interval: {interval})"


def _factor(factor: Factor) -> str:
    name = f"{'no ' * (not factor.present)}{factor.name.replace('_', ' ')}"
    return f"{name} ({factor.wording}{', supposed' * factor.given})"


def _penalties(allowed: Penalties | StatutoryRange) -> str:
    fixed = [_span(allowed.least_months, allowed.most_months)] if allowed.most_months else []
    return ", ".join(fixed + ["life"] * allowed.life + ["death"] * allowed.death)


def _range(allowed: StatutoryRange) -> str:
    source = f"{_articles(list(map(_article_number, allowed.article.split())))}, {allowed.law}"
    return f"{_penalties(allowed)}{'; a fine' * allowed.fine} ({source})"


def _article_number(article: str) -> str:
    """133之一 for 133-1, as lawyers write it."""
    return re.sub("-([1-9])$", lambda sub: f"之{inserted_numeral(sub[1])}", article)


def _articles(numbers: list[str]) -> str:
    return f"article{'s' * (len(numbers) > 1)} {' and '.join(numbers)}"


def _precedent(precedent: Precedent) -> str:
    sentence = _outcome(precedent.months)
    if precedent.penalty:
        sentence = sentence_of(precedent.penalty, precedent.months, precedent.probation_months or 0)
    parts = (
        precedent.defendant,
        "; ".join(precedent.charges) + " (other charges or tier)" * (not precedent.same_tier),
        *(f"{name} {value:,.10g}" for name, value in precedent.amounts.items()),
        *(name.replace("_", " ") for name in precedent.circumstances),
    )
    return f"{', '.join(filter(None, parts))}: {sentence}"


def _spread(spread: Spread) -> str:
    least, low, middle, high, most = ("life or death" if m is None else m for m in spread.months)
    text = (
        f"{spread.cases}, of {least} to {most} months; median {middle}, middle half {low} to {high}"
    )
    return text if spread.probation is None else f"{text}; {spread.probation:.0%} suspended"

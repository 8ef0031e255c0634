"""No answer breaks the tables, whatever the offence, amounts, age, date and circumstances."""

import random
from datetime import date
from functools import cache

import pytest

from decisis.judgment.law.limits import ANYTHING

from .oracle import DEATH, FIGURE, LIFE, Question, allowed, allowed_for, rows_of, table

PROVINCES = (None, None, "浙江", "河南", "广东", "云南", "西藏")
AGES = (11, 12, 13, 14, 15, 16, 17, 18, 74, 75, 90, *[35] * 14)
# The oracle derives these itself.
DERIVED = {
    *("always", "discretion", "injury", "ungraded_injury", "minor", "elderly", "under_14"),
    *("lighter_offence", "intentional", "imprisonable", "partly_minor", "lowest_tier"),
}
# A count settles the circumstance.
COUNTED = {
    "deaths": ("death", 1),
    "serious_injuries": ("serious_injury", 1),
    "times": ("repeated", 3),
}


def terms_of(rows):
    return sorted({term for row in rows for term in row["when"].split(" and ")})


def circumstances_of(rows):
    names = {term.removeprefix("not ") for term in terms_of(rows) if not FIGURE.fullmatch(term)}
    return sorted(names - DERIVED)


def random_question(rng, charges):
    """Amounts fall on, beside and between the figures, and dates about the changes of the law."""
    criteria = [row for name in charges for row in rows_of("criteria", name)]
    figures = list(filter(None, map(FIGURE.fullmatch, terms_of(criteria))))
    amounts = {"money": 10 ** rng.uniform(2, 8)}
    for figure in rng.sample(figures, len(figures)):
        edge = int(rng.choice([figure[4], figure[5] or figure[4]])) or 1
        amounts[figure[1]] = rng.choice((edge, edge - 1, round(edge * 10 ** rng.uniform(-1, 1))))
    own = [*circumstances_of(criteria), "minor_injury"]
    general = [r for r in table("general_part") if r["only_for"] in ("", charges[0])]
    names = rng.sample(own, min(len(own), rng.randint(0, 2)))
    names += circumstances_of(rng.sample(general, rng.choice((0, 0, 1, 1, 2))))
    circumstances = dict.fromkeys(names, True)
    for count, (name, least) in COUNTED.items():
        if count in amounts:
            amounts[count] *= name in circumstances
            circumstances[name] = amounts[count] >= least
    if not any(map(circumstances.get, ("death", "serious_injury"))):
        circumstances["minor_injury"] = True
    changes = [row["from"] for row in criteria + rows_of("tiers", charges[0]) if row["from"]]
    year = rng.choice((rng.randint(1998, 2026), int(rng.choice(changes)[:4]) + rng.randint(0, 1)))
    day = max(date(year, rng.randint(1, 12), rng.randint(1, 28)), date(1997, 10, 1))
    return Question(charges, day, rng.choice(AGES), rng.choice(PROVINCES), amounts, circumstances)


@cache
def questions(trained, seed=14):
    """Every offence, and more of those with criteria or with training cases."""
    rng = random.Random(seed)
    everything = [row["offence"] for row in table("offences")]
    covered = sorted({row["offence"] for row in table("criteria")})
    trained = [name for name in trained if name in everything]
    single = everything + covered * 4 + rng.choices(trained, k=200)
    pairs = [(rng.choice(trained), rng.choice(covered + everything[::5])) for _ in range(150)]
    charges = [(name,) for name in single] + [pair for pair in pairs if pair[0] != pair[1]]
    return [random_question(rng, each) for each in charges]


def faults(answer, question):
    law, term = allowed(question), answer.term
    if not law or not term:
        # A question back is lawful. Acquitting someone whom the tables convict is not.
        if bool(term) != bool(law) and (term or answer.reason_code != "needs-facts"):
            yield "sentence"
        if answer.mitigated or answer.fine or answer.guideline or answer.probation:
            yield "penalty without a sentence"
        return

    def is_lawful(months):
        return law.most >= LIFE if months is None else law.least <= months <= law.fixed

    interval = term.interval or (None, None)
    low, high = (LIFE if end is None else end for end in interval)
    checks = {
        "estimate": is_lawful(term.months),
        "interval": all(map(is_lawful, interval)),
        "recidivist": "imprisonment" not in law.effects
        or low >= 6
        or law.most < 6
        or "must exempt" in law.effects,
        "order": low <= (LIFE if term.months is None else term.months) <= high,
        "life": term.life == 0 or law.least <= LIFE <= law.most,
        "death": term.death == 0 or law.most == DEATH,
        "tier": not (answer.tier.death and "no death" in law.effects),
        "fine": law.fine or not answer.fine,
        "probation": not answer.probation.eligible
        or (law.least <= 36 and "no probation" not in law.effects),
        "probation refused": answer.probation.eligible
        or low > 36
        or high == 0
        or "no probation" in law.effects,
    }
    if lower := answer.mitigated:
        ends = [
            LIFE if end is None else end
            for end in (lower.months, *(lower.interval or (None, None)))
        ]
        checks["mitigated"] = ends[1] <= ends[0] <= ends[2] and (ends[2] < low or low == LIFE)
    if worked := answer.guideline:
        own = allowed_for(worked.charge, question)
        checks["guideline"] = own.least <= worked.months[0] <= worked.months[1] <= own.fixed
    yield from (name for name, passed in checks.items() if not passed)


def asked(model, questions):
    for question in questions:
        [answer] = model.predict(**vars(question))
        yield question, answer


def test_no_answer_breaks_the_tables(model):
    answers = list(asked(model, questions(tuple(model.header_.labels["charges"]))))
    found = [(fault, q, a.term) for q, a in answers for fault in faults(a, q)]
    assert not found[:3]
    assert sum(bool(answer.term) for _, answer in answers) > 0.6 * len(answers)


@pytest.mark.parametrize("fault", ["interval", "death"])
def test_the_oracle_notices_when_the_law_is_not_applied(demo, monkeypatch, fault):
    monkeypatch.setattr("decisis.judgment.law.assessment.combined", lambda *_: ANYTHING)
    some = questions(tuple(demo.header_.labels["charges"]))[::10]
    assert any(fault in faults(answer, question) for question, answer in asked(demo, some))

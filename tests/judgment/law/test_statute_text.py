"""The tables against the words of the statute, its amendments and the lists of names."""

import csv
import json
import random
import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

import pytest

from decisis.judgment.law.names import resolve
from decisis.judgment.law.offences import offences
from decisis.judgment.law.table_rows import TABLES
from decisis.languages.zh.numerals import number_value

NUMBER = "[零一二三四五六七八九十百]+"
ARTICLE = f"第({NUMBER})条(?:之({NUMBER}))?"
PENALTY = re.compile(
    f"(?<![并单])(?<!被判)处((?:{NUMBER}年|拘役|无期徒刑|死刑(?!缓期))[^，,]*)(.*)"
)
TODAY, AFTER_IX = date(2025, 1, 1), date(2016, 1, 1)
# Article 113 allows confiscation for every offence of the first chapter.
STATE_SECURITY = range(102, 114)
IN_FORCE = {
    "修正案": date(1999, 12, 25),
    "修正案（二）": date(2001, 8, 31),
    "修正案（三）": date(2001, 12, 29),
    "修正案（四）": date(2002, 12, 28),
    "修正案（五）": date(2005, 2, 28),
    "修正案（六）": date(2006, 6, 29),
    "修正案（七）": date(2009, 2, 28),
    "修正案（八）": date(2011, 5, 1),
    "修正案（九）": date(2015, 11, 1),
    "修正案（十）": date(2017, 11, 4),
    "修正案（十一）": date(2021, 3, 1),
    "修正案（十二）": date(2024, 3, 1),
}


class Penalty(NamedTuple):
    article: str
    least_months: int | None
    most_months: int | None
    detention: bool
    surveillance: bool
    life: bool
    death: bool
    fine: str
    fine_required: bool
    confiscation: bool
    deprivation: bool
    officer: bool


def article_of(number, sub):
    return "-".join(str(number_value(part)) for part in (number, sub) if part)


def term_of(main):
    if "有期徒刑" not in main:
        return None, None

    def months(pattern, default):
        found = re.search(f"({NUMBER})年{pattern}", main)
        return 12 * int(number_value(found[1])) if found else default

    return months("(?:以上|有期)", 6), months("以下", 180)


def fine_of(main, added):
    if "罚金" in main or "单处" in added:
        return "alone"
    return "with" if "罚金" in added else "no"


def penalties_in(article, text):
    return {
        Penalty(
            article,
            *term_of(main),
            *(word in main for word in ("拘役", "管制", "无期徒刑", "死刑")),
            fine=fine_of(main, added),
            fine_required="罚金" in added and "可以" not in added,
            confiscation="没收财产" in added or int(article.split("-")[0]) in STATE_SECURITY,
            deprivation="剥夺政治权利" in main,
            officer="单位犯" in sentence,
        )
        for sentence in re.split("[。\n]", text)
        for clause in re.split("[；;：:]", sentence)
        for main, added in PENALTY.findall(clause)
    }


def penalties_by_heading(text):
    """Of each article in a text where every article begins a line with its number."""
    pieces = re.split(rf"(?m)^“?{ARTICLE}\s", text)[1:]
    return set().union(
        *(
            penalties_in(article_of(number, sub), body)
            for number, sub, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
        )
    )


def amended_penalties(text):
    """Of each numbered item of an amendment, whose article is the last that its lead-in names."""
    items = re.split(f"(?m)^({NUMBER})、", text)[1:] or ["一", text]
    for item, body in zip(items[::2], items[1::2], strict=True):
        lead_in = re.findall(ARTICLE, body.partition("“")[0])
        article = article_of(*lead_in[-1]) if lead_in else "0"
        if int(article.split("-")[0]) in range(102, 452):
            yield number_value(item), penalties_by_heading(body) or penalties_in(article, body)


def penalty_of(tier):
    return Penalty(*(getattr(tier, field) for field in Penalty._fields))


def tiers_on(day):
    """Without those that say that no text confirms them."""
    return [
        tier
        for offence in offences().values()
        for tier in dict.fromkeys(offence.tiers_on(day) + offence.tiers_on(day, officer=True))
        if tier.confirmed
    ]


def disagreements(tiers, stated):
    """Penalties that only the table has, or only the text."""
    return set(map(penalty_of, tiers)) ^ stated


@pytest.fixture
def law(shared):
    return shared / "data" / "prc_criminal_law"


@pytest.fixture
def stated_today(law):
    text = (law / "statute" / "刑法.md").read_text(encoding="utf-8")
    return penalties_by_heading(text.partition("## 第二编")[2])


def test_the_parser_reads_a_penalty():
    (penalty,) = penalties_in("1", "某某的，处十二年以上有期徒刑或者无期徒刑，可以并处罚金。")
    assert penalty[1:9] == (144, 180, False, False, True, False, "with", False)


def test_penalties_in_force_are_exactly_those_of_the_statute(stated_today):
    assert not disagreements(tiers_on(TODAY), stated_today)


def test_penalties_after_amendment_ix_are_exactly_those_of_the_2015_text(law):
    stated = set()
    for line in (law / "articles_2015.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if row["article"] >= STATE_SECURITY.start:
            article = f"{row['article']}-{row['sub']}".removesuffix("-0")
            stated |= penalties_in(article, row["text"])
    # This copy leaves out the tier that a decision of 1998 added to article 190.
    missed = disagreements(tiers_on(AFTER_IX), stated)
    assert [penalty[:3] for penalty in missed] == [("190", 60, 180)]


@pytest.mark.parametrize(("amendment", "day"), IN_FORCE.items())
def test_an_amendment_brings_in_its_penalties_and_no_others(law, amendment, day):
    (path,) = (p for p in law.glob("statute/*") if p.stem.partition("(")[0] == f"刑法{amendment}")
    items = dict(amended_penalties(path.read_text(encoding="utf-8")))
    after = tiers_on(day)
    assert items
    assert set().union(*items.values()) <= set(map(penalty_of, after))
    before = set(map(penalty_of, tiers_on(day - timedelta(days=1))))
    for tier in after:
        if tier.since == day:
            item = re.fullmatch(rf"{amendment}第(\d+)条", tier.source)
            assert item, tier
            # Amendment VIII changes the financial frauds in item 30, and their officers in 31.
            stated = items[int(item[1])] | (items[31] if tier.article == "200" else set())
            assert penalty_of(tier) in stated | before, tier


def test_only_two_versions_lack_a_text():
    unconfirmed = {
        (t.offence, t.until) for o in offences().values() for t in o.tiers if not t.confirmed
    }
    assert unconfirmed == {("骗购外汇", None), ("走私废物", date(2002, 12, 28))}


def test_an_altered_or_missing_row_is_noticed(stated_today):
    tiers, draw = tiers_on(TODAY), random.Random(0)
    for index in draw.sample(range(len(tiers)), 20):
        tier, others = tiers[index], tiers[:index] + tiers[index + 1 :]
        for altered in (
            replace(tier, most_months=(tier.most_months or 0) + 12),
            replace(tier, death=not tier.death),
            replace(tier, fine="with" if tier.fine == "no" else "no"),
        ):
            assert disagreements([*others, altered], stated_today), altered
    assert disagreements([t for t in tiers if (t.offence, t.tier) != ("盗窃", 2)], stated_today)


def test_every_listed_name_resolves_and_every_offence_is_listed(law):
    articles = defaultdict(set)
    for path in law.glob("interpretations/*罪名*"):
        # The copy misprints 刺.
        text = path.read_text(encoding="utf-8").replace("剌", "刺")
        for name, article in re.findall(r"([^\s．]+)罪（第(\d+)条", text):
            articles[name].add(article)
        cells = re.findall(r"(?m)^\|[^|]*\|(.*罪.*)\|$", text) + re.findall("“(.+?罪)”", text)
        for cell in cells:
            cell = re.sub(r"\s|罪名|（?取消(?:刑法原第.+?项)?", "", cell)
            for name in re.findall(r"[、；和]?(.+?)(?<!犯)罪", cell):
                articles.setdefault(name, set())
    assert [name for name in articles if len(resolve(name)) != 1] == []
    assert {resolve(name)[0] for name in articles} == set(offences())
    moved = [n for n, listed in articles.items() if listed - {offences()[resolve(n)[0]].article}]
    assert moved == ["走私固体废物"]


def multiple_of(words):
    percent = re.search(f"百分之({NUMBER})$", words)
    return float(number_value(percent[1])) / 100 if percent else float(number_value(words[-2]))


def fines_in(article, text):
    for low, high in re.findall("处([^，；。处]*)以上([^，；。]*)以下罚金", text):
        if low.endswith("元"):
            yield article, float(number_value(low[:-1])), float(number_value(high[:-1]))
        else:
            yield article, multiple_of(low), multiple_of(high)


def fines_on(day):
    """Of the rows that cite the statute."""
    rows = csv.DictReader((TABLES / "fines.csv").read_text("utf-8").splitlines())
    return {
        (
            row["source"].split()[-1],
            float(row["least"] or row["least_times"]),
            float(row["most"] or row["most_times"]),
        )
        for row in rows
        if row["source"].startswith("刑法") and str(day) < (row["until"] or "9999")
    }


def test_the_limits_of_fines_are_those_of_the_statute(law):
    pieces = re.split(rf"(?m)^{ARTICLE}\s", (law / "statute" / "刑法.md").read_text("utf-8"))[1:]
    articles = zip(map(article_of, pieces[::3], pieces[1::3]), pieces[2::3], strict=True)
    today = {fine for article, text in articles for fine in fines_in(article, text)}
    # These two are for companies, and in article 160 for controlling shareholders.
    assert today ^ fines_on(TODAY) == {("160", 0.2, 1), ("190", 0.05, 0.3)}
    rows = map(json.loads, (law / "articles_2015.jsonl").read_text("utf-8").splitlines())
    earlier = {
        fine
        for row in rows
        for fine in fines_in(f"{row['article']}-{row['sub']}".removesuffix("-0"), row["text"])
    }
    assert earlier == fines_on(AFTER_IX)

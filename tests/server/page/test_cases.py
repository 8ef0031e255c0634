"""A lawyer's work on a criminal case."""

import re
import shutil
import subprocess
from itertools import product

import pytest
from playwright.sync_api import expect

import decisis
from decisis.judgment.answers import CAUTION
from decisis.samples import sample

TWO_DEFENDANTS = (  # model-written
    "2019年3月，被告人张某在某小区窃取他人现金人民币8000元。"
    "被告人李某酒后驾驶小型轿车在道路上行驶，经鉴定，李某血液中乙醇含量为190mg/100ml。"
)


@pytest.fixture
def theft(visit, registry):
    page = visit(registry, "#analyse?model=law:cn")
    page.click("#example")
    expect(page.locator("#tier")).to_have_text("Up to 3 years")
    return page


def test_the_law_alone_gives_the_charge_tier_sentence_and_arithmetic_in_that_order(theft, give):
    page = theft
    headings = ["Charge", "Statutory tier", "Sentence", "Sentencing guidelines", "The law"]
    assert page.locator(".findings h2").all_text_contents() == headings
    expect(page.locator(".basis")).to_contain_text("5,200")
    expect(page.locator(".grounds")).to_contain_text("surrender")
    expect(page.locator(".guideline tbody tr")).to_contain_text(["Starting", "surrender", "Result"])
    expect(page.locator("#probation")).to_contain_text("Not ruled out")

    give(page, "#amount-money", "60000")  # within the band that the provinces choose from
    expect(page.locator(".possible tbody tr")).to_contain_text(["数额较大", "数额巨大"])
    page.select_option("#province", "河南")
    expect(page.locator("#tier")).to_have_text("3 years to 10 years")
    expect(page.locator("#interval")).to_contain_text("year")  # in the unit of the estimate
    page.click("#add-scenario")
    give(page, "#age", "13")
    expect(page.locator("#provision")).to_contain_text("article 17")
    expect(page.locator(".compared tbody tr")).to_contain_text(["河南", "Not criminally liable"])


def test_a_click_after_typing_is_not_lost_and_wan_is_ten_thousand(theft):
    page = theft
    page.fill("#amount-money", "50万")
    page.click("#circumstance-surrender", delay=300)  # the amount's answer comes in mid-click
    expect(page.locator("#circumstance-surrender")).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".basis")).to_contain_text("500,000")
    page.fill("#amount-money", "5万")
    page.click("#add-scenario", delay=300)
    expect(page.locator(".compared tbody tr")).to_contain_text(["5万", "5万"])
    expect(page.locator(".basis")).to_contain_text("50,000")


def test_answers_to_corrections_may_arrive_in_any_order(theft, delay):
    page, answers = theft, delay(theft, "/predict")
    for amount in ("600000", "150000"):
        page.fill("#amount-money", amount)
        page.keyboard.press("Enter")
    answers.release(1)
    answers.release(0)
    expect(page.locator("#tier")).to_have_text("3 years to 10 years")
    expect(page.locator("#amount-money")).to_be_focused()


def test_a_charge_is_typed_through_an_input_method(theft, delay):
    page, answers = theft, delay(theft, "/predict")
    keyboard = page.context.new_cdp_session(page)
    page.click("#circumstance-surrender")
    page.focus("#charge")
    composing = {"text": "zha'pian", "selectionStart": 8, "selectionEnd": 8}
    keyboard.send("Input.imeSetComposition", composing)
    answers.release(0)  # the page is drawn again in mid-composition
    expect(page.locator("#charge")).to_have_value("zha'pian")
    keyboard.send("Input.insertText", {"text": "诈骗"})
    page.keyboard.press("Enter")
    answers.release(1)
    expect(page.locator(".charges .finding h3")).to_have_text("诈骗")
    assert len(answers.routes) == 2


def test_each_defendant_has_a_whole_answer_and_corrections_of_their_own(
    visit, registry, analyse, give
):
    analyse(page := visit(registry), "judgment-zh", TWO_DEFENDANTS)
    charge, precedents = page.locator(".charges .finding h3"), page.locator(".precedents .entry")
    page.click(".defendants >> text=张某")
    expect(charge).to_have_text(["盗窃"])
    expect(precedents.first).to_contain_text("盗窃")
    give(page, "#age", "13")
    expect(page.locator("#reason")).to_have_text("Not criminally liable")

    page.click(".defendants >> text=李某")
    expect(charge).to_have_text(["危险驾驶"])
    expect(page.locator("#age")).to_have_value("")
    expect(page.locator("#tier")).to_have_text("1 month to 6 months")
    expect(precedents.first).to_contain_text("危险驾驶")
    page.click(".defendants >> text=张某")
    expect(page.locator("#age")).to_have_value("13")


def test_a_scenario_has_its_own_article_fine_warnings_and_precedents(visit, registry, give):
    page = visit(registry, "#analyse?model=judgment-zh")
    page.click("#example")
    fine = page.inner_text("#fine")
    page.click("#add-scenario")
    give(page, "#amount-money", "9000000")
    expect(page.locator(".outcome")).to_contain_text("so large an amount")

    give(page, "#charge", "危险驾驶")
    give(page, "#asked-alcohol", "190")
    expect(page.locator(".article, .statutes h3")).to_contain_text(["133之一", "133之一"])
    charges = page.locator(".precedents .entry .tag:not(.term)")
    assert set(charges.all_inner_texts()) == {"危险驾驶"}
    give(page, "#charge", "故意伤害")  # which carries no fine
    expect(page.locator("#fine")).to_have_count(0)
    page.click(".scenarios >> text=The case")
    expect(page.locator(".article")).to_have_text("Criminal Law, Article 264")
    expect(page.locator("#fine")).to_have_text(fine)


def test_a_refused_text_has_advice_and_controls_but_no_precedents(visit, registry, analyse, give):
    page = visit(registry, locale="zh-CN")
    analyse(page, "judgment-zh", "房东不退押金，我应该怎么向法院起诉要回来？")
    expect(page.locator("#reason")).to_contain_text("罪名")
    assert not re.search("[a-z]{3}", page.inner_text("#reason"))
    expect(page.locator(".precedents, .similar")).to_have_count(0)
    give(page, "#charge", "危险驾驶")
    give(page, "#asked-alcohol", "190")
    expect(page.locator("#tier")).to_have_text("1个月至6个月")


def test_a_charge_alone_leads_through_a_question_to_a_sentence(visit, registry, give):
    page = visit(registry, "#analyse?model=law:cn")
    give(page, "#charge", "受贿罪")
    expect(page.locator("#reason")).to_have_text("More facts are needed")
    give(page, "#asked-money", "3500000")
    expect(page.locator("#tier")).to_contain_text("10 years to 15 years / Life imprisonment")
    expect(page.locator("#probation")).to_contain_text("Ruled out")
    expect(page.locator("#amount-money")).to_have_value("3500000")

    page.click("#reset")
    give(page, "#charge", "故意伤害")
    page.click("#asked-serious_injury")
    expect(page.locator("#tier")).to_have_text("3 years to 10 years")
    page.click("#reset")
    give(page, "#charge", "高空抛物")
    give(page, "#date", "2019-05-06")
    expect(page.locator("#provision")).to_contain_text("2021-03-01")
    give(page, "#charge", "<img src=x>")
    expect(page.locator(".result .error")).to_contain_text("<img src=x>")
    expect(page.locator("#tier")).to_have_count(0)


def test_life_and_death_are_worded_and_drawn_without_months(visit, registry):
    page = visit(registry, "#analyse?model=law:cn&charge=绑架")
    page.select_option("#add-circumstance", "death")
    expect(page.locator("#tier")).to_have_text("Life imprisonment / Death")
    expect(page.locator("#estimate")).to_have_text("Life imprisonment or death")
    assert not re.search("NaN|null|undefined", page.inner_html(".findings"))


def test_a_mitigated_outcome_shows_its_chance(visit, registry, analyse):
    def with_chance(route):
        mitigated = {"score": 0.25, "months": 24, "interval": [12, 30]}
        route.fulfill(json=route.fetch().json() | {"mitigated": mitigated})

    page = visit(registry)
    page.route("**/predict", with_chance)  # the samples are too few to learn one
    analyse(page, "judgment-zh", registry.examples["judgment-zh"])
    expect(page.locator("#mitigated")).to_contain_text("2 years (25% likely)")
    expect(page.locator("circle.mitigated")).to_be_visible()


def test_a_model_that_takes_no_options_has_no_controls(visit, registry, tmp_path, analyse):
    model = decisis.JudgmentPredictor(method="svm").fit(decisis.read(sample("cases_zh.jsonl")))
    model.save(tmp_path / "svm.decisis")
    registry.add_model(tmp_path / "svm.decisis")
    analyse(page := visit(registry), "svm", "被告人郑某在网吧内窃取被害人冯某的手机一部。")
    expect(page.locator(".findings")).to_contain_text("How much money was involved?")
    expect(page.locator(".corrections, .findings input")).to_have_count(0)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")
def test_the_printed_report_has_the_article_the_facts_and_the_caution(visit, registry, files, give):
    article = "盗窃公私财物的样本条文"
    numerals = (
        f"{a}百{b}十{c}" for a, b, c in product("零一二三四五", *["一二三四五六七八九"] * 2)
    )
    law = "\n".join(f"第{n}条 {article if n == '二百六十四' else '样本条文'}。" for n in numerals)
    page = visit(registry, "#analyse?model=judgment-zh")
    page.click("#example")
    page.set_input_files("#statute", files({"law.txt": law}))
    expect(page.locator(".statute")).to_contain_text(article)
    give(page, "#amount-money", "7300")
    precedent = page.inner_text(".precedents .entry strong")

    run = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True, check=True)
    printed = "".join(run.stdout.decode().split())
    in_order = [
        CAUTION,
        "Article 264",
        "Up to 3 years",
        precedent,
        article,
        "7,300 yuan (as given)",
    ]
    assert re.search(".*".join(re.escape("".join(part.split())) for part in in_order), printed)
    assert not re.search("Addascenario|Anothertext|Archive", printed)


def test_the_drug_and_a_further_offence_are_asked_for(visit, registry, analyse, give):
    page = visit(registry, "#analyse?model=law:cn&charge=贩卖毒品")
    page.select_option("#asked-drug", "大麻")
    give(page, "#asked-drugs", "60")
    expect(page.locator("#tier")).to_have_text("Up to 3 years")

    page.goto(f"{page.url.split('#')[0]}#analyse?model=law:cn")
    facts = "2023年5月，被告人张某盗窃他人现金80000元。又于2023年6月持刀将王某砍成轻伤一级。"
    analyse(page, "law:cn", facts)
    page.click(".question >> text=to the charges")
    expect(page.locator(".charges .finding h3")).to_have_count(2)


def test_corrections_to_the_whole_case_are_offered_for_a_defendant(visit, registry, analyse, give):
    analyse(page := visit(registry), "law:cn", "被告人张某、被告人李某共同盗窃他人现金8000元。")
    give(page, "#amount-money", "60万")
    page.click(".defendants >> text=张某")
    page.click("#shared button")
    expect(page.locator("#tier")).to_contain_text("10 years to 15 years")


def test_a_question_of_yes_or_no_takes_a_no(theft):
    theft.select_option("#add-circumstance", "attempt")
    theft.click("#asked-no")
    expect(theft.locator("#reason")).to_have_text("No offence")


def test_a_scenario_of_the_wrong_form_in_the_address_is_dropped(visit, registry):
    page = visit(registry, '#analyse?model=law:cn&charge=盗窃&given=[{"age":17,"amounts":null}]')
    expect(page.locator("#tier")).to_be_visible()

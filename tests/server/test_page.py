"""The page in real Chromium."""

import json
import os
import re
import shutil
from contextlib import ExitStack
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

import decisis
from decisis.judgment.answers import CAUTION
from decisis.review.exchange import export_entries
from decisis.samples import sample
from decisis.server.app import build_app
from decisis.server.listener import Listener
from decisis.server.tokens import Role, issue_token, read_tokens
from decisis.server.watched_file import WatchedFile

CHROMIUM = os.environ.get("DECISIS_CHROMIUM") or shutil.which("chromium")
TIMEOUT_MS = 60_000
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Serves a registry and opens its page, which must throw no error and call no other host."""
    problems = []
    with ExitStack() as stack:

        def open_page(registry, locale="en"):
            listener = Listener.bind("127.0.0.1", 0, False, None, None)
            server = listener.server(build_app(registry))
            thread = Thread(target=server.run, args=[[listener.socket]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            page = stack.enter_context(browser.new_context(locale=locale)).new_page()
            page.set_default_timeout(TIMEOUT_MS)
            page.on("pageerror", problems.append)
            page.on("console", lambda m: "Security Policy" in m.text and problems.append(m.text))
            page.on("request", lambda r: "127.0.0.1" in r.url or problems.append(r.url))
            page.goto(listener.url)
            return page

        yield open_page
    assert not [problem for problem in problems if not str(problem).startswith("data:")]


def give(page, control, value):
    page.fill(control, value)
    with page.expect_response(re.compile("/predict$")):
        page.keyboard.press("Enter")
    page.wait_for_selector("body[aria-busy=false]")


def analyse(page, model, text):
    page.click(f"[data-model='{model}']")
    page.fill("textarea", text)
    page.click("#run")


def test_a_decision_shows_its_evidence_as_text_and_leads_into_the_archive(visit, registry):
    page = visit(registry)
    text = "<img src=x onerror=alert(1)> 😀😀😀\n\n" + sample("decision_en.txt").read_text("utf-8")
    text += "\n\nThe hearing was adjourned." * 200  # real decisions are far longer than samples
    page.fill("textarea", text)
    page.click("#run")
    expect(page.locator(".finding h3")).to_have_count(2)
    assert set(page.locator(".finding h3").all_inner_texts()) == {
        "Unfair dismissal",
        "Unpaid wages",
    }
    expect(page.locator(".bar .fictional")).to_have_text("Fictional data, not for real cases")
    assert page.text_content(".sheet .text") == text
    assert page.locator(".sheet img").count() == 0
    marked = "".join(page.locator("mark.evidence").all_text_contents())
    assert page.text_content(".hue0 .quote") in marked

    page.click(".listing .entry")
    expect(page.locator("dialog .sheet")).to_contain_text("Employment Tribunal")
    page.click("dialog .citing")
    expect(page.locator(".archive .chip")).to_contain_text("Employment Rights Act 1996")
    expect(page.locator(".results .entry").first).to_contain_text("Employment Tribunal")
    page.click(".archive .chip")
    expect(page.locator(".results h2")).to_have_text("48 documents")
    page.click(".facets >> text=Theft")
    expect(page.locator(".results .entry")).to_have_count(
        registry.indexes["subjects-en"].counts()["Theft"]
    )

    page.click("text=API")
    expect(page.locator(".opblock", has_text="/process_ml")).to_be_visible()


def test_a_lawyer_drops_facts_compares_scenarios_and_prints_them(visit, registry):
    page = visit(registry, "zh-CN")
    page.click("[data-model=judgment-zh]")
    dropped = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "案情.txt"));
            return transfer;
        }""",
        list(registry.examples["judgment-zh"].encode("gb18030")),
    )
    page.dispatch_event(".paste", "drop", {"dataTransfer": dropped})
    expect(page.locator(".finding h3")).to_have_text("盗窃")
    expect(page.locator(".article h3")).to_have_text("第 264 条")
    expect(page.locator("#amount-money")).to_have_value("5200")
    assert page.locator("rect.tier").count() > 0

    page.fill("#amount-money", "300000")
    page.keyboard.press("Enter")
    page.click("#keep")
    page.click("#circumstance-surrender")
    expect(page.locator("#circumstance-surrender")).to_have_attribute("aria-pressed", "false")
    give(page, "#charge", "诈骗")
    rows = page.locator(".compared tbody tr")
    expect(rows).to_contain_text(["原始事实", "涉案金额 300,000", "诈骗, − 自首"])
    expect(rows.nth(1).locator(".worse")).to_be_visible()
    expect(page.locator("rect.interval")).to_have_count(3)

    page.emulate_media(media="print")
    expect(page.locator("#keep")).to_be_hidden()
    for printed in (".compared", ".caution", ".fictional", ".sheet"):
        expect(page.locator(printed)).to_be_visible()


def test_the_law_alone_shows_its_tier_and_arithmetic_and_when_there_is_no_sentence(visit, registry):
    page = visit(registry)
    page.click("[data-model='law:cn']")
    page.click("#example")
    expect(page.locator("#tier")).to_have_text("Up to 3 years")
    expect(page.locator(".basis")).to_contain_text("5,200")
    expect(page.locator(".grounds")).to_contain_text("surrender")
    expect(page.locator(".figure").first).to_contain_text("from the law alone")
    expect(page.locator(".guideline tbody tr")).to_contain_text(["Starting", "surrender", "Result"])
    expect(page.locator("#probation")).to_contain_text("Not ruled out")
    expect(page.locator(".caution")).to_have_text(CAUTION)
    assert page.locator(".fictional, .listing").count() == 0

    give(page, "#amount-money", "60000")  # within the band that the provinces choose from
    expect(page.locator(".possible tbody tr")).to_contain_text(["数额较大", "数额巨大"])
    page.select_option("#province", "河南")
    expect(page.locator("#tier")).to_have_text("3 years to 10 years")
    page.click("#keep")
    give(page, "#age", "13")
    expect(page.locator("#provision")).to_contain_text("article 17")
    page.click("#keep")
    give(page, "#charge", "诈骗")
    give(page, "#amount-money", "300")
    rows = ["As written", "河南", "Not criminally liable", "No offence"]
    expect(page.locator(".compared tbody tr")).to_contain_text(rows)
    expect(page.locator("#alert")).to_be_empty()


def test_a_charge_alone_leads_through_a_question_to_a_sentence(visit, registry):
    page = visit(registry)
    page.click("[data-model='law:cn']")
    give(page, "#charge", "受贿罪")
    expect(page.locator("#reason")).to_have_text("More facts are needed")
    assert page.locator(".sheet").count() == 0
    give(page, "#asked-money", "3500000")
    expect(page.locator("#tier")).to_contain_text("10 years to 15 years / Life imprisonment")
    expect(page.locator("#probation")).to_contain_text("Ruled out")
    expect(page.locator("#mitigated")).to_be_visible()
    expect(page.locator("#amount-money")).to_have_value("3500000")

    page.click("#reset")
    give(page, "#charge", "故意伤害")
    page.click("#asked-serious_injury")
    expect(page.locator("#tier")).to_have_text("3 years to 10 years")
    page.click("#reset")
    give(page, "#charge", "高空抛物")
    expect(page.locator(".article h3")).to_have_text("Article 291之二")
    give(page, "#date", "2019-05-06")
    expect(page.locator("#provision")).to_contain_text("2021-03-01")
    give(page, "#charge", "<img src=x>")
    expect(page.locator("#alert")).to_contain_text("<img src=x>")
    expect(page.locator("#charge")).to_have_value("高空抛物")


def test_a_text_without_a_sentence_keeps_the_controls(visit, registry):
    page = visit(registry, "zh-CN")
    analyse(page, "judgment-zh", "房东不退押金，我应该怎么向法院起诉要回来？")
    expect(page.locator("#reason")).to_contain_text("不涉及犯罪")
    give(page, "#charge", "危险驾驶")
    give(page, "#asked-alcohol", "190")
    expect(page.locator(".article h3")).to_have_text("第 133 条之一")
    expect(page.locator("#tier")).to_have_text("1个月至6个月")


def test_life_and_death_are_worded_and_drawn_without_months(visit, registry):
    page = visit(registry)
    page.click("[data-model='law:cn']")
    give(page, "#charge", "绑架")
    page.select_option("#add-circumstances", "death")
    expect(page.locator("#tier")).to_have_text("Life imprisonment / Death")
    expect(page.locator("#estimate")).to_have_text("Life imprisonment or death")
    assert page.locator("#interval").count() == 0
    assert not re.search("NaN|null|undefined", page.inner_html(".findings"))


def test_a_mitigated_outcome_shows_its_chance(visit, registry):
    def with_chance(route):
        mitigated = {"score": 0.25, "months": 24, "interval": [12, 30]}
        route.fulfill(json=route.fetch().json() | {"mitigated": mitigated})

    page = visit(registry)
    page.route("**/predict", with_chance)  # the samples are too few to learn one
    analyse(page, "judgment-zh", registry.examples["judgment-zh"])
    expect(page.locator("#mitigated")).to_contain_text("2 years (25% likely)")
    expect(page.locator("circle.mitigated")).to_be_visible()


def test_a_model_that_takes_no_options_shows_its_answer_without_controls(visit, registry, tmp_path):
    model = decisis.JudgmentPredictor(method="svm").fit(decisis.read(sample("cases_zh.jsonl")))
    model.save(tmp_path / "svm.decisis")
    registry.add_model(tmp_path / "svm.decisis")
    page = visit(registry)
    analyse(page, "svm", registry.examples["law:cn"])
    expect(page.locator("#tier")).to_have_text("Up to 3 years")
    page.click("#another")
    analyse(page, "svm", "被告人郑某在网吧内窃取被害人冯某的手机一部。")
    expect(page.locator(".findings")).to_contain_text("How much money was involved?")
    assert page.locator(".supposing").count() == 0


def test_a_whole_review_round_from_the_keyboard(visit, make_registry, tmp_path):
    token = issue_token(tmp_path / "tokens", "First editor", [Role.REVIEW])
    registry = make_registry(tokens=WatchedFile(tmp_path / "tokens", read_tokens))
    page, first_version = visit(registry), registry.loaded("subjects-en").version
    page.fill("[type=password]", token)
    page.keyboard.press("Enter")

    def press(key):
        with page.expect_response(re.compile("/(next|undo)$")):
            page.keyboard.press(key)
        page.wait_for_selector("body[aria-busy=false]")

    boxes, first = page.locator(".finding input"), page.inner_text(".sheet h2")
    rejected = page.inner_text(".finding h3")
    expect(boxes.first).to_be_checked()
    expect(page.locator(".quote").first).to_be_visible()
    page.keyboard.press("1")
    expect(boxes.first).not_to_be_checked()
    page.keyboard.type("aCosts")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    press("Enter")
    assert page.inner_text(".sheet h2") != first
    press("u")
    assert page.inner_text(".sheet h2") == first
    for key in ("Enter", "s", *["Enter"] * 6):
        press(key)
    page.select_option("#mode", "Theft")
    expect(page.locator("#yes")).to_be_visible()
    press("n")
    expect(page.locator("#progress")).to_contain_text("7 settled · 1 answered")

    entries = list(export_entries(registry.reviews["subjects-en"]))
    kinds = ["document", "undo", "document", "skip", *["document"] * 6, "label"]
    assert [(e["kind"], e["editor"]) for e in entries] == [(k, "First editor") for k in kinds]
    said = {verdict["name"]: verdict["applies"] for verdict in entries[2]["verdicts"]}
    assert (said[rejected], said["Costs"]) == (False, True)

    page.click("nav >> text=Models")
    model = page.locator("[data-model=subjects-en]")
    model.locator("[data-act=retrain]").click()
    expect(model.locator(".candidate")).to_contain_text("Compared on 1 audit document.")
    model.locator("[data-act=promote]").click()
    expect(model.locator("[data-act=rollback]")).to_be_enabled()
    assert "Costs" in registry.loaded("subjects-en").model.labels
    with page.expect_download() as download:
        model.locator("text=Verdicts").click()
    assert list(map(json.loads, download.value.path().read_text().splitlines())) == entries
    model.locator("[data-act=rollback]").click()
    expect(model.locator("[data-act=promote]")).to_be_enabled()
    assert registry.loaded("subjects-en").version == first_version


def test_a_stale_desk_shows_the_conflict_and_goes_on(visit, registry, client):
    page = visit(registry)
    page.click("nav >> text=Review")
    page.fill("#editor", "first")
    with page.expect_response(re.compile("/next$")) as reply:
        page.keyboard.press("Enter")
    card = reply.value.json()["card"]
    verdict = {"editor": "second", "key": card["key"], "labels": {}, "overrule": True}
    client.post("/v1/review/subjects-en/settle", json=verdict).raise_for_status()
    page.click("#accept")
    expect(page.locator("#alert")).to_contain_text(f"taken or decided {card['id']} meanwhile")
    assert page.inner_text(".sheet h2") != card["id"]
    assert [entry["editor"] for entry in export_entries(registry.reviews["subjects-en"])] == [
        "second"
    ]


def test_the_archives_counts_follow_the_search(visit, registry):
    page, found = visit(registry), registry.indexes["subjects-en"].search('"Theft Act 1968"')
    page.click("nav >> text=Archive")
    page.fill("[type=search]", '"Theft Act 1968"')
    page.keyboard.press("Enter")
    expect(page.locator(".results h2")).to_have_text(f"{found.total} documents")
    page.click(".facets >> text=Fraud")
    expect(page.locator(".results .entry")).to_have_count(found.counts["label"]["Fraud"])
    expect(page.locator(".results .snippet").first).to_contain_text("Theft Act 1968")


def test_someone_who_does_not_program_trains_a_real_model(visit, registry):
    page = visit(registry, "hu")
    page.click("nav >> text=Modellek")
    page.fill("[name=name]", "Saját ügyek")
    page.set_input_files(".dropzone input", sample("decisions_hu.jsonl"))
    page.click("#train")
    page.click(".done a")
    page.set_input_files(".paste [type=file]", sample("decision_hu.txt"))
    expect(page.locator(".finding h3").first).to_have_text("Hibás teljesítés")
    expect(page.locator(".titles")).to_contain_text("Saját ügyek")
    assert page.locator(".fictional").count() == 0
    page.select_option("#language", "en")
    expect(page.locator("h1")).to_have_text("Subject matter")


def test_a_lawyer_trains_on_whole_judgments_and_sees_probation(visit, registry):
    judgment = sample("judgment_zh.txt").read_text("utf-8")
    texts = [judgment.replace("8000", f"8{n:03}").replace("88号", f"{n}号") for n in range(14)]
    files = [{"name": f"{n}.txt", "buffer": text.encode()} for n, text in enumerate(texts)]
    files.append({"name": "notes.txt", "buffer": b"Collected in May."})
    page = visit(registry)
    page.click("[href='#models']")
    page.select_option("[name=task]", "judgment")
    page.fill("[name=name]", "ours")
    page.set_input_files(".dropzone input", [f | {"mimeType": "text/plain"} for f in files])
    page.click("#train")
    expect(page.locator("#unused")).to_contain_text("notes.txt: not a judgment")
    page.click(".done a")
    page.fill("textarea", sample("facts_zh.txt").read_text("utf-8"))
    page.click("#run")
    expect(page.locator("#probation")).to_contain_text("% likely")
    expect(page.locator("#penalty")).to_contain_text("Fixed term")
    expect(page.locator("#spread")).to_contain_text("14 comparable cases")


@pytest.mark.parametrize(
    ("locale", "advice"),
    [
        ("en", "“Column with the text” under “More options”."),
        ("hu", "„További beállítások” → „A szöveg oszlopa”."),
        ("zh", "请在“更多选项”下的“正文所在列”中填写列名。"),
    ],
)
def test_a_training_error_names_the_pages_own_control(visit, registry, locale, advice):
    page = visit(registry, locale)
    page.click("[href='#models']")
    page.fill("[name=name]", "ours")
    table = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"court,labels\nHigh,Theft"}
    page.set_input_files(".dropzone input", table)
    page.click("#train")
    warning = page.locator(".state .warning")
    expect(warning).to_contain_text("a.csv")
    assert warning.inner_text().endswith(advice)
    assert "text_column" not in warning.inner_text()

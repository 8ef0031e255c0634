"""Texts, files and batches in the Analyse view."""

import csv
import re

from playwright.sync_api import expect

import decisis
from decisis.samples import sample

DECISION = sample("decision_en.txt").read_text("utf-8")
SAMPLES = list(decisis.read(sample("decisions_en.jsonl")))


def one_on(subject):
    return next(document.text for document in SAMPLES if document.label_names == [subject])


THREE = {f"{subject}.txt": one_on(subject) for subject in ("Theft", "Negligence", "Fraud")}


def test_a_text_stays_text_and_every_highlighted_passage_is_listed(visit, registry, analyse):
    text = f"<img src=x onerror=alert(1)> 😀😀😀\n\n{DECISION}"
    analyse(page := visit(registry), "subjects-en", text)
    expect(page.locator(".finding h3")).to_have_count(2)
    assert set(page.locator(".finding h3").all_inner_texts()) == {
        "Unfair dismissal",
        "Unpaid wages",
    }
    expect(page.locator(".bar .fictional")).to_have_text("Fictional data, not for real cases")
    assert page.text_content(".sheet .text") == text
    assert page.locator(".sheet img").count() == 0

    [answer] = registry.loaded("subjects-en").model.predict([text], explain=True)
    passages = [passage for label in answer.labels for passage in label.evidence]
    quotes = [passage.text for passage in passages if not passage.reference]
    assert page.locator(".quote").all_text_contents() == quotes
    assert all(q in "".join(page.locator("mark.evidence").all_text_contents()) for q in quotes)
    expect(page.locator(".finding .law").first).to_contain_text("Employment Rights Act 1996")


def test_a_text_in_another_language_is_told_so(visit, registry, analyse):
    analyse(page := visit(registry), "subjects-en", sample("decision_hu.txt").read_text("utf-8"))
    expect(page.locator(".abstention")).to_contain_text("in Hungarian")


def test_late_and_failed_answers_never_appear_under_another_name(visit, registry, files, delay):
    page = visit(registry)
    page.set_input_files("#files", files(THREE))
    answers = delay(page, "/predict")
    page.click("td >> text=Theft.txt")
    for waiting in (1, 2):
        answers.wait_for(waiting)
        page.click("#next")
    answers.release(2)
    answers.release(0)
    answers.routes[1].fulfill(status=500, json={"code": "failed", "cause": "Broken.", "advice": ""})
    expect(page.locator(".sheet h2")).to_have_text("Fraud.txt")
    expect(page.locator(".finding h3")).to_have_text(["Fraud"])

    page.click("#previous")
    expect(page.locator(".sheet h2")).to_have_text("Negligence.txt")
    expect(page.locator(".error")).to_have_text("Broken.")
    expect(page.locator(".finding, mark.evidence")).to_have_count(0)


def test_a_batch_is_a_table_to_sort_download_and_return_to(visit, registry, files, downloaded):
    page = visit(registry)
    page.set_input_files("#files", files(THREE | {"=broken.docx": b"PK\x03\x04 cut short"}))
    names = page.locator("tbody td:first-child")
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["Theft", "Negligence", "Fraud", ""])
    expect(page.locator("tr:has(.failed)")).to_contain_text("=broken.docx")
    page.click("th >> text=Subjects")
    in_order = ["Fraud.txt", "Negligence.txt", "Theft.txt", "=broken.docx"]
    expect(names).to_have_text(in_order)

    page.click("td >> text=Theft.txt")
    page.click("#whole-batch")
    page.reload()
    expect(names).to_have_text(in_order)
    rows = list(csv.DictReader(downloaded(page, "#save-csv")))
    assert [row["Subjects"] for row in rows] == ["Fraud", "Negligence", "Theft", ""]
    assert rows[-1]["Remark"] and not rows[-1]["Document"].startswith("=")


def test_reload_and_back_keep_the_work_and_the_address_has_no_text(visit, registry, analyse, give):
    facts = registry.examples["law:cn"]
    analyse(page := visit(registry), "law:cn", facts)
    page.click("#add-scenario")
    give(page, "#amount-money", "600000")
    page.reload()
    page.click("nav >> text=Archive")
    page.go_back()
    expect(page.locator("#tier")).to_contain_text("10 years to 15 years")
    expect(page.locator(".compared tbody tr")).to_have_count(2)
    assert not re.search("%E[4-9]", page.url)  # no Chinese character

    elsewhere = page.context.new_page()
    elsewhere.goto(page.url)
    expect(elsewhere.locator("h1")).to_have_text("The text is not in this tab")
    page.go_back()
    expect(page.locator("textarea")).to_have_value(facts)
    expect(page.locator(".choice[aria-pressed=true]")).to_have_attribute("data-model", "law:cn")


def test_a_failed_search_leaves_the_prediction(visit, registry, analyse):
    page = visit(registry)
    failure = {"code": "failed", "cause": "No search.", "advice": ""}
    page.route("**/similar", lambda route: route.fulfill(status=500, json=failure))
    analyse(page, "subjects-en", DECISION)
    expect(page.locator(".similar .error")).to_have_text("No search.")
    expect(page.locator(".finding h3")).to_have_count(2)


def test_an_answer_arrives_after_the_connection_is_back(visit, registry, analyse):
    page = visit(registry)
    page.route("**/predict", lambda route: route.abort(), times=1)
    analyse(page, "subjects-en", DECISION)
    expect(page.locator(".error")).to_contain_text("does not answer")
    expect(page.locator(".finding h3")).to_have_count(2)


def test_choosing_a_model_or_a_file_keeps_the_focus(visit, registry, files):
    page = visit(registry)
    page.press("[data-model='law:cn']", "Enter")
    expect(page.locator("h1")).to_have_text("What follows from these facts?")
    expect(page.locator("[data-model='law:cn']")).to_be_focused()
    page.click("[data-model=subjects-en]")
    page.set_input_files("#files", files(THREE))
    page.click("td >> text=Theft.txt")
    page.press("#next", "Enter")
    expect(page.locator(".finding h3")).to_have_text(["Negligence"])
    expect(page.locator("#next")).to_be_focused()


def test_the_api_pages_open(visit, registry):
    (page := visit(registry)).click("text=API")
    expect(page.locator(".opblock", has_text="/process_ml")).to_be_visible()

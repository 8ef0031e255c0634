"""An editor's and a lawyer's whole job, in each browser and on each database."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

import decisis
from decisis.review.database import ReviewDatabase
from decisis.review.document_store import store_documents
from decisis.review.exchange import export_entries
from decisis.review.queueing import fill_queue
from decisis.review.settings import QueueSettings
from decisis.samples import sample
from decisis.server.tokens import Role, issue_token, read_tokens
from decisis.server.watched_file import WatchedFile

SAMPLES = list(decisis.read(sample("decisions_en.jsonl")))
in_both_browsers = pytest.mark.parametrize("browser_name", ["chromium", "firefox"])


def written(folder, documents):
    folder.mkdir()
    for document in documents:
        text = re.sub(r"Catchwords:\n(.+\n)+", "", document.text)
        (folder / f"{document.id}.txt").write_text(text, "utf-8")
    return sorted(folder.iterdir())


@in_both_browsers
def test_from_a_vocabulary_and_a_folder_to_exported_labels(
    visit, registry, desk, downloaded, tmp_path
):
    subjects = {name for document in SAMPLES for name in document.label_names}
    (vocabulary := tmp_path / "subjects.txt").write_text("\n".join(sorted(subjects)))
    page = visit(registry, "#train")
    page.fill("#name", "ours")
    page.set_input_files("#files", written(tmp_path / "archive", SAMPLES[:44]))
    page.set_input_files("#taxonomy", vocabulary)
    page.click("[type=submit]")

    page.click(".next-steps >> text=Review")
    editor = desk(page, "first")
    settled = editor.id
    for box in page.locator(".finding input").all():
        box.uncheck()
    editor.press("Control+Enter")

    page.click("nav >> text=Subjects")
    page.click("td >> text=Theft")
    page.fill("#name", "Stealing")
    page.fill("#synonyms", "theft\ndishonest appropriation")
    page.click("[type=submit]")
    page.click("#apply")
    expect(page.locator(".card .done")).to_contain_text("now uses the edited subjects")

    page.click("nav >> text=Archive")
    expect(page.locator(".facet-label")).to_contain_text("Stealing")
    page.click("text=Add decisions")
    page.set_input_files("#files", written(tmp_path / "next week", SAMPLES[43:]))
    page.click("[type=submit]")
    expect(page.locator("#added li")).to_have_text(["4 new decisions", "1 was there already"])

    page.click(".next-steps >> text=Archive")
    page.fill("#search", withdrawn := f"{SAMPLES[-1].id}.txt")
    page.keyboard.press("Enter")
    page.click(f".results:not(.outdated) >> text={withdrawn}")
    page.click(".confirm button")
    page.click(".danger")
    expect(page.locator("h1")).to_have_text(f"“{withdrawn}” is withdrawn")
    page.go_back()
    expect(page.locator(".withdrawn")).to_contain_text("1 withdrawn decision")
    expect(page.locator(".entry", has_text=withdrawn)).to_have_count(0)

    page.click("nav >> text=Models")
    table = downloaded(page, "[data-model=ours] [data-export='labels.csv']")
    rows = {row["id"]: row for row in csv.DictReader(table)}
    assert len(rows) == 47 and withdrawn not in rows
    assert (rows[settled]["labels"], rows[settled]["editor"]) == ("", "first")
    assert re.match(r"20\d\d-", rows[settled]["at"])
    assert not any("[" in cell for row in rows.values() for cell in row.values())


@pytest.mark.parametrize(
    ("browser_name", "location"),
    [("chromium", "postgresql"), ("firefox", "sqlite")],
    indirect=["location"],
)
def test_a_round_of_review_from_the_keyboard(
    visit, make_registry, desk, downloaded, tmp_path, location
):
    token = issue_token(tmp_path / "tokens", "First editor", [Role.REVIEW])
    registry = make_registry(tokens=WatchedFile(tmp_path / "tokens", read_tokens))
    loaded, database = registry.loaded("subjects-en"), ReviewDatabase(location, create=True)
    store_documents(database, SAMPLES)
    fill_queue(database, loaded.model, loaded.version, QueueSettings())
    registry.reviews["subjects-en"].close()
    registry.add_review(database, "subjects-en")
    page = visit(registry)
    page.fill("[type=password]", token)
    page.keyboard.press("Enter")

    editor = desk(page)
    first, rejected = editor.id, page.inner_text(".finding h3")
    for key in ("1", "a", *"Costs", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    editor.press("Control+Enter")
    assert editor.id != first
    editor.press("u")
    assert editor.id == first
    for key in ("Enter", "s", "Enter"):
        editor.press(key)
    page.select_option("#mode", "Theft")
    expect(page.locator("#yes")).to_be_visible()
    editor.read()
    editor.press("n")
    expect(page.locator("#progress")).to_contain_text("2 settled · 1 answered")

    entries = list(export_entries(database))
    kinds = ["document", "undo", "document", "skip", "document", "label"]
    assert [(e["kind"], e["editor"]) for e in entries] == [(k, "First editor") for k in kinds]
    said = {verdict["name"]: verdict["applies"] for verdict in entries[2]["verdicts"]}
    assert (said[rejected], said["Costs"]) == (False, True)
    assert "Costs" in registry.indexes["subjects-en"].get(first).labels

    page.click("nav >> text=Models")
    model = page.locator("[data-model=subjects-en]")
    model.locator("[data-act=retrain]").click()
    model.locator("[data-act=promote]").click()
    expect(model.locator("[data-act=rollback]")).to_be_enabled()
    assert "Costs" in registry.loaded("subjects-en").model.labels
    saved = downloaded(page, "[data-model=subjects-en] [data-export='verdicts.jsonl']")
    assert list(map(json.loads, saved)) == entries


@in_both_browsers
def test_a_lawyer_drops_facts_and_compares_scenarios(visit, registry, give):
    page = visit(registry, "#analyse?model=judgment-zh")
    page.select_option("#language", "zh")
    page.locator(".paste").evaluate(
        """(zone, bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "案情.txt"));
            zone.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        list(registry.examples["judgment-zh"].encode("gb18030")),
    )
    expect(page.locator(".charges .finding h3")).to_have_text("盗窃")
    expect(page.locator("#amount-money")).to_have_value("5200")
    page.click("#add-scenario")
    give(page, "#amount-money", "30万")
    page.click("#add-scenario")
    page.click("#circumstance-surrender")
    give(page, "#charge", "诈骗")
    page.reload()
    rows = page.locator(".compared tbody tr")
    expect(rows).to_contain_text(["本案", "涉案金额 30万", "− 自首"])
    expect(rows.nth(1).locator(".worse")).to_be_visible()
    expect(page.locator(".article")).to_contain_text("266")
    assert not re.search("[a-z]{4}", page.inner_text(".findings .outcome, .findings .guideline"))
    page.click(".precedents .entry")
    expect(page.locator(".labelled")).to_contain_text("诈骗")

"""Training, long work, subjects and versions."""

import json
import re
from threading import Event

import pytest
from playwright.sync_api import expect

import decisis
from decisis.samples import sample
from decisis.server.settings import Limits

TEXTS = {
    f"{document.id}.txt": re.sub(r"Catchwords:\n(.+\n)+", "", document.text)
    for document in decisis.read(sample("decisions_en.jsonl"))
}


def train(page, name, chosen):
    page.fill("#name", name)
    page.set_input_files("#files", chosen)
    page.click("[type=submit]")


@pytest.fixture
def paused_training(monkeypatch):
    """Training does not end until the event is set."""
    from decisis.server.routes import training

    install, go_on = training.install, Event()
    monkeypatch.setattr(training, "install", lambda *given: go_on.wait() and install(*given))
    yield go_on
    go_on.set()


def test_an_unlabelled_folder_gets_proposed_subjects(visit, registry, files):
    page = visit(registry, "#train")
    copies = {f"{n}-{name}": f"{text} ({n})" for name, text in TEXTS.items() for n in range(3)}
    page.set_input_files("#files", files(copies))
    expect(page.locator("#chosen")).to_contain_text("144 files")
    expect(page.locator("[type=submit]")).to_be_in_viewport()
    train(page, "ours", files(TEXTS))
    expect(page.locator(".state")).to_contain_text("subjects were proposed")
    page.click(".next-steps >> text=Subjects")
    expect(page.locator("tbody tr")).to_have_count(len(registry.loaded("ours").model.labels))


def test_a_large_table_goes_in_parts_over_a_failing_connection(visit, make_registry, files):
    registry = make_registry(limits=Limits(max_body_mb=0.02))
    table = sample("decisions_en.jsonl").read_text("utf-8").replace('{"id"', '{"number"')
    page = visit(registry, "#train")
    page.route("**/uploads/*", lambda route: route.abort(), times=1)
    page.click("summary")
    page.fill("#id_column", "number")
    train(page, "ours", files({"ours.jsonl": table}))
    expect(page.locator(".done")).to_be_visible()
    assert len(registry.indexes["ours"]) == 48
    assert registry.indexes["ours"].get("en-07")


def test_a_reload_during_an_upload_says_that_nothing_was_started(visit, registry, files, delay):
    page = visit(registry, "#train")
    page.on("dialog", lambda dialog: dialog.accept())
    parts = delay(page, r"/uploads/\w+")
    train(page, "ours", files(TEXTS))
    parts.wait_for(1)
    page.reload()
    expect(page.locator(".card .warning")).to_contain_text("nothing was started")
    expect(page.locator("#name")).to_have_value("ours")


def test_training_that_ends_in_another_view_or_after_a_failed_poll_is_seen(
    visit, registry, paused_training
):
    page = visit(registry, "#train")
    train(page, "ours", sample("decisions_hu.jsonl"))
    expect(page.locator(".card .working")).to_have_text("Training")
    page.click("nav >> text=Analyse")
    page.route("**/activity", lambda route: route.abort(), times=1)
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator(".notices")).to_have_text("ours: Training")
    paused_training.set()
    expect(page.locator(".notices")).to_contain_text("“ours” is trained")
    expect(page.locator("[data-model=ours]")).to_be_visible()


def test_a_restart_says_that_the_training_was_not_finished(visit, make_registry, service):
    page = visit(make_registry(), "#train")
    expect(page.locator("#name")).to_be_visible()
    service.stop()
    expect(page.locator("#offline")).to_be_visible()
    restarted = make_registry()
    left = {"id": "1", "kind": "training", "model": "ours"}  # as a killed service leaves it
    (restarted.workspace / ".decisis-1.job").write_text(json.dumps(left))
    restarted.resume()
    service.start(restarted)
    expect(page.locator(".error")).to_contain_text("“ours” was not trained. The service stopped")
    expect(page.locator("#offline")).to_have_count(0)


@pytest.mark.parametrize(
    ("locale", "control"),
    [("en", "“Column with the text”"), ("hu", "„A szöveg oszlopa”"), ("zh", "“正文所在列”")],
)
def test_an_error_is_in_the_users_language_and_names_a_control_in_sight(
    visit, registry, files, locale, control
):
    page = visit(registry, "#train", locale)
    train(page, "ours", files({"a.csv": "court,labels\nHigh,Theft"}))
    expect(page.locator(".error")).to_contain_text("a.csv")
    expect(page.locator(".error")).to_contain_text(control)
    expect(page.locator("#text_column")).to_be_visible()
    words = page.inner_text(".error")
    assert not re.search("text_column|decisis |--", words)
    assert ("column" in words) == (locale == "en")


def test_a_lawyer_trains_on_whole_judgments_and_sees_probation(visit, registry, files):
    judgment = sample("judgment_zh.txt").read_text("utf-8")
    texts = {
        f"{n}.txt": judgment.replace("8000", f"8{n:03}").replace("88号", f"{n}号")
        for n in range(14)
    }
    page = visit(registry, "#train")
    page.select_option("#task", "judgment")
    train(page, "ours", files(texts | {"notes.txt": "Collected in May."}))
    expect(page.locator("#unused")).to_contain_text("notes.txt: not a judgment")
    page.click(".next-steps >> text=Analyse")
    page.fill("textarea", sample("facts_zh.txt").read_text("utf-8"))
    page.click("#run")
    expect(page.locator("#probation")).to_contain_text("% likely")
    expect(page.locator("#spread")).to_contain_text("14 comparable cases")


def test_a_double_click_promotes_or_rolls_back_once(visit, registry, desk):
    editor = desk(page := visit(registry, "#review?model=subjects-en"), "first")
    model, versions = (
        page.locator("[data-model=subjects-en]"),
        [registry.loaded("subjects-en").version],
    )

    def press_twice(verb):
        model.locator(f"[data-act={verb}]").dblclick(delay=150)
        expect(model.locator(".note code")).not_to_have_text(versions[-1])
        expect(model.locator("[aria-disabled], .error")).to_have_count(0)
        versions.append(registry.loaded("subjects-en").version)

    for label in ("Costs", "Trusts"):
        page.click("nav >> text=Review")
        editor.read()
        page.fill("#add-label", label)
        page.click(".match")
        editor.press("Control+Enter")
        page.click("nav >> text=Models")
        model.locator("[data-act=retrain]").click()
        expect(model.locator(".candidate")).to_be_visible()
        press_twice("promote")
    press_twice("rollback")
    assert versions[-1] == versions[1]
    # On a slow machine the last click can land on this, once the page has moved, and open it.
    model.locator("details", has_text="History").evaluate("history => history.open = true")
    model.locator("tr", has_text=versions[2]).locator("[data-act=restore]").first.click()
    expect(model.locator(".note code")).to_have_text(versions[2])


def test_quality_is_in_words_and_a_model_can_be_deleted(visit, registry):
    page = visit(registry, "#models")
    model = page.locator("[data-model=subjects-en]")
    expect(model.locator(".quality")).to_contain_text(re.compile(r"Reliable Of 100 .* finds \d+"))
    expect(page.locator("[data-model=judgment-zh]")).to_contain_text(
        "court’s charges in 100 of 100"
    )
    model.get_by_text("Delete").dblclick()
    assert "subjects-en" in registry.models
    model.locator(".danger").click()
    expect(page.locator(".done")).to_have_text("“subjects-en” is deleted.")
    expect(model).to_have_count(0)
    assert not list(registry.workspace.glob("subjects-en*"))


def test_two_tabs_do_not_overwrite_each_others_edit_of_a_subject(visit, registry):
    page = visit(registry, "#subjects?model=subjects-en")
    page.click("td >> text=Theft")
    other = page.context.new_page()
    other.goto(page.url)
    other.fill("#synonyms", "larceny")
    page.fill("#name", "Stealing")
    page.reload()
    page.click("[type=submit]")
    expect(page.locator("td >> text=Stealing")).to_be_visible()
    other.click("[type=submit]")
    expect(other.locator(".error")).to_contain_text("has been changed meanwhile")
    expect(other.locator("#synonyms")).to_have_value("larceny")


def test_a_sheet_that_is_too_large_is_refused_before_any_upload(visit, make_registry, files):
    page, sent = visit(make_registry(limits=Limits(max_body_mb=0.01)), "#train"), []
    page.on("request", lambda request: "/uploads" in request.url and sent.append(request.url))
    page.fill("#name", "ours")
    page.set_input_files("#files", files({"a.txt": "A decision."}))
    page.set_input_files("#labels", files({"labels.csv": "a" * 20_000}))
    page.click("[type=submit]")
    expect(page.locator("[role=alert]")).to_contain_text("labels.csv")
    assert sent == []


def test_a_name_that_is_taken_is_refused_before_any_file_is_sent(visit, registry, files):
    page, sent = visit(registry, "#train"), []
    page.on("request", lambda request: "/uploads/" in request.url and sent.append(request.url))
    train(page, "Subjects-EN", files({"a.txt": "A decision."}))
    expect(page.locator("[role=alert]")).to_contain_text("exists already")
    assert sent == []

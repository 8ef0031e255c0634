"""An editor's verdicts: none is lost, given unseen or given twice."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

import decisis
from decisis.review.exchange import export_entries

REVIEW = "#review?model=subjects-en"


@pytest.fixture
def recorded(registry):
    return lambda: [
        (entry["editor"], entry["kind"], entry["id"])
        for entry in export_entries(registry.reviews["subjects-en"])
    ]


def confirmed(registry):
    *_, last = export_entries(registry.reviews["subjects-en"])
    return {verdict["name"] for verdict in last["verdicts"] if verdict["applies"]}


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


@pytest.mark.parametrize("other", ["second", "first"])
def test_two_tabs_get_different_documents_and_undo_only_their_own(
    visit, registry, desk, recorded, other
):
    first = desk(visit(registry, REVIEW), "first")
    second = desk(another_tab(first.page), other)
    one, two = first.id, second.id
    assert one != two
    first.press("Enter")
    second.press("Enter")
    first.press("u")
    assert first.id == one
    assert recorded() == [
        ("first", "document", one),
        (other, "document", two),
        ("first", "undo", one),
    ]


def test_enter_on_a_control_does_not_accept(visit, registry, desk, recorded):
    page = desk(visit(registry, REVIEW), "first").page
    for control in (".finding input", ".quote"):
        page.press(control, "Enter")
    page.click("#skip")
    expect(page.locator("#progress")).to_contain_text("0 settled")
    page.click("#to-skipped")
    expect(page.locator("tbody tr")).to_have_count(1)
    assert [kind for _, kind, _ in recorded()] == ["skip"]


def test_typed_labels_are_neither_dropped_nor_taken_for_shortcuts(visit, registry, desk, recorded):
    editor = desk(page := visit(registry, REVIEW), "first")
    page.keyboard.type("aCosts")
    page.click("#accept")
    expect(page.locator(".error")).to_contain_text("“Costs” is typed but not added")
    for rest in ("", "Trusts"):
        page.keyboard.type(rest)
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
    expect(page.locator("#ticked")).to_contain_text("Costs · Trusts")
    expect(page.locator("#ticked")).to_be_in_viewport()
    assert recorded() == []
    editor.press("Control+Enter")
    assert confirmed(registry) > {"Costs", "Trusts"}


def test_an_input_methods_keys_choose_its_own_candidates(visit, registry, desk):
    editor = desk(page := visit(registry, REVIEW), "first")
    keyboard, ticked = page.context.new_cdp_session(page), page.inner_text("#ticked")
    page.keyboard.press("a")
    keyboard.send("Input.imeSetComposition", {"text": "e", "selectionStart": 1, "selectionEnd": 1})
    expect(page.locator(".match").first).to_be_visible()
    for key in ("ArrowDown", "Enter"):
        event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        keyboard.send("Input.dispatchKeyEvent", event)
    keyboard.send("Input.insertText", {"text": "恶意串通"})
    expect(page.locator("#add-label")).to_have_value("恶意串通")
    assert page.inner_text("#ticked") == ticked
    page.click(".match")
    editor.press("Control+Enter")
    assert "恶意串通" in confirmed(registry)


def test_a_second_enter_does_not_settle_an_unseen_document(visit, registry, desk, recorded):
    editor = desk(page := visit(registry, REVIEW), "first")
    page.evaluate(  # presses Enter again 120 ms after the next document is drawn
        """() => new MutationObserver((_, observer) => {
            if (document.querySelector(".desk").dataset.key === window.first) return;
            observer.disconnect();
            const enter = new KeyboardEvent("keydown", {key: "Enter", bubbles: true});
            setTimeout(() => document.activeElement.dispatchEvent(enter), 120);
        }).observe(document.body, (window.first = document.querySelector(".desk").dataset.key,
            {childList: true, subtree: true}))"""
    )
    first = editor.id
    editor.press("Enter")
    assert recorded() == [("first", "document", first)]


def test_a_verdict_whose_answer_is_lost_is_recorded_once(visit, registry, desk, recorded):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    editor = desk(visit(registry, REVIEW), "first")
    editor.page.route("**/settle", lose_the_answer, times=1)
    first = editor.id
    editor.press("Enter")
    assert editor.id != first
    assert recorded() == [("first", "document", first)]


def test_an_expired_hold_is_a_conflict_for_the_editor_to_decide(
    visit, registry, desk, recorded, monkeypatch
):
    monkeypatch.setattr("decisis.review.session.HOLD_TIME", timedelta(0))
    first = desk(page := visit(registry, REVIEW), "first")
    second = desk(another_tab(page), "second")
    both = second.id
    assert both == first.id
    second.press("Enter")
    page.keyboard.press("1")
    ticked = page.inner_text("#ticked")
    page.keyboard.press("Enter")
    expect(page.locator(".error")).to_contain_text("second")
    assert (page.inner_text("#ticked"), recorded()) == (ticked, [("second", "document", both)])
    page.click("#overrule")
    expect(page.locator(".sheet h2")).not_to_have_text(both)
    assert recorded()[1:] == [("first", "document", both)]


def test_ticks_outlast_a_reload_and_a_language_and_scroll_nothing(visit, registry, desk):
    editor = desk(page := visit(registry, REVIEW), "first")
    page.set_viewport_size({"width": 1280, "height": 300})
    scrolled = page.eval_on_selector(".sheet", "sheet => (sheet.scrollTop = 90, sheet.scrollTop)")
    page.keyboard.press("1")
    box = page.locator(".finding input").first
    expect(box).not_to_be_checked()
    assert page.eval_on_selector(".sheet", "sheet => sheet.scrollTop") == scrolled == 90
    page.select_option("#language", "zh")
    page.reload()
    expect(page.locator(".sheet h2")).to_have_text(editor.id)
    expect(box).not_to_be_checked()


def test_skipped_and_settled_documents_can_be_opened_again(visit, registry, desk, recorded):
    editor = desk(page := visit(registry, REVIEW), "first")
    skipped = editor.id
    editor.press("s")
    page.click("#to-skipped")
    page.click(f"td >> text={skipped}")
    editor.read()
    editor.press("Enter")
    page.click("#to-settled")
    page.click(f"td >> text={skipped}")
    expect(page.locator(".why")).to_contain_text("Settled by first")
    editor.read()
    for place in range(page.locator(".finding input:checked").count()):
        page.keyboard.press(str(place + 1))
    editor.press("Enter")
    assert recorded() == [("first", kind, skipped) for kind in ("skip", "document", "document")]
    assert confirmed(registry) == set()


def test_a_document_that_is_withdrawn_meanwhile_needs_no_verdict(visit, registry, desk, recorded):
    editor = desk(page := visit(registry, REVIEW), "first")
    page.route("**/activity", lambda route: route.abort())  # so the page does not hear of it
    gone, withdraw = editor.id, "/v1/manage/indexes/subjects-en/withdraw"
    assert page.request.post(page.url.split("/#")[0] + withdraw, data={"id": gone}).ok
    editor.press("Enter")
    expect(page.locator(".desk .warning")).to_contain_text(f"“{gone}” was withdrawn")
    assert recorded() == []


def test_a_withdrawn_decision_leaves_every_open_tab(visit, registry, desk):
    gone = desk(page := visit(registry, REVIEW), "first").id
    reading = page.context.new_page()
    reading.goto(f"{page.url.split('#')[0]}#decision?index=subjects-en&id={gone}")
    expect(reading.locator(".sheet")).to_be_visible()
    decisis.withdraw(gone, workspace=registry.workspace, id_in=registry.indexes["subjects-en"].path)
    expect(reading.locator("h1")).to_contain_text("has been withdrawn")
    expect(page.locator(".sheet h2")).not_to_have_text(gone)

"""Searching an archive, and a decision's own page."""

from playwright.sync_api import expect

ARCHIVE = "#archive?index=subjects-en"


def search(page, words):
    page.fill("#search", words)
    page.keyboard.press("Enter")


def test_a_search_keeps_its_words_under_filters_and_has_a_link(visit, registry):
    page, phrase = visit(registry, ARCHIVE), '"Theft Act 1968"'
    found = registry.indexes["subjects-en"].search(phrase)
    search(page, phrase)
    expect(page.locator(".results h2")).to_have_text(f"{found.total} documents")
    expect(page.locator(".results .snippet mark").first).to_have_text("Theft Act 1968")
    page.click(".facet-label >> text=Fraud")
    page.select_option("#language", "hu")

    shared = page.context.new_page()
    shared.goto(page.url)
    for tab in (page, shared):
        expect(tab.locator("#search")).to_have_value(phrase)
        expect(tab.locator(".results .entry")).to_have_count(found.counts["label"]["Fraud"])


def test_totals_are_true_and_pages_reach_every_decision(visit, registry):
    page, seen = visit(registry, ARCHIVE), set()
    expect(page.locator(".results h2")).to_have_text("48 documents")
    for first in (1, 21, 41):
        expect(page.locator(".results:not(.outdated) .pager")).to_contain_text(f"{first}–")
        seen |= set(page.locator(".entry strong").all_inner_texts())
        if first < 41:
            page.click(".pager >> text=Next")
    assert len(seen) == 48


def test_provisions_and_dates_filter_and_a_bad_date_is_explained(visit, registry):
    page, index = visit(registry, ARCHIVE), registry.indexes["subjects-en"]
    filters = {"provision": "Employment Rights Act 1996", "since": "2018"}
    for name, value in filters.items():
        page.fill(f"#filter-{name}", value)
        page.keyboard.press("Enter")
    total = index.search(**filters).total
    assert 1 < total < index.search(since="2018").total
    expect(page.locator(".results h2")).to_have_text(f"{total} documents")
    page.fill("#filter-until", "last May")
    page.keyboard.press("Enter")
    expect(page.locator(".error")).to_contain_text("“Until” cannot be read")
    expect(page.locator(".entry")).to_have_count(0)


def test_a_decision_has_an_address_that_opens_at_the_passage(visit, registry):
    page = visit(registry, f"{ARCHIVE}&q=%22unlit+staircase%22")
    identifier = page.inner_text(".entry strong")
    page.click(".entry")
    shared = page.context.new_page()
    shared.goto(page.url)
    expect(shared.locator("h1")).to_have_text(identifier)
    expect(shared.locator(".sheet mark.matched")).to_have_text("unlit staircase")
    expect(shared.locator(".similar .entry")).to_have_count(5)
    shared.click(".citing")
    expect(shared.locator(".chip")).to_contain_text("Limitation Act 1980")


def test_a_slow_search_does_not_replace_a_later_one(visit, registry, delay):
    page = visit(registry, ARCHIVE)
    expect(page.locator(".entry")).to_have_count(20)
    answers = delay(page, "/search")
    search(page, "staircase")
    answers.wait_for(1)
    search(page, "en-07")
    answers.release(1)
    answers.release(0)
    expect(page.locator(".entry strong").first).to_have_text("en-07")


def test_a_long_description_stays_out_of_the_address(visit, registry):
    page, description = visit(registry, ARCHIVE), registry.examples["subjects-en"][:900]
    search(page, description)
    expect(page.locator(".results .tag").first).to_have_text("Unfair dismissal")
    assert len(page.url) < 100
    page.reload()
    expect(page.locator(".results .tag").first).to_have_text("Unfair dismissal")


def test_the_search_box_is_a_few_presses_of_tab_away(visit, registry):
    page = visit(registry)
    page.press("nav >> text=Archive", "Enter")
    expect(page.locator(".facets a").first).to_be_visible()
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(page.locator("#search")).to_be_focused()

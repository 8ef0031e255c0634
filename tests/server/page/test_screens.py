"""Every screen on a phone and on a desk: it fits, and axe-core finds nothing serious."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[3] / "web" / "node_modules" / "axe-core" / "axe.min.js"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
SERIOUS_FINDINGS = """async () => (await axe.run()).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes[0].html, nodes[0].failureSummary])"""


def screens(page, files, example):
    """Goes through the screens, and yields a selector that shows each to be complete."""

    def go(address):
        page.evaluate("address => location.hash = address", address)

    yield ".intake"
    page.click("#example")
    yield ".similar .entry"
    go("analyse?model=subjects-en")
    page.set_input_files("#files", files({"a.txt": example, "b.docx": b"PK\x03\x04"}))
    yield "#save-csv:not([aria-disabled])"
    go("analyse?model=judgment-zh")
    page.click("#example")
    page.click("#add-scenario")
    page.click("#circumstance-surrender")
    yield ".findings:not(.outdated) .compared"
    go("analyse?model=law:cn&charge=受贿")
    yield ".questions"
    go("archive?index=subjects-en&q=theft&label=Theft")
    yield ".results mark"
    page.click(".entry")
    page.click(".confirm button")
    yield ".similar .entry"
    go("review?model=subjects-en")
    yield "#editor"
    page.fill("#editor", "first")
    page.keyboard.press("Enter")
    page.fill("#add-label", "f")
    yield ".match"
    for address, selector in [
        ("reviewed?model=subjects-en", ".whole"),
        ("subjects?model=subjects-en", "tbody"),
        ("subject?model=subjects-en&id=theft", ".entry"),
        ("models", "[data-act=retrain]"),
        ("train", ".dropzone"),
        ("add?model=subjects-en", ".dropzone"),
    ]:
        go(address)
        yield f".{address.split('?')[0]} {selector}"


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; make test does that")
@pytest.mark.parametrize(("locale", "width"), [("en", 1280), ("zh", 390), ("hu", 320)])
def test_every_screen_fits_and_is_accessible(visit, registry, files, locale, width):
    page = visit(registry, "#analyse?model=subjects-en", locale, width)
    page.evaluate(AXE.read_text("utf-8"))
    for selector in screens(page, files, registry.examples["subjects-en"]):
        page.wait_for_selector(selector)
        expect(page.locator(".loading, .outdated")).to_have_count(0)
        assert (selector, page.evaluate(OVERFLOW)) == (selector, 0)
        assert (selector, page.evaluate(SERIOUS_FINDINGS)) == (selector, [])


def test_a_phone_shows_what_the_user_needs_next(visit, registry, give):
    page = visit(registry, "#archive?index=subjects-en", "hu", 390)
    expect(page.locator("#search")).to_be_in_viewport()
    expect(page.locator(".entry").first).to_be_in_viewport()

    page.goto(page.url.split("#")[0] + "#analyse?model=subjects-en")
    page.click("#example")
    expect(page.locator(".similar .entry").first).to_be_visible()
    page.click(".quote")
    expect(page.locator(".quote").first).not_to_be_in_viewport()
    page.click(".way-back button")
    expect(page.locator(".quote").first).to_be_in_viewport()

    page.goto(page.url.split("#")[0] + "#analyse?model=law:cn")
    page.click("#example")
    assert page.locator(".tick").first.bounding_box()["height"] >= 12
    give(page, "#amount-money", "600000")
    expect(page.locator(".result")).to_be_in_viewport(ratio=1)
    expect(page.locator(".result")).to_contain_text("10 év")


@pytest.mark.parametrize("place", [".sheet .text", "nav a"])
def test_english_apostrophes_are_not_drawn_full_width(visit, registry, analyse, place):
    """It can fail only where a Chinese font is installed, as in CI."""
    analyse(page := visit(registry, locale="zh"), "subjects-en", "’")
    width = page.locator(place).first.evaluate(
        """text => {
            text.textContent = "’";
            const range = new Range();
            range.selectNodeContents(text);
            const em = parseFloat(getComputedStyle(text).fontSize);
            return range.getBoundingClientRect().width / em;
        }""",
    )
    assert 0 < width < 0.5

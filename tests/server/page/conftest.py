"""The page in real browsers, against a service in this process."""

import os
import re
import shutil
from contextlib import ExitStack
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from decisis.server.app import build_app
from decisis.server.listener import Listener

BROWSERS = {
    "chromium": os.environ.get("DECISIS_CHROMIUM")
    or shutil.which("chromium-headless-shell")  # the same engine, in two thirds of the time
    or shutil.which("chromium"),
    "firefox": os.environ.get("DECISIS_FIREFOX") or shutil.which("firefox-esr"),
}
TIMEOUT_MS = int(os.environ.get("DECISIS_PAGE_TIMEOUT_MS", 60_000))
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def launch(downloads):
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    options = {"chromium": {}, "firefox": {"channel": "moz-firefox", "firefox_user_prefs": saving}}
    launched = {}
    with sync_playwright() as playwright:

        def browser(name):
            if not (path := BROWSERS[name]):
                pytest.skip(f"{name} is not installed")
            if name not in launched:
                launched[name] = playwright[name].launch(
                    executable_path=path, downloads_path=downloads, **options[name]
                )
            return launched[name]

        yield browser


@pytest.fixture
def browser_name():
    return "chromium"


class Service:
    """It can be stopped, and started again at the same address."""

    def __init__(self):
        self.url, self._running = "", None

    def start(self, registry):
        listener = Listener.bind("127.0.0.1", urlsplit(self.url).port or 0, False, None, None)
        server = listener.server(build_app(registry))
        thread = Thread(target=server.run, args=[[listener.socket]])
        thread.start()
        self.url, self._running = listener.url, (server, thread)

    def stop(self):
        if self._running:
            (server, thread), self._running = self._running, None
            server.should_exit = True
            thread.join()


@pytest.fixture
def service():
    yield (service := Service())
    service.stop()


@pytest.fixture
def visit(launch, browser_name, service, make_registry):
    """Serves a registry and opens its page, which must throw no error and call no other host."""
    problems = []

    def watch(page):
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda m: "Security Policy" in m.text and problems.append(m.text))
        page.on("request", lambda r: "127.0.0.1" in r.url or problems.append(r.url))

    with ExitStack() as stack:

        def open_page(registry, address="", locale="en", width=1280):
            service.start(registry)
            stack.callback(service.stop)
            size = {"width": width, "height": 800}
            context = launch(browser_name).new_context(locale=locale, viewport=size)
            stack.enter_context(context)
            context.set_default_timeout(TIMEOUT_MS)
            context.on("page", watch)
            page = context.new_page()
            page.goto(f"{service.url}/{address}")
            return page

        yield open_page
    assert not [problem for problem in problems if not str(problem).startswith("data:")]


class Delayed:
    """Holds back the page's requests to an address, until each is let through."""

    def __init__(self, page, ending):
        self.page, self.pattern, self.routes = page, re.compile(f"{ending}$"), []
        page.route(self.pattern, lambda route: self.routes.append(route))

    def wait_for(self, count):
        for _ in range(TIMEOUT_MS // 20):
            if len(self.routes) >= count:
                return self.routes
            self.page.wait_for_timeout(20)
        raise AssertionError(f"{len(self.routes)} of {count} requests were sent")

    def release(self, number):
        """Returns when the page has had the answer, and time to draw it."""
        route = self.wait_for(number + 1)[number]
        with self.page.expect_request_finished(lambda request: request == route.request):
            route.continue_()
        self.page.wait_for_timeout(100)


@pytest.fixture
def delay():
    return Delayed


@pytest.fixture
def downloaded(browser_name, downloads, until):
    """The lines of the file that a click saves. Firefox's driver reports no downloads."""

    def finished():
        return {p for p in downloads.iterdir() if p.suffix != ".part" and p.stat().st_size}

    def click_and_read(page, control):
        if browser_name == "firefox":
            before = finished()
            page.click(control)
            [path] = until(lambda: finished() - before)
        else:
            with page.expect_download() as download:
                page.click(control)
            path = download.value.path()
        return path.read_text("utf-8-sig").splitlines()

    return click_and_read


@pytest.fixture
def files():
    """Texts by file name, as a file input takes them."""
    return lambda texts: [
        {"name": name, "mimeType": "", "buffer": text if isinstance(text, bytes) else text.encode()}
        for name, text in texts.items()
    ]


@pytest.fixture
def analyse():
    def paste_and_run(page, model, text):
        page.click(f"[data-model='{model}']")
        page.fill("textarea", text)
        page.click("#run")

    return paste_and_run


@pytest.fixture
def give():
    """Types a fact, and waits for the answer that follows from it."""

    def type_and_wait(page, control, value):
        page.press(control, "Control+a")
        page.keyboard.type(value)
        with page.expect_response(re.compile("/predict$")):
            page.keyboard.press("Enter")
        expect(page.locator(".outdated, .loading")).to_have_count(0)

    return type_and_wait


class Desk:
    """An editor at the Review view."""

    def __init__(self, page, name=None):
        self.page = page
        if name:
            page.fill("#editor", name)
            page.keyboard.press("Enter")
        self.read()

    def read(self):
        """The page ignores a verdict that comes too soon for the document to have been seen."""
        self.id = self.page.inner_text(".desk .sheet h2")
        self.page.wait_for_timeout(550)

    def press(self, key):
        with self.page.expect_response(re.compile("/(next|undo)$")):
            self.page.keyboard.press(key)
        expect(self.page.locator("#undo")).not_to_have_attribute("aria-disabled", "true")
        self.read()


@pytest.fixture
def desk():
    return Desk

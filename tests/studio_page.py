"""The studio in a real browser, for tests, screenshots and benchmarks."""

import shutil
from contextlib import contextmanager
from urllib.parse import quote

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


def chromium_on_path():
    names = "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_on_path(), args=["--enable-unsafe-swiftshader"]
        )
        yield browser
        browser.close()


class StudioPage:
    def __init__(self, browser, server, size=(1366, 768), **options):
        self.server, self.faults = server, []
        viewport = {"width": size[0], "height": size[1]}
        self.page = browser.new_context(viewport=viewport, **options).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_message)
        self.page.on("request", self._note_request)
        self.canvas = self.page.get_by_role("region", name="Network", exact=True)

    def open(self, key):
        """Show a file of the server's folder, or `built-in:NAME`."""
        self.key = key
        self.page.goto("about:blank")
        self.page.goto(f"{self.server.url}#{quote(key)}")
        expect(self.canvas).to_be_visible()

    @property
    def net(self):
        """The network as the server holds it now."""
        return self.server.desk.documents[self.key].net

    def panel(self, title):
        """Show a panel, and return it."""
        tab = self.page.get_by_role("tab", name=title, exact=True)
        if tab.get_attribute("aria-selected") != "true":
            tab.click()
        return self.page.get_by_role("tabpanel", name=title, exact=True)

    def click(self, name):
        """Click a neuron, synapse or module on the canvas."""
        self.canvas.get_by_role("button", name=name, exact=True).click()

    def _note_message(self, message):
        # The browser logs each refused edit as a failed request.
        if message.type == "error" and "status of 400" not in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((f"{self.server.origin}/", "data:", "blob:")):
            self.faults.append(f"asked for {request.url}")

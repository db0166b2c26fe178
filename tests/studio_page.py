"""The studio in a real browser, for tests, screenshots and benchmarks."""

import shutil
import time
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
        self.page.goto("about:blank")
        self.page.goto(f"{self.server.url}#{quote(key)}")
        expect(self.canvas).to_be_visible()

    @property
    def net(self):
        """The network as the server holds it, once all edits are through."""
        key = self.page.evaluate("studio.settled().then(() => studio.state().document.key)")
        return self.server.desk.documents[key].net

    @property
    def selection(self):
        net = self.net
        return [net.label(id) for id in self.page.evaluate("studio.state().selection")]

    def panel(self, title):
        """Show a panel, and return it."""
        tab = self.page.get_by_role("tab", name=title, exact=True)
        if tab.get_attribute("aria-selected") != "true":
            tab.click()
        return self.page.get_by_role("tabpanel", name=title, exact=True)

    def locate(self, name):
        """The page's pixel at which an element can be clicked, and its width. None if hidden."""
        found = self.page.evaluate("name => studio.locate(name)", name)
        corner = self.canvas.bounding_box()
        return found and (corner["x"] + found[0], corner["y"] + found[1], found[2])

    def pixel(self, place):
        """Of an element, or of a pair of shares of the canvas."""
        if isinstance(place, str):
            return self.locate(place)[:2]
        self.page.evaluate("studio.settled()")
        box = self.canvas.bounding_box()
        return box["x"] + place[0] * box["width"], box["y"] + place[1] * box["height"]

    def click(self, place, holding=None, **options):
        """Click a neuron, synapse or module on the canvas."""
        with self._holding(holding):
            self.page.mouse.click(*self.pixel(place), **options)

    def drag(self, start, end, holding=None):
        with self._holding(holding):
            self._drag(self.pixel(start), self.pixel(end))

    def connect(self, source, target):
        """Drag from the handle beside the source."""
        x, y, width = self.locate(source)
        self.page.mouse.move(x, y)
        self._drag((x + width / 2 + 8, y), self.pixel(target))

    def press(self, keys):
        self.page.keyboard.press(keys)

    def until(self, function, argument=None):
        """Wait for a truth in the page, whose content policy forbids Playwright's own way."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self.page.evaluate(function, argument):
            assert time.monotonic() < deadline, f"never true: {function}"
            self.page.wait_for_timeout(50)

    def _drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()

    @contextmanager
    def _holding(self, key):
        if key:
            self.page.keyboard.down(key)
        yield
        if key:
            self.page.keyboard.up(key)

    def _note_message(self, message):
        # The browser logs each refused edit as a failed request.
        if message.type == "error" and "status of 400" not in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((f"{self.server.origin}/", "data:", "blob:")):
            self.faults.append(f"asked for {request.url}")

"""The runs' page of the studio, by mouse and keyboard: for tests, screenshots and benchmarks."""

import os
from contextlib import suppress
from urllib.parse import quote

import psutil
from playwright.sync_api import expect


def processes_in(folder):
    """Those that this process has started on runs in the folder."""
    found = []
    for process in psutil.Process().children():
        with suppress(psutil.Error):
            found += [process] * any(os.fspath(folder) in word for word in process.cmdline())
    return found


def kill_runs(folder):
    for process in processes_in(folder):
        with suppress(psutil.Error):
            process.kill()


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


class RunsPage:
    def __init__(self, studio):
        self.studio, self.page = studio, studio.page
        self.state = self.page.get_by_role("status", name="State")
        self.count = self.page.get_by_role("timer")
        self.side = self.page.get_by_role("complementary", name="Steering")
        self.rows = self.page.get_by_role("region", name="Individuals").locator("tbody tr")
        self.dialog = self.page.get_by_role("dialog")

    def open(self, key=None, kind="run"):
        self.page.goto("about:blank")
        self.page.goto(f"{self.studio.server.url}#/{f'{kind}/{quote(key)}' if key else ''}")

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def click(self, name):
        button(self.page, name).click()

    def fill(self, **values):
        """The fields of the open dialog."""
        for label, value in values.items():
            self.dialog.get_by_label(label, exact=True).fill(str(value))

    def confirm(self, name, /, **values):
        self.fill(**values)
        button(self.dialog, name).click()
        expect(self.dialog).to_be_hidden()

    def start(self, experiment, *, paused=False, **values):
        """It leaves the dialog to the caller, who may have to consent."""
        self.click("New run")
        self.dialog.get_by_label("Experiment").select_option(label=experiment)
        self.fill(**values)
        self.dialog.get_by_label("paused").set_checked(paused)
        button(self.dialog, "Start").click()

    def reach(self, generations, state):
        expect(self.count).to_contain_text(f"{generations} of")
        expect(self.state).to_have_text(state)

    def step(self, to):
        self.click("One generation")
        self.reach(to, "paused")

    def set(self, key, value):
        self.tab("Settings")
        self.side.get_by_label("Find a setting").fill(key)
        field = self.side.locator(f"[data-setting='{key}'] input")
        field.fill(str(value))
        field.press("Enter")

    def apply(self, comment=""):
        change = self.side.get_by_role("form", name="Change")
        change.get_by_label("Comment").fill(comment)
        button(change, "Apply").click()
        expect(change).to_be_hidden()

    def edit_code(self):
        """Open the fitness's code, and return its editor."""
        self.tab("Fitness")
        self.click("Edit the code")
        return self.dialog.get_by_role("textbox", name="Code")

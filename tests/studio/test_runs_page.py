"""Watching and steering runs, by mouse and keyboard."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from command_line import icone_json
from playwright.sync_api import expect
from runs_page import RunsPage, button, kill_runs
from small_experiments import QUIET, Echo, echo
from studio_page import StudioPage

import icone
from icone.studio.server import Server

SMALL = "preset=thesis population=12 steps=120 trials=1 validation_trials=1 score_steps=20"
HASTY = """from icone.zoo.chain.objective import PlateAfterPlate

class Hasty(PlateAfterPlate):
    def step(self, trials):
        super().step(trials)
        trials.fitness += trials.metrics["distance"]
"""


@pytest.fixture
def runs(studio, tmp_path):
    yield RunsPage(studio)
    kill_runs(tmp_path)


def test_a_steered_run_and_its_branch_replay_bit_for_bit(runs, studio, tmp_path):
    page = runs.page
    runs.open()
    runs.start("chain-enforced", paused=True, settings=SMALL, folder="ring", workers=1)
    expect(runs.state).to_have_text("paused")
    runs.step(1)
    runs.step(2)
    expect(page.get_by_role("figure", name="Diversity")).to_contain_text(re.compile(r"\d"))

    runs.set("change_weight.probability", 7)
    runs.click("Apply")
    expect(page.get_by_role("form").get_by_role("alert")).to_contain_text("cannot be 7")
    runs.set("change_weight.probability", 0.6)
    runs.apply("<b>bolder</b>")
    runs.step(3)

    expect(code := runs.edit_code()).to_contain_text("class PlateAfterPlate(Objective):")
    page.keyboard.type("def broken(:")
    button(runs.dialog, "Apply").click()
    expect(runs.dialog.get_by_role("alert")).to_contain_text("SyntaxError")
    code.press("Control+a")
    page.keyboard.insert_text(HASTY)
    runs.confirm("Apply")
    runs.tab("Mask")
    runs.click("Drop EnforcePath on [*/angle]")
    runs.apply()
    expect(button(page, "Drop EnforcePath on [*/angle]")).to_be_hidden()
    runs.step(4)

    runs.click("Champion")
    runs.click("Edit")
    page.get_by_label("Search", exact=True).fill("plate0/out0->plate1/in0")
    studio.press("Enter")
    weight = studio.panel("Inspect").get_by_label("weight", exact=True)
    weight.fill("2.25")
    weight.press("Enter")
    runs.click("Insert into the run")
    runs.confirm("Insert")
    runs.click("To the run")
    runs.step(5)

    runs.click("Branch")
    runs.confirm("Branch", after=4, name="twig")
    expect(page.get_by_role("heading", name="twig")).to_be_visible()
    runs.set("population", 8)
    runs.apply()
    runs.step(6)
    runs.tab("Branches")
    expect(page.get_by_role("row", name="twig")).to_contain_text("population=8")
    button(page.get_by_role("navigation"), "ring").click()
    runs.click("Stop after this generation")
    expect(runs.state).to_have_text("stopped")

    runs.tab("Report")
    clock = page.frame_locator("iframe").locator(".icone-player output")
    clock.scroll_into_view_if_needed()
    expect(clock).not_to_be_empty()
    runs.tab("Log")
    expect(page.get_by_role("region", name="Log")).to_contain_text("<b>bolder</b>")
    with page.expect_download() as download:
        runs.click("Export as a schedule")
    assert "class Hasty" in json.dumps(json.loads(Path(download.value.path()).read_text()))

    ring, twig = icone.Run(tmp_path / "ring"), icone.Run(tmp_path / "twig")
    assert [change["generation"] for change in twig.changes()] == [2, 3, 3, 4, 5]
    assert [ring.settings(g)["change_weight.probability"] == 0.6 for g in (1, 2)] == [False, True]
    assert [len(ring.network(g, 0).constraints) for g in (2, 3)] == [11, 10]
    assert ring.curves()[3]["rescored"]
    networks = ring.networks(4, [row["number"] for row in ring.individuals(4)])
    assert 2.25 in [net.synapse("plate4/out0->plate5/in0").weight for net in networks]
    for run, generations in (ring, 5), (twig, 6):
        replayed = icone_json("replay", run.path, "--workers", 1)
        assert (replayed["same"], replayed["generations"]) == (True, generations)


def test_a_killed_run_and_a_restarted_server_show_as_what_they_are(browser, tmp_path):
    with Server(tmp_path).in_background() as server:
        runs = RunsPage(studio := StudioPage(browser, server))
        runs.open()
        try:
            settings = "steps=20 population=6 target=none"
            runs.start("double-pole", paused=True, settings=settings, workers=1)
            runs.step(1)
        except BaseException:
            kill_runs(tmp_path)
            raise
    alert, run = runs.page.get_by_role("alert"), icone.Run(tmp_path / "runs/double-pole-1")
    try:
        expect(alert).to_contain_text("does not answer")
        expect(runs.state).to_have_text("unknown")
        with Server(tmp_path, int(server.origin.rpartition(":")[2])).in_background() as again:
            expect(alert).to_contain_text("has been restarted")
            studio.server = again
            runs.open()
            runs.reach(1, "paused")
            kill_runs(tmp_path)
            runs.reach(1, "killed")
            expect(alert).to_contain_text("ended without warning")
            assert run.status.state == "killed"
    finally:
        kill_runs(tmp_path)
        studio.page.context.close()


class Fragile(Echo):
    least: float = 0.0

    def step(self, trials):
        super().step(trials)
        trials.fitness[trials.motors[:, 0] < self.least] = np.nan


def test_fitness_that_is_not_finite_shows_as_such(runs, tmp_path):
    schedule = [icone.Change(generation=3, set={"least": 2})]
    experiment = echo(Fragile(), schedule=schedule)
    run = icone.evolve(experiment, tmp_path / "run", generations=4, **QUIET)
    failed = sum(row["fitness"] == -np.inf for row in run.individuals(0))
    runs.open("run")
    expect(runs.page.get_by_role("alert")).to_contain_text("No individual of the last generation")
    runs.rows.first.hover()
    expect(runs.rows.get_by_text("not finite")).to_have_count(16)
    runs.page.get_by_label("Generation", exact=True).fill("0")
    runs.page.keyboard.press("Enter")
    expect(runs.page.get_by_text(f"{failed} individuals without a finite")).to_be_visible()
    expect(runs.rows.first).not_to_contain_text("not finite")
    runs.click("Fitness")
    expect(runs.rows.first).to_contain_text("not finite")


def test_a_report_runs_none_of_its_own_scripts(runs, tmp_path):
    run = icone.evolve(echo(), tmp_path / "run", generations=1, **QUIET)
    rewrite = "document.querySelector('h1').textContent = 'Ran'"
    run.report.write_text(f'<h1>Intact</h1><script>{rewrite}</script><p onclick="{rewrite}">Go')
    runs.open("run")
    runs.tab("Report")
    report = runs.page.frame_locator("iframe")
    report.get_by_text("Go").click()
    expect(report.get_by_role("heading")).to_have_text("Intact")
    assert all("Content Security Policy" in fault for fault in runs.studio.faults)
    runs.studio.faults.clear()

"""`python docs/tools/run_screenshots.py [NAME...]` steers real runs, and pictures their page."""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

import icone
from icone.studio.server import Server

DOCS = Path(__file__).parents[1]
sys.path.insert(0, str(DOCS.parent / "tests"))
from runs_page import RunsPage, button, kill_runs  # noqa: E402
from studio_page import StudioPage, chromium  # noqa: E402

PICTURES = DOCS / "images/runs"
STAGES = [(0, 50, "let it move for free"), (0.2, 80, "half the price"), (0.4, 120, "the real task")]


def shoot(runs, name):
    runs.page.mouse.move(600, 20)
    runs.page.wait_for_timeout(2000)
    Image.open(io.BytesIO(runs.page.screenshot())).save(PICTURES / f"{name}.webp", quality=88)


def replay_champion(runs, name, seconds):
    runs.click("Champion")
    runs.click("Replay")
    runs.studio.until(
        "s => parseFloat(document.querySelector('.clock')?.innerText.split('·')[1]) > s", seconds
    )
    runs.click("Pause")
    shoot(runs, name)
    runs.click("To the run")
    runs.click("Close")


def tutorial(runs, folder):
    shutil.copy(DOCS.parent / "examples/runner.py", folder)
    runs.open()
    runs.start("runner.py", seed=3, workers=1)
    button(runs.page.get_by_role("dialog", name="Run this code?"), "Run").click()
    runs.reach(120, "finished")
    shoot(runs, "stuck")
    replay_champion(runs, "leaning", 1.5)
    runs.click("Branch")
    runs.confirm("Branch", after=29, name="led")
    runs.reach(30, "stopped")
    for price, until, comment in STAGES:
        runs.set("generations", until)
        runs.tab("Fitness")
        runs.side.get_by_label("price").fill(str(price))
        runs.page.keyboard.press("Enter")
        if not price:
            runs.side.get_by_label("Comment").fill(comment)
            shoot(runs, "change")
        runs.apply(comment)
        runs.click("Resume")
        runs.reach(until, "finished")
    runs.tab("Log")
    shoot(runs, "log")
    runs.tab("Branches")
    shoot(runs, "branches")
    runs.tab("Individuals")
    replay_champion(runs, "running", 1.5)


def overview(runs, folder):
    schedule = [icone.Change(generation=12, set={"change_weight.deviation": 0.3})]
    settings = {"preset": "thesis", "steps": 500, "trials": 1, "hurdles": False}
    experiment = icone.load_experiment("chain-enforced", settings)
    run = icone.evolve(
        experiment.but(schedule=schedule), folder / "ring", seed=1, generations=20, workers=1
    )
    icone.steer(run, drop="EnforcePath*", comment="own sensors too", wait=False)
    icone.resume(run, generations=40, workers=1)
    icone.branch(run, 19)
    runs.open("ring")
    runs.rows.nth(2).click()
    shoot(runs, "run")
    runs.click("Close")
    runs.studio.press("t")
    runs.edit_code()
    shoot(runs, "code")


def study(runs, folder):
    settings = {
        "preset": "thesis",
        "steps": 600,
        "trials": 1,
        "generations": 15,
        "score_steps": 1000,
    }
    icone.study("chain-neighbours", folder / "rings", seeds=3, settings=settings, workers=1)
    runs.open("rings", "study")
    runs.tab("Variants")
    runs.click("Sort the champions into variants")
    expect(runs.page.frame_locator("iframe").get_by_role("img").first).to_be_visible(
        timeout=600_000
    )
    shoot(runs, "variants")


SCENES = {scene.__name__: scene for scene in (tutorial, overview, study)}


def main(names):
    PICTURES.mkdir(exist_ok=True)
    with chromium() as browser:
        for name in names or SCENES:
            with tempfile.TemporaryDirectory() as empty, Server(empty).in_background() as server:
                studio = StudioPage(browser, server)
                try:
                    SCENES[name](RunsPage(studio), Path(empty))
                finally:
                    kill_runs(empty)
                studio.page.context.close()


if __name__ == "__main__":
    main(sys.argv[1:])

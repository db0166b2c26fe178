"""`python docs/tools/screenshots.py [NAME...]` takes the studio's screenshots."""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image

import icone
from icone.studio.server import Server
from icone.zoo import humanoid as zoo_humanoid

DOCS = Path(__file__).parents[1]
sys.path.insert(0, str(DOCS.parent / "tests"))
from studio_page import StudioPage, chromium  # noqa: E402


def editor(studio):
    studio.open("built-in:chain-neighbours")
    for source, target, weight in ("angle", "out0", "1.8"), ("in0", "target", "-2.4"):
        studio.connect(f"plate0/{source}", f"plate0/{target}")
        studio.page.get_by_role("heading", name=f"plate0/{target}").wait_for()
        studio.page.get_by_label("weight", exact=True).fill(weight)
        studio.press("Enter")
    studio.panel("Outline")
    studio.click("plate1/in0->plate1/target")
    studio.page.mouse.move(0, 0)


def constrain(studio):
    studio.open("bare:built-in:chain-neighbours")
    page = studio.page
    studio.press("Control+a")
    studio.press("m")
    for side in "inputs", "outputs":
        page.get_by_label(side).fill("4")
    studio.press("Enter")
    page.get_by_role("heading", name="10 modules").wait_for()
    studio.press("k")
    page.get_by_role("button", name="Clone", exact=True).click()


def reach(studio):
    studio.open("built-in:chain-enforced")
    mask = studio.panel("Mask")
    studio.click("plate0/angle")
    mask.get_by_label("Where a neuron may connect").check()
    studio.page.mouse.move(*studio.pixel("plate0/target"))


def humanoid(studio):
    studio.open("built-in:humanoid-march")
    studio.press("t")
    mask = studio.panel("Mask")
    for lens in "Pathways", "The maximal network":
        mask.get_by_label(lens).check()


def conflict(studio):
    studio.open("built-in:chain-isolated")
    page = studio.page
    for owner, bounds in ("plate0", ("0", "1")), ("plate1", ("2", "3")):
        studio.click(owner)
        studio.press("k")
        page.get_by_role("button", name="BiasRange").click()
        for name, bound in zip(("min", "max"), bounds, strict=True):
            page.get_by_label(name, exact=True).fill(bound)
        page.get_by_role("button", name="Apply").click()


def watch(studio):
    run = studio.server.desk.workspace.path("roll")
    rolling = icone.load_experiment("chain-neighbours")
    icone.evolve(rolling, run, seed=1, generations=12, workers=1, progress=False, report=False)
    panel = _framed(studio, "roll", "plate0", "Watch")
    studio.click("plate0/angle")
    studio.click("plate0/target", holding="Shift")
    _play(studio, panel, "plate0 z")


def watch_humanoid(studio):
    champions = Path(zoo_humanoid.__file__).parent / "champions"
    shutil.copy(champions / "marcher.json", studio.server.desk.workspace.root)
    panel = _framed(studio, "marcher.json", "ABHL", "Watch")
    studio.press("t")
    panel.get_by_label("Task", exact=True).select_option("built-in:humanoid-march")
    panel.get_by_role("img", name="Robot").wait_for()
    studio.click("/ABHL/AccelAxis1")
    panel.get_by_role("button", name="Silence").click()
    studio.click("/Left/HipRoll/DesiredTorque")
    _enter(panel.get_by_label("clamp at"), "0.8")
    studio.click("/Left/HipPitch/JointAngle")
    studio.click("/Left/HipPitch/DesiredAngle", holding="Shift")
    _play(studio, panel, "Head pitch")


def dynamics(studio):
    net = icone.Network()
    net.add_module("pair", [net.add_neuron("a", bias=-3.0), net.add_neuron("b", bias=0.0)])
    for source, target, weight in ("a", "a", -4.8), ("a", "b", 2.3), ("b", "a", -2.3):
        net.connect(source, target, weight)
    icone.save(net, studio.server.desk.workspace.path("chaos.json"))
    panel = _framed(studio, "chaos.json", "pair", "Dynamics")
    studio.click("a")
    for end, value in ("from", "-3.3"), ("to", "-2.3"):
        panel.get_by_role("img").wait_for()
        _enter(panel.get_by_label(f"Vary {end}"), value)
    studio.page.mouse.move(0, 0)


def library(studio):
    studio.open("built-in:chain-isolated")
    card = studio.panel("Library").get_by_role("listitem").first
    card.drag_to(studio.canvas, target_position={"x": 400, "y": 520})
    studio.until("studio.state().selection.length")
    studio.press("0")
    studio.page.mouse.move(0, 0)


def _framed(studio, key, module, title):
    studio.open(key)
    studio.click(module)
    studio.press("f")
    return studio.panel(title)


def _enter(field, text):
    field.fill(text)
    field.press("Enter")


def _play(studio, panel, quantity):
    _enter(panel.get_by_label("Plot a neuron or quantity"), quantity)
    panel.get_by_role("button", name="Play").click()
    studio.until("/· [3-9][.]/.test(document.querySelector('[role=timer]').textContent)")
    panel.get_by_role("button", name="Pause").click()


_OF_EDITING = editor, constrain, reach, humanoid, conflict
SHOTS = {shot.__name__: shot for shot in (*_OF_EDITING, watch, watch_humanoid, dynamics, library)}


def main(names):
    (folder := DOCS / "images/studio").mkdir(exist_ok=True)
    with chromium() as browser:
        for name in names or SHOTS:
            with tempfile.TemporaryDirectory() as empty, Server(empty).in_background() as server:
                studio = StudioPage(browser, server)
                SHOTS[name](studio)
                studio.page.wait_for_timeout(2500)
                picture = Image.open(io.BytesIO(studio.page.screenshot())).convert("RGB")
                studio.page.context.close()
            if SHOTS[name] not in _OF_EDITING:
                # A palette would spoil the shading of the robots.
                picture.save(folder / f"{name}.webp", quality=88)
                continue
            small = picture.quantize(
                256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE
            )
            small.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])

"""`python docs/tools/screenshots.py [NAME...]` takes the editor's screenshots."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from icone.studio.server import Server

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


SHOTS = {shot.__name__: shot for shot in (editor, constrain, reach, humanoid, conflict)}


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
            small = picture.quantize(
                256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE
            )
            small.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])

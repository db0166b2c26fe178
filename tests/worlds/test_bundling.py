import shutil

import pytest
from worlds.small_worlds import HOPPER

from icone.errors import IconeError
from icone.worlds import Robot

TIP = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4"


def model(include="hopper.xml", mesh="../meshes/tip.obj", compiler=""):
    return (
        f'<mujoco><compiler {compiler}/><include file="{include}"/>'
        f'<asset><mesh file="{mesh}"/></asset>'
        '<worldbody><geom type="mesh" mesh="tip"/></worldbody></mujoco>'
    )


def write(folder, main):
    for name, text in {
        "robot/main.xml": main,
        "robot/hopper.xml": HOPPER,
        "meshes/tip.obj": TIP,
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("HOME", str(folder)))
    return Robot(folder / "robot/main.xml")


@pytest.mark.parametrize(
    "main",
    [
        model(include="HOME/robot/hopper.xml"),
        model(mesh="HOME/meshes/tip.obj"),
        model(mesh="HOME/meshes/tip.obj", compiler='meshdir="elsewhere/deep"'),
        model(mesh="tip.obj", compiler='meshdir="HOME/meshes"'),
        model(mesh="tip.obj", compiler='assetdir="HOME/meshes"'),
    ],
)
def test_files_named_by_absolute_paths_come_along(tmp_path, main):
    robot = write(tmp_path / "home", main)
    original = robot.description.read_text()
    bundled = robot.bundled(tmp_path / "run")
    assert robot.description.read_text() == original
    shutil.rmtree(tmp_path / "home")
    (tmp_path / "run").rename(tmp_path / "moved")
    moved = Robot(tmp_path / "moved" / bundled.description.relative_to(tmp_path / "run")).model()
    assert (moved.nmesh, moved.nactuator) == (1, 1)


def test_a_path_that_cannot_be_followed_is_refused(tmp_path):
    robot = write(tmp_path / "home", model(mesh="../../home/meshes/tip.obj"))
    with pytest.raises(IconeError, match=r"name .*tip\.obj by a plain relative path"):
        robot.bundled(tmp_path / "run")


def test_text_that_names_files_is_refused(tmp_path):
    with pytest.raises(IconeError, match=r"names files \(hopper.xml, ../meshes/tip.obj\)"):
        Robot(model()).bundled(tmp_path)

"""A run cannot make the studio read a robot outside its folder."""

import json
import shutil
from pathlib import Path

import gymnasium
import pytest
from small_experiments import QUIET

import icone
from icone.errors import IconeError
from icone.runs import database
from icone.studio.sources import read_experiment, read_source
from icone.studio.workspace import Workspace
from icone.zoo.locomotion import Walk

MESH = "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\n"
ROBOT = """<mujoco><!-- <include file="../../../secret.xml"/> -- once -->
<compiler meshdir="parts"/><include file="parts/assets.xml"/><worldbody><geom type="plane"
size="9 9 1"/><body pos="0 0 .3"><freejoint/><geom type="mesh" mesh="shell"/>
<body pos=".2 0 0"><joint name="hip"/><geom size=".05"/></body></body></worldbody></mujoco>"""
ASSETS = '<mujoco><asset><mesh name="shell" file="shell.obj"/></asset></mujoco>'
URDF = (
    '<robot><link><collision><geometry><mesh filename="{}"/></geometry></collision></link></robot>'
)


@pytest.fixture(scope="module")
def evolved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evolved")
    (folder / "parts").mkdir()
    for name, text in ("a.xml", ROBOT), ("parts/assets.xml", ASSETS), ("parts/shell.obj", MESH):
        (folder / name).write_text(text)
    task = icone.Task(icone.Robot(folder / "a.xml"), Walk(), steps=2)
    experiment = icone.Experiment(task, icone.Network.for_task(task), population=4)
    return icone.evolve(experiment, folder / "run", generations=1, **QUIET).path


@pytest.fixture
def run(evolved, tmp_path):
    """A run in the studio's folder, beside which lie files that it must not read."""
    (tmp_path / "secret.xml").write_text("<mujoco/>")
    (tmp_path / "secret.obj").write_text(MESH)
    return Path(shutil.copytree(evolved, tmp_path / "studio/run"))


def read(run):
    return read_experiment(Workspace(run.parent), "run")


def store(run, **task):
    data = icone.Run(run).fact("experiment")
    with database.connect(run) as db:
        database.note(db, "experiment", data | {"task": task})


def test_a_runs_own_copy_of_its_robot_is_read(run):
    assert read(run).task.world.description.is_relative_to(run)
    assert read_experiment(Workspace(run), ".").task.motors


@pytest.mark.parametrize(
    "text",
    [
        '<mujoco><include file="{outside}/secret.xml"/></mujoco>',
        "<mujoco model='&lt;!--'><asset><model file = '../../../secret.xml'/></asset></mujoco>",
        '<mujoco><asset><mesh file="..\\..\\..\\&#115;ecret.obj"/></asset></mujoco>',
        '<mujoco><compiler assetdir="{outside}"/><hfield file="secret.obj"/></mujoco>',
        '<mujoco><asset><texture fileup="link"/></asset></mujoco>',
        URDF.format("{outside}/secret.obj"),
        URDF.format("package://kennel/secret.obj"),
    ],
)
@pytest.mark.parametrize("file", ["a.xml", "assets.xml"])
def test_what_a_model_names_must_lie_in_the_folder(run, tmp_path, text, file):
    next(run.rglob("a.xml")).with_name("link").symlink_to(tmp_path / "secret.obj")
    next(run.rglob(file)).write_text(text.format(outside=tmp_path))
    with pytest.raises(IconeError, match=r"secret.* outside|link lies outside"):
        read(run)


def test_so_must_the_model_however_it_is_stored(run, tmp_path):
    secret = str(tmp_path / "secret.xml")
    text = f'<mujoco><include file="{secret}"/></mujoco>'
    for description in secret, {"file": secret}, {"file": "../../secret.xml"}, text:
        store(run, type="Task", world={"type": "Robot", "description": description})
        with pytest.raises(IconeError, match=r"secret\.xml( lies outside|; give it as a file)"):
            read(run)
    for file in secret, {"file": secret}, f"{'/..' * 30}{secret}", f"{'../' * 30}{secret}":
        store(run, type="GymTask", id="Hopper-v5", options={"xml_file": file})
        with pytest.raises(IconeError, match=r"secret\.xml lies outside"):
            read(run)
    source = read_source(Workspace(run.parent), "run")
    assert source.net.neurons
    assert source.experiment is None


def test_a_steered_setting_is_checked_too(run, tmp_path):
    change = {"type": "Change", "set": {"world.description": str(tmp_path / "secret.xml")}}
    with database.connect(run) as db, db:
        db.execute("INSERT INTO changes VALUES (0, NULL, 0, '', ?)", [json.dumps(change)])
    with pytest.raises(IconeError, match="lies outside"):
        read(run)


def test_gymnasiums_own_models_are_exempt(run):
    shipped = Path(gymnasium.__file__).parent / "envs/mujoco/assets/hopper.xml"
    for file in shipped.name, str(shipped):
        store(run, type="GymTask", id="Hopper-v5", options={"xml_file": file})
        assert len(read_source(Workspace(run.parent), "run").experiment.task.motors) == 3

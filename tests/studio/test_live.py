"""The live simulation: the same trials as everywhere, and changes that keep the state."""

import numpy as np
import pytest

import icone
from icone.analysis.score import record_trials
from icone.network.models import Hebbian, Leaky, Sigmoid
from icone.studio.live import Simulation
from icone.studio.live.settings import adjustable
from icone.studio.live.signals import task_signals
from icone.studio.live.stage import stage_of
from icone.zoo.chain import ClosedChain, Rolling


def run(simulation, steps):
    for _ in range(steps):
        simulation.advance()
    return {simulation.setup.net.label(id): v for id, v in simulation.controller.outputs(0).items()}


def restless_chain(engine):
    task = Rolling(ClosedChain(plates=6, sensors=["angle"]), steps=40, engine=engine)
    net = icone.Network.for_task(task)
    for k, motor in enumerate(task.motors):
        net.connect(task.sensors[k % 6], motor, 2.0)
        net.set(motor, bias=np.sin(k))
    return net, task


@pytest.fixture
def net():
    net = icone.Network()
    net.add_neuron("eye", role="sensor")
    net.add_neuron("slow", bias=1.0, activation=Leaky(0.9))
    net.add_neuron("out", role="motor", transfer=Sigmoid())
    net.connect("eye", "slow", 1.0)
    net.connect("slow", "out", 1.0, model=Hebbian(0.1))
    return net


@pytest.mark.parametrize("engine", ["planar", "mujoco"])
def test_left_alone_it_runs_the_trials_of_score(engine):
    net, task = restless_chain(engine)
    recording, simulation = record_trials(task, net, 2, seed=0), Simulation(net, task)
    simulation.restart(1)
    run(simulation, 20)
    simulation.change(net=net.copy())
    run(simulation, 99)
    positions = np.array([sample.body["positions"] for sample in simulation.history], np.float32)
    assert len(positions) == 41
    assert np.array_equal(positions[:-1], recording.body_positions[:, 1])


def test_edits_keep_activations_and_learnt_weights(net):
    left_alone, edited = Simulation(net), Simulation(net)
    run(edited, 10)
    for edit in (lambda net: net.add_neuron("extra", bias=1.0)), lambda n: n.set("extra", bias=2.0):
        edit(net := net.copy())
        edited.change(net=net)
        outputs = run(edited, 5)
    assert outputs.pop("extra") == pytest.approx(np.tanh(2))
    assert outputs == run(left_alone, 20)

    (net := net.copy()).set("slow->out", weight=-9.0)
    edited.change(net=net)
    assert run(edited, 1)["out"] < 0.01


def test_clamping_and_silencing_last_until_released(net):
    eye, slow, out = net.neurons
    simulation = Simulation(net)
    simulation.change(clamped={eye: -1.0, out: 0.25})
    assert run(simulation, 30) == {"eye": -1, "slow": 0, "out": 0.25}
    assert simulation.controller.step(np.zeros((1, 0))).tolist() == [[-0.5]]
    simulation.change(clamped={}, silenced=frozenset([net.synapse("slow->out").id]))
    assert run(simulation, 30) == {"eye": 0, "slow": pytest.approx(0.743, abs=1e-3), "out": 0.5}
    simulation.change(silenced=frozenset([slow]))
    assert run(simulation, 1)["slow"] == 0
    (smaller := net.copy()).remove("slow")
    simulation.change(net=smaller)
    assert not simulation.setup.silenced
    assert not any(element.tags for element in net.elements())


@pytest.mark.parametrize("engine", ["planar", "mujoco"])
def test_a_changed_setting_finds_the_robot_where_it_was(engine):
    net, task = restless_chain(engine)
    left_alone, changed = Simulation(net, task), Simulation(net, task)
    start = changed.history[0].body["positions"]
    run(changed, 30)
    changed.change(settings={"steps": 3})
    with pytest.raises(icone.IconeError, match="does not fit the task"):
        changed.change(settings={"plates": 5})
    run(changed, 99), run(left_alone, 33)
    now, wanted = (each.history[-1] for each in (changed, left_alone))
    assert now.time == wanted.time
    moved = np.abs(wanted.body["positions"] - start).max()
    assert np.abs(now.body["positions"] - wanted.body["positions"]).max() < moved / 20


def test_a_robots_meshes_quantities_and_settings(tmp_path):
    (file := tmp_path / "robot.xml").write_text("""<mujoco>
      <asset>
        <mesh name="wedge" vertex="0 0 0  .2 0 0  0 .2 0  0 0 .2"/>
        <hfield name="hill" nrow="2" ncol="3" size="4 2 .1 .1" elevation="0 0 1 0 0 1"/>
      </asset>
      <worldbody><geom type="hfield" hfield="hill"/>
        <body name="trunk" pos="0 0 1" euler="0 20 0"><freejoint/><geom type="mesh" mesh="wedge"/>
          <body name="leg"><joint name="hip" range="-30 30"/><geom size=".05"/></body>
        </body></worldbody>
      <actuator><position name="hip" joint="hip" ctrlrange="-.5 .5"/></actuator></mujoco>""")

    class Idle(icone.Objective):
        label: str = "free text"

        def step(self, trials):
            pass

    task = icone.Task(icone.Robot(file), Idle())
    simulation = Simulation(icone.Network.for_task(task), task)
    stage = stage_of(task.figure(simulation.trials))
    sizes = [(len(m["vertices"]) // 3, len(m["faces"]) // 3) for m in stage["meshes"].values()]
    assert sizes == [(6, 4), (4, 4)]
    run(simulation, 5)
    now = {s.name: s.at(simulation.history[-1]) for s in task_signals(task, simulation.trials)}
    assert now["trunk pitch"] == pytest.approx(np.radians(20), abs=0.05)
    assert now["trunk velocity z"] == pytest.approx(-9.81 * 0.04, abs=0.1)
    assert now["joint hip angle"] == pytest.approx(0, abs=0.05)
    settings = {setting["key"]: setting for setting in adjustable(task)}
    assert settings["engine"]["choices"] == ("mujoco", "planar")
    assert not any(isinstance(s["value"], str) and not s["choices"] for s in settings.values())

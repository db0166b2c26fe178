"""Evolving against the example simulator, and viewing what comes of it."""

import shutil

import pytest
from formats.c_code import needs_compiler
from small_experiments import QUIET, stored
from worlds.external.simulators import cart_program, cart_task, listening_cart, running

import icone
from icone.evolution.fitness_code import recoded
from icone.studio.sources import NeedsConsent, read_experiment, read_source
from icone.studio.workspace import Workspace
from icone.workflow.judge import refresh_report

pytestmark = needs_compiler


PARKING = """
import icone

simulator = icone.Simulator.ask(["sh", "-c", 'exec "$PWD/cart"'])

class Parked(icone.Objective):
    place: float = 1.0

    def step(self, trials):
        trials.fitness = -abs(trials.state["position"] - self.place)

task = icone.ExternalTask(simulator, Parked(), steps=60, rate=20)
net = icone.Network.for_task(task)
experiment = icone.Experiment(task, net, strategy="cmaes", trials=1, validation_trials=2)
"""


def experiment(task, **settings):
    settings = {"strategy": "cmaes", "trials": 1, "validation_trials": 2, **settings}
    return icone.Experiment(task, icone.Network.for_task(task), **settings)


def test_an_objective_is_learned_and_the_run_resumes_from_elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = shutil.copy(cart_program(), tmp_path)
    (tmp_path / "parking.py").write_text(PARKING)
    icone.evolve("parking.py", "run", generations=10, settings={"place": 2}, **QUIET)
    assert not running(program)
    monkeypatch.chdir("/")
    run = icone.resume(tmp_path / "run", generations=25, **QUIET)
    assert icone.score(run, trials=3).fitness > -0.5  # At rest it has -2.
    assert not running(program)


def test_workers_that_take_turns_on_one_robot_give_the_batched_result(tmp_path):
    settings = {"generations": 2, "population": 6, "stall_steps": 12, "stall_gain": 0.05}
    icone.evolve(experiment(task := cart_task(), **settings), tmp_path / "batched", **QUIET)
    with listening_cart() as address:
        robot = task.but(simulator=icone.Simulator.ask(address=address))
        icone.evolve(experiment(robot, **settings), tmp_path / "robot", **QUIET | {"workers": 2})
    assert stored(tmp_path / "robot") == stored(tmp_path / "batched")


@pytest.mark.parametrize("kind", ["command", "address"])
def test_viewing_a_run_starts_nothing(kind, tmp_path, monkeypatch):
    with listening_cart() as address:
        where = {kind: cart_program() if kind == "command" else address}
        task = icone.ExternalTask(icone.Simulator.ask(**where), steps=5)
        run = icone.evolve(experiment(task), tmp_path / "run", generations=1, **QUIET)

    def forbidden(*args, **kwargs):
        raise AssertionError("the simulator was used")

    monkeypatch.setattr("icone.worlds.external.channels.Program.__init__", forbidden)
    monkeypatch.setattr("icone.worlds.external.channels.Connection.__init__", forbidden)
    refresh_report(run)
    assert run.report.exists()
    assert read_source(Workspace(tmp_path), "run").experiment is None
    with pytest.raises(NeedsConsent, match=f"uses the simulator.*{where[kind]}"):
        read_experiment(Workspace(tmp_path), "run")
    with pytest.raises(icone.IconeError, match="uses the simulator"):
        run.experiment(run_code=False)
    assert run.experiment().task.motors == ("force",)
    with pytest.raises(AssertionError, match="was used"):
        icone.score(run)


def test_new_code_can_replace_the_simulators_own_fitness():
    code = PARKING[PARKING.index("class") : PARKING.index("task =")]
    task = recoded(cart_task(), icone.Change(code=f"import icone\n{code}"))
    assert task.objective.place == 1
    moved = recoded(task, icone.Change(code=f"import icone\n{code}".replace("1.0", "2.0")))
    assert (moved.objective.place, moved.simulator) == (2, task.simulator)

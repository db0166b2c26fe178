"""Settings that an experiment file asks for."""

import pytest
from command_line import icone_json
from small_experiments import QUIET
from steered import steered

import icone

FILE = """
import icone

CELLS = icone.setting("cell_count", 2, "How many there are.")

class Row(icone.SignalTask):
    sensors = ["x"]
    motors = [f"y{i}" for i in range(CELLS)]

    def step(self, trials):
        trials.fitness += trials.motors.sum(axis=1)

experiment = icone.Experiment(Row(steps=3), icone.Network.for_task(Row()), population=4)
"""


def test_a_file_s_setting_shapes_its_network_and_holds_when_the_run_resumes(tmp_path):
    (file := tmp_path / "row.py").write_text(FILE)
    assert len(icone.load_experiment(file).task.motors) == 2
    run = icone.evolve(file, tmp_path / "run", generations=1, settings={"cell-count": 5}, **QUIET)
    icone.load_experiment(file)
    assert len(icone.resume(run, generations=2, **QUIET).champion.find("y*", "neuron")) == 5
    assert "cell_count cannot change in a run" in steered(run, set={"cell_count": 3}).reason
    with pytest.raises(icone.IconeError, match="cell_count cannot change in a run"):
        icone.resume(run, settings={"cell-count": 3}, **QUIET)


def test_check_lists_it():
    listed = icone_json("check", "chain-enforced", "--settings", "--set", "variant=2")
    assert listed["settings"]["variant"] == 2


@pytest.mark.parametrize("value", [5, "inwards", 2.5])
def test_a_wrong_value_is_refused_with_the_valid_ones(value):
    with pytest.raises(icone.IconeError, match=r"variant cannot be .*valid: 1, 2, 3, 4"):
        icone.load_experiment("chain-enforced", {"variant": value})

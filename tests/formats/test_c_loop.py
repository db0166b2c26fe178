"""Compiled fixed-point code in the loop with the simulator."""

import numpy as np
import pytest
from formats.c_code import in_the_loop, needs_compiler

import icone
from icone.formats.c import CompiledC
from icone.zoo.humanoid import WalkAhead, champion

pytestmark = needs_compiler


def test_the_humanoid_walks_on_its_eight_boards():
    python, c = in_the_loop(WalkAhead(steps=3000), champion("walker"), trials=3)
    assert c.metrics["walked"].min() >= 1
    assert c.metrics["walked"].mean() == pytest.approx(python.metrics["walked"].mean(), rel=0.15)


class Echo(icone.SignalTask):
    sensors = ["unheard", "a", "b"]
    motors = ["x", "idle", "y"]

    def step(self, trials):
        pass


def test_columns_are_the_task_s_and_rows_keep_apart():
    net = icone.Network()
    for sensor, motor in ("b", "y"), ("a", "x"):
        net.connect(net.add_neuron(sensor, role="sensor"), net.add_neuron(motor, role="motor"))
    motors = CompiledC(net, Echo(), 2).step(
        np.tile([0.1, 0.2, 0.3], (2, 1)), np.array([False, True])
    )
    assert np.allclose(motors, np.tanh([[0, 0, 0], [0.2, 0, 0.3]]))


def test_a_missing_compiler_is_named(monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(icone.IconeError, match="cannot run the C compiler no-such-compiler"):
        CompiledC(icone.Network())

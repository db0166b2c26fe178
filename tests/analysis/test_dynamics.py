"""The dynamics tools against what is known in closed form, and against NERD's exponents."""

import json
import math
import sys
from pathlib import Path

import numpy as np
import pytest

import icone
from icone.analysis.dynamics import (
    Sweep,
    System,
    attractor,
    bifurcation,
    isoperiodic,
    lyapunov,
    lyapunov_sweep,
    return_map,
)
from icone.cli.main import main
from icone.constraints import Clone
from icone.network.models import Leaky, Multiplicative, Ramp

NERD = Path(__file__).parents[3] / "shared" / "reference" / "onn"


def loop(weight, **fields):
    net = icone.Network()
    net.add_neuron("n", **fields)
    net.connect("n", "n", weight)
    return net


def so2(angle, gain=1.01):
    net = icone.Network()
    net.add_module("osc", [net.add_neuron("a"), net.add_neuron("b")])
    cos, sin = gain * math.cos(angle), gain * math.sin(angle)
    for source, target, weight in (
        ("a", "a", cos),
        ("b", "b", cos),
        ("a", "b", sin),
        ("b", "a", -sin),
    ):
        net.connect(source, target, weight)
    return net


def logistic(rate):
    """x ← rate · x − rate · x · x"""
    net = loop(rate, transfer=Ramp(0, 1), start_output=0.3)
    net.add_neuron("copy", transfer=Ramp(0, 1), level=-1)
    net.connect("n", "copy", 1)
    net.connect("n", net.connect("copy", "n", -rate, model=Multiplicative()), 1)
    return net


@pytest.mark.parametrize("weight", [1.2, 2, 4])
def test_a_self_exciting_neuron_has_its_hysteresis_interval(weight):
    fold = math.sqrt(1 - 1 / weight)
    edge = weight * fold - math.atanh(fold)
    found = bifurcation(loop(weight), Sweep("n", -3, 3))
    assert found.hysteresis == [pytest.approx((-edge, edge), abs=6 / 999)]
    assert found.rising[500, -1] < 0 < found.falling[500, -1]


def test_hysteresis_between_oscillations_that_overlap():
    net = loop(-4.8)
    net.connect("n", net.add_neuron("m"), -2.3)
    net.connect("m", "n", 2.3)
    found = bifurcation(net, Sweep("n", -8, -4, 200), "n")
    assert any(low < -6.8 < high for low, high in found.hysteresis)
    assert bifurcation(so2(0.03), Sweep("a", -1e-4, 1e-4, 50), steps=3000).hysteresis == []


def test_a_weak_loop_has_no_hysteresis_and_an_unstable_rest_is_left():
    assert bifurcation(loop(0.9), "n").hysteresis == []
    found = bifurcation(loop(1), Sweep("n->n", 0, 2, 21))
    assert abs(found.rising[-1, -1]) == pytest.approx(0.9575, abs=1e-4)


@pytest.mark.parametrize("angle", [0.1, 0.5, 1.3])
def test_an_so2_oscillator_turns_by_its_angle(angle):
    assert attractor(so2(angle)).frequencies == [pytest.approx(angle / math.tau, rel=2e-3)]
    assert lyapunov(so2(angle)).exponent == pytest.approx(0, abs=1e-3)


def test_periods_and_attractors_side_by_side():
    assert attractor(so2(math.tau / 4, 1.5)).periods == [4]
    rests = attractor(loop(2), starts=8)
    assert rests.periods == [1] * 8
    assert set(np.sign(rests.outputs[:, -1, 0])) == {-1, 1}


def test_the_tools_step_as_a_controller_does():
    net = so2(0.4, 1.3)
    net.set("b", activation=Leaky(0.5), level=1)
    net.connect(net.add_neuron("eye", role="sensor"), "a", 0.7)
    start, readings = {"a": 0.2, "b": -0.1}, [0.5, -0.2, 0.1]
    controller = icone.Controller(net)
    controller.set_outputs({net.neuron(name).id: value for name, value in start.items()})
    wanted = []
    for reading in readings * 10:
        controller.step([reading])
        wanted.append(list(controller.outputs.values())[:2])
    system = System(net, inputs={"eye": readings}, start=start)
    assert attractor(system, ["a", "b"], steps=30, transient=0).outputs[0].tolist() == wanted


def test_the_logistic_map():
    found = return_map(logistic(3.9), "n")
    assert found.later == pytest.approx(3.9 * found.earlier * (1 - found.earlier))
    assert return_map(logistic(3.9), "n", peaks=True).earlier.min() > 1 - 1 / 3.9
    assert lyapunov(logistic(3.9)).exponent == pytest.approx(0.496, abs=0.02)
    assert [attractor(logistic(rate)).periods[0] for rate in (3.2, 3.5, 3.835)] == [2, 4, 3]


def test_exponents_of_fixed_points():
    found = lyapunov_sweep(loop(0), Sweep("n->n", 0.1, 0.9, 5))
    assert found.exponents == pytest.approx(np.log(found.values), abs=1e-4)
    assert lyapunov(loop(0)).exponent == -math.inf
    leaky = loop(0, activation=Leaky(0.9))
    assert lyapunov(leaky).exponent == pytest.approx(math.log(0.9), abs=1e-4)


def test_one_neuron_has_period_two_below_its_flip():
    found = isoperiodic(loop(0), Sweep("n", -2, 2, 9), Sweep("n->n", -4.2, 1.8, 7))
    weights = found.y[:, None]
    flip = np.sqrt(1 - 1 / np.maximum(-weights, 1))
    flips = np.abs(found.x) < np.arctanh(flip) - weights * flip
    assert found.periods.tolist() == (1 + flips).tolist()
    assert [name for name, _ in found.chart().raster.legend] == ["at rest", "period 2"]


def test_a_module_runs_alone_and_a_reading_can_be_swept():
    net = so2(0.5, 1.1)
    net.connect(net.add_neuron("eye", role="sensor"), "a", 9)
    net.connect(net.add_neuron("brake", bias=5), "a", 9)
    before = net.copy()
    assert attractor(net).periods == [1]
    assert attractor(System(net, "osc")).frequencies[0] == pytest.approx(0.5 / math.tau, rel=0.02)
    found = bifurcation(net, Sweep("eye", points=5), "eye")
    assert found.rising[:, 0].tolist() == [-1, -0.5, 0, 0.5, 1]
    assert net == before


def test_a_sweep_takes_copies_and_formulas_along():
    net = icone.Network()
    for name in "left", "right":
        net.add_module(name, [net.add_neuron(f"{name}/n", bias=0.0)])
    net.constrain("right", Clone("left"))
    sweep = Sweep("left/n", -1, 1, 3)
    assert bifurcation(net, sweep, "right/n").rising[:, 0] == pytest.approx(np.tanh([-1, 0, 1]))
    assert not bifurcation(System(net, masked=False), sweep, "right/n").rising.any()

    module = icone.Library()["adjustable_oscillator"]
    found = bifurcation(module, Sweep("*/slowest", points=7), "*/turn")
    assert found.rising[:, 0] == pytest.approx(math.pi / 20 + math.pi / found.values)
    with pytest.raises(icone.IconeError, match=r"keeps the bias of .* from 1; .*--unmasked"):
        bifurcation(module, Sweep("*/slowest", 1, 50))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda net: bifurcation(net, "c"), "unknown neuron or synapse 'c'; valid: "),
        (lambda net: bifurcation(net, Sweep("a", 1, math.nan)), "cannot run from 1 to nan"),
        (lambda net: bifurcation(net, Sweep("a", points=10**6)), "ask for fewer"),
        (lambda net: bifurcation(System(net, "a"), "b->a"), "unknown neuron of the module 'b'"),
        (lambda net: attractor(System(net, inputs={"a": 1})), "unknown sensor 'a'"),
        (lambda net: lyapunov(net, steps=0), "steps cannot be 0"),
        (lambda net: isoperiodic(net, "a", "a"), "two parameters"),
        (lambda net: attractor(icone.Network()), "no neurons"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(icone.IconeError, match=message):
        call(so2(0.5))


def nerd_exponents():
    for file in sorted(NERD.glob("*.expected.json")):
        if (notes := json.loads(file.read_text())["notes"])["lyapunov"] is not None:
            yield file.name.removesuffix(".expected.json"), notes["lyapunov"]


@pytest.mark.skipif(not NERD.is_dir(), reason="NERD's files are not in ../shared/reference/onn")
@pytest.mark.parametrize(("name", "wanted"), list(nerd_exponents()))
def test_exponents_of_nerds_files(name, wanted):
    net = icone.load(NERD / f"{name}.onn")
    sensors = enumerate(icone.Controller(net).sensors)
    inputs = {id: 0.8 * np.sin(0.11 * np.arange(4000) + 0.7 * k) for k, id in sensors}
    start = {id: 0.1 * math.cos(1.3 * j) for j, id in enumerate(net.neurons)}
    system = System(net, inputs=inputs, start=start)
    found = lyapunov(system, steps=3000).exponent
    if name == "Flip-Flop-tanh":
        # A step shrinks differences 60 million times, so the reference's -17.623 is prone to
        # rounding. At a fixed point, the Jacobian gives the exact value.
        rest = attractor(system, list(net.neurons)).outputs[0, -1]
        weights = np.zeros((3, 3))
        for synapse in net.synapses.values():
            ends = (list(net.neurons).index(id) for id in (synapse.target, synapse.source))
            weights[tuple(ends)] = synapse.weight
        biases = np.array([neuron.bias or 0 for neuron in net.neurons.values()])
        jacobian = weights / np.cosh(weights @ rest + biases)[:, None] ** 2
        wanted = math.log(np.abs(np.linalg.eigvals(jacobian)).max())
    assert found == pytest.approx(wanted, abs=0.01 if wanted > 0.01 else 0.002)


@pytest.fixture
def analyze(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("warnings.showwarning", None)
    icone.save(so2(0.5, 1.1), "net.json")

    def run(tool, *options):
        monkeypatch.setattr(sys, "argv", ["icone", "analyze", tool, "net.json", *options])
        main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("bifurcation --vary a->a=1:4:50 --neuron b --out out.png", "weight of a->a"),
        ("attractor --module osc --start a=0.5 --out out.svg", "swing once in 12."),
        ("return-map --neuron #2 --lag 3 --out out.npz", "of b against that 3 steps later"),
        ("isoperiodic --x a=-1:1:5 --y b=-1:1:5 --out out.png", "comes to rest"),
        ("lyapunov --out out.npz", "hardly change"),
        ("lyapunov --vary a=-1:1:5 --out out.npz", "No bias of a in this range gives chaos"),
    ],
)
def test_commands(analyze, capsys, command, says):
    assert says in analyze(*command.split())
    assert Path(command.split()[-1]).stat().st_size > 500
    with pytest.raises(SystemExit, match="2"):
        analyze(*command.split())
    assert "add --force" in capsys.readouterr().err

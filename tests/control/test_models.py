import math

import numpy as np
import pytest
from control.networks import chain, random_network, readings
from control.reference import Reference

from icone.control import Controller
from icone.errors import IconeError
from icone.network import models as m
from icone.network.elements import Neuron
from icone.network.genome import Genome

TRANSFERS = [
    m.Tanh(),
    m.PositiveTanh(),
    m.Sigmoid(),
    m.Sigmoid(steepness=10, shift=5),
    m.Ramp(-0.5, 2),
    m.Step(),
    m.Gauss(deviation=0.7, shift=0.1),
    m.TableTanh(),
    m.TableTanh(bits=15),
]
ACTIVATIONS = [
    m.FixedPointSum(),
    m.FixedPointSum(bits=6, limit=1),
    m.Leaky(0.7),
    m.Leaky(0.5, averages=False),
    m.DelayLine(0),
    m.DelayLine(3),
    m.ConstantSignal(0.4),
    m.Energy(start=0.5, drain=0.03, recharge=0.2, threshold=0.3),
    m.Izhikevich(constant=165, time_step=0.5),
    m.SelfRegulating(),
    m.SelfRegulating(writes_weights=False),
]
SYNAPSES = [
    m.FixedPoint(),
    m.FixedPoint(bits=3, limit=0.5),
    m.Multiplicative(),
    m.Absolute(),
    m.Silent(),
    m.Hebbian(limit=1),
    m.DifferentialHebbian(),
    m.DifferentialHebbian(delayed=True),
    m.PredictiveHebbian(),
    m.PredictiveHebbian(on_rise=True, margin=0.3),
]
TAGS = [
    {},
    {"flip": True},
    {"level": 1},
    {"level": -2, "level_span": 3},
    {"level": 1000, "flip": True},
    {"level_span": 2, "start_output": 0.3},
    {"start_activation": -0.6},
]


def assert_matches_reference(net: Genome) -> None:
    controller, reference = Controller(net), Reference(net)
    for row in readings(20):
        assert controller.step(row) == pytest.approx(reference.step(row), abs=1e-9)
        assert controller.outputs == pytest.approx(reference.outputs, abs=1e-9)
    inherited = {id: synapse.weight for id, synapse in net.synapses.items()}
    assert inherited | controller.learned_weights == pytest.approx(reference.weights, abs=1e-9)


@pytest.mark.parametrize("transfer", TRANSFERS, ids=repr)
def test_transfer(transfer):
    assert_matches_reference(random_network(1, transfers=[transfer], tags=TAGS[:2]))


@pytest.mark.parametrize("activation", ACTIVATIONS, ids=repr)
def test_activation(activation):
    transfers = [m.Tanh(), m.Sigmoid(steepness=0.05)]
    assert_matches_reference(random_network(2, transfers=transfers, activations=[activation]))


@pytest.mark.parametrize("model", SYNAPSES, ids=repr)
def test_synapse(model):
    assert_matches_reference(random_network(3, models=[model]))


@pytest.mark.parametrize("seed", range(5))
def test_update_order_flips_and_start_values(seed):
    assert_matches_reference(random_network(seed, tags=TAGS[:-1]))


@pytest.mark.parametrize("seed", range(10))
def test_everything_in_one_network(seed):
    activations = [m.Additive()] * 5 + ACTIVATIONS
    models = [m.Weighted()] * 10 + SYNAPSES
    assert_matches_reference(random_network(seed, 40, 100, TRANSFERS, activations, models, TAGS))


def test_self_regulation_passes_constant_sources_by():
    activations = [m.SelfRegulating(), m.ConstantSignal()]
    assert_matches_reference(random_network(4, activations=activations))


@pytest.mark.parametrize("seed", range(4))
def test_synapses_on_synapses_to_any_depth(seed):
    net = random_network(seed, models=[m.Multiplicative(), m.Weighted()])
    rng = np.random.default_rng(seed)
    for source in net.neurons:
        for target in rng.choice(list(net.synapses)[-8:], 2, replace=False).tolist():
            model = m.Multiplicative() if rng.random() < 0.8 else m.Absolute()
            if net.between(source, target) is None:
                net.new_synapse(source, target, rng.normal(1), model=model, enabled=source % 9 > 0)
    assert_matches_reference(net)


def curve(transfer: m.Transfer, activations) -> list[float]:
    neurons = [Neuron(id, bias=a, transfer=transfer) for id, a in enumerate(activations, 1)]
    controller = Controller(Genome(neurons))
    controller.step()
    return list(controller.outputs.values())


def test_tanh_is_accurate_odd_and_bounded():
    x = np.concatenate([np.linspace(0, 25, 20001), np.geomspace(1e-300, 1e300, 2000), [np.inf]])
    y = np.array(curve(m.Tanh(), x))
    exact = np.tanh(x.astype(np.longdouble))
    assert np.abs(y - exact).max() < 3e-16
    assert (np.abs(y - exact) <= 7e-16 * exact).all()
    assert y.max() == 1
    assert curve(m.Tanh(), -x) == (-y).tolist()


def test_table_tanh_gives_the_robots_values():
    points = [0.05, 0.3, 1, -1, 5.2, 1e300]
    assert [32768 * y for y in curve(m.TableTanh(), points)] == [
        *(1629, 9512, 24956, -24956, 32767, 32767)
    ]
    assert curve(m.TableTanh(bits=15), [0.3]) == [9511 / 32768]


def test_threshold_passes_only_spikes():
    assert curve(m.Threshold(), [-70, 29.9, 30, 31]) == [0, 0, 30, 31]


@pytest.mark.parametrize("transfer", TRANSFERS, ids=repr)
def test_infinity_saturates_and_nan_is_passed_on(transfer):
    low, high, nan = curve(transfer, [-math.inf, math.inf, math.nan])
    assert [low, high] == curve(transfer, [-1e100, 1e100])
    assert math.isnan(nan) or transfer == m.Step()


def signal(steps: int, seed: int = 0, **settings) -> np.ndarray:
    activation = m.SignalGenerator(**settings)
    net = Genome([Neuron(1, role="motor", transfer=m.Ramp(), activation=activation)])
    return Controller(net, seed).run(np.empty((steps, 0)))[:, 0]


def test_signal_generator_ramps_and_holds():
    assert signal(9, duration=4, transition=2).tolist() == [0.5, 1, 1, 1, 0, -1, -1, -1, 0]


def test_signal_generator_draws_goals_and_durations_within_their_ranges():
    random = {"random_goal": True, "random_duration": True, "transition": 0}
    values = signal(5000, low=0.2, high=0.6, duration=3, max_duration=6, **random)
    changes = np.flatnonzero(np.diff(values))
    assert set(np.diff(changes)) == {3, 4, 5}
    counts, _ = np.histogram(values[changes], bins=4, range=(0.2, 0.6))
    assert counts / len(changes) == pytest.approx([0.25] * 4, abs=0.04)


def test_random_starts_depend_on_the_seed():
    assert len({signal(1, seed, random_phase=True)[0] for seed in range(8)}) > 5
    net = chain(5.0, model=m.Hebbian(0, random_start=True, start_low=0.2, start_high=0.3))
    runs = [Controller(net, seed).run(np.ones((3, 1)))[:, 0] for seed in range(8)]
    assert all(0.2 <= run[0] == run[2] < 0.3 for run in runs)
    assert len({run[0] for run in runs}) == 8


def test_a_ramp_must_rise():
    with pytest.raises(IconeError, match=r"low \(1.0\) must be below high \(1.0\)"):
        m.Ramp(1, 1)

"""Exported C computes what `Controller` does, whatever the models."""

import numpy as np
import pytest
from control.networks import chain, random_network, readings
from formats.c_code import compiled, needs_compiler, on_boards, step_errors

import icone
from icone.constraints import WeightSum
from icone.network import models as m

pytestmark = needs_compiler

TRANSFERS = [
    *(m.Tanh(), m.PositiveTanh(), m.Sigmoid(steepness=3, shift=1), m.Ramp(-0.5, 2.5), m.Step()),
    *(m.Gauss(deviation=0.7, shift=0.1), m.Gauss(deviation=0), m.TableTanh(), m.TableTanh(bits=15)),
]
RANDOM = {"random_duration": True, "random_goal": True, "random_phase": True, "max_duration": 7}
ACTIVATIONS = [
    *(m.Additive(), m.FixedPointSum(), m.FixedPointSum(limit=1), m.FixedPointSum(limit=65536)),
    *(m.Leaky(0.7), m.Leaky(0.4, averages=False), m.DelayLine(0), m.DelayLine(3)),
    *(m.ConstantSignal(0.3), m.SignalGenerator(transition=3, duration=5, low=-0.4)),
    m.SignalGenerator(transition=3, duration=2, **RANDOM),
]
SYNAPSES = [
    m.Weighted(),
    m.FixedPoint(bits=5, limit=1),
    m.Multiplicative(),
    m.Absolute(),
    m.Silent(),
]
FLOATING_ACTIVATIONS = [
    *(m.Energy(drain=0.05, recharge=0.1, threshold=0.2), m.Izhikevich(time_step=0.5, d=2)),
    *(m.SelfRegulating(), m.SelfRegulating(writes_weights=False), m.SelfRegulating(target=0.3)),
]
LEARNING = [
    *(m.Hebbian(limit=1), m.Hebbian(random_start=True), m.DifferentialHebbian()),
    *(
        m.DifferentialHebbian(delayed=True),
        m.PredictiveHebbian(),
        m.PredictiveHebbian(on_rise=True),
    ),
]
TAGS = [
    *({}, {}, {}, {"flip": True}, {"level": 1, "flip": True}, {"level": -2}, {"hidden_bias": True}),
    *({"level_span": 5}, {"start_output": 0.5, "start_activation": -0.25}, {"hidden": True}),
]
TOLERANCE = {"double": 1e-11, "float": 1e-4, "fixed": 1e-3}


def mixed(numbers, seed):
    floating = numbers != "fixed"
    activations = ACTIVATIONS + FLOATING_ACTIVATIONS * floating
    models = SYNAPSES + LEARNING * floating
    net = random_network(seed, 70, 160, TRANSFERS, activations, models, TAGS)
    rng = np.random.default_rng(seed)
    for k in range(40):
        source, target = (int(rng.choice(list(ids))) for ids in (net.neurons, net.synapses))
        if net.between(source, target) is None:
            net.new_synapse(source, target, 0.9, model=models[k % len(models)], enabled=k % 9 > 0)
    return net


def test_no_built_in_model_is_left_out():
    tried = [*TRANSFERS, *ACTIVATIONS, *FLOATING_ACTIVATIONS, *SYNAPSES, *LEARNING, m.Threshold()]
    bases = m.Transfer, m.Activation, m.SynapseModel
    exported = [getattr(m, name) for name in m.__all__]
    built_in = {cls for cls in exported if isinstance(cls, type) and issubclass(cls, bases)}
    assert set(map(type, tried)) == built_in - set(bases)


@pytest.mark.parametrize("numbers", TOLERANCE)
def test_all_models_and_tags_at_once(numbers):
    assert step_errors(mixed(numbers, 0), numbers=numbers).max() < TOLERANCE[numbers]


@pytest.mark.parametrize("numbers", TOLERANCE)
def test_boards_compute_the_same_through_the_bus(numbers):
    net = on_boards(mixed(numbers, 2), 3)
    apart, together = compiled(net, numbers=numbers), compiled(net, numbers=numbers, boards=False)
    for row in readings(30, 1):
        assert np.array_equal(apart.step(row), together.step(row))
        assert apart.outputs() == together.outputs()


@pytest.mark.parametrize("numbers", TOLERANCE)
def test_each_transfer_function_over_its_range(numbers):
    net = icone.Network()
    net.add_neuron("x", role="sensor")
    for k, transfer in enumerate([*TRANSFERS, m.Threshold(0.25)]):
        for weight in 1, 8, 300:
            net.connect("x", net.add_neuron(f"y{k} {weight}", transfer=transfer), weight)
    python, c = icone.Controller(net), compiled(net, numbers=numbers)
    for x in np.arange(-65536, 65537, 256 - 3) / 65536:
        python.step([x])
        c.step(np.array([[x]]))
        # A float may put the table's last bit on the other side of a rounding.
        assert c.outputs() == pytest.approx(python.outputs, abs=min(TOLERANCE[numbers], 4e-5))


def test_spikes():
    net = chain(20.0, 0.02)
    net.edit(2, activation=m.Izhikevich(), transfer=m.Threshold())
    rows, c = np.ones((600, 1)), compiled(net, numbers="double")
    wanted = icone.Controller(net).run(rows)
    assert np.count_nonzero(wanted) >= 3
    assert np.allclose([c.step(row[None])[0] for row in rows], wanted, rtol=0, atol=1e-12)


def test_a_constraint_that_acts_while_running():
    net = icone.Network()
    net.add_neuron("out", role="motor")
    for name, model in ("a", m.Hebbian()), ("b", m.FixedPoint()), ("c", m.Weighted()):
        net.connect(net.add_neuron(name, role="sensor"), "out", 0.5, model=model)
    net.connect("out", "out", 0.5, enabled=False)
    net.constrain(net.everything(), WeightSum(2.0, while_running=True))
    assert step_errors(net, numbers="double").max() < 1e-12
    net.add_module("one", ["out"], board="one")
    net.add_module("two", ["a", "b", "c"], board="two")
    assert step_errors(net, numbers="double").max() < 1e-12


class Softsign(m.Transfer):
    default: float = 2.0

    @m.in_c(
        """
        const number x = self.default * activation; /* Not self.gain, nor 1.0. */
        return x / (1.0 + fabs(x));
        """,
        fixed="""
        const number x = multiply(self.default, activation);
        return divide(x, add(ONE, x < 0 ? -x : x));
        """,
    )
    def output(self, activation):
        return self.default * activation / (1 + abs(self.default * activation))


@pytest.mark.parametrize("numbers", TOLERANCE)
def test_an_own_model(numbers):
    net = random_network(0, transfers=[Softsign(), Softsign(default=0.5)])
    assert step_errors(net, numbers=numbers).max() < TOLERANCE[numbers]


class Steeper(m.Tanh):
    def output(self, activation):
        return 2 * activation


class Misspelt(m.Activation):
    @m.in_c("return neuron.totl;")
    def activation(self, neuron):
        return neuron.total


class Forgetting(m.Weighted):
    def learn(self, synapse):
        return 0.9 * synapse.weight


@pytest.mark.parametrize(
    ("id", "fields", "numbers", "message"),
    [
        (2, {"transfer": Steeper()}, "float", "neuron 'n2': Steeper.output has no C; "),
        (3, {"model": Forgetting()}, "float", "Forgetting.learn has no C; "),
        (2, {"activation": Misspelt()}, "float", "'neuron.totl'; valid: neuron.total"),
        (2, {"activation": m.Izhikevich()}, "fixed", "Izhikevich.activation has no C for fixed"),
        (3, {"model": m.Hebbian()}, "fixed", "Hebbian.learn has no C for fixed"),
    ],
)
def test_a_model_without_c_is_refused_by_name(id, fields, numbers, message):
    net = chain(1.0)
    net.edit(id, **fields)
    with pytest.raises(icone.IconeError, match=message):
        compiled(net, numbers=numbers)

"""What each built-in module must do, whatever values its parameters have."""

import math
from functools import partial

import numpy as np

from icone.control import Controller
from icone.network import Network
from icone.network.models import Ramp

NOISE = np.random.default_rng(0).uniform(-1, 1, (2, 300))
STAIRS = np.repeat(NOISE[0, :10], 30)


def respond(module, steps=0, scale=1.0, **inputs):
    """The module's outputs, between sensors and motors that pass values on unchanged."""
    net = Network()
    inside = [net.neurons[id] for id in net.members(net.insert(module, "m"))]
    for name in inputs:
        net.connect(net.add_neuron(name, role="sensor"), f"m/{name}", scale)
    for neuron in [neuron for neuron in inside if neuron.output_depth]:
        net.connect(neuron.id, net.add_neuron(f"motor{neuron.id}", role="motor", transfer=Ramp()))
    rows = np.column_stack(list(inputs.values())) if inputs else np.zeros((steps, 0))
    return Controller(net).run(rows).T


def value(module, name):
    return module.neuron(f"*/{name}").bias


def running(update, signal, state=0.0):
    return np.array([state := np.clip(update(state, x), -1, 1) for x in signal])


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-9)


def period(wave):
    rises = np.flatnonzero((wave[:-1] <= 0) & (wave[1:] > 0))
    assert len(rises) > 3
    assert 0.3 < np.abs(wave[rises[-2] :]).max() < 0.7
    return np.diff(rises).mean()


def oscillator(module):
    cosine, sine = respond(module, 1500)[:, 200:]
    nominal = math.tau / math.asin(module.synapse("*/cosine->*/sine").weight / 1.05)
    assert 8 - 1e-6 <= nominal <= 100 + 1e-6
    assert 0.99 * nominal < period(sine) < 1.08 * nominal
    assert np.corrcoef(np.gradient(sine), cosine)[0, 1] > 0.95


def adjustable_oscillator(module):
    waves = respond(module, pace=np.repeat([-1.0, 0.0, 1.0], 700))[1].reshape(3, -1)
    slow, fast = value(module, "slowest"), value(module, "fastest")
    expected = [slow, 2 / (1 / slow + 1 / fast), fast]
    np.testing.assert_allclose([period(wave[100:]) for wave in waves], expected, rtol=0.06)


def start_spike(module):
    steps = round(value(module, "duration"))
    assert steps >= 1
    close(respond(module, 300)[0], np.arange(300) < steps)


def gate(truth, module):
    a, b = NOISE
    close(respond(module, a=a, b=b)[0], np.where(truth(a > 0, b > 0), 1, -1))


def not_gate(module):
    close(respond(module, **{"in": NOISE[0]})[0], -np.sign(NOISE[0]))


def hysteresis(module):
    threshold = value(module, "threshold")
    inside, beyond = threshold - 0.001, threshold + 0.001
    signal = np.repeat([0, inside, beyond, 0, -inside, -beyond, 0], 10)
    close(respond(module, **{"in": signal})[0], np.repeat([-1, -1, 1, 1, 1, -1, -1], 10))


def flip_flop(module):
    set_, reset = NOISE - 0.8
    expected = running(lambda old, x: -1 if x[1] > 0 else 1 if x[0] > 0 else old, NOISE.T - 0.8, -1)
    close(respond(module, set=np.maximum(set_, -1), reset=np.maximum(reset, -1))[0], expected)


def neural_field(module):
    cues = np.zeros((8, 8, 100))
    for cell in range(8):
        cues[cell, cell, 20:25] = 1
    cues[:, :, 90:95] = -1
    inputs = {f"cell{cell}": cue.ravel() for cell, cue in enumerate(cues)}
    activity = respond(module, scale=3, **inputs).reshape(8, 8, 100)
    assert activity[:, :, 19].max() < 0.05
    bumps = sum(np.roll(np.eye(8), shift, axis=0) for shift in (-1, 0, 1))
    np.testing.assert_allclose(activity[:, :, 89], bumps, atol=0.1)


def low_pass(module):
    expected = 1 - np.exp(-np.arange(1, 201) / value(module, "time_constant"))
    close(respond(module, **{"in": np.ones(200)})[0], expected)


def rate_limiter(module):
    most = value(module, "max_change")
    expected = running(lambda old, x: old + np.clip(x - old, -most, most), STAIRS)
    close(respond(module, **{"in": STAIRS})[0], expected)


def differentiator(module):
    signal = NOISE[0].cumsum() / 100
    close(respond(module, **{"in": signal})[0], value(module, "gain") * np.diff(signal, prepend=0))


def integrator(module):
    expected = running(lambda old, x: old + value(module, "rate") * x, STAIRS)
    close(respond(module, **{"in": STAIRS})[0], expected)


def pid(module):
    kp, ki, kd = (value(module, name) for name in ("kp", "ki", "kd"))
    measured = STAIRS / 2 + NOISE[1] / 50
    error = 0.1 - measured
    terms = (
        kp * error + running(lambda old, x: old + ki * x, error) + kd * np.diff(error, prepend=0)
    )
    close(respond(module, target=np.full(300, 0.1), measured=measured)[0], terms.clip(-1, 1))


FUNCTIONS = {
    "and": partial(gate, np.logical_and),
    "or": partial(gate, np.logical_or),
    "xor": partial(gate, np.logical_xor),
    "not": not_gate,
    **{
        check.__name__: check
        for check in (
            *(oscillator, adjustable_oscillator, start_spike, hysteresis, flip_flop, neural_field),
            *(low_pass, rate_limiter, differentiator, integrator, pid),
        )
    },
}

"""Draws each built-in module's response into docs/images/modules. Run it with no arguments."""

from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

import icone
from icone.worlds import Floats
from icone.zoo.library import Library
from icone.zoo.modules import CATALOGUE

FOLDER = Path(__file__).parents[1] / "images" / "modules"
STEPS = 240


def stairs(*levels: float) -> Floats:
    return np.repeat(np.array(levels, float), STEPS // len(levels))


def pulses(*starts: int) -> Floats:
    return np.isin(np.arange(STEPS), np.add.outer(starts, np.arange(6))).astype(float)


WAVE = 0.7 * np.sin(np.arange(STEPS) / 18)
NOISE = np.random.default_rng(0).normal(0, 0.12, STEPS)
TWO_BITS = {"a": stairs(-1, 1, -1, 1), "b": stairs(-1, -1, 1, 1)}
CUES = {1: pulses(20), 5: pulses(140)}
INPUTS: dict[str, dict[str, Floats]] = {
    "adjustable_oscillator": {"pace": stairs(-1, 1)},
    "and": TWO_BITS,
    "or": TWO_BITS,
    "xor": TWO_BITS,
    "not": {"in": WAVE},
    "hysteresis": {"in": WAVE + NOISE},
    "flip_flop": {"set": pulses(20, 60, 190), "reset": pulses(110, 150)},
    "neural_field": {f"cell{n}": 3 * (CUES.get(n, 0) - pulses(110)) for n in range(8)},
    "low_pass": {"in": stairs(0, 0.7, -0.5) + NOISE},
    "rate_limiter": {"in": stairs(0, 1, -1, 0.3)},
    "differentiator": {"in": WAVE},
    "integrator": {"in": stairs(0, 0.3, 0, -0.5, 0, 1)},
    "pid": {"target": stairs(0, 0.2, 0.2, 0.2), "measured": stairs(0, 0, 0.2, 0.3)},
}


def respond(name: str, inputs: dict[str, Floats]) -> dict[str, Floats]:
    """Each output of the module at each step."""
    net = icone.Network()
    module = net.insert(Library()[name], "m")
    for port in inputs:
        net.connect(net.add_neuron(port, role="sensor"), f"m/{port}", 3)
    controller = icone.Controller(net)
    history = []
    for step in range(STEPS):
        controller.step([signal[step] / 3 for signal in inputs.values()])
        history.append(dict(controller.outputs))
    outputs = [net.neurons[id] for id in net.members(module) if net.neurons[id].output_depth]
    return {n.name.removeprefix("m/"): np.array([now[n.id] for now in history]) for n in outputs}


def draw(name: str) -> Figure:
    inputs = INPUTS.get(name, {})
    outputs = respond(name, inputs)
    figure = Figure(figsize=(5.2, 2.0 if inputs else 1.3), layout="constrained")
    panels = {"in": inputs, "out": outputs} if inputs else {"out": outputs}
    all_axes = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    for axes, (side, signals) in zip(all_axes, panels.items(), strict=True):
        if name == "neural_field":
            rows = np.array(list(signals.values()))
            axes.imshow(
                rows / rows.max(), aspect="auto", cmap="RdBu", vmin=-1, interpolation="none"
            )
            axes.set(ylabel=f"cell {side}", yticks=[0, 7])
            continue
        for (label, signal), line in zip(signals.items(), ["-", "--"], strict=False):
            colour = "tab:blue" if side == "out" else "0.4"
            axes.plot(signal, line, color=colour, linewidth=1.2, label=label)
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
        axes.spines[["top", "right"]].set_visible(False)
    all_axes[-1].set_xlabel("step")
    return figure


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    with rc_context({"font.size": 8, "svg.fonttype": "none", "svg.hashsalt": "icone"}):
        for name in CATALOGUE:
            draw(name).savefig(FOLDER / f"{name}.svg", metadata={"Date": None, "Creator": None})

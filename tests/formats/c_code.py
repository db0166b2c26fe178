"""Comparing exported C with `Controller`."""

import shutil
import subprocess

import numpy as np
import pytest

import icone
from icone.evolution.trials import line_up
from icone.formats.c import CompiledC
from icone.formats.c.compiled import STRICT
from icone.network.genome import Genome
from icone.worlds import Rollout

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
FUSSY = ("-Wconversion", "-Wdouble-promotion", "-Wshadow", "-Wundef", "-Wmissing-prototypes")


def compiled(net, **options):
    return CompiledC(net, flags=("-O0", *FUSSY), **options)


def step_errors(net, steps=20, **options):
    """For each step, the largest error of a command or an output, the latter relative above 1.

    Both sides begin each step with the same outputs: their own, and at times random ones.
    What models keep in their memory is not made equal again.
    """
    python, c, rng = icone.Controller(net), compiled(net, **options), np.random.default_rng(0)
    errors = []
    for step in range(steps):
        outputs = python.outputs
        if step % 4 == 3:
            outputs = dict(zip(outputs, rng.uniform(-1, 1, len(outputs)), strict=True))
        if step:
            c.set_outputs(0, outputs)
            python.set_outputs(c.outputs())
        readings = rng.integers(-78_000, 78_000, len(python.sensors)) / 65536
        motors = np.abs(python.step(readings) - c.step(readings[None])[0])
        wanted = python.outputs
        off = [abs(x - wanted[id]) / max(1, abs(wanted[id])) for id, x in c.outputs().items()]
        errors.append(np.max([0, *motors, *off]))
    return np.array(errors)


def as_network(genome: Genome) -> icone.Network:
    return icone.Network(genome.elements())


def on_boards(genome: Genome, count: int) -> icone.Network:
    net = as_network(genome)
    for k in range(count):
        net.add_module(f"board{k}", list(genome.neurons)[k::count], board=f"B{k}")
    return net


def in_the_loop(task, net, trials=10, numbers="fixed"):
    """The outcomes of `Controller` and of the compiled C in the same fresh trials."""
    python = line_up(task, [net], np.random.SeedSequence(2012).spawn(trials))
    c = python._replace(controllers=CompiledC(net, task, trials, numbers=numbers))
    return Rollout(*python).run(), Rollout(*c).run()


def run_program(folder, main, *sources, flags=()):
    """Compile `main` with the sources, run it, and return the numbers that it prints."""
    (folder / "main.c").write_text(main, encoding="utf-8")
    command = ["cc", *STRICT, *FUSSY, *flags, "main.c", *sources, "-o", "main", "-lm"]
    for step in command, [folder / "main"]:
        done = subprocess.run(step, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    return np.array(done.stdout.split(), float)

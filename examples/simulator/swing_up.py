"""Swing a pole up, in a simulator that is written in C. It needs a C compiler.

Run this file with Python, or for longer with `icone run swing_up.py`.
"""

import subprocess
from pathlib import Path

import icone

source, program = Path(__file__).with_name("cart.c"), Path("cart").resolve()
if not program.exists():
    subprocess.run(["cc", "-O2", source, "-o", program, "-lm"], check=True)

# The simulator gives the fitness: the pole's height, from 0 to 1, summed over ten seconds.
task = icone.ExternalTask(icone.Simulator.ask(program), steps=500, rate=50)
net = icone.Network.for_task(task)
experiment = icone.Experiment(task, net, strategy="cmaes", trials=2, generations=60)

if __name__ == "__main__":
    run = icone.evolve(experiment, generations=10, workers=1, report=False)
    print(f"On average the pole is {icone.score(run).fitness / 10:.0%} of the way up.")

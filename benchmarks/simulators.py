"""Steps through a pipe and a socket, against Gymnasium's environments in other processes.

icone's figures are whole trials of the example in C, with its controllers and physics.
Gymnasium's are its cart and pole with fixed actions, and no controller.
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

import icone
from benchmarks.table import Figure
from icone.evolution.trials import line_up

SOURCE = Path(__file__).parents[1] / "examples/simulator/cart.c"
SECONDS, REPEATS, MOST_PEER_PROCESSES = 0.2, 3, 16
PEER = "Gymnasium's AsyncVectorEnv"


def measure() -> list[Figure]:
    peers = {count: _peer_rate(count) for count in (1, MOST_PEER_PROCESSES)}
    with tempfile.TemporaryDirectory() as folder:
        cart = Path(folder, "cart")
        subprocess.run(["cc", "-O2", SOURCE, "-o", cart, "-lm"], check=True)
        piped = icone.Simulator.ask(cart)
        rates = {(f"pipe, {rows} at once", rows): _rate(piped, rows) for rows in (1, 16, 256)}
        with subprocess.Popen([cart, "--listen", "0"], stderr=subprocess.PIPE, text=True) as robot:
            try:
                listening = icone.Simulator.ask(address=robot.stderr.readline().split()[-1])
                rates["TCP on this machine, in turns", 1] = _rate(listening, 16)
            finally:
                robot.kill()
    return [
        Figure(f"Outside simulator, {work}", rate, peers.get(rows, np.nan), "steps/s", PEER)
        for (work, rows), rate in rates.items()
    ]


def _rate(simulator: icone.Simulator, rows: int) -> float:
    task = icone.ExternalTask(simulator, steps=1000, rate=50)
    net = icone.Network.for_task(task)
    # Gently, so that the cart stays on its track and every trial lasts.
    for sensor in task.sensors:
        net.connect(sensor, "force", -0.1 if sensor.startswith("cart") else 0.01)
    seeds = np.random.SeedSequence(0).spawn(rows)
    line_up(task, [net], seeds[:1]).run()
    return _best(lambda: int(line_up(task, [net], seeds).run().steps.sum()))


def _peer_rate(count: int) -> float:
    import gymnasium

    envs = gymnasium.make_vec("CartPole-v1", count, "async")
    envs.reset(seed=0)
    actions = np.ones(count, int)
    with closing(envs):
        return _best(lambda: len(envs.step(actions)[1]))


def _best(take_steps: Callable[[], int]) -> float:
    rates = []
    for _ in range(REPEATS):
        steps, began = 0, time.perf_counter()
        while (seconds := time.perf_counter() - began) < SECONDS:
            steps += take_steps()
        rates.append(steps / seconds)
    return max(rates)

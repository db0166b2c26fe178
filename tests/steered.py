"""Steering small runs in tests."""

import threading
import time
from contextlib import contextmanager

from small_experiments import QUIET

import icone
from icone.runs import messages

STRATEGIES = ["hybrid", "tournament", "cmaes", "niching", "nsga2"]

FILE = """
import numpy as np
import icone


class Follow(icone.SignalTask):
    sensors = ["in"]
    motors = ["out"]
    steps: int = 4
    gain: float = 0.5

    def reset(self, trials):
        trials.sensor("in")[:] = trials.uniform(-1, 1)

    def step(self, trials):
        trials.fitness -= np.abs(trials.motors[:, 0] - self.gain * trials.sensors[:, 0])


net = icone.Network.for_task(Follow())
net.connect("in", "out", 0.1)
experiment = icone.Experiment(Follow(), net, population=8, trials=2, generations=3)
"""


def steered(run, more=1, *, workers=1, **fields):
    """Send a change to a run at rest, resume it for `more` generations, and give the answer."""
    sent = icone.steer(run, **fields)
    assert sent.state == "waiting"
    icone.resume(run, generations=len(run.history) + more, **QUIET | {"workers": workers})
    return messages.answer(run.path, sent.id)


def wait_until(condition):
    deadline = time.monotonic() + 900
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@contextmanager
def paused_run(experiment, folder, **options):
    """Evolves in a thread, and is stopped at the end if need be."""
    options = QUIET | {"paused": True} | options
    thread = threading.Thread(target=icone.evolve, args=(experiment, folder), kwargs=options)
    thread.start()
    wait_until(lambda: (folder / "run.sqlite").exists() or not thread.is_alive())
    run = icone.Run(folder)
    wait_until(lambda: run.status.state == "paused" or not thread.is_alive())
    try:
        yield run
    finally:
        if run.status.alive:
            messages.send(folder, "stop")
        thread.join()


def step(run, count=1):
    for _ in range(count):
        icone.steer(run, "step")

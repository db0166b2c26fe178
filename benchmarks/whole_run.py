"""Whole runs of `chain-enforced`, from the command's start to its end, beside their peers."""

import json
import math
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import loky
import mujoco
import neat
import numpy as np

import icone
from benchmarks.neat_peer import neat_twin
from benchmarks.table import Figure
from icone.evolution.trials import line_up
from icone.worlds import Rollout

CORES = loky.cpu_count()
UNIT = "steps/s"
THESIS = "--set preset=thesis"
PLANAR_RUNS = {"default search": "--generations 60", "thesis's preset": THESIS}


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _run(folder / "warm", "--generations 1 --set population=4")  # Caches the kernels.
        in_mujoco = _run(folder / "mujoco", f"{THESIS} --generations 40 --set engine=mujoco")
        with ProcessPoolExecutor(CORES) as pool:
            runs = [folder / "mujoco"] * CORES
            bare, peer = sum(pool.map(_bare_mujoco, runs)), sum(pool.map(_neat_and_mujoco, runs))
        figures = [Figure("A whole run in MuJoCo", in_mujoco, bare, UNIT, "bare MuJoCo", "0.75")]
        for number, (search, options) in enumerate(PLANAR_RUNS.items()):
            work, rate = f"A whole run, {search}", _run(folder / f"all-{number}", options)
            alone = _run(folder / f"one-{number}", f"{options} --workers 1")
            figures += [
                Figure(work, rate, bare, UNIT, "bare MuJoCo", "8"),
                Figure(work, rate, peer, UNIT, "neat-python driving MuJoCo", "30"),
                Figure(f"{work}, {CORES} workers", rate, alone, UNIT, "one worker", "1.7 for 2"),
            ]
    return figures


def _run(folder: Path, options: str) -> float:
    """The steps of evolution per second of the command: start-up, scoring and report included."""
    command = [sys.executable, "-m", "icone", "run", "chain-enforced", "--json", *options.split()]
    began = time.perf_counter()
    done = subprocess.run([*command, "--out", folder], capture_output=True, check=True)
    return json.loads(done.stdout)["steps"] / (time.perf_counter() - began)


def _bare_mujoco(folder: Path) -> float:
    """Only the time inside `Batch.step`, while networks from all through the run drive it."""
    run = icone.Run(folder)
    networks = [run.network(generation, 7) for generation in range(len(run.history))]
    rollout = Rollout(*line_up(run.experiment().task, networks, np.random.SeedSequence(0).spawn(3)))
    batch, seconds = rollout.engine._batch, []
    step = batch.step

    def timed(*arguments):
        began = time.perf_counter()
        step(*arguments)
        seconds.append(time.perf_counter() - began)

    batch.step = timed
    return rollout.run().steps.sum() / math.fsum(seconds)


def _neat_and_mujoco(folder: Path, steps: int = 30_000) -> float:
    """The run's champion in neat-python, in a plain loop that computes no fitness."""
    run = icone.Run(folder)
    network = neat.nn.RecurrentNetwork.create(*neat_twin(run.champion))
    chain = run.experiment().task.world
    model = chain.model().__copy__()
    data, joints = mujoco.MjData(model), model.actuator_trnid[:, 0]
    places, (low, high) = model.jnt_qposadr[joints], model.jnt_range[joints].T
    middle, half = (low + high) / 2, (high - low) / 2
    began = time.perf_counter()
    for step in range(steps):
        if step % 1500 == 0:
            mujoco.mj_resetData(model, data)
            network.reset()
        motors = np.array(network.activate(((data.qpos[places] - middle) / half).tolist()))
        data.ctrl[:] = middle + half * motors[0::2]
        strength = chain.max_torque * np.maximum(motors[1::2], 0)
        model.actuator_forcerange[:, 0], model.actuator_forcerange[:, 1] = -strength, strength
        mujoco.mj_step(model, data)
    return steps / (time.perf_counter() - began)

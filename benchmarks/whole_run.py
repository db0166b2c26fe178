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


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for engine in "planar", "mujoco":  # Fills the cache of compiled kernels.
            _run(folder / f"warm-{engine}", engine, 1, CORES, "--set", "population=4")
        in_mujoco = _run(folder / "mujoco", "mujoco", 40, CORES)
        planar = _run(folder / "planar", "planar", 150, CORES)
        alone = _run(folder / "alone", "planar", 150, 1)
        with ProcessPoolExecutor(CORES) as pool:
            runs = [folder / "mujoco"] * CORES
            bare, peer = sum(pool.map(_bare_mujoco, runs)), sum(pool.map(_neat_and_mujoco, runs))
    work = "A whole run"
    return [
        Figure(f"{work} in MuJoCo", in_mujoco, bare, UNIT, "bare MuJoCo", "0.75"),
        Figure(f"{work}, planar", planar, bare, UNIT, "bare MuJoCo", "8"),
        Figure(f"{work}, planar", planar, peer, UNIT, "neat-python driving MuJoCo", "30"),
        Figure(f"{work}, planar, {CORES} workers", planar, alone, UNIT, "one worker", "1.7 for 2"),
    ]


def _run(folder: Path, engine: str, generations: int, workers: int, *more: str) -> float:
    """The steps of evolution per second of the command: start-up, scoring and report included."""
    options = f"--set engine={engine} --generations {generations} --workers {workers} --json"
    options += " --set preset=thesis"
    command = [sys.executable, "-m", "icone", "run", "chain-enforced", *options.split(), *more]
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

"""The planar engine against bare MuJoCo stepping, on the same random commands."""

import time
from importlib.resources import files

import numpy as np
from mujoco.batch import Batch

from benchmarks.table import Figure
from icone.worlds import Robot, World
from icone.worlds.planar import PlanarEngine
from icone.zoo.chain import ClosedChain, Track

ROWS, STEPS, HOLD, PERIOD = 80, 300, 15, 0.01
GYMNASIUM = files("gymnasium") / "envs/mujoco/assets"


def measure() -> list[Figure]:
    # The first bar stands where the ring soon meets it.
    worlds: dict[str, World] = {
        f"chain of {plates} plates": ClosedChain(plates=plates, track=Track(run_up=0.02 * plates))
        for plates in (10, 20)
    }
    for name in "hopper", "walker2d", "half_cheetah":
        worlds[name] = Robot(GYMNASIUM / f"{name}.xml")
    return [
        Figure(f"Physics, {name}", *_rates(world), "control steps/s", "MuJoCo's Batch.step")
        for name, world in worlds.items()
    ]


def _rates(world: World) -> tuple[float, float]:
    engine = PlanarEngine(world.model(), ROWS, PERIOD)
    world.arrange(engine, [np.random.default_rng(row) for row in range(ROWS)])
    batch = Batch(engine.model, ROWS, nthread=1)
    batch.bind("qpos")[:] = engine.joint_positions
    batch.expand("geom_pos")[:] = engine.parameter("geom_pos")
    batch.set_const()
    engine.start()

    active, substeps = np.ones(ROWS, bool), round(PERIOD / engine.model.opt.timestep)
    return (
        _rate(engine.commands, lambda: engine.step(active)),
        _rate(batch.bind("ctrl"), lambda: batch.step(active, substeps)),
    )


def _rate(commands, step) -> float:
    random, start = np.random.default_rng(0), time.process_time()
    for _ in range(STEPS // HOLD):
        commands[:] = random.uniform(-1, 0.7, commands.shape)
        for _ in range(HOLD):
            step()
    return ROWS * STEPS / (time.process_time() - start)

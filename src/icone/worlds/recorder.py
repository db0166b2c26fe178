"""Running trials while keeping every step."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icone.worlds.any_task import AnyTask
from icone.worlds.arrays import Floats
from icone.worlds.engine import Engine
from icone.worlds.mjcf import geom_types, names
from icone.worlds.outcome import Outcome
from icone.worlds.recording import Recording
from icone.worlds.rollout import Controllers, Rollout
from icone.worlds.rotations import rotation_matrices
from icone.worlds.task import Task


def record(
    task: AnyTask,
    controllers: Controllers,
    seeds: Sequence[np.random.SeedSequence],
    body: ArrayLike | None = None,
) -> tuple[Outcome, Recording]:
    """Run trials exactly as `Rollout.run` does, and keep all that an animation needs."""
    rollout = Rollout(task, controllers, seeds, body)
    trials = rollout.trials
    engine = rollout.engine if isinstance(task, Task) else None
    frames = []
    running = True
    while running:
        poses = _poses(engine, trials.rows)
        sensed = trials.sensors.copy()
        running = rollout.step()
        frames.append((sensed, trials.motors.copy(), *poses))
    outcome = rollout.run()

    held = np.minimum(np.arange(len(frames))[:, None], np.maximum(outcome.steps - 1, 0))
    sensors, motors, positions, rotations = (
        np.stack(series)[held, np.arange(trials.rows)] for series in zip(*frames, strict=True)
    )
    bare = Recording(
        time=np.arange(len(frames), dtype=np.float64) * trials.dt,
        steps=outcome.steps,
        sensor_names=trials.sensor_names,
        sensors=sensors,
        motor_names=trials.motor_names,
        motors=motors,
        body_names=(),
        body_positions=positions,
        body_rotations=rotations,
        geom_names=(),
        geom_types=(),
        geom_static=np.zeros(0, bool),
        geom_sizes=np.zeros((trials.rows, 0, 3)),
        geom_colours=np.zeros((trials.rows, 0, 4)),
        geom_positions=positions[:, :, :0],
        geom_rotations=rotations[:, :, :0],
    )
    return outcome, bare if engine is None else _with_geometry(bare, engine)


def _poses(engine: Engine | None, rows: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    if engine is None:
        return np.zeros((rows, 0, 3), np.float32), np.zeros((rows, 0, 3, 3), np.float32)
    return engine.body_positions.astype(np.float32), engine.body_rotations.astype(np.float32)


def _with_geometry(bare: Recording, engine: Engine) -> Recording:
    model = engine.model
    carriers = bare.body_rotations[:, :, model.geom_bodyid]
    offsets = carriers @ engine.parameter("geom_pos").astype(np.float32)[..., None]
    turns = rotation_matrices(engine.parameter("geom_quat")).astype(np.float32)
    return replace(
        bare,
        body_names=tuple(names(model, "body")),
        geom_names=tuple(names(model, "geom")),
        geom_types=geom_types(model),
        geom_static=model.body_dofnum[model.body_weldid[model.geom_bodyid]] == 0,
        geom_sizes=engine.parameter("geom_size").copy(),
        geom_colours=_colours(engine),
        geom_positions=bare.body_positions[:, :, model.geom_bodyid] + offsets[..., 0],
        geom_rotations=carriers @ turns,
    )


def _colours(engine: Engine) -> Floats:
    """A material gives the colour of a geom that has none of its own."""
    colours, materials = engine.parameter("geom_rgba").astype(float), engine.model.geom_matid
    plain = (materials >= 0) & (engine.model.geom_rgba == (0.5, 0.5, 0.5, 1)).all(axis=1)
    colours[:, plain] = engine.parameter("mat_rgba")[:, materials[plain]]
    return colours

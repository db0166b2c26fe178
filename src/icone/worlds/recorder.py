"""Running trials while keeping every step."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icone.worlds.any_task import AnyTask
from icone.worlds.arrays import Floats
from icone.worlds.engine import Figure
from icone.worlds.mjcf import geom_types, names
from icone.worlds.outcome import Outcome, joined
from icone.worlds.recording import Recording, side_by_side
from icone.worlds.rollout import Controllers, Rollout
from icone.worlds.rotations import rotation_matrices
from icone.worlds.turns import in_turns


def record(
    task: AnyTask,
    controllers: Controllers,
    seeds: Sequence[np.random.SeedSequence],
    body: ArrayLike | None = None,
) -> tuple[Outcome, Recording]:
    """Run trials exactly as `run_trials` does, and keep all that an animation needs."""
    outcomes, recordings = zip(*in_turns(task, controllers, seeds, body, _recorded), strict=True)
    return joined(outcomes), side_by_side(recordings)


def _recorded(rollout: Rollout) -> tuple[Outcome, Recording]:
    trials = rollout.trials
    figure = rollout.figure()
    frames = []
    running = True
    while running:
        poses = _poses(figure, trials.rows)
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
    return outcome, bare if figure is None else _with_geometry(bare, figure)


def _poses(figure: Figure | None, rows: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    if figure is None:
        return np.zeros((rows, 0, 3), np.float32), np.zeros((rows, 0, 3, 3), np.float32)
    return figure.body_positions.astype(np.float32), figure.body_rotations.astype(np.float32)


def _with_geometry(bare: Recording, figure: Figure) -> Recording:
    model = figure.model
    carriers = bare.body_rotations[:, :, model.geom_bodyid]
    turns = rotation_matrices(figure.parameter("geom_quat")).astype(np.float32)
    # A mesh's own frame is not in the middle of the box around it.
    meshes = np.array([kind == "mesh" for kind in geom_types(model)], bool)[:, None]
    middles = turns @ (meshes * model.geom_aabb[:, :3])[..., None]
    offsets = carriers @ (figure.parameter("geom_pos")[..., None] + middles).astype(np.float32)
    return replace(
        bare,
        body_names=tuple(names(model, "body")),
        geom_names=tuple(names(model, "geom")),
        geom_types=geom_types(model),
        geom_static=model.body_dofnum[model.body_weldid[model.geom_bodyid]] == 0,
        geom_sizes=np.where(meshes, model.geom_aabb[:, 3:], figure.parameter("geom_size")),
        geom_colours=colours_of(figure),
        geom_positions=bare.body_positions[:, :, model.geom_bodyid] + offsets[..., 0],
        geom_rotations=carriers @ turns,
    )


def colours_of(figure: Figure) -> Floats:
    """A material gives the colour of a geom that has none of its own."""
    colours, materials = figure.parameter("geom_rgba").astype(float), figure.model.geom_matid
    plain = (materials >= 0) & (figure.model.geom_rgba == (0.5, 0.5, 0.5, 1)).all(axis=1)
    colours[:, plain] = figure.parameter("mat_rgba")[:, materials[plain]]
    return colours

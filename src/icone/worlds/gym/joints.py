"""What the observations and actions of a MuJoCo environment stand for in its model."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

import mujoco
import numpy as np
from gymnasium import Env, spaces

from icone.worlds.gym.observations import Entry, random_walk
from icone.worlds.mjcf import joint_name
from icone.worlds.neurons import Command, Reading
from icone.worlds.robot_neurons import actuator_motors

TURNING_SPEED, SLIDING_SPEED = 10.0, 5.0
POSE_REACH = 0.5
"""From the start pose: in metres of height, and in a quaternion, where it is a turn of 60°."""
_FREE_POSITIONS = "x", "y", "height", "quat_w", "quat_x", "quat_y", "quat_z"
_FREE_SPEEDS = "speed_x", "speed_y", "speed_z", "turn_x", "turn_y", "turn_z"
_PER_BODY = {
    "cinert": [f"inertia{part}" for part in range(10)],
    "cvel": [f"motion{part}" for part in range(6)],
    "cfrc_ext": [f"contact{part}" for part in range(6)],
}
EXTRAS = "*/inertia?", "*/motion?", "*/contact?", "*/effort"
"""Patterns for what follows the positions and velocities in the ant and the humanoid."""
_Joint = mujoco.mjtJoint


def commands(env: Env[Any, Any]) -> list[Command]:
    """One for each action, or none if the actions are not the model's controls."""
    inner: Any = env.unwrapped
    own = env.action_space is inner.action_space and isinstance(env.action_space, spaces.Box)
    if not own or env.action_space.shape != (inner.model.nu,):
        return []
    return list(actuator_motors(inner.model, inner.model.qpos0, None))


def recognised(env: Env[Any, Any]) -> dict[int, Reading | Entry]:
    """By place in the observation. No environment declares them all, so values are compared."""
    inner: Any = env.unwrapped
    known = list(_candidates(inner.model))
    observed, states = [], []
    for observation in random_walk(env, steps=8, longest=2):
        qpos = inner.data.qpos
        observed.append(observation)
        states.append(np.concatenate([qpos, inner.data.qvel, np.sin(qpos), np.cos(qpos)]))
    found: dict[int, Reading | Entry] = dict(_declared_extras(inner, len(observed[0])))
    seen, true = np.array(observed), np.array(states)
    # The second round compares only the starts, which are slow: some environments clip speeds.
    for rows in slice(None), slice(None, None, 2):
        for column, meaning in zip(true[rows].T, known, strict=True):
            if np.ptp(column) and meaning not in found.values():
                equal = np.isclose(seen[rows].T, column, rtol=1e-6, atol=0).all(axis=1)
                if places := [p for p in np.flatnonzero(equal).tolist() if p not in found]:
                    found[places[0]] = meaning
    return found


def _candidates(model: mujoco.MjModel) -> Iterator[Reading | Entry]:
    """For `qpos`, `qvel`, and the sines and cosines of `qpos`."""
    positions = [reading for joint in range(model.njnt) for reading in _positions(model, joint)]
    yield from positions
    for joint in range(model.njnt):
        yield from _speeds(model, joint)
    for function, reading in product(("sine", "cosine"), positions):
        yield Entry(f"{reading.name.removesuffix('/angle')}/{function}", -1.0, 1.0)


def _positions(model: mujoco.MjModel, joint: int) -> Iterator[Reading]:
    name, kind = joint_name(model, joint), _Joint(int(model.jnt_type[joint]))
    rest = model.qpos0[model.jnt_qposadr[joint] :].tolist()
    if kind in (_Joint.mjJNT_FREE, _Joint.mjJNT_BALL):
        for part, end in enumerate(_FREE_POSITIONS[3 * (kind == _Joint.mjJNT_BALL) :]):
            half = 1.0 if end in ("x", "y") else POSE_REACH
            low, high = rest[part] - half, rest[part] + half
            yield Reading(f"{name}/{end}", "joint_positions", joint, low, high, part)
        return
    end, half = ("angle", math.pi) if kind == _Joint.mjJNT_HINGE else ("position", 1.0)
    low, high = rest[0] - half, rest[0] + half
    if model.jnt_limited[joint]:
        low, high = model.jnt_range[joint].tolist()
    yield Reading(f"{name}/{end}", "joint_positions", joint, low, high)


def _speeds(model: mujoco.MjModel, joint: int) -> Iterator[Reading]:
    name, kind = joint_name(model, joint), _Joint(int(model.jnt_type[joint]))
    ends = {_Joint.mjJNT_FREE: _FREE_SPEEDS, _Joint.mjJNT_BALL: _FREE_SPEEDS[3:]}
    for part, end in enumerate(ends.get(kind, ["velocity"])):
        slides = kind == _Joint.mjJNT_SLIDE or end.startswith("speed")
        most = SLIDING_SPEED if slides else TURNING_SPEED
        yield Reading(f"{name}/{end}", "joint_velocities", joint, -most, most, part)


def _declared_extras(inner: Any, size: int) -> Iterator[tuple[int, Entry]]:
    model, names = inner.model, list[str | None]()
    bodies = [model.body(body).name or f"body{body}" for body in range(1, model.nbody)]
    for block, count in getattr(inner, "observation_structure", {}).items():
        labels = [f"{body}/{end}" for body, end in product(bodies, _PER_BODY.get(block, ()))]
        if block == "qfrc_actuator":
            labels = [f"{joint_name(model, joint)}/effort" for joint in model.dof_jntid[6:]]
        if block != "skipped_qpos":
            names += labels if len(set(labels)) == count else [None] * count
    if len(names) == size:
        yield from ((place, Entry(name)) for place, name in enumerate(names) if name)

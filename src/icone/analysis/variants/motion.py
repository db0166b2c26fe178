"""Measures of a trial's shape, rhythm and speed. Lengths are relative to the robot's size."""

import math
from collections.abc import Callable
from functools import wraps

import numpy as np

from icone.analysis.animation.scene import actors, frame_count
from icone.worlds import Floats, Integers, Recording

SETTLING = 0.2
"""The share of a trial that is left out at its start."""
FAINT = 0.005
"""A movement this small, of the robot's size or in a motor's value, has no rhythm."""
SLOWEST = 0.05
"""Sizes a second. All that is slower counts as standing."""
STRIDE_SECONDS = 0.2
_POSES = 200


def _of_a_robot(measure: Callable[[Recording, int], float]) -> Callable[[Recording, int], float]:
    @wraps(measure)
    def guarded(recording: Recording, trial: int) -> float:
        return measure(recording, trial) if actors(recording, trial) else math.nan

    return guarded


@_of_a_robot
def roundness(recording: Recording, trial: int) -> float:
    """The robot's width over its length, along its own two longest axes."""
    spreads = np.linalg.svd(_poses(recording, trial), compute_uv=False)
    return float(np.median(spreads[:, 1] / (spreads[:, 0] + 1e-12)))


@_of_a_robot
def ruggedness(recording: Recording, trial: int) -> float:
    """How much its outline departs from an ellipse: 0 for a wheel, about 0.3 for a star."""
    whitened = np.linalg.svd(_poses(recording, trial), full_matrices=False)[0][..., :2]
    radii = np.linalg.norm(whitened, axis=2)
    return float(np.median(radii.std(axis=1) / radii.mean(axis=1)))


@_of_a_robot
def speed(recording: Recording, trial: int) -> float:
    """From its first place to its last, in sizes a second."""
    frames, path = _settled(recording, trial), _path(recording, trial)
    seconds = recording.time[frames[-1]] - recording.time[frames[0]]
    return max(SLOWEST, float(np.linalg.norm(path[-1] - path[0]) / seconds) if seconds else 0.0)


@_of_a_robot
def surge(recording: Recording, trial: int) -> float:
    """The deviation of its velocity over its mean speed: 0 when steady, 1 in fits and starts."""
    path, lag = _path(recording, trial), int(np.searchsorted(recording.time, STRIDE_SECONDS))
    if not 0 < lag < len(path):
        return 0.0
    strides = np.linalg.norm(path[lag:] - path[:-lag], axis=1) / recording.time[lag]
    return float(strides.std() / max(strides.mean(), SLOWEST))


def rhythm(recording: Recording, trial: int) -> float:
    """The typical frequency at which the robot deforms, or without one, of the motors.

    A mean over the spectrum, because its highest peak can jump between harmonics.
    """
    frames = _settled(recording, trial)
    if len(frames) < 2:
        return math.nan
    if actors(recording, trial):
        signals = np.linalg.norm(_ends(recording, trial, frames), axis=2) / _size(recording, trial)
    else:
        signals = np.nan_to_num(recording.motors[frames, trial])
    tapered = (signals - signals.mean(axis=0)) * np.hanning(len(frames) + 2)[1:-1, None]
    power = (abs(np.fft.rfft(tapered, axis=0)[1:] / len(frames)) ** 2).mean(axis=1)
    power[0] += FAINT**2 / 4
    frequencies = np.fft.rfftfreq(len(frames), recording.time[1])[1:]
    return float(np.exp(np.average(np.log(frequencies), weights=power)))


def swing(recording: Recording, trial: int) -> float:
    """Without a robot, how far the motors move: their standard deviation over time."""
    if actors(recording, trial):
        return math.nan
    return float(recording.motors[_settled(recording, trial), trial].std(axis=0).mean())


def _settled(recording: Recording, trial: int) -> Integers:
    count = frame_count(recording, trial)
    return np.arange(int(SETTLING * count), count)


def _ends(recording: Recording, trial: int, frames: Integers) -> Floats:
    """Both ends of each solid, around their common centre, [frames, points, 3].

    The solids' middles would not do: those of a zigzag lie on a line.
    """
    geoms = actors(recording, trial)
    halves = np.zeros((len(geoms), 3))
    for half, geom in zip(halves, geoms, strict=True):
        size, kind = recording.geom_sizes[trial, geom], recording.geom_types[geom]
        if kind in ("capsule", "cylinder"):
            half[2] = size[1]
        else:
            # Within the side view, for a plate that is wider than it is long.
            sideways = abs(recording.geom_rotations[0, trial, geom, 1]) > 0.99
            axis = int(np.argmax(size * ~sideways))
            half[axis] = size[axis]
    middles = recording.geom_positions[:, trial][frames[:, None], geoms]
    turns = recording.geom_rotations[:, trial][frames[:, None], geoms]
    reaches = np.einsum("fgij,gj->fgi", turns, halves)
    points: Floats = np.concatenate([middles - reaches, middles + reaches], axis=1)
    points -= points.mean(axis=1, keepdims=True)
    return points


def _poses(recording: Recording, trial: int) -> Floats:
    frames = _settled(recording, trial)
    return _ends(recording, trial, np.random.default_rng(0).permutation(frames)[:_POSES])


def _size(recording: Recording, trial: int) -> float:
    """Its diameter at the start."""
    return 2 * float(np.linalg.norm(_ends(recording, trial, np.arange(1)), axis=2).max()) or 1.0


def _path(recording: Recording, trial: int) -> Floats:
    places = _settled(recording, trial)[:, None], actors(recording, trial)
    path: Floats = recording.geom_positions[:, trial][places].mean(axis=1, dtype=float)[:, :2]
    return path / _size(recording, trial)

"""What happened in some trials, with enough geometry to draw it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icone.worlds.arrays import Floats, Integers, Mask

_BY_FRAME = (
    "sensors", "motors", "body_positions", "body_rotations", "geom_positions", "geom_rotations"
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Recording:
    """One frame per control step: the poses and sensors before it, and the motors during it.

    A trial that stopped early repeats its last frame. Lengths are in metres and z is up.
    A point `p` of a body or geom lies at `position + rotation @ p` in the world.
    """

    time: Floats
    """Seconds, [frames]."""
    steps: Integers
    """How many frames each trial lasted, [trials]."""
    sensor_names: tuple[str, ...]
    sensors: Floats
    """[frames, trials, sensors]"""
    motor_names: tuple[str, ...]
    motors: Floats
    """[frames, trials, motors]"""
    body_names: tuple[str, ...]
    body_positions: NDArray[np.float32]
    """[frames, trials, bodies, 3]"""
    body_rotations: NDArray[np.float32]
    """[frames, trials, bodies, 3, 3]"""
    geom_names: tuple[str, ...]
    geom_types: tuple[str, ...]
    """MuJoCo's names: plane, hfield, sphere, capsule, ellipsoid, cylinder, box, mesh or sdf."""
    geom_static: Mask
    """Whether a geom is scenery, which never moves during a trial, [geoms]."""
    geom_sizes: Floats
    """As in MuJoCo, [trials, geoms, 3].

    A box has half-lengths, and a mesh those of the box around it. A capsule or cylinder has its
    radius and its half-length along z. A plane faces along its z axis and is unbounded.
    """
    geom_colours: Floats
    """Red, green, blue and opacity, from 0 to 1, [trials, geoms, 4]. Opacity 0 is not drawn."""
    geom_positions: NDArray[np.float32]
    """[frames, trials, geoms, 3]"""
    geom_rotations: NDArray[np.float32]
    """[frames, trials, geoms, 3, 3]"""

    def save(self, path: Path | str) -> None:
        """Write an .npz file with one plain array per field."""
        arrays = {field.name: np.asarray(getattr(self, field.name)) for field in fields(self)}
        with Path(path).open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)


def side_by_side(recordings: Sequence[Recording]) -> Recording:
    """Trials of one task that were recorded in turns, as if they had run at once."""
    longest = max(recordings, key=lambda each: len(each.time))
    if len(recordings) == 1:
        return longest
    frames = np.arange(len(longest.time))
    arrays: dict[str, Any] = {}
    for name in "steps", "geom_sizes", "geom_colours":
        arrays[name] = np.concatenate([getattr(each, name) for each in recordings])
    for name in _BY_FRAME:
        held = [getattr(each, name).take(frames, axis=0, mode="clip") for each in recordings]
        arrays[name] = np.concatenate(held, axis=1)
    return replace(longest, **arrays)

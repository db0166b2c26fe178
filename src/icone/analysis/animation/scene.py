"""One trial as a camera sees it. The page and the video both draw this."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from icone.analysis.animation.marks import Label, grid, ruler
from icone.analysis.animation.solids import Patch, Solid, solid_of
from icone.errors import IconeError
from icone.worlds import Floats, Recording

TONES = {
    "sky": "#f7f9fb",
    "ground": "#e2e4e0",
    "line": "#c9ccc7",
    "shadow": "#c4c7c2",
    "mark": "#667080",
}
_FAR = 1e4
"""Metres from the origin. A robot beyond this has blown up, and its trial is cut there."""


@dataclass(frozen=True)
class Scene:
    """The camera is orthographic and only pans, so the scenery is projected once."""

    time: Floats
    solids: list[Solid]
    positions: Floats
    """[frames, solids, 3], in the world."""
    rotations: Floats
    """[frames, solids, 3, 3]"""
    view: Floats
    """Rows: the camera's right, its up, and the direction to the viewer."""
    camera: Floats
    """The middle of the picture, right and up, [frames, 2]."""
    span: float
    """The picture's height in metres."""
    floor: float | None
    """The height on which shadows fall, if they do."""
    backdrop: list[Patch]
    labels: list[Label]

    def robot(self, frame: int) -> Iterator[Patch]:
        """The shadows, then the solids from the farthest to the nearest."""
        poses = zip(self.solids, self.positions[frame], self.rotations[frame], strict=True)
        ordered = sorted(poses, key=lambda pose: float(pose[1] @ self.view[2]) + pose[0].radius)
        placed = [(solid, at + solid.vertices @ turn.T) for solid, at, turn in ordered]
        for solid, vertices in placed if self.floor is not None else ():
            # Not quite flat, so that the faces keep their sides.
            flattened = vertices * (1, 1, 1e-3) + (0, 0, self.floor)
            for patch in solid.patches(flattened @ self.view.T):
                yield patch._replace(colour="shadow")
        for solid, vertices in placed:
            yield from solid.patches(vertices @ self.view.T)


def frame_count(recording: Recording, trial: int) -> int:
    """How many frames of a trial there are to show."""
    if not 0 <= trial < len(recording.steps):
        raise IconeError(f"unknown trial {trial}; valid: 0 to {len(recording.steps) - 1}")
    sound = (abs(recording.geom_positions[:, trial]) < _FAR).all(axis=(1, 2))
    return max(1, min(int(recording.steps[trial]), int(np.cumprod(sound).sum())))


def actors(recording: Recording, trial: int) -> list[int]:
    """The geoms that move and can be seen."""
    moving = ~recording.geom_static & (recording.geom_colours[trial, :, 3] > 0)
    return [int(geom) for geom in np.flatnonzero(moving)]


def scene(recording: Recording, trial: int, fps: float, most_frames: int) -> Scene:
    """Evenly spaced frames, at no more than `fps` a second."""
    count, geoms = frame_count(recording, trial), actors(recording, trial)
    wanted = min(count, most_frames, math.ceil(recording.time[count - 1] * fps) + 1)
    frames = np.arange(0, count, max(1, math.ceil((count - 1) / max(wanted - 1, 1))))
    time = recording.time[frames]
    positions, rotations = (
        series[frames, trial][:, geoms].astype(float)
        for series in (recording.geom_positions, recording.geom_rotations)
    )
    solids = [_solid(recording, trial, geom) for geom in geoms]
    path = positions.mean(axis=1)
    lengths = [np.linalg.norm(s.vertices, axis=1).max() + s.radius for s in solids]
    reach = float((np.linalg.norm(positions - path[:, None], axis=2) + lengths).max())

    planar = _is_planar(positions, reach)
    view, span = (_view(0, 0), 2.3 * reach) if planar else (_view(20, 28), 2.8 * reach)
    ground = _ground(recording, trial)
    level = float(path[:, 2].min() - reach) if ground is None else ground
    camera = _smoothed(path, time) @ view[:2].T
    if planar:
        # The ground line stays put until the robot would leave the picture.
        top = _smoothed(path[:, 2:], time)[:, 0] + reach - 0.5 * span
        camera[:, 1] = np.maximum(level + 0.36 * span, top)
    marks, labels = (ruler if planar else grid)(path, view, span, level)
    low, high = camera.min(axis=0) - 4 * span, camera.max(axis=0) + 4 * span
    high[1] = level if planar else high[1]
    earth = Patch(np.array([low, (high[0], low[1]), high, (low[0], high[1])]), "ground")
    scenery = list(_scenery(recording, trial, view, float(abs(path).max()) + 6 * span))
    backdrop = [*scenery, earth, *marks] if planar else [earth, *marks, *scenery]
    floor = None if planar else ground
    return Scene(time, solids, positions, rotations, view, camera, span, floor, backdrop, labels)


def _solid(recording: Recording, trial: int, geom: int) -> Solid:
    size, colour = recording.geom_sizes[trial, geom], recording.geom_colours[trial, geom]
    return solid_of(recording.geom_types[geom], size, colour)


def _is_planar(positions: Floats, reach: float) -> bool:
    """Whether a side view shows all: the robot is flat along y, and hardly moves that way."""
    depth = np.quantile(np.ptp(positions[..., 1], axis=1), 0.95)
    _, sideways, upwards = np.ptp(positions, axis=0).max(axis=0)
    return bool(depth < 0.2 * reach and sideways <= min(0.5 * reach, upwards + 0.01 * reach))


def _view(turn: float, tilt: float) -> Floats:
    turn, tilt = math.radians(turn), math.radians(tilt)
    right = np.array([math.cos(turn), math.sin(turn), 0])
    back = np.array([right[1] * math.cos(tilt), -right[0] * math.cos(tilt), math.sin(tilt)])
    return np.stack([right, np.cross(back, right), back])


def _smoothed(path: Floats, time: Floats) -> Floats:
    """Averaged over about a second, so that the camera does not shake with the gait."""
    half = int(np.searchsorted(time, 0.5))
    window = np.hanning(2 * half + 3)[1:-1]
    padded = np.pad(path, ((half, half), (0, 0)), mode="reflect", reflect_type="odd")
    return np.stack(
        [np.convolve(axis, window / window.sum(), "valid") for axis in padded.T], axis=1
    )


def _is_floor(recording: Recording, trial: int, geom: int) -> bool:
    level = recording.geom_rotations[0, trial, geom, 2, 2] > 0.9999
    return recording.geom_types[geom] in ("plane", "hfield") and bool(level)


def _ground(recording: Recording, trial: int) -> float | None:
    floors = [g for g in range(len(recording.geom_types)) if _is_floor(recording, trial, g)]
    return max((float(recording.geom_positions[0, trial, g, 2]) for g in floors), default=None)


def _scenery(recording: Recording, trial: int, view: Floats, horizon: float) -> Iterator[Patch]:
    positions, rotations = recording.geom_positions[0, trial], recording.geom_rotations[0, trial]
    for geom in np.argsort(positions @ view[2], kind="stable"):
        body = _solid(recording, trial, geom)
        if (
            not recording.geom_static[geom]
            or not body.colour[3]
            or _is_floor(recording, trial, geom)
        ):
            continue
        if recording.geom_types[geom] in ("plane", "hfield"):
            slab = solid_of("box", np.full(3, horizon), np.zeros(4)).vertices - (0, 0, horizon)
            if rotations[geom, 2, 2] < 0.5:
                continue  # an endless wall would hide all else
            body = body._replace(vertices=slab)
        yield from body.patches((positions[geom] + body.vertices @ rotations[geom].T) @ view.T)

"""A trial as one still picture: a row of poses, or without a robot, the motors over time."""

import numpy as np
from PIL import Image, ImageDraw

from icone.analysis.animation.painting import paint
from icone.analysis.animation.scene import TONES, actors, frame_count, scene
from icone.worlds import Recording

POSES = 4
MOST_TRACES = 4
PERIODS = 12
_FINE = 2
_FPS = 25
_TRACE = "#d99a00"


def series_picture(
    recording: Recording, trial: int, size: tuple[int, int], seconds: float
) -> Image.Image:
    """`seconds` is the period of the motion. Poses cover one, and traces the last few."""
    width, height = size[0] * _FINE, size[1] * _FINE
    picture = Image.new("RGB", (width, height), TONES["sky"])
    draw = _draw_poses if actors(recording, trial) else _draw_traces
    draw(ImageDraw.Draw(picture, "RGBA"), recording, trial, width, height, seconds)
    return picture.reduce(_FINE)


def _draw_poses(
    pen: ImageDraw.ImageDraw,
    recording: Recording,
    trial: int,
    width: int,
    height: int,
    seconds: float,
) -> None:
    shown = scene(recording, trial, _FPS, len(recording.time))
    start = shown.time[-1] / 2
    times = start + min(seconds, start) * np.arange(POSES) / POSES
    poses = [list(shown.robot(int(frame))) for frame in np.searchsorted(shown.time, times)]
    lows, highs = (
        np.array([f([f(p.points + sign * p.radius, 0) for p in pose], 0) for pose in poses])
        for f, sign in ((np.min, -1), (np.max, 1))
    )
    extents = highs - lows
    zoom = min(0.88 * width / extents[:, 0].sum(), 0.8 * height / extents[:, 1].max())
    gap, ground = (width - zoom * extents[:, 0].sum()) / (POSES + 1), 0.9 * height
    pen.rectangle((0, ground if shown.floor is None else 0, width, height), TONES["ground"])
    left = gap
    for pose, low, extent in zip(poses, lows, extents, strict=True):
        for points, colour, radius in pose:
            paint(pen, (points - low) * (zoom, -zoom) + (left, ground), colour, radius * zoom)
        left += zoom * extent[0] + gap


def _draw_traces(
    pen: ImageDraw.ImageDraw,
    recording: Recording,
    trial: int,
    width: int,
    height: int,
    seconds: float,
) -> None:
    end = frame_count(recording, trial)
    start = int(np.searchsorted(recording.time, recording.time[end - 1] - PERIODS * seconds))
    traces = np.nan_to_num(recording.motors[start:end, trial, :MOST_TRACES]).T
    strip = height / len(traces)
    for row, trace in enumerate(traces):
        across = np.linspace(0.03, 0.97, len(trace)) * width
        points = np.stack([across, (row + 0.5 - 0.4 * trace) * strip], axis=1)
        pen.line(points.ravel().tolist(), _TRACE, 3 * _FINE, joint="curve")

"""Filming a recording with Pillow, and for .mp4 with ffmpeg."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from icone.analysis.animation.scene import TONES, Scene, actors, frame_count, scene
from icone.errors import IconeError, unknown
from icone.worlds import Floats, Recording

EXTENSIONS = ".gif", ".webp", ".mp4"
WIDTH, HEIGHT = 640, 288
FPS = 25
MOST_FRAMES = 1501
"""Of a .gif or .webp, which Pillow holds in memory. A longer trial gets fewer frames a second."""
_FINE = 2
"""Pillow does not smooth edges, so frames are drawn this much larger and then reduced."""


def check_video_path(path: str | os.PathLike[str]) -> None:
    """Raise the errors of `save_video` that are known before there is a recording."""
    path = Path(path)
    if path.suffix.lower() not in EXTENSIONS:
        raise unknown("video extension", path.suffix or path.name, EXTENSIONS)
    if path.suffix.lower() == ".mp4" and not shutil.which("ffmpeg"):
        raise IconeError(f"writing {path} needs ffmpeg on the PATH; .gif and .webp do not")


def save_video(recording: Recording, path: str | os.PathLike[str], trial: int = 0) -> None:
    """Film a trial in real time, as .gif, .webp or .mp4."""
    check_video_path(path)
    path, frames = Path(path), frame_count(recording, trial)
    if not actors(recording, trial):
        raise IconeError(f"cannot write {path}: the task has no robot to film")
    streamed = path.suffix.lower() == ".mp4"
    shown = scene(recording, trial, FPS, frames if streamed else MOST_FRAMES)
    seconds = float(shown.time[1]) if len(shown.time) > 1 else 1 / FPS
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        (_save_with_ffmpeg if streamed else _save_with_pillow)(_pictures(shown), path, seconds)
    except OSError as error:
        raise IconeError(f"cannot write {path}: {error.strerror or error}") from None


def _save_with_pillow(pictures: Iterator[Image.Image], path: Path, seconds: float) -> None:
    first, *rest = (picture.quantize(128, Image.Quantize.FASTOCTREE) for picture in pictures)
    quick = {"optimize": False, "method": 0, "quality": 80}
    first.save(
        path, save_all=True, append_images=rest, duration=round(1000 * seconds), loop=0, **quick
    )


def _save_with_ffmpeg(pictures: Iterator[Image.Image], path: Path, seconds: float) -> None:
    source = f"-f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r {1 / seconds:.4f} -i -"
    options = f"-y -loglevel error {source} -pix_fmt yuv420p -movflags +faststart"
    command = ["ffmpeg", *options.split(), path.resolve()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        with suppress(BrokenPipeError):  # ffmpeg has stopped, and says why
            ffmpeg.stdin.writelines(picture.tobytes() for picture in pictures)
        complaint = ffmpeg.communicate()[1].decode(errors="replace").strip()
    if ffmpeg.returncode:
        raise IconeError(f"cannot write {path}: ffmpeg says {complaint.rpartition(chr(10))[2]!r}")


def _pictures(shown: Scene) -> Iterator[Image.Image]:
    size, zoom = np.array([WIDTH, HEIGHT]) * _FINE, HEIGHT * _FINE / shown.span
    font = ImageFont.load_default(12 * _FINE)
    lefts = np.array([patch.points[:, 0].min() - patch.radius for patch in shown.backdrop])
    rights = np.array([patch.points[:, 0].max() + patch.radius for patch in shown.backdrop])
    anchors = np.array([label[:2] for label in shown.labels])
    for frame, camera in enumerate(shown.camera):
        picture = Image.new("RGB", (size[0], size[1]), TONES["sky"])
        pen = ImageDraw.Draw(picture, "RGBA")
        scale = np.array([zoom, -zoom])
        shift, half = size / 2 - camera * scale, size[0] / zoom / 2
        visible = np.flatnonzero((lefts < camera[0] + half) & (rights > camera[0] - half))
        for points, colour, radius in (shown.backdrop[index] for index in visible):
            _paint(pen, points * scale + shift, colour, radius * zoom)
        for (x, y), label in zip(anchors * scale + shift, shown.labels, strict=True):
            if -80 < x < size[0] + 80 and 0 < y < size[1]:
                pen.text((round(x), round(y)), label.text, TONES["mark"], font, "mm")
        for points, colour, radius in shown.robot(frame):
            _paint(pen, points * scale + shift, colour, radius * zoom)
        pen.text((size[0] - 20, 16), f"{shown.time[frame]:.1f} s", TONES["mark"], font, "ra")
        yield picture.reduce(_FINE)


def _paint(
    pen: ImageDraw.ImageDraw, pixels: Floats, colour: tuple[int, ...] | str, radius: float
) -> None:
    ink = TONES[colour] if isinstance(colour, str) else colour
    if not radius:
        pen.polygon(pixels.ravel().tolist(), ink)
        return
    pen.line(pixels.ravel().tolist(), ink, max(1, round(2 * radius)))
    for x, y in pixels.tolist() if radius > _FINE else ():
        pen.circle((x, y), radius, ink)

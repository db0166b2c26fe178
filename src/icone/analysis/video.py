"""Filming a recording with Pillow, and for .mp4 with ffmpeg."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from icone.analysis.animation.painting import HEIGHT, WIDTH, pictures
from icone.analysis.animation.scene import Scene, actors, frame_count, scene
from icone.errors import IconeError, unknown
from icone.worlds import Recording

EXTENSIONS = ".gif", ".webp", ".mp4"
FPS = 25
MOST_FRAMES = 1501
"""Of a .gif or .webp, which Pillow holds in memory. A longer trial gets fewer frames a second."""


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
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        (_save_with_ffmpeg if streamed else _save_with_pillow)(shown, path)
    except OSError as error:
        raise IconeError(f"cannot write {path}: {error.strerror or error}") from None


def _save_with_pillow(shown: Scene, path: Path) -> None:
    frames = range(len(shown.time))
    # One palette for all frames keeps the colours from flickering.
    samples = np.concatenate(list(pictures(shown, frames[:: 1 + len(frames) // 12])))
    palette = Image.fromarray(samples).quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE)
        for picture in pictures(shown, frames)
    )
    quick: dict[str, Any] = {"optimize": False, "lossless": True, "method": 1, "quality": 0}
    duration = round(1000 * _frame_time(shown))
    first.save(path, save_all=True, append_images=rest, duration=duration, loop=0, **quick)


def _save_with_ffmpeg(shown: Scene, path: Path) -> None:
    source = f"-f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r {1 / _frame_time(shown):.4f} -i -"
    options = f"-y -loglevel error {source} -pix_fmt yuv420p -movflags +faststart"
    command = ["ffmpeg", *options.split(), str(path.resolve())]
    frames = (picture.tobytes() for picture in pictures(shown, range(len(shown.time))))
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        with suppress(BrokenPipeError):  # ffmpeg has stopped, and says why
            ffmpeg.stdin.writelines(frames)
        complaint = ffmpeg.communicate()[1].decode(errors="replace").strip().partition("\n")[0]
    if ffmpeg.returncode:
        raise IconeError(f"cannot write {path}: ffmpeg says {complaint!r}")


def _frame_time(shown: Scene) -> float:
    return float(shown.time[1]) if len(shown.time) > 1 else 1 / FPS

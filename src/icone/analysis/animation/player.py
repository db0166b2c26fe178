"""Packing a scene into an HTML fragment that plays it."""

import base64
import json
import zlib
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from icone.analysis.animation.scene import TONES, Scene, actors, frame_count, scene
from icone.analysis.animation.solids import AMBIENT, LIGHT
from icone.worlds import Floats, Recording

FPS = 25
MOST_NUMBERS = 200_000
"""Longer trials and larger robots get fewer frames. The player interpolates between them."""
POSE = 9
"""Numbers per solid and frame: its position, its x axis and its y axis."""


def animation_html(recording: Recording, trial: int = 0) -> str:
    """A self-contained fragment that plays a trial, or plots its signals if it has no robot."""
    player = player_html(recording, trial)
    return player_assets() + player if actors(recording, trial) else player


def player_assets() -> str:
    """The style and the script that all players of a page share. They come first."""
    tones = ";".join(f"--{name}:{colour}" for name, colour in TONES.items())
    style = Template(_text("player.css")).substitute(tones=tones)
    return f"<style>\n{style}</style>\n<script>\n{_text('player.js')}</script>\n"


def player_html(recording: Recording, trial: int, most_numbers: int = MOST_NUMBERS) -> str:
    """`animation_html` without the `player_assets`."""
    frames = frame_count(recording, trial)
    if not (solids := len(actors(recording, trial))):
        from icone.analysis.plots import traces_svg  # Matplotlib is slow to import

        return traces_svg(recording, trial, frames)
    shown = scene(recording, trial, FPS, max(2, most_numbers // (POSE * solids + 2)))
    packed = json.dumps(_packed(shown), separators=(",", ":"), default=_rounded)
    return Template(_text("player.html")).substitute(scene=packed)


def _text(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _packed(shown: Scene) -> dict[str, Any]:
    frames, solids = shown.positions.shape[:2]
    poses = np.concatenate([shown.positions, shown.rotations[..., 0], shown.rotations[..., 1]], 2)
    columns = np.concatenate([shown.camera, poses.reshape(frames, -1)], axis=1)
    length = shown.span / 1500
    units = np.array([length] * 2 + ([length] * 3 + [1 / 250] * 6) * solids)
    # Changes from frame to frame are small, and so compress well.
    changes = np.diff(np.round(columns / units).T, prepend=0).astype("<i4")
    return {
        "duration": float(shown.time[-1]),
        "frames": frames,
        "units": [float(f"{unit:.7g}") for unit in units],
        "changes": base64.b64encode(zlib.compress(changes.tobytes(), 4)).decode(),
        "solids": [solid._asdict() for solid in shown.solids],
        "light": LIGHT,
        "ambient": AMBIENT,
        "view": shown.view,
        "span": shown.span,
        "floor": shown.floor,
        "backdrop": [(points, colour, round(r, 5)) for points, colour, r in shown.backdrop],
        "labels": [(round(x, 4), round(y, 4), text) for x, y, text in shown.labels],
    }


def _rounded(array: Floats) -> Any:
    return array.astype(float).round(6).tolist()

"""Painting the frames of a scene with Pillow."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from icone.analysis.animation.scene import TONES, Scene
from icone.worlds import Floats

WIDTH, HEIGHT = 640, 288
_FINE = 2
"""Pillow does not smooth edges, so frames are drawn this much larger and then reduced."""


def pictures(shown: Scene, frames: Iterable[int]) -> Iterator[Image.Image]:
    size, zoom = np.array([WIDTH, HEIGHT]) * _FINE, HEIGHT * _FINE / shown.span
    font = ImageFont.load_default(12 * _FINE)
    lefts = np.array([patch.points[:, 0].min() - patch.radius for patch in shown.backdrop])
    rights = np.array([patch.points[:, 0].max() + patch.radius for patch in shown.backdrop])
    anchors = np.array([label[:2] for label in shown.labels])
    for frame in frames:
        camera = shown.camera[frame]
        picture = Image.new("RGB", (size[0], size[1]), TONES["sky"])
        pen = ImageDraw.Draw(picture, "RGBA")
        scale = np.array([zoom, -zoom])
        shift, half = size / 2 - camera * scale, size[0] / zoom / 2
        visible = np.flatnonzero((lefts < camera[0] + half) & (rights > camera[0] - half))
        for points, colour, radius in (shown.backdrop[index] for index in visible):
            paint(pen, points * scale + shift, colour, radius * zoom)
        for (x, y), label in zip(anchors * scale + shift, shown.labels, strict=True):
            if -80 < x < size[0] + 80 and 0 < y < size[1]:
                pen.text((round(x), round(y)), label.text, TONES["mark"], font, "mm")
        for points, colour, radius in shown.robot(frame):
            paint(pen, points * scale + shift, colour, radius * zoom)
        pen.text((size[0] - 20, 16), f"{shown.time[frame]:.1f} s", TONES["mark"], font, "ra")
        yield picture.reduce(_FINE)


def paint(
    pen: ImageDraw.ImageDraw, pixels: Floats, colour: tuple[int, ...] | str, radius: float
) -> None:
    ink = TONES[colour] if isinstance(colour, str) else colour
    if not radius:
        pen.polygon(pixels.ravel().tolist(), ink)
        return
    pen.line(pixels.ravel().tolist(), ink, max(1, round(2 * radius)))
    for x, y in pixels.tolist() if radius > _FINE else ():
        pen.circle((x, y), radius, ink)

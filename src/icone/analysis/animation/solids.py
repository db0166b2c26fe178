"""Geoms as convex solids, and how a solid looks through a projection."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from icone.worlds import Floats

Colour = tuple[int, int, int, int]
LIGHT = (-0.3, 0.6, 0.74)
"""Where the light comes from, in the camera's axes: right, up and towards the viewer."""
AMBIENT = 0.6
_SIDES = 12


class Patch(NamedTuple):
    """A polygon, or with a radius a line with round ends. In metres, right and up."""

    points: Floats
    colour: Colour | str
    """Red, green, blue and opacity up to 255, or the name of a tone of the stage."""
    radius: float = 0.0


class Solid(NamedTuple):
    """Faces, or else a line through the vertices that is as thick as the radius says."""

    vertices: Floats
    faces: list[list[int]]
    """Each runs anticlockwise, seen from outside."""
    radius: float
    colour: Colour

    def patches(self, seen: Floats) -> Iterator[Patch]:
        """What shows of the solid when its vertices lie at `seen`, in the camera's axes."""
        if not self.faces:
            yield Patch(seen[:, :2], self._shaded(AMBIENT), self.radius)
            yield Patch(
                seen[:, :2] + np.multiply(LIGHT[:2], self.radius / 4),
                self.colour,
                0.76 * self.radius,
            )
            return
        corners = seen[[face[:3] for face in self.faces]]
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-30
        for face, facing, lit in zip(self.faces, normals[:, 2], normals @ LIGHT, strict=True):
            if facing > 1e-3:
                yield Patch(seen[face, :2], self._shaded(AMBIENT + (1 - AMBIENT) * max(lit, 0)))

    def _shaded(self, share: float) -> Colour:
        red, green, blue, opacity = self.colour
        return round(red * share), round(green * share), round(blue * share), opacity


def solid_of(kind: str, size: Floats, rgba: Floats) -> Solid:
    """A geom in its own axes. A mesh is drawn as the box around it."""
    red, green, blue, opacity = (round(255 * float(part)) for part in np.clip(rgba, 0, 1))
    colour = red, green, blue, opacity
    if kind in ("sphere", "capsule"):
        ends = np.outer([-1, 1], [0, 0, size[1] if kind == "capsule" else 0.0])
        return Solid(ends, [], float(size[0]), colour)
    if kind == "cylinder":
        vertices, faces = _turned(np.ones(2), np.array([-1.0, 1.0]))
        return Solid(vertices * size[[0, 0, 1]], faces, 0.0, colour)
    if kind == "ellipsoid":
        latitudes = np.linspace(-1.35, 1.35, 7)
        vertices, faces = _turned(np.cos(latitudes), np.sin(latitudes))
        return Solid(vertices * size, faces, 0.0, colour)
    faces = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    return Solid(np.array(list(product((-1, 1), repeat=3))) * size, faces, 0.0, colour)


def _turned(radii: Floats, heights: Floats) -> tuple[Floats, list[list[int]]]:
    """A body of revolution about z, with flat ends."""
    rings = np.outer(radii, np.exp(2j * np.pi * np.arange(_SIDES) / _SIDES))
    vertices = np.stack([rings.real.ravel(), rings.imag.ravel(), heights.repeat(_SIDES)], axis=1)
    here = np.arange(rings.size).reshape(rings.shape)
    after = np.roll(here, -1, axis=1)
    walls = np.stack([here[:-1], after[:-1], after[1:], here[1:]], axis=-1).reshape(-1, 4)
    return vertices, [*walls.tolist(), here[0, ::-1].tolist(), here[-1].tolist()]

"""The hurdle track: a corridor with four zones of rising difficulty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat

from icone.declared import Declared
from icone.worlds import Engine, Floats

ZONES = 4
BACK_WALL = "back_wall"
Block = tuple[PositiveFloat, PositiveFloat, NonNegativeFloat]
Slope = Annotated[float, Field(gt=0, lt=90)]


@dataclass(frozen=True)
class _Box:
    """A box that spans the track, seen from the side. Its x counts from its obstacle's start."""

    x: float
    z: float
    length: float
    height: float
    slope: float = 0.0


@dataclass(frozen=True)
class _Obstacle:
    zone: int
    length: float
    gap: float
    boxes: tuple[_Box, ...]


class Track(Declared):
    """A corridor along x with bars, ramps and hurdles, spaced anew in each trial. In metres."""

    hurdles: bool = True
    """Whether there are obstacles at all. Without them the ground is flat."""
    run_up: PositiveFloat = 1.5
    """Where the flat zone 1 ends."""
    bars: tuple[Block, ...] = tuple((0.10, height, 0.6) for height in (0.03, 0.05, 0.07, 0.09))
    """Zone 2: the length, the height and the following gap of each bar."""
    ramp_slopes: tuple[Slope, ...] = (20.0, 30.0, 40.0)
    """Zone 3: the slope of each ramp, in degrees."""
    ramp_height: PositiveFloat = 0.20
    """How high each ramp rises."""
    ramp_top: PositiveFloat = 0.10
    """The length of the level top of each ramp, before its sheer drop."""
    ramp_gap: NonNegativeFloat = 0.7
    """The gap after each ramp."""
    last_hurdles: tuple[Block, ...] = (
        (0.05, 0.08, 0.6),
        (0.25, 0.10, 0.6),
        (0.05, 0.06, 0.15),
        (0.05, 0.10, 0.15),
        (0.05, 0.08, 0.6),
        (0.10, 0.11, 0.5),
    )
    """Zone 4: the length, the height and the following gap of each hurdle."""
    gap_variation: float = Field(default=0.2, ge=0, le=1)
    """Each gap is scaled by a uniform factor within this much of 1."""
    wall_clearance: PositiveFloat = 0.01
    """The space between the robot and each frictionless side wall."""
    back_wall: PositiveFloat = 1.0
    """How far behind the start the back wall stands."""

    def scenery(self, robot_width: float) -> str:
        """The MJCF of the track, with every obstacle starting at x = 0 until `arrange` runs."""
        side = robot_width / 2 + self.wall_clearance
        # Obstacles reach into the walls, so that the robot never meets their ends.
        boxes = [box for obstacle in self._obstacles() for box in obstacle.boxes]
        obstacles = "".join(
            f'<geom name="obstacle{index}" type="box" pos="{box.x} 0 {box.z}" '
            f'size="{box.length / 2} {1.5 * side} {box.height / 2}" euler="0 {-box.slope} 0" '
            'rgba=".55 .5 .45 1"/>'
            for index, box in enumerate(boxes)
        )
        wall = 'type="plane" size="0 0 1" condim="1" priority="1" rgba="1 1 1 0"'
        return f"""
            <geom name="ground" type="plane" size="0 0 1" rgba=".8 .8 .78 1"/>
            <geom name="left_wall" pos="0 {side} 0" zaxis="0 -1 0" {wall}/>
            <geom name="right_wall" pos="0 {-side} 0" zaxis="0 1 0" {wall}/>
            {obstacles}
            <body name="{BACK_WALL}" pos="{-self.back_wall - 0.05} 0 .5">
              <geom name="{BACK_WALL}" type="box" size=".05 {1.5 * side} .5" rgba=".6 .6 .6 1"/>
            </body>"""

    def arrange(self, engine: Engine, randoms: Sequence[np.random.Generator]) -> Floats:
        """Space each trial's obstacles. Returns where each zone ends, [rows, 4].

        Flat ground has zone 1 only: the others never end.
        """
        ends = np.full((len(randoms), ZONES), self.run_up)
        if not self.hurdles:
            ends[:, 1:] = np.inf
        obstacles, spread = self._obstacles(), self.gap_variation
        factors = np.array([r.uniform(1 - spread, 1 + spread, len(obstacles)) for r in randoms])
        x, placed = ends[:, 0].copy(), 0
        for obstacle, factor in zip(obstacles, factors.T, strict=True):
            for _ in obstacle.boxes:
                engine.vary("geom_pos")[:, engine.model.geom(f"obstacle{placed}").id, 0] += x
                placed += 1
            x += obstacle.length + obstacle.gap * factor
            ends[:, obstacle.zone - 1 :] = x[:, None]
        return ends

    def _obstacles(self) -> list[_Obstacle]:
        if not self.hurdles:
            return []
        return [
            *(_block(2, *bar) for bar in self.bars),
            *(self._ramp(slope) for slope in self.ramp_slopes),
            *(_block(4, *hurdle) for hurdle in self.last_hurdles),
        ]

    def _ramp(self, slope: float) -> _Obstacle:
        """A tilted slab that leans on a block. Boxes collide much faster than a wedge mesh."""
        height, top = self.ramp_height, self.ramp_top
        sin, cos = math.sin(math.radians(slope)), math.cos(math.radians(slope))
        run = height * cos / sin
        thickness = top  # any more, and the slab could stick out behind the block
        x, z = (run + thickness * sin) / 2, (height - thickness * cos) / 2
        slab = _Box(x, z, height / sin, thickness, slope)
        block = _Box(run + top / 2, height / 2, top, height)
        return _Obstacle(3, run + top, self.ramp_gap, (slab, block))


def _block(zone: int, length: float, height: float, gap: float) -> _Obstacle:
    return _Obstacle(zone, length, gap, (_Box(length / 2, height / 2, length, height),))

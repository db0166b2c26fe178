"""The floor, the barriers and the sinking obstacles (thesis 7.2.1 and 7.3.1)."""

from enum import IntFlag, auto

from pydantic import Field, PositiveFloat

from icone.declared import Declared

BOUNDS = "bounds"
"""The body that feels all that is forbidden: the barriers, and the floor for all but the feet."""
_BARRIER_HEIGHT, _BARRIER_RADIUS = 0.10, 0.01
_OBSTACLE_DEPTH, _OBSTACLE_LENGTH = 0.02, 0.01

_GROUND = """
<geom name="floor" type="plane" size="0 0 1" friction="0" conaffinity="{floor}" rgba=".8 .8 .8 1"/>
<body name="{name}">
  <geom type="plane" size="0 0 1" friction="0" conaffinity="{bounds}" rgba=".8 .8 .8 0"/>{barriers}
</body>"""
# A spring of 20 N/m under 20 g: a foot presses it down with 0.08 N.
# Its contacts are hard and slippery, or a foot that pushes on its side would drag it down.
# What is drawn is a fixed copy, since an animation would frame all that moves.
_OBSTACLE = """
<body name="obstacle{number}" pos="{x:g} 0 {z:g}">
  <joint type="slide" axis="0 0 1" stiffness="20" damping="1" armature="0" springref=".00981"/>
  <geom size="{length:g} {width:g} {depth:g}" mass=".02" condim="1" conaffinity="{bit}"
        priority="1" solimp=".999 .999" rgba="0 0 0 0"/>
</body>
<geom size="{length:g} {width:g} {shown:g}" pos="{x:g} 0 {shown:g}" rgba=".75 .25 .2 1"/>"""


class Meets(IntFlag):
    """With what a geom collides."""

    FLOOR = auto()
    BOUNDS = auto()
    PARTS = auto()
    OBSTACLES = auto()


class Arena(Declared):
    """A floor of PVC. In metres from the start, with the robot facing ahead."""

    behind: PositiveFloat | None = None
    """The distance to the barrier behind, if there is one."""
    ahead: PositiveFloat | None = None
    """The same for the one ahead."""
    beside: PositiveFloat | None = None
    """The same for the two at the sides."""
    obstacles: int = Field(default=0, ge=0, le=1000)
    """How many bars lie across the way. They stop a dragged foot, and sink under one from above."""
    obstacle_height: float = Field(default=0.004, gt=0, le=_OBSTACLE_DEPTH)
    """How far they stand out of the floor."""
    obstacle_spacing: float = Field(default=0.15, ge=0.06)
    """The distance to the first, and from each to the next."""

    def mjcf(self) -> str:
        bits = {"floor": Meets.FLOOR, "bounds": Meets.BOUNDS}
        return _GROUND.format(name=BOUNDS, barriers=self._barriers(), **bits) + self._obstacles()

    def _barriers(self) -> str:
        back = -(self.behind or 1) - _BARRIER_RADIUS
        front = (self.ahead or 1 + self.obstacles * self.obstacle_spacing) + _BARRIER_RADIUS
        side = (self.beside or 1) + _BARRIER_RADIUS
        ends = [(back, -side, back, side)] if self.behind else []
        ends += [(front, -side, front, side)] if self.ahead else []
        ends += [(back, y, front, y) for y in (-side, side)] if self.beside else []
        return "".join(
            f'<geom type="capsule" size="{_BARRIER_RADIUS}" rgba=".55 .45 .35 1" '
            f'conaffinity="{Meets.BOUNDS | Meets.FLOOR}" '
            f'fromto="{x:g} {y:g} {_BARRIER_HEIGHT} {to_x:g} {to_y:g} {_BARRIER_HEIGHT}"/>'
            for x, y, to_x, to_y in ends
        )

    def _obstacles(self) -> str:
        shape = {"length": _OBSTACLE_LENGTH / 2, "depth": _OBSTACLE_DEPTH / 2}
        shape |= {"bit": Meets.OBSTACLES, "shown": self.obstacle_height / 2}
        shape |= {"width": self.beside or 1, "z": self.obstacle_height - _OBSTACLE_DEPTH / 2}
        return "".join(
            _OBSTACLE.format(number=n, x=(n + 1) * self.obstacle_spacing, **shape)
            for n in range(self.obstacles)
        )

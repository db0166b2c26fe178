"""The parts of requests that several routers share."""

from typing import Annotated

from pydantic import BaseModel, Field

from icone.studio.copies import in_master
from icone.studio.scene import Scene

Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
Point = tuple[Coordinate, Coordinate]


class Chosen(BaseModel):
    ids: list[int]


class Spot(BaseModel):
    module: int = 0
    at: Point

    def in_master(self, scene: Scene) -> tuple[int, complex]:
        """Where something new must go to appear here: a clone takes all from its master."""
        module = self.module and scene.net.module(self.module).id
        return in_master(scene, module, complex(*self.at))

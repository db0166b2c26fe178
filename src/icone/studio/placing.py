"""Storing positions, so that elements stand where the user put them."""

from icone.network import Network
from icone.network.elements import Point
from icone.studio.scene import Scene


def place_new(net: Network, before: Scene, id: int, at: Point | None) -> None:
    """Put a new neuron or module at a point of the canvas as it was `before`, or anywhere."""
    if at is not None:
        parent = before.places.get(net.parent(id))
        corner = complex(*at) - (parent.corner if parent else 0)
        net.edit(id, position=(corner.real, corner.imag))

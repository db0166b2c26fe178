"""The symbols that the drawing and its legend share, each around the origin."""

from icone.formats.layout import RADIUS
from icone.formats.svg.markup import element, placed, points
from icone.network.elements import Role

_SHAPES: dict[Role, str] = {
    "hidden": element("circle", "shape", r=RADIUS),
    "sensor": element("rect", "shape", x=-14, y=-14, width=28, height=28, rx=4),
    "motor": element(
        "polygon", "shape", points="-17,0 -8.5,-14.7 8.5,-14.7 17,0 8.5,14.7 -8.5,14.7"
    ),
}
_INPUT = element("path", "port", d="M-17-9A19.2 19.2 0 0 1 17-9")
_OUTPUT = element("path", "port", d="M-17 9A19.2 19.2 0 0 0 17 9")


def neuron_shape(role: Role, *, takes: bool = False, gives: bool = False) -> str:
    """A bow above marks an input of its module, and one below an output."""
    return _SHAPES[role] + _INPUT * takes + _OUTPUT * gives


def padlock(at: complex, scale: float = 1.0) -> str:
    outline = "M-4.5-1.5h1.5v-2a3 3 0 0 1 6 0v2h1.5v7h-9zM-1.6-1.5h3.2v-2a1.6 1.6 0 0 0-3.2 0z"
    return element("path", "lock", d=outline, transform=placed(at, scale))


def arrow(
    start: complex, controls: tuple[complex, ...], tip: complex, width: float, scale: float = 1.0
) -> str:
    """A Bézier curve that ends in an arrowhead."""
    heading = (tip - controls[-1]) / (abs(tip - controls[-1]) or 1)
    length = 6 * scale + 1.5 * width
    base, wing = tip - heading * length, heading * 0.42j * length
    curve = f"M{points(start)}{'QC'[len(controls) - 1]}{points(*controls, base + heading * scale)}"
    head = element("polygon", "", points=points(tip, base + wing, base - wing))
    return element("path", "", d=curve, stroke_width=max(width, 0.3)) + head

"""NERD's bookmarks: up to six views without names, and the one that a network opens in."""

from contextlib import suppress

from icone.errors import IconeError
from icone.formats.onn.context import Remarks
from icone.formats.onn.values import Texts, read_numbers
from icone.network.elements import Tags

VIEW_PROPS = _LIST, _START = "_Bookmarks", "_Viewport"
_HOME = "Home"
_NAMES = [f"View {number}" for number in range(1, 7)]
_WIDTH, _HEIGHT = 1280, 800
"""The files do not say how large the editor's window was."""
_SCALES = 1e-6, 1e6

Area = tuple[float, float, float, float]


def read_views(props: Texts) -> Tags:
    listed = filter(None, map(_area, props.get(_LIST, "").split("|")))
    views = dict(zip(_NAMES, listed, strict=False))
    if home := _area(props.get(_START, "")):
        views[_HOME] = home
    return {"bookmarks": views} if views else {}


def write_views(tags: Tags, remarks: Remarks) -> Texts:
    views = dict(tags["bookmarks"])
    props = {_START: _spelt(views.pop(_HOME))} if _HOME in views else {}
    if list(views) != _NAMES[: len(views)]:
        remarks.add("the names of bookmarks, and any after the sixth", "the network")
    listed = "|".join(map(_spelt, [*views.values()][: len(_NAMES)]))
    return props | ({_LIST: listed} if listed else {})


def _area(text: str) -> Area | None:
    """A view that makes no sense is no reason to refuse a network."""
    with suppress(IconeError):
        right, down, scale = read_numbers(text, 3)
        if _SCALES[0] < scale < _SCALES[1]:
            width, height = _WIDTH / scale, _HEIGHT / scale
            return width / 2 - right, height / 2 - down, width, height
    return None


def _spelt(area: Area) -> str:
    """How far the network is shifted from the window's top left corner, and its scale."""
    x, y, width, height = area
    scale = 1 / max(width / _WIDTH, height / _HEIGHT, 1 / _SCALES[1])
    numbers = _WIDTH / scale / 2 - x, _HEIGHT / scale / 2 - y, scale
    return ",".join(f"{number:g}" for number in numbers)

"""Telling an error in a user's own code, without the frames of icone that led there."""

import re
import sysconfig
import traceback
from pathlib import Path

from icone.errors import IconeError
from icone.pools.serving import RemoteTraceback

_FRAME = re.compile(r'  File "(.*)", line (\d+).*\n(?:    .*\n)*')
_PLACES = "stdlib", "scripts"
_OURS = str(Path(__file__).resolve().parents[1])
_LIBRARIES = (*map(sysconfig.get_path, _PLACES), _OURS, "<frozen")


def own_traceback(error: BaseException) -> str | None:
    """From the user's first frame on. None if the error has none, and so is icone's fault."""
    text = _whole(error)
    frames = list(_FRAME.finditer(text))
    if not (own := [frame for frame in frames if _is_users(frame[1])]):
        return None
    rest = _FRAME.sub(lambda f: "" if f[1].startswith(_OURS) else f[0], text[own[0].start() :])
    return f"Traceback (most recent call last):\n{rest}"


def error_line(error: BaseException) -> str:
    """One line, with the last place in the user's code."""
    frames = [f for f in _FRAME.finditer(_whole(error)) if _is_users(f[1])]
    place = f"{Path(frames[-1][1]).name}, line {frames[-1][2]}: " if frames else ""
    kind = "" if isinstance(error, IconeError) else f"{type(error).__name__}: "
    return " ".join(
        f"{place}{kind}{error.msg if isinstance(error, SyntaxError) else error}".split()
    )


def _whole(error: BaseException) -> str:
    # A worker's traceback arrives as the text of the error's cause.
    if isinstance(error.__cause__, RemoteTraceback):
        return str(error.__cause__)
    return "".join(traceback.format_exception(error, chain=False))


def _is_users(file: str) -> bool:
    return not file.startswith(_LIBRARIES) and "site-packages" not in file

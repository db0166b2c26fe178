"""Writing XML in which a user's text stays text."""

import html
import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Text with the characters that XML cannot hold spelt out, as in Python."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def escape(text: str) -> str:
    """Text for XML or HTML."""
    return html.escape(printable(text))


def element(name: str, classes: str, *markup: str, **attributes: float | str) -> str:
    """An element around other markup. An underscore in an attribute's name is a hyphen."""
    written = f' class="{classes}"' if classes else ""
    for key, value in attributes.items():
        written += (
            f' {key.replace("_", "-")}="{value if isinstance(value, str) else _short(value)}"'
        )
    return f"<{name}{written}>{''.join(markup)}</{name}>" if markup else f"<{name}{written}/>"


def text(content: str, at: complex, classes: str, **attributes: float | str) -> str:
    return element("text", classes, escape(content), x=at.real, y=at.imag, **attributes)


def tooltip(*lines: str) -> str:
    return element("title", "", escape("\n".join(filter(None, lines))))


def placed(at: complex, scale: float = 1.0) -> str:
    """The transform that moves a symbol from the origin to its place."""
    return f"translate({points(at)})" + f"scale({scale:.3g})" * (scale != 1)


def points(*where: complex) -> str:
    return " ".join(f"{_short(point.real)},{_short(point.imag)}" for point in where)


def number(value: float) -> str:
    """A weight or bias in a few characters."""
    size = abs(value)
    written = f"{value:.2f}" if 0.005 <= size < 9.995 else f"{value:.{1 if size < 1 else 3}g}"
    return written.replace("-", "−") if value else "0"


def _short(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")

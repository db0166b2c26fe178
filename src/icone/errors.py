"""The errors that a user's mistake raises."""

import difflib
from collections.abc import Iterable

LISTED_AT_MOST = 12


class IconeError(ValueError):
    """A mistake in what was asked for. The message is one line that names the cause."""


def listing(names: Iterable[str], limit: int = LISTED_AT_MOST) -> str:
    """Join names for a message, cutting a long list short."""
    names = list(names)
    rest = f" and {len(names) - limit} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + rest


def unknown(what: str, name: object, valid: Iterable[str]) -> IconeError:
    """The error for a wrong name. It lists the valid ones, the most similar first."""
    valid = list(dict.fromkeys(valid))
    if not valid:
        return IconeError(f"unknown {what} {name!r}; there are none")
    similar = difflib.get_close_matches(str(name), valid, n=LISTED_AT_MOST, cutoff=0.5)
    return IconeError(f"unknown {what} {name!r}; valid: {listing(dict.fromkeys(similar + valid))}")

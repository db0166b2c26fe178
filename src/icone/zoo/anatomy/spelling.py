"""Lists of neurons as short Python source. A name from a robot's file only ever appears as text."""

import json
import os
import textwrap
from collections.abc import Iterable, Sequence

from icone.network import Network

WIDTH = 100


def text(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())


def listed(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else f"[{', '.join(items)}]"


def call(start: str, items: Sequence[str], end: str) -> list[str]:
    """The lines of a call with one list among its arguments."""
    if len(line := f"{start}{listed(items)}{end}") <= WIDTH:
        return [line]
    indent = " " * (len(start) - len(start.lstrip()))
    lines = [""]
    for item in items:
        if lines[-1] and len(f"{indent}    {lines[-1]} {item},") > WIDTH:
            lines.append("")
        lines[-1] += f" {item},"
    return [f"{start}[", *(f"{indent}   {line}" for line in lines), f"{indent}]{end}"]


def comment(sentences: str) -> list[str]:
    return ["", *textwrap.wrap(sentences, WIDTH, initial_indent="# ", subsequent_indent="# ")]


class Speller:
    """Finds patterns that select exactly the neurons wanted, in a network with these names."""

    def __init__(self, names: Network) -> None:
        self.net = names

    def in_order(self, names: Sequence[str]) -> list[str]:
        items: list[str] = []
        while names:
            runs = ((n, _prefix(names[:n]) + "*") for n in range(len(names), 1, -1))
            fitting = (run for run in runs if self._find(run[1]) == list(names[: run[0]]))
            count, pattern = next(fitting, (1, names[0]))
            items.append(text(pattern))
            names = names[count:]
        return items

    def any_order(self, names: Iterable[str]) -> list[str]:
        wanted = dict.fromkeys(names)
        patterns = dict.fromkeys(pattern for name in wanted for pattern in _patterns(name))
        found = {pattern: set(self._find(pattern)) for pattern in patterns}
        fitting = {pattern: hits for pattern, hits in found.items() if hits <= wanted.keys()}
        items, left = [], set(wanted)
        while left:
            best = max(fitting, key=lambda pattern: len(fitting[pattern] & left))
            items.append(text(best))
            left -= fitting[best]
        return items

    def _find(self, pattern: str) -> list[str]:
        return [self.net.label(id) for id in self.net.find(pattern)]


def _prefix(names: Sequence[str]) -> str:
    """Up to a separator, if there is one."""
    shared = os.path.commonprefix(list(names))  # noqa: RUF071
    return shared[: max(map(shared.rfind, "/_")) + 1] or shared


def _patterns(name: str) -> list[str]:
    """The name, then the name with a wildcard for all before or after each separator."""
    cuts = [place for place, letter in enumerate(name) if letter in "/_"]
    return [
        name,
        *(f"{name[: cut + 1]}*" for cut in cuts[::-1]),
        *(f"*{name[cut:]}" for cut in cuts),
    ]

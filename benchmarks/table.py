"""One measured figure beside its peer, and the table of them."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.console import Console
from rich.table import Table


class Figure(NamedTuple):
    work: str
    ours: float
    peer: float
    """Not a number where there is no peer."""
    unit: str
    peer_name: str
    goal: str = ""


def print_table(figures: Iterable[Figure]) -> None:
    table = Table("Work", "icone", "Peer", "Unit", "icone / peer", "Peer is", "Goal", box=None)
    for work, ours, peer, unit, peer_name, goal in figures:
        compared = [_number(peer), _number(ours / peer)] if peer == peer else ["", ""]
        table.add_row(work, _number(ours), compared[0], unit, compared[1], peer_name, goal)
    Console(width=170).print(table)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"

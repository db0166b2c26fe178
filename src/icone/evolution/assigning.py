"""Giving a network's free weights and biases exact values."""

from collections.abc import Callable, Mapping

from icone.network import Network
from icone.network.freedom import freedom


def assign(
    net: Network, values: Mapping[int, float | None], apply_mask: Callable[[Network], object]
) -> None:
    # A value with an offset moves along with its master, so each link of a chain takes a pass.
    leads, reached = len(freedom(net).leads), None
    for _ in range(1 + leads):
        for id, value in values.items():
            net.set_value(id, value)
        apply_mask(net)
        if leads and reached == (reached := [net.value(id) for id in values]):
            break

"""The one function that the code of a derived mask calls, besides the network's own."""

from collections.abc import Sequence

from icone.errors import IconeError
from icone.network import Network

Module = int | str


def pair_in_order(
    net: Network, copies: Module | Sequence[Module], masters: Module | Sequence[Module]
) -> tuple[tuple[int, int], ...]:
    """`pairs=` for two modules, or two lists of them, whatever the names of their neurons.

    Sensors and motors pair in the order in which they were put into each module.
    """
    pairs: list[tuple[int, int]] = []
    if isinstance(copies, Module) and isinstance(masters, Module):
        own, other = _signals(net, copies), _signals(net, masters)
        if [net.neurons[id].role for id in own] != [net.neurons[id].role for id in other]:
            both = f"{net.module(copies).name} and {net.module(masters).name}"
            raise IconeError(f"{both} must list equally many sensors and motors, in one order")
        return tuple(zip(own, other, strict=True))
    if isinstance(copies, Module) or isinstance(masters, Module) or len(copies) != len(masters):
        raise IconeError("pair_in_order takes two modules, or two lists of equally many")
    for copy, master in zip(copies, masters, strict=True):
        # A lone module is the constraint's owner itself, and so no member of it.
        pairs += [(net.module(copy).id, net.module(master).id)] * (len(copies) > 1)
        pairs += pair_in_order(net, copy, master)
    return tuple(pairs)


def _signals(net: Network, module: Module) -> list[int]:
    return [id for id in net.module(module).neurons if net.neurons[id].role != "hidden"]

"""The edits of a mask that a change can ask for, and that `Network` has no call for."""

from collections.abc import Mapping, Sequence
from typing import Any

from icone.errors import IconeError
from icone.network import Network
from icone.network.binding import bind
from icone.network.inheritance import effective_tags
from icone.network.naming import select


def relax(net: Network, what: str, fields: Mapping[str, Any]) -> None:
    """Give constraints other values. They keep their ids and the pairs that they have made."""
    with net.editing():
        for id in select(net, what, ["constraint"]):
            net.edit(id, constraint=bind(net, net.constraints[id].constraint.but(**fields)))
        net.edits.everything = True


def open_up(net: Network, what: Sequence[str]) -> None:
    chosen = select(net, what, ["neuron", "synapse", "group", "module"])
    for id in chosen:
        if own := protections(net.element(id).tags):
            net.set(id, **dict.fromkeys(own))
    for id in chosen:
        if protections(effective_tags(net, id)):
            reason = "a module or group that holds it is protected; open that"
            raise IconeError(f"cannot open {net.label(id)}: {reason}")


def protections(tags: Mapping[str, Any]) -> list[str]:
    return [name for name, value in tags.items() if value and name.startswith(("protect", "no_"))]

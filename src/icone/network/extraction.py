"""Taking a module, or a whole network, out as a library module."""

from typing import Any, TypeVar

from icone.errors import IconeError
from icone.network.elements import TOP, Module, Neuron
from icone.network.genome import Genome
from icone.network.graft import insert
from icone.network.models import Additive, Ramp

AnyGenome = TypeVar("AnyGenome", bound=Genome)


def extract(net: AnyGenome, module: int | None, name: str) -> AnyGenome:
    """A network that holds one module. Sensors and motors become its inputs and outputs."""
    donor = net.copy()
    if module is None:
        module = _wrap(donor, name)
    for id in donor.members(module):
        neuron, depth = donor.neurons[id], donor.ancestors(id).index(module) + 1
        if neuron.role != "hidden":
            side = "input_depth" if neuron.role == "sensor" else "output_depth"
            tags = {**neuron.tags, "protect_existence": True}
            tags.pop("flip", None)
            models = _passing_on(neuron) if neuron.role == "sensor" else {}
            donor.edit(id, role="hidden", tags=tags, **{side: depth}, **models)
    for attachment in list(donor.constraints.values()):
        donor.edit(attachment.id, tags={**attachment.tags, "carried": True})
    result = type(net)()
    result.defaults = net.defaults
    copy = insert(result, name, TOP, donor, module)
    result.edit(copy, tags={"types": (name,), **result.modules[copy].tags})
    return result


def root_module(net: Genome) -> int:
    """The module that a library network stands for."""
    roots = [id for id in net.modules if net.parent(id) == TOP]
    if len(roots) != 1 or len(net.members(roots[0])) != len(net.neurons):
        raise IconeError("a library module is a network in one module; make one with as_module")
    return roots[0]


def _passing_on(sensor: Neuron) -> dict[str, Any]:
    """The models with which an input acts like this sensor, which only adds its bias."""
    (low, high), bias = sensor.transfer.bounds, abs(sensor.bias or 0)
    return {"transfer": Ramp(low - bias, high + bias), "activation": Additive()}


def _wrap(net: Genome, name: str) -> int:
    outermost = [id for id in (*net.neurons, *net.modules) if net.parent(id) == TOP]
    if len(outermost) == 1 and outermost[0] in net.modules:
        return outermost[0]
    module = net.put(Module(net.new_id(), name))
    for id in outermost:
        net.move(id, module)
    for id, neuron in list(net.neurons.items()):
        # What was visible at the top stays visible only inside.
        rooms = len(net.ancestors(id)) - 1
        depths = {
            side: min(getattr(neuron, side), rooms) for side in ("input_depth", "output_depth")
        }
        net.edit(id, **depths)

    def narrowed(id: int) -> int:
        return module if id in net.index.groups.get(TOP, ()) else id

    for id, owner, constraint, _, _ in list(net.constraints.values()):
        net.edit(id, owner=narrowed(owner), constraint=constraint.renumbered(narrowed))
    return module

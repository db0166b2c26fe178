"""A controller that keeps its state when its network is replaced."""

from collections.abc import Collection, Mapping

import numpy as np

from icone.control.program import SETTLED, STEPS, ZERO
from icone.control.single import SingleTrial
from icone.network import Network
from icone.network.models import Additive, Ramp


def tampered(net: Network, silenced: Collection[int], clamped: Mapping[int, float]) -> Network:
    """A copy in which some elements have no effect, and some neurons a fixed output.

    The mask is not asked: an element's copies are left as they are.
    """
    net = net.copy()
    for id, output in clamped.items():
        neuron = net.neurons[id]
        tags = {**neuron.tags, "hidden_bias": False, "start_output": output}
        # The same bounds keep the scale of a motor's command.
        models = {"transfer": Ramp(*neuron.transfer.bounds), "activation": Additive()}
        role = "hidden" if neuron.role == "sensor" else neuron.role
        net.edit(id, role=role, bias=output, tags=tags, **models)
    cut = [synapse for id in clamped for synapse in net.incoming(id).values()]
    for id in (*silenced, *cut):
        net.edit(id, tags={**net.element(id).tags, "hidden": True})
    return net


def carry_over(old: SingleTrial, new: SingleTrial) -> None:
    """Let a fresh trial go on from where another is. Edited weights win over learnt ones."""
    before, after = old.layout, new.layout
    if before.slots == after.slots and np.array_equal(before.code, after.code):
        np.copyto(new.state, old.state, where=old.network.memory == new.network.memory)
    else:
        for id in before.slots.keys() & after.slots.keys():
            origin, place = before.slots[id], after.slots[id]
            new.state[place] = old.state[origin]
            if old.keeps_activations and new.keeps_activations:
                new.state[place + after.slot_count] = old.state[origin + before.slot_count]
        for id in before.learning.keys() & after.learning.keys():
            origin, place = before.learning[id], after.learning[id]
            if old.network.memory[origin] == new.network.memory[place]:
                new.state[place] = old.state[origin]
    new.state[[ZERO, SETTLED, STEPS]] = 0, 0, old.state[STEPS]

"""What both contracts work with: sample networks, heavy mutation, and comparisons."""

from typing import Any

import numpy as np

from icone.constraints import Clone, WeightRange
from icone.declared import Declared
from icone.errors import IconeError, listing
from icone.formats.json_network import read_json, write_json
from icone.network import Network
from icone.network.diff import diff
from icone.network.visibility import visibility
from icone.variation import (
    AddBias,
    AddNeuron,
    AddSynapse,
    ChangeBias,
    ChangeWeight,
    RemoveBias,
    RemoveNeuron,
    RemoveSynapse,
    Variation,
)


class BrokenContract(AssertionError):
    """A constraint or operator does something that evolution relies on it not to do."""

    def __init__(self, subject: Declared, problem: str) -> None:
        super().__init__(f"{type(subject).__name__} {problem}")


def sample_network(seed: int = 0, *, density: float = 0.1) -> Network:
    """Modules `a` to `d`, each with a `sensor`, a `motor`, `in0`, `in1`, `out0` and `out1`.

    A share `density` of the possible synapses exists.
    """
    net, random = Network(), np.random.default_rng(seed)
    for name in "abcd":
        net.add_module(name, inputs=2, outputs=2)
        net.add_neuron(f"{name}/sensor", role="sensor")
        net.add_neuron(f"{name}/motor", role="motor")
    rooms = visibility(net)
    for target in net.neurons:
        for source in rooms.sources(target):
            if random.random() < density:
                net.connect(source, target, random.uniform(-2, 2))
    return net


def masked_network(seed: int = 0) -> Network:
    """The sample with `b` a clone of `a`, a range on the weights of `c`, and `d` protected."""
    net = sample_network(seed, density=0.3)
    net.set(["a/motor", "c/motor", "d/motor"], bias=0.5)
    net.constrain("b", Clone("a"))
    net.constrain("c", WeightRange(-2, 2))
    net.protect("d")
    return net


def heavy_variation(**changes: Any) -> Variation:
    """Rates at which nearly every offspring differs from its parent in structure."""
    return Variation(
        remove_neuron=RemoveNeuron(tries=2, probability=0.25),
        remove_synapse=RemoveSynapse(tries=4, probability=0.4),
        remove_bias=RemoveBias(probability=0.4),
        add_neuron=AddNeuron(probability=0.4),
        add_synapse=AddSynapse(tries=6, probability=0.6, initial_probability=0.3),
        add_bias=AddBias(tries=2, probability=0.5),
        change_bias=ChangeBias(probability=0.4, deviation=1, reinit_probability=0.05),
        change_weight=ChangeWeight(probability=0.3, deviation=1, reinit_probability=0.05),
    ).but(**changes)


def differences(old: Network, new: Network) -> str:
    """The names of the elements in which two networks differ; empty if they are equal."""
    change = diff(old.backup(), new)
    names = [new.label(id) for id in (*change.values, *(e.id for e in change.elements))]
    names += map(old.label, change.removed)
    return listing(names + ["the network's tags"] * (change.tags is not None), 4)


def reloaded(subject: Declared, net: Network) -> Network:
    """The network as it comes back from a file, which also checks its integrity."""
    try:
        loaded = read_json(write_json(net).encode())
    except (IconeError, TypeError, ValueError) as error:
        raise BrokenContract(subject, f"leaves a network that cannot be saved: {error}") from error
    if changed := differences(net, loaded):
        raise BrokenContract(subject, f"leaves a network that saving changes, at {changed}")
    return loaded

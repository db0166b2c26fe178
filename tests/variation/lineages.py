"""A network under most kinds of mask at once, and its evolution without selection."""

import hashlib
from collections.abc import Callable, Iterator

import numpy as np

from icone import constraints as c
from icone.formats.json_network import write_json
from icone.network import Network
from icone.testing import heavy_variation, sample_network
from icone.variation import AddHigherOrderSynapse, ChangeTransfer, Hide, Uncover

VARIATION = heavy_variation(
    add_higher_order_synapse=AddHigherOrderSynapse(probability=0.2),
    change_transfer=ChangeTransfer(probability=0.2),
    hide=Hide(probability=0.2),
    uncover=Uncover(probability=0.2),
)


def ring_of_clones() -> Network:
    net = sample_network(density=0)
    for name in "bcd":
        net.constrain(name, c.Clone("a"))
    net.constrain(list("abcd"), c.RingSymmetry(reach=1, weights="offset", max_offset=0.5))
    net.connect("a/in0", "a/out0", 0.5, variable="w")
    net.set("a/out1", equation="w / 2")
    net.constrain("a", c.Equations())
    net.connect("c/in1", "c/out1", 0.25, protected=True)
    net.connect("a/in1", "a/out0", 0.75, switchable=1)
    net.constrain("b", c.WeightRange(-1, 2))
    net.constrain("*/sensor", c.EnforcePath("*/motor", every_path=True, min_crossings=1))
    net.add_module("brain", inputs=1, outputs=1)
    net.constrain("brain", c.NeuronCount(max=4, adapt=False))
    net.constrain("brain", c.Density(max=0.5, remove="random"))
    net.allow(list("abcd"), list("abcd"))
    net.allow("a", "brain", 2)
    net.allow("brain", "c")
    return net


def lineage(
    generations: int, seed: int = 0, transport: Callable[[Network, Network], Network] | None = None
) -> Iterator[Network]:
    """Each offspring. `transport` turns a parent and its child into the next parent."""
    population = [ring_of_clones()] * 3
    for generation in range(generations):
        parents = population.copy()
        for place, parent in enumerate(parents):
            random = np.random.default_rng([seed, generation, place])
            child = VARIATION.vary(parent, random, parents[place - 1], generation=generation).net
            if child is not None:
                yield child
                population[place] = transport(parent, child) if transport else child


def fingerprint(networks: Iterator[Network]) -> str:
    return hashlib.sha256("".join(map(write_json, networks)).encode()).hexdigest()

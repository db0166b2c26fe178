"""Masks for the contract suite: every constraint in each of its modes, alone and stacked."""

from typing import Any, get_args

from icone.constraints import (
    BiasRange,
    Chain,
    Clone,
    ConnectGroups,
    ConnectionSymmetry,
    Density,
    EnforcePath,
    Equations,
    FeedForward,
    FullyConnected,
    Layers,
    Mirror,
    NeuralField,
    NeuronCount,
    Oscillator,
    PreventConnections,
    ReadLimit,
    RingSymmetry,
    SyncTags,
    WeightRange,
    WeightSum,
)
from icone.network import Network
from icone.network.models import Sigmoid
from icone.network.symmetry import Likeness
from icone.testing import sample_network

Mask = list[Any]
"""Pairs of an owner and a constraint, and functions that prepare the network."""

RING = ["a", "b", "c", "d"]
CLONES = [(name, Clone("a")) for name in "bcd"]
BORDER = ("incoming", "outgoing")


def build(mask: Mask, seed: int = 0) -> Network:
    net = sample_network(seed)
    for step in mask:
        step(net) if callable(step) else net.constrain(*step)
    return net


def typed(net: Network) -> None:
    net.set(RING, types="limb")


def sides(net: Network) -> None:
    net.add_module("left", ["a", "b"])
    net.add_module("right", ["c", "d"])
    net.constrain("right", Mirror("left", pairs={"c": "a", "d": "b"}))


def inner(net: Network) -> None:
    net.add_module("a/inner", inputs=1, outputs=1)
    net.connect("a/inner/in0", "a/inner/out0", 0.5, variable="x")
    net.set("a/inner/out0", equation="x / 2")


def formulas(net: Network) -> None:
    net.connect("a/in0", "a/out0", 0.5, variable="w")
    net.set("a/motor", bias=0.2, variable="b")
    net.connect("a/in1", "a/out1", equation="tanh(w) - b", protect_existence=True)
    net.set("a/out0", equation="2 * w")


def formula_at_border(net: Network) -> None:
    net.connect("b/out0", "a/in0", 0.5, variable="w")
    net.set("a/out0", equation="-w")


def formula_across_clones(net: Network) -> None:
    net.connect("b/in0", "b/out0", 0.5, variable="w")
    net.connect("c/in1", "c/out1", equation="sin(w)", protect_existence=True)


def loose_neurons(net: Network) -> None:
    for name in "p/x", "p/y", "q/x", "q/y":
        net.add_neuron(name)
    net.add_group("p", "p/*")
    net.add_group("q", "q/*")


def prototype(net: Network) -> None:
    net.add_neuron("model", level=2, change_deviation=0.5)


OFFSETS = {"max_offset": 0.3, "max_offset_share": 0.1}
SINGLE: list[Mask] = [
    *([("b", Clone("a", weights=way, **OFFSETS))] for way in get_args(Likeness)),
    *(
        [("b", Clone("a", incoming=way, outgoing=way, mutual=way, max_offset=0.5))]
        for way in get_args(Likeness)
    ),
    *(
        [("b", Clone("a", biases=way, sensors=False, tags="essential"))]
        for way in ("same", "opposite", "offset", "opposite_offset", "structure")
    ),
    *([("b", Mirror("a", layout=way, mutual="opposite"))] for way in ("vertical", "both")),
    [("b", Mirror("a"))],
    [("b", ConnectionSymmetry("a", weights="opposite", incoming="same", mutual="same"))],
    [(["b", "c"], ConnectionSymmetry(("a", "b")))],
    *(
        [(RING, RingSymmetry(reach=1, weights=way, max_offset=0.2))]
        for way in ("same", "any_sign", "offset", "structure")
    ),
    [(RING, RingSymmetry(period=2, direction="forward"))],
    [(RING, RingSymmetry(min_reach=2, direction="backward", closed=False))],
    [(RING, RingSymmetry(period=2, closed=False))],
    [formulas, ("a", Equations())],
    [formula_at_border, ("a", Equations(border=True))],
    [formulas, inner, ("a", Equations(submodules="none"))],
    [formulas, inner, ("a", Equations(submodules="all"))],
    [formulas, inner, ("a/inner", Equations()), ("a", Equations())],
    [("a", PreventConnections())],
    [inner, ("a", PreventConnections(only_self=True, nested=False))],
    *(
        [(["a/sensor", "b/sensor"], EnforcePath(("c/motor", "d/motor"), require=way))]
        for way in ("each_source", "each_target", "each_pair", "any")
    ),
    [("*/sensor", EnforcePath("*/motor", require="none", every_path=True, min_crossings=1))],
    [("a/sensor", EnforcePath("a/motor", min_length=3, max_length=4))],
    [("a/sensor", EnforcePath("b/motor", min_crossings=2, max_crossings=2, every_path=True))],
    [("a", EnforcePath("b", pairs=[("a/sensor", "b/motor")]))],
    [("a", NeuronCount(min=8, max=9))],
    [("a", NeuronCount(max=7, adapt=False))],
    [("a", FeedForward())],
    [("a", Chain())],
    [("a", Chain(self_connections=True))],
    [("a", Layers((3, 2)))],
    [("a", FullyConnected())],
    [("a", FullyConnected(self_connections=False))],
    *(
        [("a", ConnectGroups("b", pattern=way, bidirectional=both))]
        for way in ("full", "one_to_one", "single", "any")
        for both in (False, True)
    ),
    *([("a", WeightRange(0.2, 1, correction=way))] for way in ("reflect", "clamp", "negate")),
    [("a", WeightRange(-1, 0, directions=BORDER, partners=("b", "c")))],
    *([("a", BiasRange(-0.5, 0, correction=way))] for way in ("reflect", "clamp", "negate")),
    [("a", SyncTags({"level": 1, "transfer": Sigmoid()}, required={"born": None}))],
    [("a", SyncTags({"range": (0.0, 1.0)}, on="synapse", directions=BORDER))],
    [prototype, ("a", SyncTags(prototype="model"))],
    *([("a", Density(min=0.1, max=0.2, remove=way))] for way in ("newest", "oldest", "random")),
    [("a", Density(min=1, max=2, unit="synapses", per="neuron"))],
    [(["a", "b"], ReadLimit(1))],
    [("a", NeuralField(reach=2))],
    [("a", NeuralField(closed=True))],
    [("a", Oscillator())],
    [("a", WeightSum(3))],
    [("a", WeightSum(1, per="neuron", directions=("internal", "incoming"), while_running=True))],
]

ACTIVE = [
    NeuronCount(min=8, max=9),
    FeedForward(),
    Chain(),
    Density(min=0.1, max=0.2),
    Oscillator(),
    NeuralField(reach=1),
    WeightSum(3),
    PreventConnections(only_self=True),
    SyncTags({"level": 1}),
]
STACKED: dict[str, Mask] = {
    "ring of clones": [*CLONES, (RING, RingSymmetry(reach=1))],
    "ring of offset clones": [
        *((name, Clone("a", weights="offset", **OFFSETS)) for name in "bcd"),
        (RING, RingSymmetry(reach=1, weights="offset", max_offset=0.1)),
    ],
    "clone inside a mirror": [("b", Clone("a", weights="opposite")), sides],
    "chain of clones": [
        ("c", Clone("b")),
        ("b", Clone("a", weights="opposite")),
        ("d", Clone("c")),
    ],
    "chain of offsets": [(b, Clone(a, weights="offset", **OFFSETS)) for a, b in ("ab", "bc")],
    "diamond": [(copy, Clone(master)) for copy, master in ("ba", "ca", "db", "dc")],
    "two masters": [("c", Clone("a")), ("c", Clone("b", weights="opposite"))],
    "clone and symmetry on one copy": [("c", Clone("a")), ("c", ConnectionSymmetry("b"))],
    "clone with a submodule": [inner, ("b", Clone("a"))],
    "range on a clone": [("b", Clone("a", weights="opposite")), ("b", WeightRange(0.1, 1))],
    "ranges on two clones": [*CLONES, ("b", BiasRange(-1, 0.5)), ("c", BiasRange(0, 2))],
    "range on an offset": [("b", Clone("a", weights="offset")), ("b", WeightRange(0, 1))],
    "equations across clones": [
        *CLONES,
        formula_across_clones,
        (["b", "c"], Equations()),
    ],
    "equations on a master": [formulas, ("a", Equations()), ("b", Clone("a"))],
    "group clones": [loose_neurons, ("q", Clone("p", mutual="same")), ("q", NeuronCount(min=3))],
    "groups of modules": [(["c", "d"], Clone(("a", "b")))],
    "typed modules": [typed, ("b", Clone("a")), ("c", FeedForward()), ("d", WeightRange(0, 1))],
    "typed ring": [typed, (RING, RingSymmetry(reach=1))],
    "sum within a range": [("a", WeightRange(-3, 3)), ("a", WeightSum(2)), ("b", Clone("a"))],
    "paths through a ring": [
        *CLONES,
        (RING, RingSymmetry(reach=1)),
        ("*/sensor", EnforcePath("*/motor", every_path=True, min_crossings=1)),
    ],
    **{f"{type(r).__name__} on a master": [("a", r), *CLONES[:2]] for r in ACTIVE},
    **{f"{type(r).__name__} on a copy": [*CLONES[:2], ("b", r)] for r in ACTIVE},
    **{
        f"{type(r).__name__} on all clones": [*((name, r) for name in "abc"), *CLONES[:2]]
        for r in ACTIVE[:4]
    },
}

"""Contradictory masks end, name who fights over what, and leave the network as it was."""

import pickle

import pytest
from constraints.masks import Mask, build

from icone import IconeError, MaskConflict, Network, resolve
from icone import constraints as c


def wire(net: Network) -> None:
    net.connect("a/in0", "a/out0", 0.5)


def tagged(what: str, **tags: object) -> object:
    return lambda net: net.set(what, **tags)


def cycle(net: Network) -> None:
    for source, target in ("a/in0", "a/out0"), ("a/out0", "a/in0"):
        net.connect(source, target, protected=True)


OPPOSITE = c.ConnectionSymmetry("a", weights="opposite")
X, Y = tagged("a/in0", variable="x"), tagged("a/in1", variable="y")
CONTRADICTIONS: dict[str, tuple[Mask, list[str]]] = {
    "a protected synapse that is prevented": (
        [cycle, ("a", c.PreventConnections())],
        ["PreventConnections on a", "a/in0", "is protected"],
    ),
    "disjoint ranges": (
        [wire, ("b", c.Clone("a")), ("a", c.WeightRange(1, 2)), ("b", c.WeightRange(3, 4))],
        ["WeightRange on a", "WeightRange on b", "Clone on b", "b/"],
    ),
    "its own negative": (
        [wire, ("b", c.Clone("a")), ("b", OPPOSITE)],
        ["Clone on b", "ConnectionSymmetry on b", "own negative"],
    ),
    "an offset against a sign": (
        [wire, ("b", c.Clone("a", weights="offset", max_offset=0.1)), ("b", OPPOSITE)],
        ["Clone on b", "ConnectionSymmetry on b", "too far from a/"],
    ),
    "built and prevented": (
        [("a", c.FullyConnected()), ("a", c.PreventConnections())],
        ["FullyConnected on a", "PreventConnections on a", "->"],
    ),
    "built on a master and prevented on its copy": (
        [("b", c.Clone("a")), ("a", c.Chain()), ("b", c.PreventConnections())],
        ["Chain on a", "PreventConnections on b", "->"],
    ),
    "too many and too few": (
        [("a", c.NeuronCount(min=9)), ("a", c.NeuronCount(max=7))],
        ["NeuronCount on a", "never end"],
    ),
    "fewer than the interface": ([("a", c.NeuronCount(max=2))], ["NeuronCount on a", "must stay"]),
    "two sums": ([wire, ("a", c.WeightSum(1)), ("a", c.WeightSum(2))], ["WeightSum on a", "->"]),
    "a protected cycle": ([cycle, ("a", c.FeedForward())], ["FeedForward on a", "a/in0->a/out0"]),
    "a protected weight out of range": (
        [wire, tagged("a/in0->a/out0", protected=True), ("a", c.WeightRange(1, 2))],
        ["WeightRange on a", "the tags of a/in0->a/out0"],
    ),
    "circular equations": (
        [X, Y, tagged("a/in0", equation="y"), tagged("a/in1", equation="x"), ("a", c.Equations())],
        ["Equations on a", "a/in0", "a/in1", "depends on itself"],
    ),
    "competing equations": (
        [
            ("b", c.Clone("a")),
            tagged("a/out0", equation="1"),
            tagged("b/out0", equation="2"),
            ("a", c.Equations()),
            ("b", c.Equations()),
        ],
        ["Equations on a", "Equations on b", "a/out0 = b/out0"],
    ),
    "no finite value": ([X, tagged("a/out0", equation="1 / x"), ("a", c.Equations())], ["a/out0"]),
    "an unknown variable": (
        [X, tagged("a/out0", equation="z"), ("a", c.Equations())],
        ["'z'", "x"],
    ),
}


@pytest.mark.parametrize("name", CONTRADICTIONS)
def test_a_contradiction_is_named_and_undone(name: str) -> None:
    mask, words = CONTRADICTIONS[name]
    net = build(mask[:-1])
    with pytest.raises(MaskConflict) as caught:
        net.constrain(*mask[-1])
    assert [word for word in words if word not in str(caught.value)] == []
    assert caught.value.elements
    assert pickle.loads(pickle.dumps(caught.value)).constraints == caught.value.constraints
    assert net == build(mask[:-1])


def test_a_passive_constraint_stays_violated_until_it_is_met() -> None:
    net = build([("a", c.PreventConnections()), ("a/sensor", c.EnforcePath("a/motor"))])
    for _ in range(2):
        with pytest.raises(MaskConflict, match="no path leads from a/sensor to a/motor"):
            resolve(net)
    net.remove("PreventConnections on a")
    net.connect("a/sensor", "a/motor")
    resolve(net)


@pytest.mark.parametrize(("mask", "lost"), [(c.Clone("b"), "b"), (c.Oscillator(), "a/in0")])
def test_what_a_constraint_needs_cannot_be_removed(mask: c.Clone, lost: str) -> None:
    net = build([("a", mask)])
    with pytest.raises(MaskConflict, match="no longer in the network"):
        net.remove(lost)


@pytest.mark.parametrize(
    "text",
    ["__import__('os')", "x.real", "[1]", "9**9**9", "1e999", "rand()", "sin()", "(" * 300, "1 +"],
)
def test_an_equation_is_only_arithmetic(text: str) -> None:
    with pytest.raises(IconeError, match=r"^Equations on a: [^\n]*$"):
        build([X, tagged("a/out0", equation=text), ("a", c.Equations())])


def test_a_synapse_that_the_mask_would_remove_is_refused():
    net = build([("a", c.FeedForward())])
    with pytest.raises(IconeError, match="cannot add a/in0->a/in0: the mask removes it"):
        net.connect("a/in0", "a/in0")

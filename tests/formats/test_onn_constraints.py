"""Each of NERD's constraints, in both directions."""

import numpy as np
import pytest
from formats.test_onn_files import constraint, exported, module, neuron, onn, read, refusal, synapse

import icone
from icone import constraints as c
from icone.formats.onn import read_onn, write_onn
from icone.formats.onn.constraints import KINDS
from icone.network.families import families
from icone.variation import AddSynapse, ChangeWeight

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
PAIRED = "TargetId=10 References=3,1|4,2"
PAIRS = {"master": 10, "pairs": ((3, 1), (4, 2))}
CLONED = PAIRS | {"sensors": False, "tags": "essential"}
NEGATE = {"correction": "negate", "nested": False}
RANGE, SYNC = "RestrictBiasAndWeightRange", "SynchronizeTags"
CASES: list[tuple[str, str, list[icone.Constraint]]] = [
    ("Symmetry", PAIRED, [c.Clone(**CLONED)]),
    ("Symmetry", "TargetId=10 References=1,3|4,2|8,9 Layout=h", [c.Mirror(**CLONED)]),
    (
        "Symmetry",
        f"{PAIRED} Layout=v Mode=iO",
        [c.Mirror(layout="vertical", incoming="same", outgoing="opposite", **CLONED)],
    ),
    (
        "Symmetry",
        f"{PAIRED} Layout=vh Mode=M",
        [c.Mirror(layout="both", mutual="opposite", **CLONED)],
    ),
    (
        "Clone",
        f"{PAIRED} Mode=Iom",
        [c.Clone(incoming="opposite", outgoing="same", mutual="same", **CLONED)],
    ),
    ("Clone", f"{PAIRED} Mode=si", [c.Clone(weights="structure", incoming="structure", **CLONED)]),
    (
        "ConnectionSymmetry",
        f"{PAIRED} Mode=isOmr IgnoreSlaves=T AutoSelectPairs=F",
        [
            c.ConnectionSymmetry(
                incoming="structure", outgoing="opposite", mutual="any_sign", **PAIRS
            )
        ],
    ),
    (
        "ConnectionSymmetry",
        "TargetId=10 References=1,3|4,2",
        [c.ConnectionSymmetry(10, pairs=[(4, 2)])],
    ),
    ("WeightAndBiasCalc", "", [c.Equations(submodules="none", border=True)]),
    ("NumberOfNeurons", "", [c.NeuronCount(adapt=False)]),
    ("MaxNumberOfNeurons", "Min=1 Max=4 AutoAdapt=T", [c.NeuronCount(min=1, max=4)]),
    ("NumberOfReadNeurons", "MaxReadNeurons=4", [c.ReadLimit(4)]),
    ("PreventMutualConnections", "", [c.PreventConnections(nested=False)]),
    ("FeedForward", "", [c.FeedForward(nested=False)]),
    (RANGE, "", [c.WeightRange(-1, 1, **NEGATE)]),
    (RANGE, "Min=0 Max=2 Mode=b Recursive=T", [c.BiasRange(0, 2, correction="negate")]),
    (
        RANGE,
        "Mode=wgon",
        [
            c.WeightRange(-1, 1, directions=["internal", "outgoing"], **NEGATE),
            c.BiasRange(-1, 1, **NEGATE),
        ],
    ),
    (
        RANGE,
        "Mode=si ModeParams=10|999",
        [c.WeightRange(-1, 1, directions="incoming", partners=id, **NEGATE) for id in (10, 999)],
    ),
    (
        SYNC,
        "TagList={MinStrength=5%}{+Colour}{Layer=a,b} RequiredTags=+{Protected}&+{B=2}",
        [
            c.SyncTags(
                {"min": "5.0%", "+Colour": "", "layers": ["a", "b"]},
                on="synapse",
                nested=False,
                required={"protected": None, "B": "2"},
            )
        ],
    ),
    (
        SYNC,
        "Mode=n TagList={MODULE_INPUT=1} PrototypeId=1 Recursive=T",
        [c.SyncTags({"input_depth": 2}, prototype=1)],
    ),
]


def file_with(name: str, params: str, *more: str) -> str:
    given = dict(param.split("=", 1) for param in params.split())
    neurons = (
        neuron(1, name="a"),
        neuron(2, synapse(5, 1, 3), bias=2),
        neuron(3, name="a"),
        neuron(4),
    )
    return onn(
        *neurons, module(10, [1, 2]), module(11, [3, 4], constraint(12, name, **given)), *more
    )


def rules(net: icone.Network) -> list[icone.Constraint]:
    return [attachment.constraint for attachment in net.constraints.values()]


def weights(net: icone.Network) -> dict[tuple[int, int], float]:
    return {(s.source, s.target): s.weight for s in net.synapses.values()}


@pytest.mark.parametrize(("name", "params", "meant"), CASES)
def test_both_directions(name: str, params: str, meant: list[icone.Constraint]) -> None:
    net = read(file_with(name, params))
    assert rules(net) == meant
    icone.resolve(net.copy())
    net.edit(12, tags={})
    assert rules(exported(net)) == meant


def test_the_cases_cover_the_table() -> None:
    assert {name for kind in KINDS for name in kind.names.split()} == {case[0] for case in CASES}


@pytest.mark.parametrize(
    ("name", "params", "named"),
    [
        *((name, "", name) for name in ("Randomization", "Backpropagation", "Scripted")),
        ("Symmetry", "TargetId=77", "no group with the id 77"),
        ("Symmetry", "TargetId=11", "overlap"),
        ("Symmetry", "TargetId=10 References=1,2,3", "id pairs"),
        ("Clone", f"{PAIRED} Mode=x", "'x'"),
        ("Clone", f"{PAIRED} Mode=iI", "contradict"),
        ("ConnectionSymmetry", "TargetId=10 References=3,1|3,2", "two partners"),
        (RANGE, "Min=2", "above max"),
        (SYNC, "TagList=Protected", "list of tags"),
        (SYNC, "Mode=n TagList={TYPE_INPUT}", "TYPE_INPUT"),
    ],
)
def test_the_rest_is_refused_by_name(name: str, params: str, named: str) -> None:
    assert named in refusal(file_with(name, params))


def test_references_are_pooled() -> None:
    other = module(20, [], constraint(21, "Clone", TargetId="22", References="1,3|4,2"))
    net = read(file_with("Clone", "TargetId=10", other, module(22, [])))
    assert net.constraints[12].constraint == c.Clone(**CLONED)


def test_neurons_without_references_pair_by_name_with_a_warning() -> None:
    with pytest.warns(UserWarning, match="pairs by name"):
        net = read(file_with("Clone", "TargetId=10 References=4,2"))
    icone.resolve(net)
    assert families(net).kin(3) == [1, 3]


def test_an_edit_wins_over_the_file() -> None:
    net = read(file_with(RANGE, "Mode=sn"))
    net.remove(max(net.constraints))
    assert rules(exported(net)) == [c.WeightRange(-1, 1, **NEGATE)]
    net = read(file_with("MaxNumberOfNeurons", "Max=4"))
    net.edit(12, constraint=c.NeuronCount(max=9))
    assert rules(exported(net)) == [c.NeuronCount(max=9)]


def test_the_mark_of_a_copy_goes_with_its_clone() -> None:
    marked = (neuron(id, props={"_ConstraintSlave": ""}) for id in (2, 3))
    clone = constraint(12, "Clone", TargetId="10", References="2,1")
    net = read(onn(neuron(1), *marked, module(10, [1]), module(11, [2], clone)))
    net.remove(12)
    assert [n.id for n in exported(net).neurons.values() if "_ConstraintSlave" in n.tags] == [3]


def test_where_the_resolvers_differ_is_named() -> None:
    gated = neuron(2, synapse(5, 1, 1, synapse(6, 1)), props={"EQ": "3"})
    clone = constraint(12, "Clone", TargetId="10", References="3,1|4,2")
    master = module(10, [1, 2], constraint(13, "WeightAndBiasCalc"))
    text = onn(neuron(1), gated, neuron(3), neuron(4), master, module(11, [3, 4], clone))
    with pytest.warns(UserWarning, match="synapses on synapses.*no variable"):
        read_onn(text.encode())


def ring(*, cloned: bool = True, **settings: object) -> icone.Network:
    net = icone.Network()
    plates = [net.add_module(f"p{k}", inputs=1, outputs=1) for k in range(6)]
    if cloned:
        net.constrain(plates[1:], c.Clone(plates[0]))
    net.constrain(plates, c.RingSymmetry(**settings))
    net.connect("p0/in0", "p0/out0", 2)
    net.connect("p0/out0", "p1/in0", -1)
    return net


@pytest.mark.parametrize("settings", [{}, {"closed": False}, {"period": 2}])
def test_a_ring_ties_the_same_synapses(settings: dict[str, object]) -> None:
    ours = ring(**settings)
    theirs = exported(ours)
    icone.resolve(theirs)
    assert weights(theirs) == weights(ours)
    for slot in ((source, target) for source in ours.neurons for target in ours.neurons):
        first, second = (families(net).of(net, slot).signs for net in (ours, theirs))
        assert first == second
    variation = icone.Variation(
        add_synapse=AddSynapse(tries=5, probability=1), change_weight=ChangeWeight(probability=1)
    )
    assert variation.vary(theirs, np.random.default_rng(0)).net is not None


def test_what_a_ring_loses_is_named() -> None:
    with pytest.warns(UserWarning, match="reach"):
        write_onn(ring(reach=1))
    with pytest.warns(UserWarning, match="exact clones"):
        assert not exported(ring(cloned=False)).constraints


def test_equations_reach_into_submodules() -> None:
    net = icone.Network()
    for name in ("leg", "leg/knee"):
        net.add_module(name)
    source = net.add_neuron("leg/a", bias=0.5, variable="x")
    computed = net.add_neuron("leg/knee/b", equation="x ** 2")
    net.constrain("leg", c.Equations())
    theirs = exported(net)
    theirs.set_value(source, 3)
    icone.resolve(theirs)
    assert theirs.value(computed) == 9


def test_a_constraint_on_submodules_gets_a_group_of_their_neurons() -> None:
    net = ring()
    net.constrain(["p0", "p1"], c.FeedForward())
    before = net.copy()
    with pytest.warns(UserWarning, match="FeedForward for neurons that are added later"):
        theirs = exported(net)
    owner = next(
        a.owner for a in theirs.constraints.values() if a.constraint.key() == "feed_forward"
    )
    assert theirs.members(owner, nested=False) == net.find("p0/*") + net.find("p1/*")
    assert net == before


def test_one_warning_lists_the_constraints_that_are_left_out() -> None:
    net = icone.Network()
    left, right = (net.add_module(name, inputs=1) for name in ("left", "right"))
    net.connect("left/in0", "left/in0", 0.5)
    net.constrain(right, c.Clone(left, weights="opposite"))
    net.constrain(left, c.FullyConnected())
    with pytest.warns(UserWarning, match="weights='opposite'.*FullyConnected") as caught:
        theirs = exported(net)
    assert (len(caught), theirs.constraints, weights(theirs)) == (1, {}, weights(net))


def test_a_constraint_that_acts_in_the_controller_is_an_error() -> None:
    net = icone.Network()
    net.add_module("m", inputs=2)
    net.connect("m/in0", "m/in1")
    net.constrain("m", c.WeightSum(1.0, while_running=True))
    with pytest.raises(icone.IconeError, match="WeightSum on m"):
        write_onn(net)

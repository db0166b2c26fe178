"""All extensions at once, under a stacked mask."""

import math

import numpy as np
import pytest
from small_experiments import QUIET, Echo, ring, stored

import icone
from icone.constraints import BiasRange, Equations, WeightRange, WeightSum
from icone.network.models import (
    Absolute,
    Additive,
    Hebbian,
    Leaky,
    Multiplicative,
    SelfRegulating,
    Tanh,
    Transfer,
    Weighted,
)
from icone.variation import Expire, SynapseClass

GENERATIONS = 10
CELLS = [f"cell{i}" for i in range(3)]
CLASSES = [
    SynapseClass("fine", min=0, max=0.5, deviation=0.05),
    SynapseClass("strong", min=0.5, max=4, deviation=0.5),
]


class Wave(Transfer):
    def output(self, activation):
        return math.sin(activation)


class Geared(Echo):
    """Each cell's motor acts through a gear that evolves."""

    body_parameters = {f"{cell}/gear": (1.0, 0.5, 2.0) for cell in CELLS}

    def step(self, trials):
        error = trials.motors * trials.body_values - np.roll(trials.sensors, 1, axis=1)
        trials.fitness -= np.abs(error).sum(axis=1)


def masked():
    net = ring(Geared())
    net.add_neuron("cell0/relay", transfer=Wave(), protect_existence=True)
    net.connect("cell0/sense", "cell0/out0", 1.0, variable="gain", protect_existence=True)
    net.connect("cell0/in0", "cell0/act", 0.5, equation="gain / 2", protect_existence=True)
    net.connect("cell2/out0", "cell0/in0", 1.0, protect_existence=True)
    net.connect("cell0/sense", "cell0/relay", 0.3, model=Hebbian(0.05), protect_existence=True)
    net.connect("cell0/relay", "cell0/act", 0.2, hidden=True, switchable=0.8)
    net.add_module("cell0/gate", inputs=2, outputs=1, role="gate", placeholder=True)
    net.connect("cell0/sense", "cell0/gate/in0", 1.0)
    net.constrain("cell0", Equations())
    net.constrain("cell0", WeightRange(-3, 3, nested=False))
    net.constrain("cell0/act", BiasRange(-0.1, 0.1), name="early")
    net.constrain("cell0/out0", BiasRange(-0.1, 0.1), name="fading")
    for cell in CELLS:
        net.constrain(f"{cell}/relay", WeightSum(2, directions="incoming", while_running=True))
    return net


def everything():
    library = icone.Library()
    variation = icone.Variation(
        library=[library[name] for name in ("and", "or", "low_pass")],
        synapse_classes=CLASSES,
        operators=[Expire("fading", generation=3, rate=0.2)],
    )
    operators = [
        *("add_neuron", "add_synapse", "add_bias", "add_higher_order_synapse", "hide", "uncover"),
        *("change_transfer", "change_activation", "change_synapse_model", "change_synapse_class"),
        *("insert_module", "exchange_module", "change_weight", "change_bias"),
    ]
    return icone.Experiment(
        Geared(),
        masked(),
        population=14,
        preset="thesis",
        generations=GENERATIONS,
        inheritance=0.5,
        target=0.0,
        variation=variation,
        plans=[
            icone.Plan({"add_synapse.tries": 6}, until=7),
            icone.Plan({"change_weight.deviation": 0.5}, share=2),
        ],
        schedule=[
            icone.Change(generation=6, drop="early"),
            icone.Change(fitness=-1000, set={"trials": 2}),
            icone.Change(synapses=20, set={"add_neuron.max_neurons": 60}),
        ],
    ).with_settings(
        {f"{name}.probability": 0.25 for name in operators}
        | {
            "change_weight.proportional": 0.2,
            "change_transfer.choices": (Tanh(), Wave()),
            "change_activation.choices": (Additive(), Leaky(), SelfRegulating()),
            "change_synapse_model.choices": (Weighted(), Absolute(), Hebbian(0.05)),
        }
    )


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return icone.evolve(everything(), tmp_path_factory.mktemp("whole"), seed=1, **QUIET)


@pytest.fixture(scope="module")
def generations(run):
    return [
        [run.network(generation, row["number"]) for row in run.individuals(generation)]
        for generation in range(GENERATIONS)
    ]


def seen_from(net, turn):
    """All neurons and synapses, named as if the ring were turned by this many cells."""

    def name(id):
        if id in net.synapses:
            return name(net.synapses[id].source), name(net.synapses[id].target)
        cell, _, rest = net.label(id).partition("/")
        return (CELLS.index(cell) + turn) % len(CELLS), rest

    neurons = {name(n.id): (n.bias, n.transfer, n.activation) for n in net.neurons.values()}
    synapses = {name(s.id): (s.weight, s.model, "hidden" in s.tags) for s in net.synapses.values()}
    return neurons, synapses


def test_every_extension_takes_part(run, generations):
    nets = [net for generation in generations for net in generation]
    synapses = [synapse for net in nets for synapse in net.synapses.values()]
    neurons = [neuron for net in nets for neuron in net.neurons.values()]
    modules = [module for net in nets for module in net.modules.values()]
    assert {type(s.model) for s in synapses} == {Weighted, Multiplicative, Absolute, Hebbian}
    assert {type(n.activation) for n in neurons} >= {Additive, Leaky, SelfRegulating}
    assert {net.neuron("cell0/relay").transfer for net in nets} == {Tanh(), Wave()}
    assert {s.tags.get("synapse_class") for s in synapses} == {None, "fine", "strong"}
    assert {"hidden" in s.tags for s in synapses if "switchable" in s.tags} == {True, False}
    assert {net.module("cell0/gate").tags["types"][0] for net in nets} == {"and", "or"}
    assert any("born" in module.tags for module in modules)
    assert len({net.neuron("cell0/gear").bias for net in nets}) > 1
    assert len(run.changes()) == 3
    assert any(individual.acquired for individual in run.checkpoint().individuals)
    names = [[{a.name for a in net.constraints.values()} for net in each] for each in generations]
    assert all({"early", "fading"} <= kept for kept in names[3])
    assert not any("early" in kept for kept in names[6])
    assert not all("fading" in kept for kept in names[-1])


def test_every_stored_individual_obeys_the_mask(generations):
    for number, generation in enumerate(generations):
        for net in generation:
            assert seen_from(net, 0) == seen_from(net, 1)
            gain = net.synapse("cell0/sense->cell0/out0").weight
            assert net.synapse("cell0/in0->cell0/act").weight == gain / 2
            own = set(net.module("cell0").neurons)
            inside = [s.weight for s in net.synapses.values() if {s.source, s.target} <= own]
            assert max(map(abs, inside)) <= 3
            assert 0.5 <= net.neuron("cell0/gear").bias <= 2
            assert number >= 6 or abs(net.neuron("cell0/act").bias or 0) <= 0.1

            icone.resolve(resolved := net.copy(), full=True)
            assert seen_from(resolved, 0) == seen_from(net, 0)


def test_a_run_is_the_same_when_resumed_after_each_generation(run, tmp_path):
    icone.evolve(everything(), tmp_path, seed=1, generations=1, **QUIET)
    for total in range(2, GENERATIONS + 1):
        icone.resume(tmp_path, generations=total, **QUIET)
    assert stored(tmp_path) == stored(run.path)


def test_a_run_is_the_same_with_two_workers(run, tmp_path):
    icone.evolve(everything(), tmp_path, seed=1, **QUIET | {"workers": 2})
    assert stored(tmp_path) == stored(run.path)


@pytest.mark.parametrize("call", [icone.score, lambda run: icone.resume(run, **QUIET)])
def test_a_run_s_copy_of_a_class_does_not_displace_the_caller_s(run, call):
    call(run)
    assert type(run.origin.neuron("cell0/relay").transfer) is Wave


def test_what_was_learnt_is_inherited_across_a_change_of_the_mask(tmp_path):
    net = ring()
    plastic = net.connect("cell0/sense", "cell0/act", 0.1, model=Hebbian(0.05), protect_model=True)
    net.protect(plastic, "existence")

    def weights(folder, schedule):
        experiment = icone.Experiment(Echo(), net, population=6, inheritance=1.0, schedule=schedule)
        run = icone.evolve(experiment, tmp_path / folder, generations=2, **QUIET)
        return [run.network(1, number).synapses[plastic].weight for number in range(6)]

    tagging = icone.Change(generation=1, edit={"cell0": {"board": "front"}})
    assert weights("changed", [tagging]) == weights("unchanged", [])


def test_a_saved_network_computes_the_same_as_a_module():
    net, host = icone.Network(), icone.Network()
    net.add_neuron("in", role="sensor", bias=0.4)
    net.add_neuron("out", role="motor")
    net.connect("in", "out", 0.7)
    host.add_neuron("reading", role="sensor")
    host.insert(net.as_module("reflex"), "part")
    host.connect("reading", "part/in", 1.0)
    for reading in -1.0, 0.3, 1.0:
        (controller := icone.Controller(host)).run([[reading]] * 2)
        (expected,) = icone.Controller(net).step([reading])
        assert controller.outputs[host.neuron("part/out").id] == pytest.approx(expected)

import numpy as np
import pytest
from control.networks import chain, random_network, readings

from icone.control import Controller, ControllerBatch, compile_network
from icone.errors import IconeError
from icone.network import models as m
from icone.network.elements import Attachment, Group, Module, Neuron
from icone.network.genome import Genome

HIDDEN = {"hidden": True}


def trace(net):
    return Controller(net).run(readings(10)).tolist()


def test_columns_bind_by_name_and_spare_ones_are_idle():
    net = chain(0.5)
    net.edit(2, bias=0.125)
    batch = ControllerBatch([compile_network(net, ["spare", "n1"], ["n2", "idle"])])
    assert batch.step(np.array([[np.nan, 0.5]])).tolist() == [[0.375, 0.0]]


def test_a_neuron_that_the_task_lacks_is_named():
    with pytest.raises(IconeError, match="unknown motor 'n2'; valid: hip, knee"):
        compile_network(chain(1.0), ["n1"], ["hip", "knee"])


def test_two_neurons_cannot_share_a_column():
    net = chain(1.0)
    net.put(Neuron(9, "n1", "sensor"))
    with pytest.raises(IconeError, match="two sensor neurons are named 'n1'"):
        compile_network(net, ["n1"])


@pytest.mark.parametrize("model", [m.Weighted(), m.Hebbian()], ids=repr)
def test_offspring_share_a_layout_but_not_its_values(model):
    parent = random_network(0, models=[model])
    layout, before = compile_network(parent).layout, trace(parent)
    child = parent.copy()
    for id in [*child.synapses, *child.neurons]:
        child.set_value(id, None if id % 5 == 0 and id in child.neurons else np.sin(id))
    assert compile_network(child).layout is layout
    assert trace(child) == trace(Genome(child.elements())) != before
    assert trace(parent) == before


def test_an_empty_network_runs():
    assert Controller(Genome()).step([]).shape == (0,)


def test_hiding_is_like_deleting():
    net = random_network(5, synapses=120, models=[m.Weighted(), m.Multiplicative()])
    a, b, c, d, *_ = [id for id, neuron in net.neurons.items() if neuron.role == "hidden"]
    gated = [id for id, s in net.synapses.items() if s.model == m.Multiplicative()]
    for synapse in gated:
        net.new_synapse(a, synapse, 2.0)
    synapses = list(net.synapses)[::7]
    hidden, deleted = net.copy(), net.copy()
    for id in [*synapses, a]:
        hidden.edit(id, tags=HIDDEN | ({"start_output": 1.0} if id == a else {}))
    hidden.put(Module(1001, neurons=(b,)))
    hidden.put(Module(1002, modules=(1001,), tags=HIDDEN))
    hidden.put(Group(1003, neurons=(c,), tags=HIDDEN))
    hidden.edit(d, bias=3.0, tags={"hidden_bias": True})
    for id in [*reversed(synapses), a, b, c]:
        deleted.delete(id)
    deleted.set_value(d, None)
    assert trace(hidden) == trace(deleted) != trace(net)
    controller = Controller(hidden)
    controller.run(readings(3))
    assert [controller.outputs[id] for id in (a, b, c)] == [0, 0, 0]


@pytest.mark.parametrize("id", [1, 2], ids=["sensor", "motor"])
def test_a_hidden_sensor_or_motor_keeps_its_column_and_gives_0(id):
    net = chain(1.0)
    net.edit(id, transfer=m.Sigmoid(), bias=0.3, tags=HIDDEN)
    assert Controller(net).step([0.9]).tolist() == [0]


def rescale(weights, outputs, parameters):
    factor = parameters[0] / weights.sum()
    for k in range(len(weights)):
        weights[k] *= factor


def copy_output(weights, outputs, parameters):
    weights[0] = outputs[0]


class Acts:
    """Stands for a constraint."""

    local = False

    def __init__(self, dynamic):
        self.dynamic = dynamic

    def dynamics(self, net, owner):
        return [self.dynamic(net)]


def constrain(net, dynamic):
    net.put(Attachment(net.new_id(), net.put(Group(net.new_id())), Acts(dynamic)))


def test_a_dynamic_constraint_keeps_the_inherited_weight_sum_under_learning():
    net = chain(0.2, model=m.Hebbian())
    synapses = [3, net.new_synapse(2, 2, 0.3)]
    constrain(net, lambda net: m.Dynamic(rescale, synapses, (), [sum(map(net.value, synapses))]))
    for weight in (0.2, 0.4):
        net.set_value(3, weight)
        controller = Controller(net)
        controller.run(np.ones((20, 1)))
        assert sum(controller.learned_weights.values()) == pytest.approx(weight + 0.3)
        assert controller.learned_weights[3] > weight + 0.1


def test_a_dynamic_constraint_acts_after_the_step_and_keeps_its_neurons_from_pruning():
    net = chain(1.0)
    observer = net.put(Neuron(net.new_id(), bias=0.25, transfer=m.Ramp()))
    constrain(net, lambda net: m.Dynamic(copy_output, [3], [observer]))
    batch = ControllerBatch([compile_network(net, prune=True)])
    assert batch.run(0, np.ones((2, 1))).tolist() == [[1.0], [0.25]]


def test_a_dynamic_constraint_does_not_revive_a_disabled_synapse():
    net = chain(0.5, enabled=False)
    constrain(net, lambda net: m.Dynamic(copy_output, [3], [1]))
    controller = Controller(net)
    assert not controller.run(np.ones((2, 1))).any()
    assert controller.learned_weights == {}


def test_a_dynamic_constraint_with_a_wrong_id_is_named():
    net = chain(1.0)
    constrain(net, lambda net: m.Dynamic(copy_output, [2]))
    with pytest.raises(IconeError, match="copy_output lists 2, which is no synapse"):
        compile_network(net)

"""The operators that change neuron and synapse models, and add higher-order synapses."""

from collections.abc import Sequence

from icone.declared import Declared
from icone.network import may_connect
from icone.network.families import families
from icone.network.inheritance import effective_tags
from icone.network.models import (
    Activation,
    Additive,
    Hebbian,
    Leaky,
    Multiplicative,
    Ramp,
    Sigmoid,
    SynapseModel,
    Tanh,
    Transfer,
    Weighted,
)
from icone.network.visibility import visibility
from icone.variation.operator import Attempts, Mutation


class ChangeTransfer(Attempts):
    """Gives a hidden neuron another transfer function. A sensor's or motor's sets its scale."""

    choices: tuple[Transfer, ...] = (Tanh(), Sigmoid(), Ramp())
    """The functions to choose from."""

    def edit(self, mutation: Mutation) -> None:
        hidden = [id for id, neuron in mutation.net.neurons.items() if neuron.role == "hidden"]
        _change(mutation, hidden, "transfer", self.choices)


class ChangeActivation(Attempts):
    """Gives a neuron another activation function."""

    choices: tuple[Activation, ...] = (Additive(), Leaky())
    """The functions to choose from."""

    def edit(self, mutation: Mutation) -> None:
        neurons = [id for id, neuron in mutation.net.neurons.items() if neuron.role != "sensor"]
        _change(mutation, neurons, "activation", self.choices)


class ChangeSynapseModel(Attempts):
    """Gives a synapse another model, such as a learning rule."""

    choices: tuple[SynapseModel, ...] = (Weighted(), Hebbian())
    """The models to choose from."""

    def edit(self, mutation: Mutation) -> None:
        net = mutation.net
        _change(
            mutation, [id for id in net.synapses if not net.incoming(id)], "model", self.choices
        )


class AddHigherOrderSynapse(Attempts):
    """Adds a synapse onto a plain synapse, whose weight it then multiplies."""

    def edit(self, mutation: Mutation) -> None:
        net, rooms = mutation.net, visibility(mutation.net)
        plain = [id for id, s in net.synapses.items() if s.model in (Weighted(), Multiplicative())]
        plain = [id for id in plain if net.synapses[id].target in net.neurons]
        if not (carrier := mutation.pick(_changeable(mutation, plain, "model"))):
            return
        sources = rooms.sources(net.receiver(carrier))
        sources = [s for s in sources if not isinstance(may_connect(net, s, carrier), str)]
        if source := mutation.pick(sources):
            net.edit(carrier, model=Multiplicative())
            mutation.connect(source, carrier)


def _change(mutation: Mutation, ids: list[int], field: str, choices: Sequence[Declared]) -> None:
    net = mutation.net
    if id := mutation.pick(_changeable(mutation, ids, field)):
        others = [choice for choice in choices if choice != getattr(net.element(id), field)]
        if others:
            net.edit(id, **{field: others[mutation.random.integers(len(others))]})


def _changeable(mutation: Mutation, ids: list[int], field: str) -> list[int]:
    net, related = mutation.net, families(mutation.net)
    return [
        id
        for id in ids
        if related.is_free(net, id)
        and not any(f"protect_{field}" in effective_tags(net, m) for m in related.kin_of(net, id))
    ]

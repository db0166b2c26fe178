"""The operators that add neurons and biases."""

from pydantic import Field

from icone.network.elements import TOP
from icone.network.families import families
from icone.network.genome import Genome
from icone.network.inheritance import effective_tags
from icone.variation.operator import Attempts, Mutation, Probability


class AddNeuron(Attempts):
    """Adds a hidden neuron, which `AddSynapse` then connects."""

    in_module: Probability = 1.0
    """The probability that it goes into a module. The top counts as one if it has neurons."""
    max_neurons: int | None = Field(default=None, ge=0)
    """The size of network, copies included, beyond which none is added."""
    connections: Probability = 1.0
    """The share of its possible synapses that get a chance to be added with it."""

    def edit(self, mutation: Mutation) -> None:
        net, place = mutation.net, TOP
        if mutation.random.random() < self.in_module:
            chosen = mutation.pick(open_places(net, "neurons"), "neuron_insertion")
            if chosen is None:
                return
            place = chosen
        added = len(families(net).kin(place))
        if self.max_neurons is None or len(net.neurons) + added <= self.max_neurons:
            neuron = net.new_neuron(module=place, tags={"born": mutation.generation})
            mutation.new_neurons[neuron] = self.connections


class AddBias(Attempts):
    """Gives a neuron a bias."""

    def edit(self, mutation: Mutation) -> None:
        net, free = mutation.net, mutation.free
        lacking = [n for n in free.biases if net.neurons[n].bias is None and n not in free.leads]
        if id := mutation.pick(lacking):
            net.set_value(id, mutation.new_bias(free.tags.get(id, {})))


def open_places(net: Genome, members: str) -> list[int]:
    """The free modules that take more `"neurons"` or `"modules"`, and the top if it has neurons."""

    def is_open(module: int) -> bool:
        tags, count = effective_tags(net, module), len(getattr(net.container(module), members))
        return "protect_neurons" not in tags and count < tags.get(f"max_{members}", count + 1)

    related = families(net)
    free = [id for id in net.modules if related.is_free(net, id)]
    places = [id for id in free if all(map(is_open, related.kin(id)))]
    return places + [TOP] * (not net.modules or any(net.parent(id) == TOP for id in net.neurons))

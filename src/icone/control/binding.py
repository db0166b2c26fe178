"""How a network's sensor and motor neurons meet the columns of a task."""

from collections.abc import Sequence

from icone.errors import IconeError, unknown
from icone.network.elements import Neuron, Role
from icone.network.genome import Genome


def bind(net: Genome, role: Role, names: Sequence[str] | None) -> Sequence[Neuron | None]:
    """The neuron for each column. Without names, the network's own in the order of their ids."""
    own = [neuron for neuron in net.neurons.values() if neuron.role == role]
    if names is None or tuple(names) == tuple([neuron.name for neuron in own]):
        return own
    columns: list[Neuron | None] = [None] * len(names)
    column_of = {name: column for column, name in enumerate(names)}
    for neuron in own:
        if neuron.name not in column_of:
            problem = unknown(role, neuron.name, names)
            raise IconeError(f"the network does not fit the task: {problem}")
        if columns[column_of[neuron.name]] is not None:
            raise IconeError(f"two {role} neurons are named {neuron.name!r}; rename one")
        columns[column_of[neuron.name]] = neuron
    return columns


def scaling(neurons: Sequence[Neuron | None]) -> tuple[list[float], list[float]]:
    """For each neuron, the output that stands for 0, and how much more stands for 1."""
    middles, reaches = [], []
    transfer, middle, reach = None, 0.0, 1.0
    for neuron in neurons:
        if neuron is None:
            middles.append(0.0)
            reaches.append(1.0)
            continue
        if neuron.transfer is not transfer:
            transfer = neuron.transfer
            low, high = transfer.bounds
            if not low < high:
                name = type(transfer).__name__
                raise IconeError(f"the bounds of {name} are {low} and {high}; they must rise")
            middle, reach = (low + high) / 2, (high - low) / 2
        middles.append(middle)
        reaches.append(-reach if neuron.tags.get("flip") else reach)
    return middles, reaches

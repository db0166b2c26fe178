"""A network as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from icone.control.layout import Builder, Layout
from icone.errors import IconeError
from icone.network.genome import Genome
from icone.network.models import Dynamic, Floats

_weight = attrgetter("weight")


@dataclass(frozen=True, slots=True, eq=False)
class CompiledNetwork:
    """What a `ControllerBatch` needs of a network. Later edits to the network do not reach it."""

    layout: Layout
    constants: Floats
    memory: Floats
    """The memory of a trial after a reset."""

    @property
    def learns(self) -> bool:
        """Whether any weight can change while the network runs."""
        return bool(self.layout.learning)

    @property
    def columns(self) -> tuple[int, int]:
        """The numbers of sensors and of motors."""
        return len(self.layout.sensor_signs), self.layout.motor_count


def compile_network(
    net: Genome,
    sensors: Sequence[str] | None = None,
    motors: Sequence[str] | None = None,
    *,
    prune: bool = False,
) -> CompiledNetwork:
    """Compile a network for the named sensor and motor columns, or else for its own.

    `prune` leaves out the neurons on which no motor and no learning depends. That changes no
    command; those neurons are merely missing from the outputs.
    """
    dynamics = _dynamics(net)
    layout = net.derived(
        _Request(
            None if sensors is None else tuple(sensors),
            None if motors is None else tuple(motors),
            prune,
            tuple(map(_without_values, dynamics)),
        )
    )
    weights = np.fromiter(map(_weight, net.synapses.values()), float, len(net.synapses))
    values = [neuron.bias or 0.0 for neuron in net.neurons.values()]
    for dynamic in dynamics:
        values += dynamic.parameters
    pool = np.concatenate((weights, np.fromiter(values, float, len(values)), layout.literals))
    constants = pool[layout.constant_picks]
    offsets = constants[: len(layout.sensor_signs)]
    offsets *= layout.sensor_signs
    offsets += layout.sensor_middles
    return CompiledNetwork(layout, constants, pool[layout.memory_picks])


@dataclass(frozen=True, slots=True)
class _Request:
    """The key under which a structure keeps its layout."""

    sensors: tuple[str, ...] | None
    motors: tuple[str, ...] | None
    prune: bool
    dynamics: tuple[Dynamic, ...]

    def __call__(self, net: Genome) -> Layout:
        for function, synapses, neurons, _ in self.dynamics:
            for id in set(synapses) - net.synapses.keys():
                raise IconeError(f"the Dynamic {function.__name__} lists {id}, which is no synapse")
            for id in set(neurons) - net.neurons.keys():
                raise IconeError(f"the Dynamic {function.__name__} lists {id}, which is no neuron")
        return Builder(net, self.sensors, self.motors, self.prune, self.dynamics).build()


def _dynamics(net: Genome) -> list[Dynamic]:
    """They are asked for each time, because their parameters may derive from the weights."""
    return [
        dynamic
        for attachment in net.constraints.values()
        for dynamic in attachment.constraint.dynamics(net, attachment.owner)
    ]


def _without_values(dynamic: Dynamic) -> Dynamic:
    function, synapses, neurons, parameters = dynamic
    return Dynamic(function, tuple(synapses), tuple(neurons), (0.0,) * len(parameters))

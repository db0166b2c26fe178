"""The immutable elements of a network. One counter numbers all kinds, so an id names one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from icone.network.models import Activation, Additive, SynapseModel, Tanh, Transfer, Weighted

if TYPE_CHECKING:
    from icone.network.constraint import Constraint

Tags = Mapping[str, Any]
Point = tuple[float, float]
Role = Literal["hidden", "sensor", "motor"]
Slot = tuple[int, int]
"""The place of a synapse, present or not: its source and its target."""

TOP = 0
"""The parent of whatever is in no module."""


class Neuron(NamedTuple):
    id: int
    name: str = ""
    role: Role = "hidden"
    bias: float | None = None
    """None is no bias at all, which differs from a bias of 0: only the latter mutates."""
    transfer: Transfer = Tanh()
    activation: Activation = Additive()
    input_depth: int = 0
    """From how many module levels further out the neuron may receive synapses."""
    output_depth: int = 0
    """To how many module levels further out the neuron may send synapses."""
    position: Point | None = None
    """Relative to the top left corner of its module, y downwards. None leaves it to the layout."""
    tags: Tags = {}


class Synapse(NamedTuple):
    id: int
    source: int
    target: int
    """A neuron, or for a higher-order synapse another synapse."""
    weight: float
    model: SynapseModel = Weighted()
    enabled: bool = True
    tags: Tags = {}


class Group(NamedTuple):
    """Any set of neurons and modules. Groups may overlap."""

    id: int
    name: str = ""
    neurons: tuple[int, ...] = ()
    modules: tuple[int, ...] = ()
    everything: bool = False
    """The group always holds every neuron of the network, whatever `neurons` lists."""
    tags: Tags = {}


class Module(NamedTuple):
    """Neurons and submodules behind an interface. Each belongs to at most one module."""

    id: int
    name: str = ""
    neurons: tuple[int, ...] = ()
    modules: tuple[int, ...] = ()
    position: Point | None = None
    size: Point | None = None
    tags: Tags = {}


class Attachment(NamedTuple):
    """A constraint on the group or module that owns it."""

    id: int
    owner: int
    constraint: "Constraint"
    name: str = ""
    tags: Tags = {}


class Defaults(NamedTuple):
    """The models of neurons and synapses that are added without one."""

    transfer: Transfer = Tanh()
    activation: Activation = Additive()
    synapse: SynapseModel = Weighted()


Element = Neuron | Synapse | Group | Module | Attachment

"""The built-in constraints."""

from icone.constraints.clone import Clone
from icone.constraints.connect_groups import ConnectGroups
from icone.constraints.connection_symmetry import ConnectionSymmetry
from icone.constraints.density import Density
from icone.constraints.enforce_path import EnforcePath
from icone.constraints.equations import Equations
from icone.constraints.feed_forward import FeedForward
from icone.constraints.mirror import Mirror
from icone.constraints.neural_field import NeuralField
from icone.constraints.neuron_count import NeuronCount
from icone.constraints.oscillator import Oscillator
from icone.constraints.patterns import Chain, FullyConnected, Layers, Pattern
from icone.constraints.prevent_connections import PreventConnections
from icone.constraints.read_limit import ReadLimit
from icone.constraints.ring_symmetry import RingSymmetry
from icone.constraints.sync_tags import SyncTags
from icone.constraints.value_range import BiasRange, WeightRange
from icone.constraints.weight_sum import WeightSum

__all__ = [
    "BiasRange",
    "Chain",
    "Clone",
    "ConnectGroups",
    "ConnectionSymmetry",
    "Density",
    "EnforcePath",
    "Equations",
    "FeedForward",
    "FullyConnected",
    "Layers",
    "Mirror",
    "NeuralField",
    "NeuronCount",
    "Oscillator",
    "Pattern",
    "PreventConnections",
    "ReadLimit",
    "RingSymmetry",
    "SyncTags",
    "WeightRange",
    "WeightSum",
]

"""The genome, its mask and the resolver."""

from icone.network.conflict import Hint, MaskConflict, MaskViolation
from icone.network.constraint import Constraint, GroupRef, NeuronRef, SynapseRef
from icone.network.elements import Group, Module, Neuron, Synapse
from icone.network.network import Network
from icone.network.permission import may_connect, may_remove
from icone.network.resolver import resolve
from icone.network.rules import Rules
from icone.network.scope import Scope

__all__ = [
    "Constraint",
    "Group",
    "GroupRef",
    "Hint",
    "MaskConflict",
    "MaskViolation",
    "Module",
    "Network",
    "Neuron",
    "NeuronRef",
    "Rules",
    "Scope",
    "Synapse",
    "SynapseRef",
    "may_connect",
    "may_remove",
    "resolve",
]

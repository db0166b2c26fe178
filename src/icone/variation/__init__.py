"""Mutation operators, modular crossover and the variation chain."""

from icone.variation.add_neuron import AddBias, AddNeuron
from icone.variation.add_synapse import AddSynapse
from icone.variation.chain import Offspring, Variation
from icone.variation.change_models import (
    AddHigherOrderSynapse,
    ChangeActivation,
    ChangeSynapseModel,
    ChangeTransfer,
)
from icone.variation.change_values import (
    ChangeBias,
    ChangeSynapseClass,
    ChangeWeight,
    SynapseClass,
)
from icone.variation.expire import Expire
from icone.variation.hide import Hide, Uncover
from icone.variation.modules import Crossover, ExchangeModule, InsertModule
from icone.variation.operator import Mutation, Operator, Rejection
from icone.variation.removal import RemoveBias, RemoveNeuron, RemoveSynapse

__all__ = [
    "AddBias",
    "AddHigherOrderSynapse",
    "AddNeuron",
    "AddSynapse",
    "ChangeActivation",
    "ChangeBias",
    "ChangeSynapseClass",
    "ChangeSynapseModel",
    "ChangeTransfer",
    "ChangeWeight",
    "Crossover",
    "ExchangeModule",
    "Expire",
    "Hide",
    "InsertModule",
    "Mutation",
    "Offspring",
    "Operator",
    "Rejection",
    "RemoveBias",
    "RemoveNeuron",
    "RemoveSynapse",
    "SynapseClass",
    "Uncover",
    "Variation",
]

"""The variation chain: crossover, the operators in their order, the resolver, and retries."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pydantic import Field, InstanceOf

from icone.declared import Declared
from icone.network import MaskConflict, MaskViolation, Network, resolve
from icone.network.elements import Tags
from icone.network.tag_table import Bounds
from icone.variation.add_neuron import AddBias, AddNeuron
from icone.variation.add_synapse import AddSynapse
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
from icone.variation.hide import Hide, Uncover
from icone.variation.modules import Crossover, ExchangeModule, FillPlaceholders, InsertModule
from icone.variation.operator import Mutation, Operator, Rejection
from icone.variation.removal import RemoveBias, RemoveNeuron, RemoveSynapse


class Refusal(NamedTuple):
    """Why one attempt at an offspring failed."""

    by: tuple[str, ...]
    reason: str


class Offspring(NamedTuple):
    net: Network | None
    """None if every attempt was refused."""
    crossed: Sequence[int]
    """The modules that came from the second parent."""
    refusals: list[Refusal]


class Variation(Declared):
    """How offspring differ from their parents. The operators run in the order of these fields."""

    crossover: Crossover = Crossover()
    remove_neuron: RemoveNeuron = RemoveNeuron(tries=1, probability=0.002)
    remove_synapse: RemoveSynapse = RemoveSynapse(tries=5, probability=0.005)
    remove_bias: RemoveBias = RemoveBias(tries=2, probability=0.004)
    exchange_module: ExchangeModule = ExchangeModule()
    insert_module: InsertModule = InsertModule()
    add_neuron: AddNeuron = AddNeuron(tries=2, probability=0.002)
    add_synapse: AddSynapse = AddSynapse(tries=2, probability=0.01)
    add_higher_order_synapse: AddHigherOrderSynapse = AddHigherOrderSynapse()
    add_bias: AddBias = AddBias(tries=2, probability=0.005)
    hide: Hide = Hide()
    uncover: Uncover = Uncover()
    change_transfer: ChangeTransfer = ChangeTransfer()
    change_activation: ChangeActivation = ChangeActivation()
    change_synapse_model: ChangeSynapseModel = ChangeSynapseModel()
    change_synapse_class: ChangeSynapseClass = ChangeSynapseClass()
    change_bias: ChangeBias = ChangeBias(probability=0.02, reinit_probability=0.001)
    change_weight: ChangeWeight = ChangeWeight(probability=0.05, reinit_probability=0.002)
    operators: tuple[Operator, ...] = ()
    """Your own operators and filters. They run last."""
    init_weights: Bounds = (-5.0, 5.0)
    """The range from which a new weight is drawn."""
    init_biases: Bounds = (-2.0, 2.0)
    """The range from which a new bias is drawn."""
    synapse_classes: tuple[SynapseClass, ...] = ()
    """If there are any, each new synapse gets one."""
    library: tuple[InstanceOf[Network], ...] = ()
    """The modules that mutation may insert, exchange, and fill placeholders with."""
    attempts: int = Field(default=15, ge=1)
    """How often the chain runs for one offspring before it is given up."""

    def class_of(self, tags: Tags) -> SynapseClass | None:
        name = tags.get("synapse_class")
        return next((kind for kind in self.synapse_classes if kind.name == name), None)

    def vary(
        self,
        parent: Network,
        random: np.random.Generator,
        mate: Network | None = None,
        *,
        generation: int = 0,
        champion_fitness: float = -np.inf,
        mate_id: int = 0,
    ) -> Offspring:
        """An offspring that obeys its mask. The parents are left as they are."""
        refusals: list[Refusal] = []
        mutation: Mutation | None = None
        crossed: list[int] = []
        for _ in range(self.attempts):
            operator: Declared = self.crossover
            try:
                if mutation is None:
                    mutation = Mutation(parent.copy(), self, random, generation, champion_fitness)
                    mutation.apply_mask()
                    crossed = self.crossover.cross(mutation, mate, mate_id) if mate else []
                for operator in self._operators:
                    mutation.apply_mask()
                    operator.apply(mutation)
                resolve(mutation.net)
            except MaskViolation as violation:
                refusals.append(Refusal(violation.constraints, str(violation)))
                # Without a hint, a valid parent is a better start than its invalid child.
                if mutation and (violation.hints or not _obeys(parent)):
                    mutation.hints = violation.hints
                else:
                    mutation = None
            except MaskConflict as conflict:
                refusals.append(Refusal(conflict.constraints, str(conflict)))
                mutation = None
            except Rejection as rejection:
                name = type(operator).__name__
                refusals.append(Refusal((name,), f"{name}: {rejection}"))
                if mutation:
                    mutation.hints = ()
            else:
                return Offspring(mutation.net, crossed, refusals)
        return Offspring(None, (), refusals)

    @cached_property
    def _operators(self) -> list[Operator]:
        """Without those that are switched off, so that they cost nothing."""
        always = RemoveSynapse, AddSynapse, ChangeBias, ChangeWeight
        fields = [value for _, value in self if isinstance(value, Operator)]
        active = [each for each in fields if isinstance(each, always) or dict(each)["probability"]]
        return [FillPlaceholders(), *active, *self.operators]


def _obeys(net: Network) -> bool:
    try:
        resolve(net.copy())
    except MaskConflict:
        return False
    return True

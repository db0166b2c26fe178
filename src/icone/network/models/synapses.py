"""The built-in synapse models whose weight stays as it is."""

from pydantic import Field

from icone.network.models.arithmetic import fixed_point
from icone.network.models.base import SynapseModel, SynapseState


class Weighted(SynapseModel):
    """The weight times the source's output."""

    def deliver(self, synapse: SynapseState) -> float:
        return synapse.weight * synapse.source


class FixedPoint(SynapseModel):
    """The weight as a processor without floating point stores it, times the source's output."""

    bits: int = Field(default=9, ge=0, le=52)
    """The binary places of the weight."""
    limit: float = Field(default=8.0, gt=0)
    """The weight is held from −limit to just below +limit."""

    def deliver(self, synapse: SynapseState) -> float:
        return fixed_point(synapse.weight, self.bits, self.limit) * synapse.source


class Multiplicative(SynapseModel):
    """The weighted output, times what each synapse that ends on this one delivers."""

    def deliver(self, synapse: SynapseState) -> float:
        weight = synapse.weight
        for factor in synapse.inputs:
            weight *= factor
        return weight * synapse.source


class Absolute(SynapseModel):
    """The weighted output, negated while the source's activation is negative."""

    def deliver(self, synapse: SynapseState) -> float:
        weight = -synapse.weight if synapse.source_activation < 0 else synapse.weight
        return weight * synapse.source


class Silent(SynapseModel):
    """Delivers nothing. Only a self-regulating target, which reads the weight's sign, feels it."""

    def deliver(self, synapse: SynapseState) -> float:
        return 0.0

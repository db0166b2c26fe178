"""The built-in synapse models whose weight stays as it is."""

from pydantic import Field

from icone.network.models.arithmetic import fixed_point
from icone.network.models.base import SynapseModel, SynapseState
from icone.network.models.c_code import in_c


class Weighted(SynapseModel):
    """The weight times the source's output."""

    # It needs no C: the export writes the product out.
    def deliver(self, synapse: SynapseState) -> float:
        return synapse.weight * synapse.source


class FixedPoint(SynapseModel):
    """The weight as a processor without floating point stores it, times the source's output."""

    bits: int = Field(default=9, ge=0, le=52)
    """The binary places of the weight."""
    limit: float = Field(default=8.0, gt=0)
    """The weight is held from −limit to just below +limit."""

    @in_c(
        "return fixed_point(synapse.weight, self.bits, self.limit) * synapse.source;",
        fixed="""
        return multiply(fixed_point(synapse.weight, self.bits, wide(self.limit)), synapse.source);
        """,
    )
    def deliver(self, synapse: SynapseState) -> float:
        return fixed_point(synapse.weight, self.bits, self.limit) * synapse.source


class Multiplicative(SynapseModel):
    """The weighted output, times what each synapse that ends on this one delivers."""

    @in_c(
        """
        number gain = synapse.weight;
        for (int32_t k = 0; k < len(synapse.inputs); k++) gain *= synapse.inputs[k];
        return gain * synapse.source;
        """,
        fixed="""
        number gain = synapse.weight;
        for (int32_t k = 0; k < len(synapse.inputs); k++) gain = multiply(gain, synapse.inputs[k]);
        return multiply(gain, synapse.source);
        """,
    )
    def deliver(self, synapse: SynapseState) -> float:
        weight = synapse.weight
        for factor in synapse.inputs:
            weight *= factor
        return weight * synapse.source


class Absolute(SynapseModel):
    """The weighted output, negated while the source's activation is negative."""

    @in_c(
        """
        const number gain = synapse.source_activation < 0 ? -synapse.weight : synapse.weight;
        return gain * synapse.source;
        """,
        fixed="""
        const number gain = synapse.source_activation < 0 ? -synapse.weight : synapse.weight;
        return multiply(gain, synapse.source);
        """,
    )
    def deliver(self, synapse: SynapseState) -> float:
        weight = -synapse.weight if synapse.source_activation < 0 else synapse.weight
        return weight * synapse.source


class Silent(SynapseModel):
    """Delivers nothing. Only a self-regulating target, which reads the weight's sign, feels it."""

    @in_c("return 0;", fixed="return 0;")
    def deliver(self, synapse: SynapseState) -> float:
        return 0.0

"""Restricting weights and biases to a range (thesis 4.11)."""

from typing import Self

from pydantic import Field, model_validator

from icone.constraints._selection import OnNeurons, OnSynapses
from icone.network import Constraint, Rules, Scope
from icone.network.rules import Correction
from icone.network.tag_table import check_order


class _Range(Constraint):
    piecewise = True

    min: float = Field(kw_only=False)
    """The least value."""
    max: float = Field(kw_only=False)
    """The greatest value."""
    correction: Correction = "reflect"
    """How a value outside comes back: reflected at the bound, negated, or failing that clamped."""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        check_order(self.min, self.max)
        return self


class WeightRange(OnSynapses, _Range):
    """Keeps weights within a range."""

    def declare(self, scope: Scope, rules: Rules) -> None:
        for synapse in self.synapses(scope):
            rules.limit(synapse, self.min, self.max, self.correction)


class BiasRange(OnNeurons, _Range):
    """Keeps biases within a range. A neuron may still have none."""

    def declare(self, scope: Scope, rules: Rules) -> None:
        for neuron in self.neurons(scope):
            rules.limit(neuron, self.min, self.max, self.correction)

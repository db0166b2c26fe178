"""Synapses that learn from the outputs p of their source and q of their target.

A prime marks the value of the previous update.
"""

from collections.abc import Sequence

from pydantic import Field

from icone.network.models.arithmetic import clamp
from icone.network.models.base import SynapseState
from icone.network.models.c_code import in_c
from icone.network.models.synapses import Weighted

_LAST_SOURCE, _EARLIER_SOURCE, _LAST_TARGET = range(3)
_ADVANCE_IN_C = """
        number from = synapse.weight;
        if (self.random_start && synapse.first)
            from = self.start_low + synapse.random[0] * (self.start_high - self.start_low);
        synapse.memory[1] = synapse.memory[0]; /* The source's last two outputs. */
        synapse.memory[0] = synapse.source;
        synapse.memory[2] = synapse.target;
        return clamp(from + self.rate * change, -self.limit, self.limit);
"""


class Hebbian(Weighted):
    """Grows while source and target agree: Δw = rate · p · q."""

    rate: float = Field(default=0.1, kw_only=False)
    """The learning rate. A negative one gives anti-Hebbian learning."""
    limit: float = Field(default=1e6, gt=0)
    """The weight stays within ±limit."""
    random_start: bool = False
    """Begin each trial with a drawn weight, not with the synapse's own."""
    start_low: float = 0.0
    """The lowest weight that is drawn."""
    start_high: float = 0.1
    """The highest weight that is drawn."""

    def initial_memory(self) -> Sequence[float]:
        return [0.0, 0.0, 0.0]

    @in_c(
        """
        const number change = synapse.source * synapse.target;
        """
        + _ADVANCE_IN_C
    )
    def learn(self, synapse: SynapseState) -> float:
        return _advance(self, synapse, synapse.source * synapse.target)


class DifferentialHebbian(Hebbian):
    """Grows while the source is active and the target rises: Δw = rate · p · (q − q′)."""

    delayed: bool = False
    """Use p′ for p."""

    @in_c(
        """
        const number p = self.delayed ? synapse.memory[0] : synapse.source;
        const number change = p * (synapse.target - synapse.memory[2]);
        """
        + _ADVANCE_IN_C
    )
    def learn(self, synapse: SynapseState) -> float:
        source = synapse.memory[_LAST_SOURCE] if self.delayed else synapse.source
        return _advance(self, synapse, source * (synapse.target - synapse.memory[_LAST_TARGET]))


class PredictiveHebbian(Hebbian):
    """Grows when the target then exceeds what was expected: Δw = rate · p′ · (q − E).

    The expectation E is min(1, q′ + margin).
    """

    margin: float = 0.1
    """By how much the target is expected to rise."""
    on_rise: bool = False
    """Use the source's last rise, max(0, p′ − p″), for p′."""

    @in_c(
        """
        const number last = synapse.memory[0];
        const number p = self.on_rise ? fmax(last - synapse.memory[1], 0) : last;
        const number change = p * (synapse.target - fmin(synapse.memory[2] + self.margin, 1));
        """
        + _ADVANCE_IN_C
    )
    def learn(self, synapse: SynapseState) -> float:
        source = synapse.memory[_LAST_SOURCE]
        if self.on_rise:
            source = max(source - synapse.memory[_EARLIER_SOURCE], 0.0)
        expected = min(synapse.memory[_LAST_TARGET] + self.margin, 1.0)
        return _advance(self, synapse, source * (synapse.target - expected))


def _advance(rule: Hebbian, synapse: SynapseState, change: float) -> float:
    memory = synapse.memory
    memory[_EARLIER_SOURCE] = memory[_LAST_SOURCE]
    memory[_LAST_SOURCE], memory[_LAST_TARGET] = synapse.source, synapse.target
    weight = synapse.weight
    if rule.random_start and synapse.first:
        weight = rule.start_low + synapse.random[0] * (rule.start_high - rule.start_low)
    return clamp(weight + rule.rate * change, -rule.limit, rule.limit)

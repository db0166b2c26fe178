"""The SO(2) oscillator (thesis 4.14)."""

import math
from functools import partial

from pydantic import Field

from icone.errors import IconeError
from icone.network import Constraint, Rules, Scope
from icone.network.constraint import NeuronPairs, bound


class Oscillator(Constraint):
    """Two neurons oscillate a quarter of a period apart, whatever mutation does.

    Their weights are a rotation times `gain`. One weight, which sets the period, stays free.
    """

    depends_on = "synapses"
    local = True

    period: float = Field(default=40.0, ge=4)
    """The period, in steps, with which it starts. Saturation makes the real one a little longer."""
    min_period: float = Field(default=8.0, ge=4)
    """The shortest period that evolution may give it."""
    max_period: float = Field(default=100.0, ge=4)
    """The longest."""
    gain: float = Field(default=1.05, gt=1)
    """A greater gain gives a greater, less sinusoidal swing, and stalls long periods."""
    pairs: NeuronPairs = ()
    """The two neurons, as one pair. By default the owner's first two, added if it has none."""

    def attach(self, scope: Scope) -> None:
        if not self.min_period <= self.period <= self.max_period:
            bounds = f"{self.min_period:g} and {self.max_period:g}"
            raise IconeError(f"{scope.label}: the period {self.period:g} is not between {bounds}")
        # It stalls at about twice this gain above 1; up to here a period is at most a fifth longer.
        if self.gain > (most := 1 + 1.5 * math.tau / self.max_period):
            raise IconeError(
                f"{scope.label}: a gain of {self.gain:g} stalls a period of {self.max_period:g}; "
                f"lower max_period, or the gain to {math.floor(most * 1000) / 1000:g}"
            )
        net = scope.net
        found = [bound(n) for n in self.pairs[0]] if self.pairs else list(scope.neurons)
        found = [neuron for neuron in found if net.neurons[neuron].role != "sensor"]
        while len(found) < 2:
            found.append(scope.add_neuron())
            net.edit(found[-1], output_depth=1)
        first, second = found[:2]
        scope.update(pairs=((first, second),))
        # At rest it would stay at rest.
        net.edit(first, tags={"start_output": 0.3, **net.neurons[first].tags})

    def repair(self, scope: Scope) -> None:
        if not self.pairs:
            raise scope.conflict("its pairs do not name its two neurons")
        neurons = self._neurons()
        for source in neurons:
            for target in neurons:
                scope.connect(source, target, self._coupling(self.period))
            if scope.net.value(source) is not None:
                scope.set_value(source, None)

    def declare(self, scope: Scope, rules: Rules) -> None:
        (first, second), between = self._neurons(), scope.net.between
        ids = [between(a, b) for a in (first, second) for b in (first, second)]
        found = [id for id in ids if id is not None]
        for id in found:
            rules.hold(id)
        rules.fix(first)
        rules.fix(second)
        if len(found) == len(ids):
            loop, forth, back, other_loop = found
            rules.limit(forth, self._coupling(self.max_period), self._coupling(self.min_period))
            rules.tie(back, forth, -1)
            rules.tie(other_loop, loop)
            rules.compute(loop, [forth], partial(_self_weight, self.gain), identity=self.gain)

    def _neurons(self) -> tuple[int, int]:
        return bound(self.pairs[0][0]), bound(self.pairs[0][1])

    def _coupling(self, period: float) -> float:
        return self.gain * math.sin(2 * math.pi / period)


def _self_weight(gain: float, coupling: float) -> float:
    return math.sqrt(max(0.0, gain**2 - coupling**2))

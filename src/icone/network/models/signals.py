"""The built-in activation functions that ignore their input."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from icone.network.models.base import Activation, NeuronState, Transfer
from icone.network.models.c_code import in_c


class ConstantSignal(Activation):
    """Always the same activation, so that the neuron's synapses act as biases."""

    steady: ClassVar[bool] = True

    value: float = Field(default=20.0, kw_only=False)
    """The activation. The default saturates tanh."""

    @in_c("return self.value;", fixed="return self.value;")
    def activation(self, neuron: NeuronState) -> float:
        return self.value


class SignalGenerator(Activation):
    """A test signal in segments. Each moves in a straight line to its goal and then holds it.

    The goal is `high`, or `low` if `high` has been reached.
    """

    low: float = -1.0
    """The lowest goal."""
    high: float = 1.0
    """The highest goal."""
    start: float = 0.0
    """The activation from which the first segment sets out."""
    transition: int = Field(default=100, ge=0)
    """The updates that it takes to reach a goal."""
    duration: int = Field(default=100, ge=0)
    """The updates in a segment."""
    max_duration: int = Field(default=1000, ge=0)
    """With `random_duration`, a segment is at least `duration` long and shorter than this."""
    random_duration: bool = False
    """Draw the length of each segment."""
    random_goal: bool = False
    """Draw each goal from between `low` and `high`."""
    random_phase: bool = False
    """Begin at a random point of the first segment."""

    def initial_memory(self, transfer: Transfer, activation: float) -> Sequence[float]:
        return [self.start, 0.0, 0.0, 0.0, 0.0]

    @in_c(
        """
        number origin = neuron.memory[1], goal = neuron.memory[2];
        int32_t elapsed = (int32_t)neuron.memory[3], length = (int32_t)neuron.memory[4];
        if (elapsed >= length) {
            const int32_t spare = self.max_duration - self.duration;
            origin = neuron.memory[0];
            goal = origin >= self.high ? self.low : self.high;
            if (self.random_goal) goal = self.low + neuron.random[0] * (self.high - self.low);
            length = self.duration;
            if (self.random_duration && spare > 0) length += share(neuron.random[1], spare);
            elapsed = self.random_phase && neuron.first ? share(neuron.random[2], length) : 0;
        }
        number value = goal;
        if (++elapsed < self.transition)
            value = origin + (goal - origin) * (number)elapsed / (number)self.transition;
        neuron.memory[1] = origin;
        neuron.memory[2] = goal;
        neuron.memory[3] = (number)elapsed;
        neuron.memory[4] = (number)length;
        return neuron.memory[0] = value;
        """,
        fixed="""
        number origin = neuron.memory[1], goal = neuron.memory[2];
        int32_t elapsed = neuron.memory[3], length = neuron.memory[4];
        if (elapsed >= length) {
            const int32_t spare = self.max_duration - self.duration;
            origin = neuron.memory[0];
            goal = origin >= self.high ? self.low : self.high;
            if (self.random_goal)
                goal = add(self.low, multiply(neuron.random[0], subtract(self.high, self.low)));
            length = self.duration;
            if (self.random_duration && spare > 0) length += share(neuron.random[1], spare);
            elapsed = self.random_phase && neuron.first ? share(neuron.random[2], length) : 0;
        }
        number value = goal;
        if (++elapsed < self.transition)
            value = saturate(origin + ((int64_t)goal - origin) * elapsed / self.transition);
        neuron.memory[1] = origin;
        neuron.memory[2] = goal;
        neuron.memory[3] = elapsed;
        neuron.memory[4] = length;
        return neuron.memory[0] = value;
        """,
    )
    def activation(self, neuron: NeuronState) -> float:
        memory = neuron.memory
        value, origin, goal, elapsed, length = memory
        if elapsed >= length:
            origin, elapsed, length = value, 0.0, float(self.duration)
            goal = self.low if value >= self.high else self.high
            if self.random_goal:
                goal = self.low + neuron.random[0] * (self.high - self.low)
            if self.random_duration:
                length += int(neuron.random[1] * max(self.max_duration - self.duration, 0))
            if self.random_phase and neuron.first:
                elapsed += int(neuron.random[2] * length)
        elapsed += 1
        value = goal
        if elapsed < self.transition:
            value = origin + (goal - origin) * elapsed / self.transition
        memory[0], memory[1], memory[2], memory[3], memory[4] = value, origin, goal, elapsed, length
        return float(value)

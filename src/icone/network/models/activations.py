"""The built-in activation functions that pass their input on."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from icone.network.models.arithmetic import clamp, fixed_point
from icone.network.models.base import Activation, NeuronState, Transfer
from icone.network.models.c_code import in_c

_DELAY_IN_C = """
    const int32_t newest = (int32_t)neuron.memory[0];
    const int32_t oldest = newest < self.delay ? newest + 1 : 0;
    neuron.memory[1 + newest] = neuron.total;
    neuron.memory[0] = (number)oldest;
    return neuron.memory[1 + oldest];
"""


class Additive(Activation):
    """The bias plus the sum of what the synapses deliver."""

    # It needs no C: the export writes the sum out.
    def activation(self, neuron: NeuronState) -> float:
        return neuron.total


class FixedPointSum(Activation):
    """The sum as a processor without floating point forms it. Terms saturate; the sum wraps."""

    bits: int = Field(default=24, ge=0, le=52)
    """The binary places of each term."""
    limit: float = Field(default=128.0, gt=0)
    """The register holds from −limit to just below +limit."""

    @in_c(
        """
        number sum = fixed_point(neuron.bias, self.bits, self.limit);
        for (int32_t k = 0; k < len(neuron.inputs); k++)
            sum += fixed_point(neuron.inputs[k], self.bits, self.limit);
        if (-self.limit <= sum && sum < self.limit) return sum;
        return sum - 2 * self.limit * floor((sum + self.limit) / (2 * self.limit));
        """,
        fixed="""
        int64_t sum = fixed_point(neuron.bias, self.bits, wide(self.limit));
        for (int32_t k = 0; k < len(neuron.inputs); k++)
            sum += fixed_point(neuron.inputs[k], self.bits, wide(self.limit));
        while (sum >= wide(self.limit)) sum -= 2 * wide(self.limit);
        while (sum < -wide(self.limit)) sum += 2 * wide(self.limit);
        return saturate(sum);
        """,
    )
    def activation(self, neuron: NeuronState) -> float:
        total = fixed_point(neuron.bias, self.bits, self.limit)
        for term in neuron.inputs:
            total += fixed_point(term, self.bits, self.limit)
        if -self.limit <= total < self.limit:
            return total
        return (total + self.limit) % (2 * self.limit) - self.limit


class Leaky(Activation):
    """Keeps a share of its previous activation."""

    retention: float = Field(default=0.9, kw_only=False)
    """The share that is kept."""
    averages: bool = True
    """Scale the input by 1 − retention, which makes the neuron a low-pass filter."""

    @in_c(
        """
        const number gain = self.averages ? 1 - self.retention : 1;
        return self.retention * neuron.activation + gain * neuron.total;
        """,
        fixed="""
        const number gain = self.averages ? subtract(ONE, self.retention) : ONE;
        return narrow(product(self.retention, neuron.activation) + product(gain, neuron.total));
        """,
    )
    def activation(self, neuron: NeuronState) -> float:
        gain = 1 - self.retention if self.averages else 1.0
        return self.retention * neuron.activation + gain * neuron.total


class DelayLine(Activation):
    """The sum of some updates ago, and 0 until then."""

    delay: int = Field(default=2, ge=0, le=100_000, kw_only=False)
    """The number of updates."""

    def initial_memory(self, transfer: Transfer, activation: float) -> Sequence[float]:
        return [0.0] * (self.delay + 2)

    @in_c(_DELAY_IN_C, fixed=_DELAY_IN_C)
    def activation(self, neuron: NeuronState) -> float:
        newest, ring = int(neuron.memory[0]), neuron.memory[1:]
        ring[newest] = neuron.total
        oldest = newest + 1 if newest < self.delay else 0
        neuron.memory[0] = oldest
        return float(ring[oldest])


class Energy(Activation):
    """A charge that drains slowly and is refilled by positive inputs."""

    start: float = 1.0
    """The charge after a reset."""
    capacity: float = 1.0
    """The highest charge."""
    drain: float = 0.0001
    """What is lost in each update."""
    recharge: float = 0.001
    """The share of the positive inputs that is gained."""
    threshold: float = 0.0
    """The sum that the positive inputs must reach to count."""

    def initial_memory(self, transfer: Transfer, activation: float) -> Sequence[float]:
        return [self.start]

    @in_c("""
        number supply = 0, charge = fmax(neuron.memory[0] - self.drain, 0);
        for (int32_t k = 0; k < len(neuron.inputs); k++) supply += fmax(neuron.inputs[k], 0);
        if (supply >= self.threshold) charge += self.recharge * supply;
        return neuron.memory[0] = fmin(charge, self.capacity);
        """)
    def activation(self, neuron: NeuronState) -> float:
        supply = 0.0
        for term in neuron.inputs:
            supply += max(term, 0.0)
        charge: float = max(neuron.memory[0] - self.drain, 0.0)
        if supply >= self.threshold:
            charge += self.recharge * supply
        neuron.memory[0] = charge = min(charge, self.capacity)
        return charge


class Izhikevich(Activation):
    """The spiking neuron of Izhikevich (2003). The activation is its potential v, in mV."""

    a: float = 0.02
    """The rate at which the recovery variable u follows v."""
    b: float = 0.2
    """The sensitivity of u to v."""
    c: float = -65.0
    """The potential after a spike."""
    d: float = 8.0
    """What a spike adds to u."""
    linear: float = 5.0
    """The factor on v in dv/dt = 0.04 v² + linear · v + constant − u + input."""
    constant: float = 140.0
    """The constant term of dv/dt."""
    time_step: float = 0.1
    """The length of an update, in ms."""

    def initial_memory(self, transfer: Transfer, activation: float) -> Sequence[float]:
        return [-70.0, self.b * -70.0]

    @in_c("""
        number v = neuron.memory[0], u = neuron.memory[1];
        if (v >= 30) {
            v = self.c;
            u += self.d;
        }
        const number slope = 0.04 * v * v + self.linear * v + self.constant - u + neuron.total;
        v = fmin(v + self.time_step * slope, 30);
        neuron.memory[1] = u + self.time_step * self.a * (self.b * v - u);
        return neuron.memory[0] = v;
        """)
    def activation(self, neuron: NeuronState) -> float:
        v: float = neuron.memory[0]
        u: float = neuron.memory[1]
        if v >= 30:
            v, u = self.c, u + self.d
        slope = 0.04 * v * v + self.linear * v + self.constant - u + neuron.total
        v = min(v + self.time_step * slope, 30.0)
        neuron.memory[0] = v
        neuron.memory[1] = u + self.time_step * self.a * (self.b * v - u)
        return v


class SelfRegulating(Activation):
    """Tunes its synapses so that its activation nears ±target (Zahedi and Pasemann, 2007).

    Only the sign of a weight counts. Its size is the receptor strength of this neuron times
    the transmitter strength of the source.
    """

    regulates: ClassVar[bool] = True

    target: float = 0.658479
    """The preferred activation. The default is where tanh bends most."""
    receptor_rate: float = 0.1
    """How fast the receptor strength adapts (β)."""
    transmitter_decay: float = 0.01
    """The share of the transmitter strength that is lost in each update (γ)."""
    transmitter_rate: float = 0.02
    """How fast activity builds transmitter strength (δ)."""
    writes_weights: bool = True
    """Store each synapse's present strength as its weight, to be inspected or inherited."""

    def initial_memory(self, transfer: Transfer, activation: float) -> Sequence[float]:
        return [1.0, 1.0, transfer.output(self.target), transfer.output(activation)]

    @in_c("""
        number transmitter = neuron.memory[0], receptor = neuron.memory[1], sum = neuron.bias;
        const number preferred = neuron.memory[2];
        const number last = neuron.first ? neuron.memory[3] : neuron.output;
        for (int32_t k = 0; k < len(neuron.weights); k++) {
            const number sign = (number)((neuron.weights[k] > 0) - (neuron.weights[k] < 0));
            const number strength = receptor * neuron.transmitters[k];
            sum += sign * strength * neuron.sources[k];
            if (self.writes_weights && strength != 0) neuron.weights[k] = sign * fabs(strength);
        }
        for (int32_t k = len(neuron.weights); k < len(neuron.inputs); k++) sum += neuron.inputs[k];
        transmitter += self.transmitter_rate * (1 + last) - self.transmitter_decay * transmitter;
        receptor *= 1 + self.receptor_rate * (preferred * preferred - last * last);
        neuron.memory[0] = clamp(transmitter, -100, 100);
        neuron.memory[1] = clamp(receptor, -100, 100);
        return sum;
        """)
    def activation(self, neuron: NeuronState) -> float:
        memory, weights = neuron.memory, neuron.weights
        transmitter, receptor, preferred = memory[0], memory[1], memory[2]
        output = memory[3] if neuron.first else neuron.output
        total = neuron.bias
        for k in range(len(weights)):
            sign = int(weights[k] > 0) - int(weights[k] < 0)
            strength = receptor * neuron.transmitters[k]
            total += sign * strength * neuron.sources[k]
            # A strength of 0 would erase the sign for good.
            if self.writes_weights and strength != 0:
                weights[k] = sign * abs(strength)
        for term in neuron.inputs[len(weights) :]:
            total += term
        transmitter += self.transmitter_rate * (1 + output) - self.transmitter_decay * transmitter
        receptor *= 1 + self.receptor_rate * (preferred * preferred - output * output)
        memory[0] = clamp(transmitter, -100.0, 100.0)
        memory[1] = clamp(receptor, -100.0, 100.0)
        return total

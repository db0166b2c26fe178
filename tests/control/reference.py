"""A slow controller written from the formulas. It uses no model's own functions."""

import math
from collections import defaultdict
from collections.abc import Sequence

from icone.network import models as m
from icone.network.elements import Neuron, Synapse
from icone.network.genome import Genome


def clip(x: float, low: float, high: float) -> float:
    return min(high, max(low, x))


def cut(x: float, bits: int, limit: float = math.inf) -> float:
    return math.trunc(clip(x, -limit, limit - 2.0**-bits) * 2**bits) / 2**bits


def bounds(model: m.Transfer) -> tuple[float, float]:
    match model:
        case m.Ramp():
            return model.low, model.high
        case m.Threshold():
            return -1e6, 1e6
        case m.Tanh() | m.TableTanh():
            return -1, 1
    return 0, 1


def transfer(model: m.Transfer, a: float) -> float:
    match model:
        case m.Tanh():
            return math.tanh(a)
        case m.PositiveTanh():
            return max(0, math.tanh(a))
        case m.Sigmoid():
            return 0.5 + 0.5 * math.tanh((model.steepness * a - model.shift) / 2)
        case m.Ramp():
            return clip(a, model.low, model.high)
        case m.Step():
            return float(a > 0)
        case m.Threshold():
            return a * (a >= model.threshold)
        case m.Gauss(deviation=s):
            return math.exp(-(a**2) / (2 * s**2)) / (s * math.sqrt(2 * math.pi)) - model.shift
        case m.TableTanh():
            table = [round(32768 * math.tanh(k / 8)) for k in range(41)] + [32767]
            k, rest = divmod(int(abs(a) * 2**model.bits) * 8, 2**model.bits)
            value = 32767 if k > 40 else table[k] + (rest * (table[k + 1] - table[k]) >> model.bits)
            return math.copysign(value / 32768, a)
    raise TypeError(model)


class Reference:
    def __init__(self, net: Genome) -> None:
        self.net = net
        neurons = net.neurons.values()
        self.outputs = {n.id: n.tags.get("start_output", 0.0) for n in neurons}
        self.activations = {n.id: n.tags.get("start_activation", 0.0) for n in neurons}
        self.weights = {id: synapse.weight for id, synapse in net.synapses.items()}
        self.history: dict[int, list] = defaultdict(list)
        self.eta = dict.fromkeys(net.neurons, 1.0)
        self.xi = dict.fromkeys(net.neurons, 1.0)

    def step(self, readings: Sequence[float]) -> list[float]:
        neurons = self.net.neurons.values()
        for n, reading in zip([n for n in neurons if n.role == "sensor"], readings, strict=True):
            low, high = bounds(n.transfer)
            value = low + (high - low) * (clip(reading, -1, 1) + 1) / 2 + (n.bias or 0)
            self.outputs[n.id] = self.activations[n.id] = self.flipped(n, value)
        levels = defaultdict(list)
        for n in neurons:
            for k in range(n.tags.get("level_span", 1) * (n.role != "sensor")):
                levels[n.tags.get("level", 0) + k].append(n)
        for level in sorted(levels):
            self.old_eta = dict(self.eta)
            self.activations |= {n.id: self.activation(n) for n in levels[level]}
            for n in levels[level]:
                self.outputs[n.id] = transfer(n.transfer, self.activations[n.id])
        return [self.command(n) for n in neurons if n.role == "motor"]

    def flipped(self, n: Neuron, value: float) -> float:
        return sum(bounds(n.transfer)) - value if n.tags.get("flip") else value

    def command(self, n: Neuron) -> float:
        low, high = bounds(n.transfer)
        return (clip(self.flipped(n, self.outputs[n.id]), low, high) - low) / (high - low) * 2 - 1

    def onto(self, target: int) -> list[Synapse]:
        return [s for s in self.net.synapses.values() if s.target == target]

    def delivery(self, s: Synapse, receiver: int) -> float:
        if not s.enabled:
            return 0.0
        model, p, q = s.model, self.outputs[s.source], self.outputs[receiver]
        if isinstance(model, m.Hebbian):
            (p2, _), (p1, q1) = [(0, 0), (0, 0), *self.history[s.id]][-2:]
            self.history[s.id].append((p, q))
            term = p * q
            if isinstance(model, m.DifferentialHebbian):
                term = (p1 if model.delayed else p) * (q - q1)
            if isinstance(model, m.PredictiveHebbian):
                term = (max(0, p1 - p2) if model.on_rise else p1) * (q - min(1, q1 + model.margin))
            grown = self.weights[s.id] + model.rate * term
            self.weights[s.id] = clip(grown, -model.limit, model.limit)
        w = self.weights[s.id]
        match model:
            case m.FixedPoint():
                w = cut(w, model.bits, model.limit)
            case m.Multiplicative():
                w *= math.prod(self.delivery(inner, receiver) for inner in self.onto(s.id))
            case m.Absolute() if self.activations[s.source] < 0:
                w = -w
            case m.Silent():
                w = 0
        return w * p

    def activation(self, n: Neuron) -> float:
        synapses = [s for s in self.onto(n.id) if s.enabled]
        terms = [self.delivery(s, n.id) for s in synapses]
        bias, old, past = n.bias or 0.0, self.activations[n.id], self.history[n.id]
        s = bias + sum(terms)
        match model := n.activation:
            case m.Additive():
                return s
            case m.FixedPointSum(bits=bits, limit=limit):
                whole = sum(round(cut(x, bits, limit) * 2**bits) for x in [bias, *terms])
                half = round(limit * 2**bits)
                return ((whole + half) % (2 * half) - half) / 2**bits
            case m.Leaky(retention=gamma):
                return gamma * old + (1 - gamma * model.averages) * s
            case m.DelayLine():
                past.append(s)
                return past[-1 - model.delay] if len(past) > model.delay else 0.0
            case m.ConstantSignal():
                return model.value
            case m.Energy():
                supply = sum(x for x in terms if x > 0)
                charge = max(0, (past or [model.start])[-1] - model.drain)
                charge += model.recharge * supply * (supply >= model.threshold)
                past.append(min(model.capacity, charge))
                return past[-1]
            case m.Izhikevich(time_step=dt):
                v, u = past[-1] if past else (-70, -70 * model.b)
                v, u = (model.c, u + model.d) if v >= 30 else (v, u)
                v = min(30, v + dt * (0.04 * v**2 + model.linear * v + model.constant - u + s))
                past.append((v, u + dt * model.a * (model.b * v - u)))
                return v
            case m.SelfRegulating():
                return bias + self.regulate(n, model, zip(synapses, terms, strict=True))
        raise TypeError(model)

    def regulate(self, n: Neuron, model: m.SelfRegulating, inputs) -> float:
        total, xi = 0.0, self.xi[n.id]
        for s, term in inputs:
            if isinstance(self.net.neurons[s.source].activation, m.ConstantSignal):
                total += term
                continue
            weight = math.copysign(1, self.weights[s.id]) * xi * self.old_eta[s.source]
            total += weight * self.outputs[s.source]
            if model.writes_weights:
                self.weights[s.id] = math.copysign(weight, self.weights[s.id])
        goal, now = transfer(n.transfer, model.target), transfer(n.transfer, self.activations[n.id])
        self.xi[n.id] = clip(xi * (1 + model.receptor_rate * (goal**2 - now**2)), -100, 100)
        eta = (1 - model.transmitter_decay) * self.eta[n.id] + model.transmitter_rate * (1 + now)
        self.eta[n.id] = clip(eta, -100, 100)
        return total

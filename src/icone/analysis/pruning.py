"""Removing from a network what does not matter to its fitness."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icone.analysis.probing import FreshTrials, Probe, probe_fitness
from icone.errors import IconeError
from icone.evolution.trials import Seeds
from icone.network import Network, may_remove, resolve
from icone.network.families import families
from icone.network.freedom import freedom
from icone.network.paths import search
from icone.network.permission import may_remove_bias
from icone.worlds import AnyTask, Floats

TOLERANCE = 0.05
TRIALS = 5
CONFIRMING = 4
"""How many times as many trials confirm the result."""
STRIKES = 2
"""A removal that has failed this often is not tried again."""
HOPELESS = 0.2
"""One that loses this much more than the tolerance is not either."""
MOST_ROUNDS = 30
MOST_PER_ROUND = 16
"""How many ever longer lists of removals are tried together."""


class Size(NamedTuple):
    neurons: int
    synapses: int
    biases: int


class Pruned(NamedTuple):
    network: Network
    size: Size
    original_size: Size
    fitness: float
    """This and the next two are means over trials that played no part in choosing removals."""
    original_fitness: float
    idle_fitness: float
    """With all motors at 0. The tolerance is a share of the original's distance from this."""
    trials: int

    def describe(self) -> str:
        sizes = zip(Size._fields, self.original_size, self.size, strict=True)
        left = ", ".join(f"{after} of {before} {what}" for what, before, after in sizes)
        fitness = f"fitness {self.fitness:.4g} against {self.original_fitness:.4g}"
        return f"Pruned to {left}; {fitness} on {self.trials} fresh trials."


class _Removal(NamedTuple):
    id: int
    bias_only: bool = False


class _Comparison(NamedTuple):
    """The fitness in each trial."""

    original: Floats
    idle: Floats
    each: Floats

    @property
    def losses(self) -> Floats:
        """As shares of the original's gain."""
        return np.asarray(self._shares.mean(axis=1))

    @property
    def least_losses(self) -> Floats:
        """Less a standard error: in a chaotic task, even a change in rounding moves the fitness."""
        errors: Floats = self._shares.std(axis=1, ddof=1) / np.sqrt(len(self.original))
        return self.losses - errors

    @property
    def _shares(self) -> Floats:
        gain = abs(float((self.original - self.idle).mean()))
        return (self.original - self.each) / max(gain, 1e-100)


def prune_network(
    task: AnyTask,
    net: Network,
    *,
    tolerance: float = TOLERANCE,
    trials: int = TRIALS,
    seed: int = 0,
) -> Pruned:
    """A copy without the neurons, synapses and biases that matter little. Its mask still holds."""
    if not 0 <= tolerance < 1:
        raise IconeError(f"tolerance cannot be {tolerance}: it is a share, from 0 to below 1")
    fresh, original = FreshTrials(seed, trials), net.copy()
    resolve(original)

    def tried(networks: Sequence[Network], seeds: Seeds) -> _Comparison:
        probes = [Probe(original), Probe(original, motors=0.0), *map(Probe, networks)]
        fitness = probe_fitness(task, probes, seeds)
        return _Comparison(fitness[0], fitness[1], fitness[2:])

    # Each rollout has trials of its own, so that no lucky set is exploited twice.
    stages, strikes = [original, _tidied(original)], Counter[_Removal]()
    for _ in range(MOST_ROUNDS):
        hopeful = (removal for removal in _removals(stages[-1]) if strikes[removal] < STRIKES)
        singles = {r: smaller for r in hopeful if (smaller := _without(stages[-1], r))}
        if not singles:
            break
        each = tried(list(singles.values()), fresh())
        harmless = []
        for _, least, removal in sorted(zip(each.losses, each.least_losses, singles, strict=True)):
            strikes[removal] += int(least > tolerance) + int(least > tolerance + HOPELESS)
            harmless += [removal] * int(least <= tolerance)
        if growing := _ever_more(stages[-1], harmless):
            passed = np.flatnonzero(tried(growing, fresh()).least_losses <= tolerance)
            stages += [_tidied(growing[place]) for place in passed]
            strikes.update(() if len(passed) else harmless)

    # A stage that fails gives way to ever earlier ones, at last to the original.
    back = 0
    while True:
        chosen, seeds = stages[max(0, len(stages) - 1 - back)], fresh(CONFIRMING)
        final = tried([chosen], seeds)
        if final.losses[0] <= tolerance or chosen is original:
            after, before, idle = (
                float(f.mean()) for f in (final.each, final.original, final.idle)
            )
            return Pruned(chosen, _size(chosen), _size(original), after, before, idle, len(seeds))
        back = min(2 * back + 1, max(back + 1, len(stages) - 2))


def _removals(net: Network) -> list[_Removal]:
    removals = [_Removal(id) for id in (*net.neurons, *net.synapses)]
    return removals + [_Removal(id, bias_only=True) for id in freedom(net).biases]


def _tidied(net: Network) -> Network:
    """Without what has no path to a motor, in any of its copies."""
    motors = [id for id, neuron in net.neurons.items() if neuron.role == "motor"]
    heard, related = search(net, motors, backwards=True), families(net)
    unheard = [
        removal
        for removal in _removals(net)
        if related.is_free(net, removal.id)
        and not any(net.receiver(twin) in heard for twin in related.kin_of(net, removal.id))
    ]
    return [net, *_ever_more(net, unheard)][-1]


def _ever_more(net: Network, removals: Sequence[_Removal]) -> list[Network]:
    """The network after the first of the removals, after the first few, and so on to all."""
    growing = []
    for removal in removals:
        if smaller := _without(net, removal):
            growing.append(net := smaller)
    if len(growing) <= MOST_PER_ROUND:
        return growing
    return [growing[n] for n in np.linspace(0, len(growing) - 1, MOST_PER_ROUND).astype(int)]


def _without(net: Network, removal: _Removal) -> Network | None:
    """None if the element is gone already, or the mask needs it."""
    id, bias_only = removal
    if net.get(id) is None or not (_may_lose_bias if bias_only else may_remove)(net, id):
        return None
    smaller = net.copy()
    if bias_only:
        smaller.set_value(id, None)
    else:
        smaller.delete(id)
    try:
        resolve(smaller)
    except IconeError:
        return None
    return smaller if sum(_size(smaller)) < sum(_size(net)) else None


def _may_lose_bias(net: Network, id: int) -> bool:
    return "body" not in net.neurons[id].tags and may_remove_bias(net, id)


def _size(net: Network) -> Size:
    biases = sum(neuron.bias is not None for neuron in net.neurons.values())
    return Size(len(net.neurons), len(net.synapses), biases)

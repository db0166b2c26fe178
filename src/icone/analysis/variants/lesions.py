"""Finding what a controller uses, by holding one kind of signal still at a time.

Cutting a signal would also take away its constant share, which is only a bias. So it is held at
its mean, at a low and at a high value of its own, and the best of the three counts.
"""

from collections.abc import Sequence

import numpy as np

from icone.analysis.probing import Probe, probe_fitness
from icone.analysis.variants.kinds import ANY_SENSOR, MOTOR, SENSOR, Parts, signal_kinds
from icone.control import ControllerBatch
from icone.evolution.trials import Seeds
from icone.network import Network
from icone.network.models import Additive, Ramp
from icone.worlds import AnyTask, Floats, Mask

SAMPLES = 100
"""Of the signals of each trial."""
LOW, HIGH = 0.1, 0.9
"""Quantiles."""
NEGLIGIBLE = 0.05
"""A share of the gain."""
_WIDE = 1e9


class Watcher:
    """Steps controllers, and samples their sensors, motors and neurons meanwhile."""

    def __init__(self, controllers: ControllerBatch, steps: int) -> None:
        self._controllers, self._step = controllers, -1
        # At random times, since a fixed stride could fall in step with a rhythm.
        self._times = {0, *np.random.default_rng(0).permutation(steps)[:SAMPLES].tolist()}
        self.sensors: list[Floats] = []
        self.motors: list[Floats] = []
        self.outputs: list[dict[int, float]] = []

    def step(self, sensors: Floats, active: Mask, /) -> Floats:
        motors = self._controllers.step(sensors, active)
        self._step += 1
        if self._step in self._times:
            self.sensors += list(sensors[active])
            self.motors += list(motors[active])
            self.outputs += map(self._controllers.outputs, np.flatnonzero(active).tolist())
        return motors


def lesion(
    task: AnyTask, net: Network, seen: Watcher, seeds: Seeds
) -> tuple[Floats, dict[str, float]]:
    """Each trial's gain over the best still motors, and the share of it that each use makes."""
    sensors, motors = _levels(seen.sensors), _levels(seen.motors)
    groups = {"still": [Probe(net, motors=level) for level in (*motors, 0.0)]}
    kinds = signal_kinds(SENSOR, task.sensors)
    for use, columns in ({ANY_SENSOR: list(range(len(task.sensors)))} | kinds).items():
        groups[use] = [Probe(net, sensors=_only(level, columns)) for level in sensors]
    for use, synapses in Parts(net).synapses().items():
        groups[use] = list(map(Probe, _frozen(net, synapses, seen.outputs)))
    for use, columns in signal_kinds(MOTOR, task.motors).items():
        groups[use] = [Probe(net, motors=_only(level, columns)) for level in motors]

    intact, *rows = probe_fitness(task, [Probe(net), *(g[0] for g in groups.values())], seeds)
    best = dict(zip(groups, rows, strict=True))
    # Where holding at the mean does no harm, the other levels have nothing to add.
    harmless = intact.mean() - NEGLIGIBLE * (intact - best["still"]).mean()
    again = [(use, p) for use in groups if best[use].mean() < harmless for p in groups[use][1:]]
    if again:
        rows = list(probe_fitness(task, [probe for _, probe in again], seeds))
        for (use, _), row in zip(again, rows, strict=True):
            best[use] = max(best[use], row, key=np.mean)
    gain = intact - best.pop("still")
    if gain.mean() <= 0:
        return gain, {}
    shares = {use: (intact - fitness).mean() / gain.mean() for use, fitness in best.items()}
    return gain, {use: float(np.clip(share, 0, 1)) for use, share in shares.items()}


def _levels(samples: Sequence[Floats] | Sequence[list[float]]) -> Floats:
    """The mean, a low and a high value of each signal."""
    values = np.nan_to_num(np.array(samples, float))
    low, high = np.quantile(values, [LOW, HIGH], axis=0)
    return np.stack([values.mean(axis=0), low, high])


def _only(level: Floats, columns: list[int]) -> Floats:
    held = np.full(len(level), np.nan)
    held[columns] = level[columns]
    return held


def _frozen(net: Network, synapses: list[int], outputs: list[dict[int, float]]) -> list[Network]:
    """For each level, the network in which these synapses start at constant neurons."""
    net = net.copy()
    sources = list(dict.fromkeys(net.synapses[id].source for id in synapses))
    linear, plain = Ramp(-_WIDE, _WIDE), Additive()
    stand_ins = {source: net.new_neuron(transfer=linear, activation=plain) for source in sources}
    for id in synapses:
        synapse = net.synapses[id]
        net.discard(id)
        net.put(synapse._replace(source=stand_ins[synapse.source]))
    frozen = []
    for level in _levels([[sample.get(source, 0.0) for source in sources] for sample in outputs]):
        frozen.append(net.copy())
        for stand_in, value in zip(stand_ins.values(), level.tolist(), strict=True):
            frozen[-1].set_value(stand_in, value)
    return frozen

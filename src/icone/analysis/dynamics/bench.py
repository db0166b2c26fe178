"""A system that is compiled once, and then run at many values of its parameters."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from icone.analysis.dynamics.sweeps import Axis, changes
from icone.analysis.dynamics.system import System, check_counts
from icone.control import CompiledNetwork, compile_network, orbits
from icone.control.program import FIRST_SENSOR, ZERO
from icone.control.single import SingleTrial
from icone.errors import IconeError
from icone.network import Network
from icone.network.models import Additive, Floats

KICK = 0.1
"""How far a neuron starts from its usual output, at most. At rest, an oscillator would stay."""
_ALONE = "to change it alone, turn the mask off (masked=False, --unmasked)"


class Bench:
    def __init__(self, system: System, *axes: Axis) -> None:
        check_counts(0, seed=system.seed)
        self.system, self._axes = system, axes
        self._first = self._edited(system.net, [(axis, axis.values[0]) for axis in axes])
        self._part = system.isolated(self._first)
        self._trial = trial = SingleTrial(
            compile_network(self._part), np.random.SeedSequence(system.seed)
        )
        self._readings = system.readings()
        self._drive = trial.driver(self._readings)
        slots = trial.layout.slots
        self.moving = [
            id for id in system.neurons if slots[id] != ZERO and id not in system.sensors
        ]
        """The neurons that a step updates."""
        self._random = np.random.default_rng(system.seed)
        self._slots = self.slots(self.moving)
        self._kick = self._random.uniform(-KICK, KICK, len(self.moving))
        self._start = self._start_state()
        self._tabulate()
        self.restart()

    def slots(self, neurons: Sequence[int]) -> np.ndarray:
        return np.array([self._trial.layout.slots[id] for id in neurons], np.intp)

    def set(self, *places: int) -> None:
        """Move to these places on the axes, and keep the state."""
        cells = self._cells.copy()
        for axis, place, moves in zip(self._axes, places, self._moves, strict=True):
            cells += moves[place]
            if axis.is_reading:
                self._readings[:, self.system.sensors.index(axis.id)] = axis.values[place]
        self._trial.constants[self._in_constants] = cells[: len(self._in_constants)]
        if len(self._in_state):
            self._trial.state[self._in_state] = cells[len(self._in_constants) :]
            self._start[self._in_state] = self._trial.state[self._in_state]

    def restart(self) -> None:
        """Go to the start: that of a controller, with the outputs kicked or as the system says."""
        self._trial.state[:] = self._start

    def scatter(self) -> None:
        """Start with outputs drawn from their whole range, as far as that lies within ±1."""
        bounds = np.clip([self._part.neurons[id].transfer.bounds for id in self.moving], -1, 1)
        self.restart()
        self._trial.state[self._slots] = self._random.uniform(*bounds.reshape(-1, 2).T)

    def nudge(self) -> None:
        """Leave a fixed point that has become unstable, which exact arithmetic never would."""
        self._trial.state[self._slots] += 1e-4 * self._kick

    def trace(self, skip: int, slots: np.ndarray, outputs: Floats) -> Floats:
        self._drive(orbits.trace, skip, slots, outputs)
        return outputs

    def stretch(self, rates: Floats) -> Floats:
        """Fill in how much a small difference grows in each step, as a logarithm."""
        state, after = self._trial.state, self._trial.layout.slot_count
        nudge, measured = np.zeros(len(state)), np.arange(len(state)) >= FIRST_SENSOR
        nudge[self._slots] = self._kick
        if self._trial.keeps_activations:
            # An additive neuron's activation is no part of the state: the next step forgets it.
            forgets = [type(self._part.neurons[id].activation) is Additive for id in self.moving]
            nudge[self._slots + after] = np.where(forgets, 0, self._kick)
            measured[self._slots + after] = np.logical_not(forgets)
        nudge /= np.linalg.norm(nudge) or 1
        work = np.zeros((3, len(state)))
        self._drive(orbits.stretch, nudge, np.flatnonzero(measured), work, rates)
        return rates

    def _start_state(self) -> Floats:
        state, system = self._trial.state.copy(), self.system
        own_start = ["start_output" in self._part.neurons[id].tags for id in self.moving]
        state[self._slots] += np.where(own_start, 0, self._kick)
        for ref, output in system.start.items():
            if not math.isfinite(output):
                raise IconeError(f"the start of {ref} cannot be {output}; it must be finite")
            state[self.slots([system.neuron(ref)])] = output
        state[ZERO] = 0
        return state

    def _tabulate(self) -> None:
        """Find the cells of the constants and the state that each axis moves, and how."""
        first = _cells(self._trial.network)
        found = [changes(axis, partial(self._cells_at, [axis])) for axis in self._axes]
        places = np.unique(np.concatenate([np.zeros(0, np.intp), *(own for own, _ in found)]))
        self._cells, self._moves = first[places], []
        for own, moves in found:
            self._moves.append(np.zeros((len(moves), len(places))))
            self._moves[-1][:, np.searchsorted(places, own)] = moves
        constants = len(self._trial.constants)
        self._in_constants = places[places < constants]
        self._in_state = places[places >= constants] - constants
        for share in (2, 1) if len(self._axes) > 1 else ():
            corner = [(len(axis.values) - 1) // share for axis in self._axes]
            values = [axis.values[place] for axis, place in zip(self._axes, corner, strict=True)]
            summed = first.copy()
            summed[places] += sum(m[place] for m, place in zip(self._moves, corner, strict=True))
            if not np.allclose(self._cells_at(self._axes, *values), summed):
                both = " and the ".join(axis.label for axis in self._axes)
                raise IconeError(f"the mask ties the {both} together; {_ALONE}")

    def _cells_at(self, axes: Sequence[Axis], *values: float) -> Floats:
        edited = self._edited(self._first, list(zip(axes, values, strict=True)))
        if edited.synapses.keys() != self._first.synapses.keys():
            raise IconeError(f"the mask changes the structure with the {axes[0].label}; {_ALONE}")
        part = self._part.copy()
        for id in (*part.neurons, *part.synapses):
            part.set_value(id, edited.value(id))
        return _cells(compile_network(part))

    def _edited(self, net: Network, values: Sequence[tuple[Axis, float]]) -> Network:
        net = net.copy()
        values = [(axis, float(value)) for axis, value in values if not axis.is_reading]
        for axis, value in values:
            if not self.system.masked:
                net.set_value(axis.id, value)
                continue
            try:
                net.set(axis.id, **{"bias" if axis.id in net.neurons else "weight": value})
            except IconeError as error:
                raise IconeError(f"{error}; {_ALONE}") from None
        for axis, value in values:
            if not math.isclose(net.value(axis.id) or 0, value, abs_tol=1e-9):
                raise IconeError(f"the mask keeps the {axis.label} from {value:g}; {_ALONE}")
        return net


def _cells(compiled: CompiledNetwork) -> Floats:
    return np.concatenate([compiled.constants, compiled.memory])

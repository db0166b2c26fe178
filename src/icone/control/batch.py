"""Many trials of many networks, stepped in one call."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icone.control.assembler import routine_name
from icone.control.compiled import CompiledNetwork
from icone.control.program import LANES, SETTLED, ZERO, Row
from icone.errors import IconeError, unknown
from icone.network.models import Floats

_FLOAT, _BOOL = np.dtype(np.float64), np.dtype(np.bool_)


class ControllerBatch:
    """Row `i * trials + t` is trial `t` of network `i`. No row has any effect on another.

    `seeds`, one for each row, feed the models that draw random numbers. Without them, the
    numbers depend on `t` alone.
    """

    def __init__(
        self,
        networks: Sequence[CompiledNetwork],
        trials: int = 1,
        seeds: Sequence[np.random.SeedSequence] | None = None,
    ) -> None:
        _check(networks, trials, seeds)
        self.networks, self.trials = tuple(networks), trials
        self.rows = len(networks) * trials
        sensors, motors = networks[0].columns
        self._sensor_shape = self.rows, sensors
        self._motors = np.zeros((self.rows, motors))
        self._all = np.ones(self.rows, bool)
        self._routines = [routine for net in networks for routine in net.layout.routines]
        self._table = _row_table(networks, trials, seeds)
        scratch = np.zeros(max(net.layout.slot_count for net in networks))
        self._start = [scratch, *(net.memory for net in networks for _ in range(trials))]
        self._memory = _aligned(self._start)
        self._code = np.concatenate([net.layout.code for net in networks])
        self._constants = _aligned([net.constants for net in networks])
        self._link()

    def step(
        self, sensors: Floats, active: NDArray[np.bool_] | None = None, out: Floats | None = None
    ) -> Floats:
        """Update the active rows, and return the motor commands of all, in [-1, 1].

        The commands are written to `out`, or else to an array that the next step reuses; an
        inactive row's are left as they are. Readings are clamped to [-1, 1]; NaN is passed on.
        """
        if sensors.shape != self._sensor_shape or sensors.dtype != _FLOAT:
            raise _misfit("sensors", sensors, self._sensor_shape, _FLOAT)
        if active is None:
            active = self._all
        elif active.shape != self._all.shape or active.dtype != _BOOL:
            raise _misfit("active", active, self._all.shape, _BOOL)
        if out is None:
            out = self._motors
        elif out.shape != self._motors.shape or out.dtype != _FLOAT:
            raise _misfit("out", out, self._motors.shape, _FLOAT)
        elif not out.flags.writeable:
            raise IconeError("out must be writable, not read-only")
        self._run(self._table, sensors, out, active)
        return out

    def run(self, row: int, sensors: Floats) -> Floats:
        """Step one row through a sequence of readings, and return its commands at each step."""
        self._locate(row)
        shape = len(sensors), self._sensor_shape[1]
        if sensors.shape != shape or sensors.dtype != _FLOAT:
            raise _misfit("sensors", sensors, shape, _FLOAT)
        motors = np.empty((len(sensors), self._motors.shape[1]))
        # The kernel takes its rows in order, so listing one again and again steps it on.
        table = np.tile(self._table[row], (len(sensors), 1))
        self._run(table, sensors, motors, np.ones(len(sensors), bool))
        return motors

    def reset(self) -> None:
        """Return every row to its start, with its inherited weights and its random stream."""
        np.concatenate(self._start, out=self._memory)
        self._motors[:] = 0

    def outputs(self, row: int) -> dict[int, float]:
        """Neuron id → output."""
        net, memory = self._locate(row)
        values = memory[: net.layout.slot_count].tolist()
        return {id: values[slot] for id, slot in sorted(net.layout.slots.items())}

    def set_outputs(self, row: int, outputs: Mapping[int, float]) -> None:
        """Overwrite the outputs of some neurons. That of a hidden one stays 0."""
        net, memory = self._locate(row)
        slots = net.layout.slots
        for id in outputs.keys() - slots.keys():
            raise unknown("neuron id", id, map(str, sorted(slots)))
        memory[[slots[id] for id in outputs]] = list(outputs.values())
        memory[ZERO] = memory[SETTLED] = 0

    def learned_weights(self, row: int) -> dict[int, float]:
        """Synapse id → present weight, for the weights that have changed since the reset."""
        net, memory = self._locate(row)
        places = net.layout.learning.items()
        return {id: float(memory[at]) for id, at in places if memory[at] != net.memory[at]}

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_kernel": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state
        self._link()

    def _link(self) -> None:
        """Find the compiled code in this process. Only now is Numba loaded."""
        from icone.control.routines import routine_address
        from icone.control.stepping import stepper

        found = {routine: routine_address(routine) for routine in dict.fromkeys(self._routines)}
        addresses = np.array([found[routine] for routine in self._routines], np.int64)
        self._kernel = partial(stepper(), self._code, self._constants, self._memory, addresses)

    def _run(self, table: Any, sensors: Floats, motors: Floats, active: Any) -> None:
        failed = self._kernel(table, sensors, motors, active)
        if failed >= 0:
            name = routine_name(self._routines[failed])
            raise IconeError(f"{name} raised an error while running, such as a bad array index")

    def _locate(self, row: int) -> tuple[CompiledNetwork, Floats]:
        if not 0 <= row < self.rows:
            raise IconeError(f"there is no row {row}; valid: 0 to {self.rows - 1}")
        return self.networks[row // self.trials], self._memory[Row(*self._table[row]).memory :]


def _check(
    networks: Sequence[CompiledNetwork], trials: int, seeds: Sequence[object] | None
) -> None:
    if not networks or trials < 1:
        raise IconeError(
            f"a batch needs at least one network and one trial, not {len(networks)} and {trials}"
        )
    if len(columns := sorted({net.columns for net in networks})) > 1:
        raise IconeError(
            f"the networks of a batch differ in their (sensors, motors): {columns[0]} and "
            f"{columns[1]}; compile them all for the same names"
        )
    if seeds is not None and len(seeds) != len(networks) * trials:
        raise IconeError(f"got {len(seeds)} seeds; {len(networks) * trials} rows need one each")


def _row_table(
    networks: Sequence[CompiledNetwork],
    trials: int,
    seeds: Sequence[np.random.SeedSequence] | None,
) -> NDArray[np.int64]:
    rows: list[Row] = []
    code = constants = routines = 0
    memory = max(net.layout.slot_count for net in networks)
    for net in networks:
        layout = net.layout
        shared = code, layout.first_operation, len(layout.code), constants, routines
        for trial in range(trials):
            seed, activations = trial, 0
            if layout.routines:
                activations = memory + layout.slot_count
                if seeds is not None:
                    seed = int(seeds[len(rows)].generate_state(1, np.uint64)[0]) >> 1
            rows.append(Row(*shared, memory, activations, seed))
            memory += len(net.memory)
        code += len(layout.code)
        constants += len(net.constants)
        routines += len(layout.routines)
    return np.array(rows, np.int64)


def _aligned(parts: Sequence[Floats]) -> Floats:
    """The parts in one array whose blocks do not straddle cache lines."""
    size = sum(map(len, parts))
    spare = np.empty(size + LANES)
    start = -spare.ctypes.data // spare.itemsize % LANES
    return np.concatenate(parts, out=spare[start : start + size])


def _misfit(name: str, array: NDArray[Any], shape: tuple[int, ...], dtype: object) -> IconeError:
    return IconeError(
        f"{name} must be {dtype} of shape {shape}, not {array.dtype} of shape {array.shape}"
    )

"""Exported C, compiled on this computer, to try it in the simulator before it meets a robot."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from icone.control.binding import bind
from icone.errors import IconeError
from icone.formats.c.arithmetic import ONE, Fixed
from icone.formats.c.files import texts, translate
from icone.formats.c.program import Program
from icone.network.genome import Genome
from icone.worlds import AnyTask
from icone.worlds.arrays import Floats, Mask

STRICT = ("-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic")
_TYPES: dict[str, Any] = {"float": np.float32, "double": np.float64, "int32_t": np.int32}


class CompiledC:
    """A controller for each of `rows` trials, as `Rollout` takes them.

    Columns are the task's, or without one the network's own. The options are those of the
    export. The compiler is `cc`, or what the variable CC names.
    """

    def __init__(
        self,
        net: Genome,
        task: AnyTask | None = None,
        rows: int = 1,
        *,
        flags: Sequence[str] = ("-O1",),
        **options: Any,
    ) -> None:
        program = translate(net, "net", task=task, **options)
        self._library = _build(program, flags)
        self._type = _TYPES[program.arithmetic.type]
        self._one = ONE if isinstance(program.arithmetic, Fixed) else 1
        self._sensors = _Columns(net, "sensor", task.sensors if task else None)
        self._motors = _Columns(net, "motor", task.motors if task else None)
        layout = (ctypes.c_size_t * (1 + len(program.plan.neurons))).in_dll(self._library, "layout")
        self._states = np.zeros((rows, layout[0] // self._type().itemsize), self._type)
        offsets = [offset // self._type().itemsize for offset in layout[1:]]
        self._outputs = dict(zip(program.plan.neurons, offsets, strict=True))
        self.reset()

    def reset(self) -> None:
        for state in self._states:
            self._library.net_reset(_pointer(state))

    def step(self, sensors: Floats, active: Mask | None = None) -> Floats:
        """A row of commands for each row of readings. Those of an inactive row are 0."""
        rows = len(self._states)
        if np.shape(sensors) != (shape := (rows, self._sensors.count)):
            raise IconeError(f"sensors must have the shape {shape}, not {np.shape(sensors)}")
        readings = self._numbers(np.asarray(sensors)[:, self._sensors.places])
        commands = np.zeros((rows, len(self._motors.places)), self._type)
        for row in range(rows) if active is None else np.flatnonzero(active):
            self._library.net_step(
                *map(_pointer, (self._states[row], readings[row], commands[row]))
            )
        motors = np.zeros((rows, self._motors.count))
        motors[:, self._motors.places] = commands / self._one
        return motors

    def outputs(self, row: int = 0) -> dict[int, float]:
        """Neuron id → output, without the hidden ones."""
        values = (self._states[row, list(self._outputs.values())] / self._one).tolist()
        return dict(zip(self._outputs, values, strict=True))

    def set_outputs(self, row: int, outputs: Mapping[int, float]) -> None:
        kept = {self._outputs[id]: value for id, value in outputs.items() if id in self._outputs}
        self._states[row, list(kept)] = self._numbers(np.array(list(kept.values())))

    def _numbers(self, values: Floats) -> Any:
        if self._one == ONE:
            values = np.rint(np.nan_to_num(values * ONE)).clip(1 - 2**31, 2**31 - 1)
        return np.ascontiguousarray(values, self._type)


class _Columns:
    """The column of each of the network's sensors or motors."""

    def __init__(self, net: Genome, role: Any, names: Sequence[str] | None) -> None:
        bound = bind(net, role, names)
        column = {neuron.id: number for number, neuron in enumerate(bound) if neuron}
        self.count, self.places = len(bound), [column[id] for id in net.neurons if id in column]


def _pointer(array: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def _build(program: Program, flags: Sequence[str]) -> ctypes.CDLL:
    plan, (header, source) = program.plan, texts(program, "net.h")
    boards = [f"board_{word}." for word in program.words] or [""]
    places = [f"{boards[plan.board_of[id] or 0]}{plan.name(id)}.output" for id in plan.neurons]
    layout = ["sizeof(net_state)", *(f"offsetof(net_state, {place})" for place in places)]
    source += f"#include <stddef.h>\nconst size_t layout[] = {{{', '.join(layout)}}};\n"
    compiler = shlex.split(os.environ.get("CC") or "cc")
    command = [*compiler, *STRICT, *flags, "-shared", "-fPIC", "net.c", "-o", "net.so", "-lm"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "net.h").write_text(header, encoding="utf-8")
        Path(folder, "net.c").write_text(source, encoding="utf-8")
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        except OSError as error:
            raise IconeError(
                f"cannot run the C compiler {compiler[0]}: {error.strerror}; set CC to name one"
            ) from None
        if done.returncode:
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            raise IconeError(f"the C does not compile: {errors[0] if errors else done.returncode}")
        return ctypes.CDLL(str(Path(folder, "net.so")))

"""One trial of one network, open to those who study or change it while it runs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from icone.control.assembler import routine_name
from icone.control.batch import ControllerBatch
from icone.control.compiled import CompiledNetwork
from icone.control.orbits import Machine
from icone.errors import IconeError
from icone.network.models import Floats


class SingleTrial(ControllerBatch):
    def __init__(self, network: CompiledNetwork, seed: np.random.SeedSequence) -> None:
        super().__init__([network], 1, [seed])
        self.network, self.layout = network, network.layout
        self.constants = self._constants
        """Weights, biases and settings, laid out as the network's. Writable."""
        self.state: Floats = self._locate(0)[1]
        """Outputs and all else that changes, laid out as the network's memory. Writable."""

    @property
    def keeps_activations(self) -> bool:
        """Whether `state` has them, each `slot_count` cells after its neuron's output."""
        return bool(self.layout.routines)

    def driver(self, readings: Floats) -> Callable[..., None]:
        """The call that runs a kernel of `orbits` on this trial, with a row of readings a step."""
        arrays = *self._kernel.args, self._table, readings, self._motors, self._all, self.state
        machine = Machine._make(arrays)

        def drive(kernel: Callable[..., int], *arguments: Any) -> None:
            if (failed := kernel(machine, *arguments)) >= 0:
                raise IconeError(f"{routine_name(self._routines[failed])} raised an error")

        return drive

"""One network, stepped by hand."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from icone.control.batch import ControllerBatch
from icone.control.compiled import compile_network
from icone.errors import IconeError, listing
from icone.network.genome import Genome
from icone.network.models import Floats


class Controller:
    """Runs a network as it is now. `seed` feeds the models that draw random numbers."""

    def __init__(self, net: Genome, seed: int = 0) -> None:
        if not isinstance(net, Genome):
            raise IconeError(f"a controller needs a network, as from icone.load, not {net!r}")
        if seed < 0:
            raise IconeError(f"the seed cannot be {seed}: it should be 0 or more")
        self.sensors = [neuron.id for neuron in net.neurons.values() if neuron.role == "sensor"]
        """The sensor neurons, in the order of the readings."""
        self.motors = [neuron.id for neuron in net.neurons.values() if neuron.role == "motor"]
        """The motor neurons, in the order of the commands."""
        self._names = [net.neurons[id].name or str(id) for id in self.sensors]
        self._shape = (len(self.sensors),)
        self._batch = ControllerBatch([compile_network(net)], 1, [np.random.SeedSequence(seed)])

    def step(self, sensors: ArrayLike = ()) -> Floats:
        """Take one reading in [-1, 1] for each sensor, and return a command for each motor."""
        readings = _floats(sensors)
        # For so few numbers, Python's sum is a quicker first test than NumPy's.
        if readings.shape != self._shape or not math.isfinite(sum(readings.tolist())):
            self._check(readings, 1)
        commands: Floats = self._batch.step(readings[None])[0].copy()
        return commands

    def run(self, sensor_rows: ArrayLike) -> Floats:
        """Step once for each row of readings, and return a row of commands for each."""
        readings = _floats(sensor_rows)
        self._check(readings, 2)
        return self._batch.run(0, readings)

    def reset(self) -> None:
        """Return to the start, forgetting what was learnt."""
        self._batch.reset()

    @property
    def outputs(self) -> dict[int, float]:
        """Neuron id → output. It is a copy: change outputs with `set_outputs`."""
        return self._batch.outputs(0)

    def set_outputs(self, outputs: Mapping[int, float]) -> None:
        """Overwrite the outputs of some neurons, for example to start an oscillator."""
        for id, output in outputs.items():
            if not math.isfinite(output):
                raise IconeError(f"the output of neuron {id} cannot be {output}; it must be finite")
        self._batch.set_outputs(0, outputs)

    @property
    def learned_weights(self) -> dict[int, float]:
        """Synapse id → present weight, for the weights that learning has changed."""
        return self._batch.learned_weights(0)

    def _check(self, readings: Floats, dimensions: int) -> None:
        if readings.ndim != dimensions or readings.shape[-1:] != self._shape:
            count = len(self._names)
            expected = f"({count},)" if dimensions == 1 else f"(steps, {count})"
            raise IconeError(
                f"the readings have the shape {readings.shape}; it must be {expected}, "
                f"for the sensors: {listing(self._names) or 'none'}"
            )
        for place in np.argwhere(~np.isfinite(readings)):
            name, value = self._names[place[-1]], readings[tuple(place)]
            raise IconeError(f"the reading of the sensor {name} is {value}; it must be finite")


def _floats(values: ArrayLike) -> Floats:
    try:
        return np.asarray(values, np.float64)
    except (TypeError, ValueError) as error:
        raise IconeError(f"the readings must be an array of numbers: {error}") from None

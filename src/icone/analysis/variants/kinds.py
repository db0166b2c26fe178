"""Names for what a controller can use, which compare across masks and robots."""

import re
from collections.abc import Sequence

from icone.network import Network

SENSOR, PATHWAY, MOTOR = "sensor", "pathway", "motor"
ANY_SENSOR = "any sensor"


def signal_kinds(role: str, names: Sequence[str]) -> dict[str, list[int]]:
    """Columns by kind, a name less its part and axis: `plate3/gyroscope_x` is a gyroscope."""
    kinds: dict[str, list[int]] = {}
    for column, name in enumerate(names):
        kind = re.sub(r"_[wxyz]$", "", name.partition("/")[2]) or name
        kinds.setdefault(f"{role} {kind}", []).append(column)
    return kinds


class Parts:
    """The modules that stand for parts of the robot, and the kinds of pathway between them."""

    def __init__(self, net: Network) -> None:
        self._net = net
        limbs: dict[int, set[str]] = {}
        for id, neuron in net.neurons.items():
            for module in net.ancestors(id) if neuron.role != "hidden" else ():
                limbs.setdefault(module, set()).add(neuron.name.partition("/")[0])
        self.of: dict[int, int] = {}
        """Neuron → the outermost module around it that serves at most one part of the robot."""
        for id in net.neurons:
            if around := net.ancestors(id):
                single = [module for module in around if len(limbs.get(module, ())) <= 1]
                self.of[id] = single[-1] if single else around[0]
        self.modules = sorted(set(self.of.values()), key=self._numbers)
        self._rings: dict[str, list[int]] = {}
        for module in self.modules:
            self._rings.setdefault(self._stem(module), []).append(module)

    def pathway(self, source: int, target: int) -> str:
        """Parts whose names differ only in their numbers form a ring, in that order."""
        start, end = self._stem(source), self._stem(target)
        if start == end:
            ring = self._rings[start]
            ahead = ring.index(target) - ring.index(source)
            sides = {len(ring) - 1: "previous", 1 - len(ring): "next", 1: "next", -1: "previous"}
            end = f"{sides.get(ahead, 'distant')} {end}"
        return f"{PATHWAY} {start} to {end}"

    def synapses(self) -> dict[str, list[int]]:
        """Those that join two parts, by their pathway."""
        found: dict[str, list[int]] = {}
        for id, synapse in self._net.synapses.items():
            ends = self.of.get(synapse.source), self.of.get(self._net.receiver(synapse.target))
            if ends[0] and ends[1] and ends[0] != ends[1]:
                found.setdefault(self.pathway(ends[0], ends[1]), []).append(id)
        return found

    def _stem(self, module: int) -> str:
        return re.sub(r"[ _-]?\d+", "", self._net.label(module)) or "part"

    def _numbers(self, module: int) -> tuple[list[int], int]:
        return list(map(int, re.findall(r"\d+", self._net.label(module)))), module

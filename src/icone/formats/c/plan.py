"""Which neurons each board holds, and in which order and bus round they are updated."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from icone.control.wiring import Wiring
from icone.errors import IconeError, listing
from icone.formats.c.text import word
from icone.network.elements import Neuron, Synapse
from icone.network.genome import Genome


class Stage(NamedTuple):
    """Consecutive levels that update the same neurons."""

    round: int
    level: int
    turns: int
    neurons: list[Neuron]


class Plan:
    def __init__(self, net: Genome, use_boards: bool) -> None:
        self.net = net
        self.dynamics = [
            dynamic
            for attachment in net.constraints.values()
            for dynamic in attachment.constraint.dynamics(net, attachment.owner)
        ]
        self._wiring = Wiring(net, self.dynamics)
        # A body parameter shapes the robot, and is no part of its controller.
        idle = {id for id, n in net.neurons.items() if n.tags.get("body") and not net.outgoing(id)}
        absent = self._wiring.hidden | idle
        self.neurons = {id: neuron for id, neuron in net.neurons.items() if id not in absent}
        marked = [module.tags["board"] for module in net.modules.values() if "board" in module.tags]
        self.boards: list[str] = list(dict.fromkeys(marked)) if use_boards else []
        self.board_of = {id: self._board(id) for id in net.neurons}
        """Neuron → the number of its board. Without boards, all are on number 0."""
        if strays := [net.label(id) for id in self.neurons if self.board_of[id] is None]:
            raise IconeError(
                f"some neurons are on no board: {listing(strays, 5)}; move them into a module "
                "with the tag board, or export for one processor with --no-boards (boards=False)"
            )
        self.stages = list(self._stages())
        self.rounds = self.stages[-1].round + 1 if self.stages else 1

    def name(self, id: int) -> str:
        """The id makes any name a safe and distinct identifier."""
        return f"n{id}_{word(self.net.neurons[id].name)}".rstrip("_")

    def incoming(self, target: int) -> list[Synapse]:
        return [self._wiring.synapses[place] for place in self._wiring.incoming.get(target, ())]

    def _board(self, id: int) -> int | None:
        if not self.boards:
            return 0
        around = [
            self.net.modules[at].tags for at in self.net.ancestors(id) if at in self.net.modules
        ]
        return next((self.boards.index(tags["board"]) for tags in around if "board" in tags), None)

    def _stages(self) -> Iterator[Stage]:
        """A round ends where a board needs what another has computed in that round."""
        starts, ends = defaultdict(set), defaultdict(set)
        for id, neuron in self.neurons.items():
            if neuron.role != "sensor":
                level = neuron.tags.get("level", 0)
                starts[level].add(id)
                ends[level + neuron.tags.get("level_span", 1)].add(id)
        round, active, unsent = 0, set[int](), set[int]()
        for level, end in pairwise(sorted(starts | ends)):
            if not (active := active - ends[level] | starts[level]):
                continue
            neurons = [self.neurons[id] for id in sorted(active)]
            foreign = {s for id in active for s in self._sources(id) if self._crosses(s, id)}
            turns = 1 if foreign & active else end - level
            for first in range(level, end, turns):
                if foreign & unsent:
                    round, unsent = round + 1, set()
                yield Stage(round, first, turns, neurons)
                unsent |= active

    def _crosses(self, source: int, target: int) -> bool:
        return self.board_of[source] != self.board_of[target]

    def _sources(self, target: int) -> Iterator[int]:
        for synapse in self.incoming(target):
            if synapse.enabled:
                yield synapse.source
                yield from self._sources(synapse.id)

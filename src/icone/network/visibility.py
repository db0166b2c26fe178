"""Which neurons can see each other through the interfaces of their modules."""

from itertools import accumulate, chain

from icone.network.elements import TOP
from icone.network.genome import Genome


class Visibility:
    """Each module, and the top, is a room. Two neurons that share a room can be wired."""

    def __init__(self, net: Genome) -> None:
        self.sends_in: dict[int, list[int]] = {}
        self.receives_in: dict[int, list[int]] = {}
        self.senders: dict[int, list[int]] = {}
        self.receivers: dict[int, list[int]] = {}
        for id, neuron in net.neurons.items():
            rooms = [*net.ancestors(id), TOP]
            self.sends_in[id] = rooms[: neuron.output_depth + 1]
            self.receives_in[id] = (
                [] if neuron.role == "sensor" else rooms[: neuron.input_depth + 1]
            )
            for room in self.sends_in[id]:
                self.senders.setdefault(room, []).append(id)
            for room in self.receives_in[id]:
                self.receivers.setdefault(room, []).append(id)
        self.rooms = [room for room in self.receivers if room in self.senders]
        self.slots_up_to = list(
            accumulate(len(self.senders[room]) * len(self.receivers[room]) for room in self.rooms)
        )

    def shared_room(self, source: int, target: int) -> int | None:
        """The innermost room in which `source` sends and `target` receives."""
        sends_in = self.sends_in[source]
        for room in self.receives_in[target]:
            if room in sends_in:
                return room
        return None

    def sources(self, target: int) -> list[int]:
        rooms = self.receives_in[target]
        return list(dict.fromkeys(chain(*(self.senders.get(room, ()) for room in rooms))))

    def targets(self, source: int) -> list[int]:
        rooms = self.sends_in[source]
        return list(dict.fromkeys(chain(*(self.receivers.get(room, ()) for room in rooms))))


def visibility(net: Genome) -> Visibility:
    return net.derived_from_frame(Visibility)

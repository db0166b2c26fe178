"""The feed-forward connectivity pattern (thesis 4.9)."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from icone.constraints._selection import OnNeurons
from icone.errors import listing
from icone.network import Scope, may_remove
from icone.network.genome import Genome
from icone.network.masked_edits import free_member


class FeedForward(OnNeurons):
    """The synapses among the owner's neurons form no cycle. The newest of a cycle is removed."""

    def repair(self, scope: Scope) -> None:
        net = scope.net
        while cycle := _cycle(net, scope.synapses(neurons=self.neurons(scope))):
            removable = [id for id in cycle if may_remove(net, free_member(net, id))]
            if not removable:
                names = listing(map(net.label, cycle))
                raise scope.conflict(f"no synapse of the cycle {names} may be removed", *cycle)
            scope.remove(max(removable))

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        inside = self.neurons(scope)
        reached = [target] if source in inside and target in inside else []
        seen = set(reached)
        for neuron in reached:
            ends = map(scope.net.receiver, scope.net.outgoing(neuron))
            onward = [n for n in ends if n in inside and n not in seen]
            reached += onward
            seen.update(onward)
        return source not in seen


def _cycle(net: Genome, synapses: list[int]) -> list[int]:
    sources: dict[int, dict[int, int]] = {}
    for id, source, target, *_ in map(net.synapses.__getitem__, synapses):
        sources.setdefault(net.receiver(target), {})[source] = id
    try:
        TopologicalSorter(sources).prepare()
    except CycleError as error:
        return [sources[target][source] for source, target in pairwise(error.args[1])]
    return []

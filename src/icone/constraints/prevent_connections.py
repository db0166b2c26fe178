"""Preventing connections (thesis 4.6)."""

from icone.constraints._selection import OnNeurons
from icone.network import Scope


class PreventConnections(OnNeurons):
    """No synapse joins two of the owner's neurons."""

    piecewise = True

    only_self: bool = False
    """Prevent only the synapses from a neuron to itself."""

    def repair(self, scope: Scope) -> None:
        for synapse in [scope.net.synapses[id] for id in self.internal_synapses(scope)]:
            if not self.permits(scope, synapse.source, synapse.target):
                scope.remove(synapse.id)

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        inside = self.neurons(scope)
        return not (source in inside and target in inside) or (self.only_self and source != target)

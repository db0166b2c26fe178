"""Preventing connections (thesis 4.6)."""

from icone.constraints._selection import OnNeurons
from icone.network import Scope
from icone.network.permission import is_protected


class PreventConnections(OnNeurons):
    """No synapse joins two of the owner's neurons."""

    piecewise = True

    only_self: bool = False
    """Prevent only the synapses from a neuron to itself."""

    def repair(self, scope: Scope) -> None:
        net = scope.net
        for id, source, target, *_ in [net.synapses[id] for id in self.internal_synapses(scope)]:
            if id in net.synapses and not self.permits(scope, source, target):
                if is_protected(net, id):
                    raise scope.conflict(f"{net.label(id)} is protected from removal", id)
                scope.remove(id)

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        inside = self.neurons(scope)
        return not (source in inside and target in inside) or (self.only_self and source != target)

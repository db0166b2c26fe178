"""Connection symmetry (thesis 4.3)."""

from icone.constraints._likeness import FollowsMaster
from icone.errors import IconeError
from icone.network import Scope
from icone.network.constraint import bound
from icone.network.genome import Genome
from icone.network.naming import module_by_module, pair_by_name
from icone.network.symmetry import Symmetry


class ConnectionSymmetry(FollowsMaster):
    """The owner's synapses are copies of the master's. Neurons and biases are left alone.

    The two sides may overlap, and a neuron may be a copy in one pair and a master in another.
    Without `pairs`, neurons pair by name; two groups of modules pair module by module.
    """

    def attach(self, scope: Scope) -> None:
        pairs = self.pairs or tuple(self._by_name(scope).items())
        if not pairs:
            raise IconeError(f"{scope.label}: no neurons pair by name; give them in pairs=")
        if not len(pairs) == len(dict(pairs)) == len({master for _, master in pairs}):
            raise IconeError(f"{scope.label}: a neuron has two partners on one side of pairs=")
        scope.update(pairs=pairs)

    def repair(self, scope: Scope) -> None:
        if len(pairs := self.living_pairs(scope.net)) < len(self.pairs):
            scope.update(pairs=tuple(pairs.items()))

    def symmetry(self, net: Genome, owner: int) -> Symmetry:
        return self.pairing(net, owns_copies=False)

    def _by_name(self, scope: Scope) -> dict[int, int]:
        net, whole = scope.net, (scope.owner, bound(self.master))
        pairs: dict[int, int] = {}
        for side in module_by_module(net, *whole).items() or [whole]:
            pairs |= pair_by_name(net, net.members(side[0]), net.members(side[1]), side)
        return pairs

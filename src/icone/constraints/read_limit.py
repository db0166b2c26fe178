"""Limiting what is read from outside a module, as on a robot's bus (thesis 7.2.2)."""

from pydantic import Field

from icone.constraints._selection import OnNeurons
from icone.network import Hint, Scope


class ReadLimit(OnNeurons):
    """At most `max` of the owner's neurons have synapses that leave it."""

    max: int = Field(ge=0, kw_only=False)
    """The most neurons that are read from outside."""

    def check(self, scope: Scope) -> None:
        read = self._read(scope)
        if len(read) > self.max:
            leaving = scope.synapses(["outgoing"], self.neurons(scope))
            reason = f"{len(read)} neurons are read from outside, not at most {self.max}"
            scope.violated(reason, *read, hints=[Hint(remove=leaving)])

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        inside = self.neurons(scope)
        if source not in inside or target in inside:
            return True
        read = self._read(scope)
        return source in read or len(read) < self.max

    def _read(self, scope: Scope) -> list[int]:
        net, inside = scope.net, self.neurons(scope)
        return [n for n in inside if any(net.receiver(t) not in inside for t in net.outgoing(n))]

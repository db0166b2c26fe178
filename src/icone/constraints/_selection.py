"""The settings with which a constraint picks the neurons and synapses that it acts on."""

from collections.abc import Collection
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from icone.network import Constraint, Scope
from icone.network.constraint import Grain, OptionalGroupRef, bound
from icone.network.scope import Direction


class OnNeurons(Constraint):
    depends_on: ClassVar[Grain] = "synapses"
    local = True

    nested: bool = True
    """Whether the neurons of submodules count as the owner's."""

    def neurons(self, scope: Scope) -> Collection[int]:
        return scope.members(scope.owner, nested=self.nested)

    def internal_synapses(self, scope: Scope) -> list[int]:
        """The synapses from one of these neurons to another; not those of higher order."""
        net, inside = scope.net, self.neurons(scope)
        return sorted(id for end in inside for n, id in net.incoming(end).items() if n in inside)


class OnSynapses(OnNeurons):
    directions: Annotated[
        tuple[Direction, ...], BeforeValidator(lambda one: (one,) if isinstance(one, str) else one)
    ] = ("internal",)
    """Which synapses: any of `internal`, `incoming` and `outgoing`."""
    partners: OptionalGroupRef = None
    """Limits incoming and outgoing synapses to those from and to these neurons."""

    def synapses(self, scope: Scope) -> list[int]:
        partners = None if self.partners is None else scope.members(bound(self.partners))
        return scope.synapses(self.directions, self.neurons(scope), partners)

"""Restricting the number of neurons (thesis 4.8)."""

from pydantic import Field

from icone.constraints._selection import OnNeurons
from icone.errors import IconeError
from icone.network import Scope, may_remove
from icone.network.families import families
from icone.network.growth import refuse_growth
from icone.network.limits import MAX_NEURONS
from icone.network.masked_edits import add_neurons


class NeuronCount(OnNeurons):
    """The owner has between `min` and `max` neurons, sensors and motors included."""

    depends_on = "neurons"

    min: int = Field(default=0, ge=0, le=MAX_NEURONS)
    """The fewest neurons."""
    max: int | None = Field(default=None, ge=0)
    """The most neurons."""
    adapt: bool = True
    """Add missing neurons and remove the newest surplus ones. Otherwise only reject."""

    def attach(self, scope: Scope) -> None:
        if self.max is not None and self.min > self.max:
            raise IconeError(f"{scope.label}: min {self.min} is above max {self.max}")

    def repair(self, scope: Scope) -> None:
        if not self.adapt:
            return
        net, owner = scope.net, families(scope.net).kin(scope.owner)[0]
        # Counted at the master, which its copies may still lag behind.
        neurons = scope.members(owner, nested=self.nested)
        if (missing := self.min - len(neurons)) > 0:
            refuse_growth(net, [scope.id], neurons=missing)
            add_neurons(net, scope.owner, missing)
        surplus = 0 if self.max is None else len(neurons) - self.max
        doomed = []
        for head in dict.fromkeys(families(net).kin(n)[0] for n in sorted(neurons, reverse=True)):
            if surplus > 0 and may_remove(net, head):
                doomed.append(head)
                surplus -= sum(twin in neurons for twin in families(net).kin(head))
        if surplus > 0:
            raise scope.conflict(f"more than {self.max} of its neurons must stay", *neurons)
        for twin in [twin for head in doomed for twin in families(net).kin(head)]:
            net.delete(twin)

    def check(self, scope: Scope) -> None:
        count = len(self.neurons(scope))
        if count < self.min:
            scope.violated(f"it has {count} neurons, not at least {self.min}", scope.owner)
        elif self.max is not None and count > self.max:
            scope.violated(f"it has {count} neurons, not at most {self.max}", scope.owner)

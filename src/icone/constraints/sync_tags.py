"""Synchronising tags (thesis 4.12)."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from icone.constraints._selection import OnSynapses
from icone.errors import IconeError
from icone.network import Scope, masked_edits
from icone.network.arguments import ElementChange, read_change
from icone.network.constraint import Refers, bound
from icone.network.elements import Tags
from icone.network.naming import Ref, kind_of
from icone.network.tags import read_tags

_NEVER_SHARED = ("name", "role", "weight", "bias", "position", "variable", "born", "new")


class SyncTags(OnSynapses):
    """Gives tags to the owner's neurons or synapses, and to each new one."""

    piecewise = True

    tags: dict[str, Any] = Field(default={}, kw_only=False)
    """The tags to set. Fields such as `input_depth`, `transfer` and `model` work too."""
    on: Literal["neuron", "synapse"] = "neuron"
    """What gets them."""
    prototype: Annotated[Ref | None, Refers(("neuron", "synapse"))] = None
    """An element whose tags are set too, except its singular ones."""
    required: dict[str, Any] = {}
    """Only elements that have these tags get them. None accepts any value."""

    @field_validator("tags", "required")
    @classmethod
    def _as_in_files(cls, tags: dict[str, Any]) -> dict[str, Any]:
        return {name: list(tag) if type(tag) is tuple else tag for name, tag in tags.items()}

    def attach(self, scope: Scope) -> None:
        for name in sorted(self.tags.keys() & _NEVER_SHARED):
            raise IconeError(f"{scope.label}: {name} cannot be synchronised")
        if self.prototype and kind_of(scope.net.element(bound(self.prototype))) != self.on:
            raise IconeError(f"{scope.label}: the prototype must be a {self.on}")

    def repair(self, scope: Scope) -> None:
        net, change = scope.net, self._change(scope)
        valued = {name: value for name, value in self.required.items() if value is not None}
        values = read_tags(valued, self.on)
        for id in list(self.neurons(scope)) if self.on == "neuron" else self.synapses(scope):
            tags: Tags = net.element(id).tags
            if self.required.keys() <= tags.keys() and all(tags[n] == v for n, v in values.items()):
                # A major tag on the element wins over one that is not major.
                kept = set(tags.get("major", ())).difference(
                    change.applied_to({})["tags"].get("major", ())
                )
                given = {name: value for name, value in change.tags.items() if name not in kept}
                masked_edits.change(net, id, change._replace(tags=given))

    def _change(self, scope: Scope) -> ElementChange:
        change = read_change(self.on, self.tags)
        if self.prototype is None:
            return change
        tags = scope.net.element(bound(self.prototype)).tags
        own = {*_NEVER_SHARED, *tags.get("singular", ()), "singular"}
        return change._replace(tags={n: tags[n] for n in tags if n not in own} | dict(change.tags))

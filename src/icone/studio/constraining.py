"""Adding and changing constraints with the values of their forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from icone.errors import IconeError
from icone.network import Constraint, Network, Scope
from icone.network.binding import bind
from icone.network.constraint import leaves


def constrain(net: Network, owners: Sequence[int], cls: type[Constraint], values: Any) -> None:
    """Without owners, the constraint is on the whole network."""
    constraint = cls(**_single_references(cls, values))
    if owners and constraint.per_module:
        # So that one may select all legs, and then pick one of them as the master.
        named = set(constraint.needed())
        if not (owners := [id for id in owners if id not in named]):
            raise IconeError(f"select what the {cls.__name__} is on, not what it refers to")
    net.constrain(owners or net.everything(), constraint)


def reconfigure(net: Network, id: int, values: Mapping[str, Any]) -> None:
    """The constraint keeps its id, and with it its rank among the others."""
    old = net.constraints[id].constraint
    references = old.reference_fields()
    kept = dict(old)
    if not references.keys().isdisjoint(values):
        # Pairs that were found for the old references do not fit the new ones.
        kept = {n: v for n, v in kept.items() if n not in references or references[n].needed}
    new = bind(net, type(old)(**kept | _single_references(type(old), values)))
    net.edit(id, constraint=new)
    new.attach(Scope(net, id))
    net.edits.everything = True


def _single_references(cls: type[Constraint], values: Mapping[str, Any]) -> dict[str, Any]:
    """The page sends a list for each reference that can gather."""
    fields = dict(values)
    for name, refers in cls.reference_fields().items():
        if refers.gathers and isinstance(fields.get(name), list):
            ids = list(leaves(tuple(fields[name])))
            fields[name] = ids if len(ids) > 1 else next(iter(ids), None)
    return fields

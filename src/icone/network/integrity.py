"""What must hold for any network, mask or not. Every file reader ends with this check."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from icone.errors import IconeError
from icone.network.constraint import COUNTERPARTS, Constraint, leaves
from icone.network.elements import Attachment, Element
from icone.network.genome import Genome
from icone.network.limits import MAX_NESTING, MAX_NEURONS, MAX_SYNAPSES
from icone.network.naming import kind_of

AnyGenome = TypeVar("AnyGenome", bound=Genome)


def assemble(cls: type[AnyGenome], elements: Sequence[Element]) -> AnyGenome:
    """A network of these elements, or an error that names what does not fit."""
    for id, count in Counter(element.id for element in elements).items():
        if count > 1 or id < 1:
            raise IconeError(f"the id {id} is {'used twice' if count > 1 else 'not positive'}")
    net = cls(elements)
    check_size(len(net.neurons), len(net.synapses))
    _check_synapses(net)
    _check_members(net)
    for attachment in net.constraints.values():
        _check_constraint(net, attachment)
    net.from_file = True
    return net


def check_size(neurons: int, synapses: int) -> None:
    if neurons > MAX_NEURONS or synapses > MAX_SYNAPSES:
        limits = f"{MAX_NEURONS:,} neurons and {MAX_SYNAPSES:,} synapses"
        raise IconeError(f"a network has at most {limits}")


def _check_synapses(net: Genome) -> None:
    slots = set()
    for id, source, target, *_ in net.synapses.values():
        if source not in net.neurons or not (target in net.neurons or target in net.synapses):
            raise IconeError(f"synapse {id} joins {source} to {target}, one of which is missing")
        if (source, target) in slots:
            raise IconeError(f"there are two synapses from {source} to {target}")
        slots.add((source, target))
    _check_nesting({id: s.target for id, s in net.synapses.items()}, "synapse", "sits on")


def _check_members(net: Genome) -> None:
    parents: dict[int, int] = {}
    for holder in map(net.container, (*net.modules, *net.groups)):
        for ids, table in (holder.neurons, net.neurons), (holder.modules, net.modules):
            if missing := [id for id in ids if id not in table]:
                raise IconeError(f"{net.label(holder.id)} lists the missing member {missing[0]}")
            if len(set(ids)) < len(ids):
                raise IconeError(f"{net.label(holder.id)} lists a member twice")
        for id in holder.neurons + holder.modules if holder.id in net.modules else ():
            if parents.setdefault(id, holder.id) != holder.id:
                raise IconeError(f"{net.label(id)} is in two modules")
    _check_nesting({id: parents.get(id, 0) for id in net.modules}, "module", "contains")


def _check_nesting(outer: Mapping[int, int], kind: str, verb: str) -> None:
    for start, id in outer.items():
        for _ in range(MAX_NESTING):
            if id == start:
                raise IconeError(f"{kind} {start} {verb} itself")
            if id not in outer:
                break
            id = outer[id]
        else:
            raise IconeError(f"{kind} {start} nests more than {MAX_NESTING} deep, or in a circle")


def _check_constraint(net: Genome, attachment: Attachment) -> None:
    id, owner, constraint, _, _ = attachment
    if owner not in net.groups and owner not in net.modules:
        raise IconeError(f"constraint {id} belongs to {owner}, which is no group or module")
    for name, refers in constraint.reference_fields().items():
        value = getattr(constraint, name)
        for leaf in [value] if refers.gathers and value is not None else leaves(value):
            # A missing element is the resolver's business: most constraints outlive one.
            element = net.get(leaf) if isinstance(leaf, int) else None
            wrong_kind = element is not None and kind_of(element) not in refers.kinds
            if not isinstance(leaf, int) or wrong_kind:
                kinds = " or ".join(refers.kinds)
                raise IconeError(f"the {name} of {net.label(id)} must be the id of a {kinds}")
    check_pairs(net, constraint)


def check_pairs(net: Genome, constraint: Constraint) -> None:
    for name, refers in constraint.reference_fields().items():
        for pair in getattr(constraint, name) if refers is COUNTERPARTS else ():
            if not (net.neurons.keys().isdisjoint(pair) or net.modules.keys().isdisjoint(pair)):
                both = " and ".join(map(net.label, pair))
                raise IconeError(f"{both} cannot be a pair: one is a neuron, and one a module")

"""The one answer to whether a mutation may connect two neurons, or remove an element."""

from collections import Counter
from collections.abc import Iterable

from icone.network.elements import Slot
from icone.network.families import Family, families
from icone.network.freedom import freedom
from icone.network.genome import Genome
from icone.network.inheritance import effective_tags, slot_tags, tags_in_use
from icone.network.pathways import Pathways, type_likelihood
from icone.network.scope import Scope
from icone.network.tag_table import overridden
from icone.network.visibility import visibility

_EXISTS = "the synapse exists"
_PROTECTIONS = {"no_outgoing", "no_incoming", "protect_synapses"}


def may_connect(net: Genome, source: int, target: int) -> float | str:
    """The relative likelihood of a new synapse, or the reason why there can be none.

    The answer holds for the synapse together with the copies that the mask makes of it.
    """
    likelihood = first_verdict(net, source, target)
    if isinstance(likelihood, str):
        return likelihood
    return _judge_wiring(net, families(net).of(net, (source, target))) or likelihood


def first_verdict(net: Genome, source: int, target: int) -> float | str:
    """The quick part of `may_connect`. The rest can only turn a likelihood into a refusal."""
    # Asked first, since finding a large family costs more.
    if refusal := _ask_guards(net, [(source, target)]):
        return refusal if net.between(source, target) is None else _EXISTS
    family = families(net).of(net, (source, target))
    if net.between(*family.head) is not None:
        return _EXISTS
    known = net.derived_from_frame(_verdicts) if target in net.neurons else {}
    if family.head not in known:
        known[family.head] = _judge_frame(net, family)
    return known[family.head]


def frame_allows(net: Genome, source: int, target: int) -> bool:
    """Whether interfaces, tags and pathways allow a synapse, whether or not it is there."""
    return not isinstance(_judge_frame(net, families(net).of(net, (source, target))), str)


def likely_sources(net: Genome, target: int) -> list[int]:
    """The neurons that `target` sees, without those that a constraint can rule out in bulk."""
    sources = visibility(net).sources(target)
    for id in guards(net).get(target, ()):
        sources = net.constraints[id].constraint.narrow(Scope(net, id), sources, target)
    return sources


def guards(net: Genome) -> dict[int, list[int]]:
    """Neuron → the constraints that have a say in its synapses."""
    return net.derived_from_frame(_guards)


def may_remove(net: Genome, id: int) -> bool:
    """Whether a neuron or synapse is free to go, with its copies and all that hangs on it."""
    related = families(net)
    if not related.is_free(net, id) or (id in net.neurons and net.neurons[id].role != "hidden"):
        return False
    doomed = related.kin_of(net, id)
    if not freedom(net).held.keys().isdisjoint(doomed):
        return False
    seen = set(doomed)
    for member in doomed:
        if is_protected(net, member):
            return False
        for hanging in *net.incoming(member).values(), *net.outgoing(member).values():
            if hanging not in seen:
                doomed += (kin := related.kin_of(net, hanging))
                seen.update(kin)
    return True


def may_remove_bias(net: Genome, id: int) -> bool:
    """Whether a neuron has a bias that is free to go."""
    free = freedom(net)
    return (
        net.neurons[id].bias is not None
        and id not in free.leads
        and "protect_bias_existence" not in free.tags.get(id, ())
        and all(member in net.neurons for member in free.classes.members.get(id, ()))
    )


def is_protected(net: Genome, id: int) -> bool:
    """Whether the tags of a neuron or synapse keep it from being removed."""
    tags = effective_tags(net, id)
    around = "protect_neurons" if id in net.neurons else "protect_synapses"
    return "protect_existence" in tags or around in tags


def _verdicts(net: Genome) -> dict[Slot, float | str]:
    return {}


def _judge_frame(net: Genome, family: Family) -> float | str:
    if not family.consistent:
        return "the symmetries would make its weight its own negative"
    source, target = family.head
    if len(family.signs) < len(families(net).of(net, (source, net.receiver(target))).signs):
        return "the symmetries would not copy it as they copy the synapses beside it"
    rooms, pathways = visibility(net), net.derived_from_frame(Pathways)
    on_pathway, likelihood = None, float("inf")
    # Families can be large, and most masks use few tags.
    used = tags_in_use(net)
    protects = target in net.synapses or not _PROTECTIONS.isdisjoint(used)
    typed = "accepts" in used or "feeds" in used
    for source, target in family.signs:
        end = net.receiver(target)
        if rooms.shared_room(source, end) is None:
            is_sensor = net.neurons[end].role == "sensor"
            return "a sensor takes no synapses" if is_sensor else "a module hides one of its ends"
        if protects and (refusal := _judge_protection(net, source, target)):
            return refusal
        if (along := pathways.likelihood(net, source, end)) == 0:
            return "its pathway is forbidden"
        on_pathway = on_pathway or along
        likelihood = min(likelihood, type_likelihood(net, source, end) if typed else 1.0)
    if on_pathway is None and pathways.exclusive:
        return "no pathway allows it"
    for end in dict.fromkeys([family.head[0], net.receiver(family.head[1])]):
        likelihood *= overridden(1.0, effective_tags(net, end).get("synapse_insertion"))
    return likelihood * (on_pathway or 1.0) or "the tags of its ends rule it out"


def _judge_protection(net: Genome, source: int, target: int) -> str | None:
    if "no_outgoing" in effective_tags(net, source) or "no_incoming" in effective_tags(net, target):
        return "one of its ends is protected"
    if "protect_synapses" in slot_tags(net, source, net.receiver(target)):
        return "the synapses around it are protected"
    return None


def _judge_wiring(net: Genome, family: Family) -> str | None:
    for end, tag, wired in (0, "max_outgoing", net.outgoing), (1, "max_incoming", net.incoming):
        if tag not in tags_in_use(net):
            continue
        for id, added in Counter(slot[end] for slot in family.signs).items():
            most = effective_tags(net, id).get(tag)
            if most is not None and len(wired(id)) + added > most:
                return f"{net.label(id)} has all the synapses that it may have"
    return _ask_guards(net, family.signs) if len(family.signs) > 1 else None


def _ask_guards(net: Genome, slots: Iterable[Slot]) -> str | None:
    guarding, scopes = guards(net), {}
    for source, target in slots if guarding else ():
        end = net.receiver(target)
        first, second = guarding.get(source, []), guarding.get(end, [])
        for id in first if first == second else dict.fromkeys(first + second):
            if id not in scopes:
                scopes[id] = Scope(net, id)
            if not net.constraints[id].constraint.permits(scopes[id], source, end):
                return f"{net.label(id)} forbids it"
    return None


def _guards(net: Genome) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for id, (_, owner, constraint, _, _) in net.constraints.items():
        if "permits" in constraint.overrides:
            for neuron in constraint.guarded(net, owner):
                found.setdefault(neuron, []).append(id)
    return found

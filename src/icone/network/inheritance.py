"""The tags that hold for an element: its own, and those of the modules and groups around it."""

from collections.abc import Collection, Iterable

from icone.network.elements import Element, Group, Module, Neuron, Synapse, Tags
from icone.network.genome import Genome
from icone.network.tag_table import TAGS

_FIXED = ["protect_existence", "protect_value", "protect_transfer", "protect_activation"]
_OF_NEURONS = [*_FIXED, "no_incoming", "no_outgoing"]
_PROTECTED_MEANS: dict[type, list[str]] = {
    Neuron: _OF_NEURONS,
    Synapse: ["protect_existence", "protect_value", "protect_model", "no_incoming"],
    Group: [*_OF_NEURONS, "protect_model"],
    Module: [*_FIXED, "protect_model", "protect_neurons", "protect_synapses", "no_replacement"],
}
_IMPLIED = {
    "hidden": [*_PROTECTED_MEANS[Module], "no_incoming", "no_outgoing"],
    "body": ["protect_existence", "protect_bias_existence", "no_incoming", "no_outgoing"],
    "hidden_bias": ["protect_value"],
    "switchable": ["protect_existence"],
    "switchable_bias": ["protect_bias_existence"],
}


def merged_tags(tag_sets: Iterable[Tags]) -> Tags:
    """One set of tags from several. The first value of a tag wins, unless a later one is major."""
    merged: dict[str, object] = {}
    major: dict[str, object] = {}
    for tags in tag_sets:
        merged = {**tags, **merged}
        major = {name: tags[name] for name in tags.get("major", ()) if name in tags} | major
    return merged | major | ({"major": tuple(major)} if major else {})


def effective_tags(net: Genome, id: int) -> Tags:
    """The tags that hold for an element. A synapse is inside what encloses both of its ends."""
    synapse = net.synapses.get(id)
    if synapse is None:
        return net.derived_from_frame(_Inheritance).tags.get(id, _NONE)
    around = slot_tags(net, synapse.source, net.receiver(synapse.target))
    if not synapse.tags:
        return around
    return merged_tags([_own(synapse), around]) if around else _own(synapse)


def slot_tags(net: Genome, source: int, target: int) -> Tags:
    """The tags that a synapse between two neurons inherits. It is hidden if either end is."""
    inheritance = net.derived_from_frame(_Inheritance)
    first, second = inheritance.givers.get(source), inheritance.givers.get(target)
    found = [inheritance.given[g] for g in second if g in first] if first and second else []
    if source in inheritance.hidden or target in inheritance.hidden:
        found.append(_HIDDEN)
    return merged_tags(found) if found else _NONE


def tags_in_use(net: Genome) -> Collection[str]:
    """The names of the tags that hold for any neuron, module or group."""
    return net.derived_from_frame(_Inheritance).names


def tags_given_to_synapses(net: Genome) -> Collection[str]:
    """The names of the tags that a synapse can inherit."""
    inheritance = net.derived_from_frame(_Inheritance)
    given = [*inheritance.given.values(), *[_HIDDEN] * bool(inheritance.hidden)]
    return {name for tags in given for name in tags}


_NONE: Tags = {}
_HIDDEN: Tags = dict.fromkeys(["hidden", *_IMPLIED["hidden"]], True)


def _own(element: Element) -> Tags:
    tags = element.tags
    if "protected" not in tags and tags.keys().isdisjoint(_IMPLIED):
        return tags
    implied = _PROTECTED_MEANS[type(element)] * ("protected" in tags)
    implied += [name for tag in _IMPLIED if tag in tags for name in _IMPLIED[tag]]
    return {**tags, **dict.fromkeys(implied, True)}


class _Inheritance:
    def __init__(self, net: Genome) -> None:
        containers: list[Element] = [*net.modules.values(), *net.groups.values()]
        self.given: dict[int, Tags] = {}
        for container in containers:
            own = _own(container)
            given = {name: own[name] for name in own if name in TAGS and TAGS[name].inherited}
            if given:
                self.given[container.id] = given | {"major": own.get("major", ())}
        self.givers: dict[int, list[int]] = {}
        self.tags: dict[int, Tags] = {}
        for element in [*net.neurons.values(), *containers]:
            holders = net.holders(element.id) if self.given else ()
            if givers := [holder for holder in holders if holder in self.given]:
                self.givers[element.id] = givers
                self.tags[element.id] = merged_tags(
                    [_own(element), *(self.given[g] for g in givers)]
                )
            elif element.tags:
                self.tags[element.id] = _own(element)
        self.names = {name for tags in self.tags.values() for name in tags}
        self.hidden = {id for id, tags in self.tags.items() if "hidden" in tags}

"""The tags that each element must carry itself, since nothing is inherited in NERD."""

from icone.errors import IconeError
from icone.formats.onn.context import Context
from icone.formats.onn.levels import LEVEL_PROPS, with_synapse_levels
from icone.formats.onn.symmetries import COPY_MARK
from icone.formats.onn.tag_rows import ROW_OF_KEY
from icone.network import Group, Module, Neuron, Synapse
from icone.network.elements import Tags
from icone.network.inheritance import effective_tags
from icone.network.naming import kind_of
from icone.network.tag_table import TAGS

_CHANGE_BEHAVIOUR = ("hidden", "hidden_bias", "body")
_HANDED_DOWN = {
    name
    for kind, name in ROW_OF_KEY
    if kind in ("neuron", "synapse") and name in TAGS and TAGS[name].inherited
}


def flat_tags(element: Neuron | Synapse | Group | Module, context: Context) -> Tags:
    net, own = context.net, element.tags
    for name in _CHANGE_BEHAVIOUR:
        if name in own:
            raise IconeError(
                f"NERD has no tag like {name}, so the network would behave differently"
            )
    if element.id not in context.cloned:
        own = {name: value for name, value in own.items() if name != COPY_MARK}
    if isinstance(element, Group | Module):
        return _of_holder(element, own, context)
    # `Protected` says it all, in both programs.
    implied = ("protect_", "no_") if "protected" in own else ()
    inherited = {
        name: value
        for name, value in effective_tags(net, element.id).items()
        if name in _HANDED_DOWN
        and (kind_of(element), name) in ROW_OF_KEY
        and not name.startswith(implied)
    }
    tags = {**own, **inherited}
    if isinstance(element, Synapse) and element.target in net.neurons:
        # A level that the file gave a synapse must not undo a later edit of its neuron's.
        levels = {name: str(own[name]) for name in LEVEL_PROPS if name in own}
        if with_synapse_levels(net.neurons[element.target].tags, [levels]):
            return {name: value for name, value in tags.items() if name not in levels}
    return tags


def _of_holder(holder: Group | Module, own: Tags, context: Context) -> Tags:
    net = context.net
    tags = {name: value for name, value in own.items() if name not in _HANDED_DOWN}
    if "change_deviation" in own:
        context.remarks.add("the tag change_deviation for biases", net.label(holder.id))
    if isinstance(holder, Group):
        return {name: value for name, value in tags.items() if name != "protected"}
    if "protected" in tags:
        context.remarks.add("the protection against new synapses", net.label(holder.id))
    if any("protected" in net.modules[outer].tags for outer in net.ancestors(holder.id)):
        tags["protected"] = True
    return tags

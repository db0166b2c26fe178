"""Carrying what a network evolved into another mask, by names (thesis 5.3)."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from icone.evolution.assigning import assign
from icone.network import Network, may_connect, may_remove
from icone.network.arguments import read_change
from icone.network.copying import copy_synapses
from icone.network.elements import TOP, Element, Module, Neuron, Synapse
from icone.network.families import families
from icone.network.freedom import freedom
from icone.network.graft import graft, insert, may_replace
from icone.network.inheritance import effective_tags
from icone.network.masked_edits import connect
from icone.network.naming import kind_of
from icone.network.resolver import repair
from icone.network.tag_table import TAGS

_EVOLVED_TAGS = {"born", "negated", "synapse_class", *(t.name for t in TAGS.values() if t.cloned)}
_SWITCHES = {"switchable": "hidden", "switchable_bias": "hidden_bias"}


def carried(evolved: Network, given: Network, once_given: Collection[str] = ()) -> Network:
    """The given network with all of the evolved one that its mask allows.

    What is in `once_given` by label, but not in the evolved network, evolution has removed.
    """
    net = given.copy()
    repair(net)
    with _modules_unprotected(net):
        _carry_modules(evolved, net)
        _remove_again(evolved, net, once_given)
        _carry_neurons(evolved, net)
        _carry_synapses(evolved, net)
        _carry_models(evolved, net)
        _carry_values(evolved, net, once_given)
    return net


def namesakes(old: Network, new: Network) -> dict[int, int]:
    """Old id → new id, for all that has the same name and kind. Synapses go by their ends."""

    def key(net: Network, element: Element) -> object:
        return type(element), getattr(element, "role", ""), net.label(element.id)

    ids = {key(new, element): element.id for element in new.elements()}
    return {each.id: ids[key(old, each)] for each in old.elements() if key(old, each) in ids}


def bias_label(net: Network, neuron: int) -> str:
    return f"the bias of {net.label(neuron)}"


@contextmanager
def _modules_unprotected(net: Network) -> Iterator[None]:
    """Protecting a module freezes what has evolved in it, so that must get in first."""
    lifted = {}
    for id, module in list(net.modules.items()):
        lifted[id] = {name: tag for name, tag in module.tags.items() if name.startswith("protect")}
        net.edit(id, tags={n: tag for n, tag in module.tags.items() if n not in lifted[id]})
    repair(net)
    yield
    for id in [id for id in lifted if id in net.modules]:
        net.edit(id, tags={**net.modules[id].tags, **lifted[id]})
    repair(net)


def _carry_modules(old: Network, net: Network) -> None:
    """Those that mutation inserted, or filled a placeholder with."""
    ids = namesakes(old, net)
    for id, module in old.modules.items():
        place, home = ids.get(id), ids.get(old.parent(id), None if old.parent(id) else TOP)
        if place is None:
            if "born" in module.tags and home is not None and families(net).is_free(net, home):
                insert(net, module.name, home, old, id)
        elif "placeholder" in net.modules[place].tags and may_replace(net, place, old, id):
            graft(net, place, old, id)
        if net.edits.elements:
            repair(net)
            ids = namesakes(old, net)


def _remove_again(old: Network, net: Network, once_given: Collection[str]) -> None:
    surviving = namesakes(net, old)
    for id in [*net.neurons, *net.synapses]:
        gone = net.get(id) and id not in surviving and net.label(id) in once_given
        if gone and may_remove(net, id):
            net.remove(id)
    repair(net)


def _carry_neurons(old: Network, net: Network) -> None:
    ids = namesakes(old, net)

    def is_amputated(module: int) -> bool:
        robots = [n for n in old.members(module) if old.neurons[n].role != "hidden"]
        return module not in ids and bool(robots) and ids.keys().isdisjoint(robots)

    for id, neuron in old.neurons.items():
        if id in ids or neuron.role != "hidden" or "body" in neuron.tags:
            continue
        around = [module for module in old.ancestors(id) if module != TOP]
        if any(map(is_amputated, around)) or old.label(id) in net.index.named:
            continue
        home = next((ids[module] for module in around if module in ids), TOP)
        depths = {"input_depth": neuron.input_depth, "output_depth": neuron.output_depth}
        new = net.new_neuron(old.label(id), home, tags=_evolved_tags(neuron), **depths)
        for group in old.index.groups.get(id, ()):
            if group in ids:
                net.join(new, ids[group])
    repair(net)


def _carry_synapses(old: Network, net: Network) -> None:
    """A family of synapses exists if its head did or, if the head's ends are new, any member."""
    ids = namesakes(old, net)
    known = set(ids.values())
    for id, synapse in old.synapses.items():
        if synapse.source not in ids or synapse.target not in ids:
            continue
        slot = ids[synapse.source], ids[synapse.target]
        head = families(net).of(net, slot).head
        decides = head == slot or not known.issuperset(head)
        if decides and not isinstance(may_connect(net, *slot), str):
            connect(net, *slot, synapse.weight, tags=_evolved_tags(synapse))
            copy_synapses(net, [head])
        if (new := net.between(*slot)) is not None:
            known.add(ids.setdefault(id, new))
    repair(net)


def _carry_models(old: Network, net: Network) -> None:
    for id, new in namesakes(old, net).items():
        was, own, tags = old.element(id), net.element(new), effective_tags(net, new)
        if not isinstance(was, Neuron | Synapse | Module):
            continue
        names = [n for n in ("transfer", "activation", "model") if hasattr(was, n)]
        fields = {name: getattr(was, name) for name in names if f"protect_{name}" not in tags}
        states = {state: state in was.tags for name, state in _SWITCHES.items() if name in own.tags}
        # A neuron that has been wired is not wired again as a new one.
        wired = {"new": None} if "new" in own.tags and "new" not in was.tags else {}
        net.edit(new, **fields, **read_change(kind_of(own), states | wired).applied_to(own.tags))
    repair(net)


def _carry_values(old: Network, net: Network, once_given: Collection[str]) -> None:
    """Each free value from its namesake or, if it has none, from that of one of its copies."""
    free, earlier, values = freedom(net), namesakes(net, old), dict[int, float | None]()
    for id in (*free.weights, *free.biases):
        member = next((m for m in (id, *free.classes.members.get(id, ())) if m in earlier), None)
        if member is None:
            continue
        if (value := old.value(earlier[member])) is not None:
            low, high = (
                free.intervals[id][:2] if id in free.intervals else (-abs(value), abs(value))
            )
            values[id] = min(max(value * free.classes.root(member)[1], low), high)
        elif bias_label(net, id) in once_given:
            values[id] = None
    assign(net, values, repair)


def _evolved_tags(element: Neuron | Synapse) -> dict[str, object]:
    return {name: tag for name, tag in element.tags.items() if name in _EVOLVED_TAGS}

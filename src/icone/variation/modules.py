"""Modular crossover, and the operators that take modules from a library."""

from collections.abc import Iterator, Sequence

from icone.declared import Declared
from icone.network import Network
from icone.network.elements import TOP
from icone.network.extraction import root_module
from icone.network.families import families
from icone.network.genome import Genome
from icone.network.graft import graft, insert, may_replace, ports
from icone.network.inheritance import effective_tags
from icone.network.tag_table import overridden
from icone.variation.add_neuron import open_places
from icone.variation.operator import Attempts, Mutation, Operator, Probability, Rejection

ORIGINS_KEPT = 20


class Crossover(Declared):
    """Replaces free modules by compatible ones from a second parent."""

    probability: Probability = 0.5
    """The probability that an offspring has a second parent."""
    module_probability: Probability = 0.5
    """The probability, for each module, that it is replaced."""
    trace: bool = False
    """Note the second parent in the tag `origins` too. The run's database always has it."""

    def cross(self, mutation: Mutation, mate: Genome, mate_id: int = 0) -> list[int]:
        """Returns the modules that were replaced."""
        net = mutation.net
        replaced: list[int] = []
        for place in net.derived_from_frame(_replaceable):
            if place not in net.modules or set(replaced) & set(net.ancestors(place)):
                continue
            rate = net.modules[place].tags.get("crossover_probability")
            if mutation.random.random() >= overridden(self.module_probability, rate):
                continue
            offered = mate.derived_from_frame(_replaceable)
            if fitting := [source for source in offered if may_replace(net, place, mate, source)]:
                graft(net, place, mate, fitting[mutation.random.integers(len(fitting))])
                replaced.append(place)
                if self.trace:
                    tags = net.modules[place].tags
                    origins = (*tags.get("origins", ()), mate_id)[-ORIGINS_KEPT:]
                    net.edit(place, tags={**tags, "origins": origins})
        return replaced


class InsertModule(Attempts):
    """Adds a module from the library, whose interface `AddSynapse` then connects."""

    def edit(self, mutation: Mutation) -> None:
        net, options = mutation.net, []
        for place in open_places(net, "modules"):
            tags = net.tags if place == TOP else net.modules[place].tags
            for donor, source in _offers(mutation):
                types = set(donor.modules[source].tags.get("types", ()))
                allowed = "submodule_types" not in tags or types & set(tags["submodule_types"])
                if allowed and types.isdisjoint(tags.get("forbidden_types", ())):
                    options.append((place, donor, source))
        if not options:
            return
        place, donor, source = options[mutation.random.integers(len(options))]
        name = f"{net.label(place)}/" * (place != TOP) + f"{donor.label(source)}{net.next_id}"
        module = insert(net, name, place, donor, source)
        net.edit(module, tags={**net.modules[module].tags, "born": mutation.generation})
        for id in dict.fromkeys(id for side in ports(net, module) for id in side):
            net.edit(id, tags={**net.neurons[id].tags, "new": 1.0})


class ExchangeModule(Attempts):
    """Replaces a typed module by a compatible one from the library."""

    def edit(self, mutation: Mutation) -> None:
        _exchange(mutation, mutation.net.derived_from_frame(_replaceable))


class FillPlaceholders(Operator):
    """Replaces each module tagged `placeholder` by a compatible one from the library."""

    def apply(self, mutation: Mutation) -> None:
        for place in placeholders(mutation.net):
            if not _exchange(mutation, [place]):
                name = mutation.net.label(place)
                raise Rejection(f"no module of the library has the type and interface of {name}")


def placeholders(net: Genome) -> list[int]:
    return net.derived_from_frame(_placeholders)


def _placeholders(net: Genome) -> list[int]:
    return [id for id, module in net.modules.items() if "placeholder" in module.tags]


def _exchange(mutation: Mutation, places: Sequence[int]) -> bool:
    net = mutation.net
    options = [
        (place, donor, source)
        for place in places
        for donor, source in _offers(mutation)
        if may_replace(net, place, donor, source)
    ]
    if options:
        graft(net, *options[mutation.random.integers(len(options))])
    return bool(options)


def _offers(mutation: Mutation) -> Iterator[tuple[Network, int]]:
    for donor in mutation.settings.library:
        yield donor, donor.derived_from_frame(root_module)


def _replaceable(net: Genome) -> list[int]:
    """The free modules that are not protected, each before those inside it."""
    related = families(net)
    free = [
        id
        for id in net.modules
        if related.is_free(net, id)
        and not any("no_replacement" in effective_tags(net, twin) for twin in related.kin(id))
        and not any("no_replacement" in effective_tags(net, m) for m in net.ancestors(id))
    ]
    return sorted(free, key=lambda id: len(net.ancestors(id)))

"""Synaptic pathways and typed connections: which synapses the user expects, and how much."""

from collections.abc import Mapping

from icone.network.genome import Genome
from icone.network.inheritance import effective_tags

TYPE_PREFIX = "type:"


class Pathways:
    def __init__(self, net: Genome) -> None:
        self.rows: dict[int | str, dict[int | str, float]] = {}
        for source, target, likelihood in net.tags.get("pathways", ()):
            self.rows.setdefault(source, {})[target] = likelihood
        self.exclusive = any(any(row.values()) for row in self.rows.values())
        """Once one pathway is allowed, those that are not are closed."""

    def likelihood(self, net: Genome, source: int, target: int) -> float | None:
        """0 if forbidden, None if no pathway says. The innermost pathway that fits decides."""
        if not self.rows or net.parent(source) == net.parent(target):
            return None if self.rows and not self.exclusive else 1.0
        places = _places(net, target)
        for start in _places(net, source):
            row = self.rows.get(start, {})
            for end in places:
                if end in row:
                    return row[end]
            if start in net.modules and any(row.values()):
                break
        return None


def type_likelihood(net: Genome, source: int, target: int) -> float:
    """How well the kinds of two neurons fit what the other end accepts or feeds."""
    accepts = effective_tags(net, target).get("accepts")
    feeds = effective_tags(net, source).get("feeds")
    return _fit(net, source, accepts) * _fit(net, target, feeds)


def _fit(net: Genome, neuron: int, wanted: Mapping[str, float] | None) -> float:
    if wanted is None:
        return 1.0
    kinds = [net.neurons[neuron].role, *effective_tags(net, neuron).get("kinds", ())]
    kinds += [kind for m in net.ancestors(neuron) for kind in net.modules[m].tags.get("types", ())]
    return max(wanted.get(kind, 0.0) for kind in kinds)


def _places(net: Genome, neuron: int) -> list[int | str]:
    places: list[int | str] = []
    for holder in net.holders(neuron):
        types = net.container(holder).tags.get("types", ())
        places += [holder, *(TYPE_PREFIX + name for name in types)]
    return places

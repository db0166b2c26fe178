"""The operators that hide and uncover prepared elements (thesis 6.3)."""

from icone.network.arguments import read_change
from icone.network.masked_edits import change, free_member
from icone.network.naming import kind_of
from icone.variation.operator import Attempts, Mutation

_SWITCHES = {"switchable": "hidden", "switchable_bias": "hidden_bias"}


class Hide(Attempts):
    """Hides an element, a set or a bias that is tagged `switchable` or `switchable_bias`."""

    def edit(self, mutation: Mutation) -> None:
        _switch(mutation, hide=True)


class Uncover(Attempts):
    """Uncovers a hidden one, preferring those whose tag has a high value."""

    def edit(self, mutation: Mutation) -> None:
        _switch(mutation, hide=False)


def _switch(mutation: Mutation, *, hide: bool) -> None:
    net, likelihoods = mutation.net, {}
    for element in net.elements():
        for switch, state in _SWITCHES.items():
            if switch in element.tags and (state in element.tags) != hide:
                likelihoods[free_member(net, element.id), state] = (
                    1 if hide else element.tags[switch]
                )
    if chosen := mutation.weighted(list(likelihoods), list(likelihoods.values())):
        id, state = chosen
        change(net, id, read_change(kind_of(net.element(id)), {state: hide}))

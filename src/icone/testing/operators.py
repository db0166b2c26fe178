"""The contract of a mutation operator."""

from contextlib import suppress

import numpy as np

from icone.declared import from_data, to_data
from icone.errors import IconeError
from icone.network import MaskConflict, Network, resolve
from icone.network.freedom import freedom
from icone.network.inheritance import effective_tags, slot_tags
from icone.network.visibility import visibility
from icone.testing.samples import (
    BrokenContract,
    differences,
    heavy_variation,
    masked_network,
    reloaded,
)
from icone.variation import Mutation, Operator, Rejection, Variation

_ROBOTS = "sensor", "motor"
_PROTECTED_FIELDS = {
    "protect_value": ("bias", "weight"),
    "protect_transfer": ("transfer",),
    "protect_activation": ("activation",),
    "protect_model": ("model",),
}


def check_operator(
    operator: Operator,
    net: Network | None = None,
    *,
    variation: Variation | None = None,
    offspring: int = 60,
    seed: int = 0,
) -> None:
    """Apply an operator to evolving networks, and raise `BrokenContract` at the first thing amiss.

    They descend from `net`, by default `masked_network()`. Set the operator's rates high.
    """
    _check_settings(operator)
    parent, settings = (net or masked_network(seed)).copy(), variation or heavy_variation()
    resolve(parent)
    for number in range(offspring):
        saved = reloaded(operator, parent)
        resolve(saved)
        child, again = (_applied(operator, p, settings, [seed, number]) for p in (parent, saved))
        if changed := differences(reloaded(operator, saved), parent):
            raise BrokenContract(operator, f"changes the parent, at {changed}")
        if changed := differences(child, again):
            problem = f"gives another result for the same seed, at {changed}"
            raise BrokenContract(operator, f"{problem}; draw from `mutation.random` alone")
        reloaded(operator, child)
        if not child.edits and child.structure is parent.structure and child != parent:
            problem = f"writes {differences(parent, child)} straight into the tables"
            raise BrokenContract(operator, f"{problem}; use `set_value`, `edit` and the like")
        _check_protections(operator, parent, child)
        with suppress(MaskConflict):
            parent = _resolved(operator, child)
        parent = settings.vary(parent, np.random.default_rng([seed, number, 1])).net or parent


def _check_settings(operator: Operator) -> None:
    try:
        survives = from_data(to_data(operator)) == operator
    except IconeError as error:
        raise BrokenContract(operator, f"cannot be saved: {error}") from None
    if not survives:
        raise BrokenContract(operator, "has fields that saving changes")


def _applied(operator: Operator, net: Network, settings: Variation, seed: list[int]) -> Network:
    mutation = Mutation(net.copy(), settings, np.random.default_rng(seed))
    with suppress(Rejection, MaskConflict):
        operator.apply(mutation)
    return mutation.net


def _resolved(operator: Operator, child: Network) -> Network:
    resolve(net := child.copy())
    for id in child.edits.values:
        if net.get(id) and not freedom(net).is_free(id) and net.value(id) != child.value(id):
            problem = f"changes {net.label(id)}, which the mask determines"
            raise BrokenContract(operator, f"{problem}; choose from `mutation.free`")
    return net


def _check_protections(operator: Operator, parent: Network, child: Network) -> None:
    for id, old in [*parent.neurons.items(), *parent.synapses.items()]:
        tags, new = effective_tags(parent, id), child.get(id)
        if new is None and ("protect_existence" in tags or getattr(old, "role", "") in _ROBOTS):
            raise BrokenContract(operator, f"removes {parent.label(id)}; ask `may_remove` first")
        for tag, fields in _PROTECTED_FIELDS.items() if new else ():
            if tag in tags and any(getattr(old, f, 0) != getattr(new, f, 0) for f in fields):
                raise BrokenContract(operator, f"changes {parent.label(id)} despite its {tag}")
    for id, (_, source, target, *_) in child.synapses.items():
        end = child.receiver(target)
        if id not in parent.synapses and (
            visibility(child).shared_room(source, end) is None
            or (end in parent.neurons and "protect_synapses" in slot_tags(parent, source, end))
        ):
            problem = f"adds {child.label(id)}, which the mask rules out"
            raise BrokenContract(operator, f"{problem}; use `mutation.connect`")

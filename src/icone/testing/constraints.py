"""The contract of a constraint."""

from collections.abc import Callable

import numpy as np

from icone.network import Constraint, MaskConflict, Network, Rules, Scope, resolve
from icone.network.freedom import freedom
from icone.network.naming import Refs
from icone.testing.samples import (
    BrokenContract,
    differences,
    heavy_variation,
    reloaded,
    sample_network,
)
from icone.variation import Variation

POPULATION = 3
_SLIGHT = Variation()


def check_constraint(
    constraint: Constraint,
    owner: Refs = "a",
    net: Network | None = None,
    *,
    obeys: Callable[[Network], object] = lambda net: True,
    variation: Variation | None = None,
    offspring: int = 60,
    seed: int = 0,
) -> None:
    """Evolve networks under a constraint, and raise `BrokenContract` at the first thing amiss.

    The constraint goes on `owner` in a copy of `net`, by default `sample_network()`.
    `obeys` is your own test of a network: it returns False, or fails an assertion, if the rule
    is broken. Without it, only what holds for every constraint is checked.
    """
    net, heavy = (net or sample_network(seed)).copy(), variation or heavy_variation()
    try:
        net.constrain(owner, constraint)
    except MaskConflict as conflict:
        raise BrokenContract(
            constraint, f"cannot be met on the first network: {conflict}"
        ) from None
    population, born, reason = [net] * POPULATION, 0, ""
    for number in range(offspring):
        parent, mate = population[number % POPULATION], population[(number + 1) % POPULATION]
        # Among heavy changes, a constraint that is wrongly skipped would run for another reason.
        settings = _SLIGHT if number % 3 == 2 else heavy
        child, _, refusals = settings.vary(parent, np.random.default_rng([seed, number]), mate)
        again = settings.vary(
            reloaded(constraint, parent), np.random.default_rng([seed, number]), mate
        ).net
        if child != again:
            problem = "gives another offspring for the same parent and seed once that was saved"
            raise BrokenContract(constraint, f"{problem}; it may depend on the network alone")
        if child is None:
            reason = refusals[-1].reason
            continue
        _check_reads_only(constraint, child)
        _check_settled(constraint, child)
        if obeys(child) is False:
            raise BrokenContract(
                constraint, f"lets offspring {number} through, which fails `obeys`"
            )
        population[number % POPULATION], born = child, born + 1
    if 2 * born < offspring:
        raise BrokenContract(
            constraint, f"lets only {born} of {offspring} offspring live: {reason}"
        )
    _check_freedom(constraint, population[0])


def _check_settled(constraint: Constraint, net: Network) -> None:
    again = net.copy()
    try:
        resolve(again, full=True)
        problem = (changed := differences(net, again)) and f"changes {changed}"
    except MaskConflict as conflict:
        problem = f"fails with: {conflict}"
    if problem:
        claims = f"depends_on = {constraint.depends_on!r} and local = {constraint.local}"
        raise BrokenContract(
            constraint, f"is skipped when it is needed: resolving again {problem}; check {claims}"
        )


def _check_reads_only(constraint: Constraint, net: Network) -> None:
    neurons = list(net.neurons)
    calls: dict[str, Callable[[Constraint, Scope], object]] = {
        "check": lambda rule, scope: rule.check(scope),
        "declare": lambda rule, scope: rule.declare(scope, Rules()),
        "permits": lambda rule, scope: rule.permits(scope, neurons[0], neurons[-1]),
    }
    for id, attachment in net.constraints.items():
        for method in sorted(calls.keys() & attachment.constraint.overrides):
            calls[method](attachment.constraint, Scope(probe := net.copy(), id))
            if probe.edits:
                problem = f"edits {differences(net, probe)} in `{method}`; only `repair` may"
                raise BrokenContract(attachment.constraint, problem)


def _check_freedom(constraint: Constraint, net: Network) -> None:
    free = freedom(net)
    for id in (*free.weights, *free.biases):
        value = net.value(id)
        if value is not None and all(
            _is_undone(net, id, other) for other in (value + 1e-3, value - 1e-3, 0.5 - value)
        ):
            raise BrokenContract(
                constraint,
                f"undoes every change of {net.label(id)}, which still counts as free; "
                "name it in `declare`, with `rules.fix`, `rules.tie` or `rules.compute`",
            )


def _is_undone(net: Network, id: int, value: float) -> bool:
    probe = net.copy()
    probe.set_value(id, value)
    try:
        resolve(probe)
    except MaskConflict:
        return False
    return probe.value(id) == net.value(id)

"""The contracts accept sound classes, and say what is wrong with broken ones."""

import itertools
from typing import Any

import pytest

from icone import Constraint, Operator
from icone.network import Rules, Scope
from icone.testing import BrokenContract, check_constraint, check_operator
from icone.variation import Mutation, Rejection

COUNTER = itertools.count(1)


class NoLoops(Constraint):
    depends_on = "synapses"
    local = True

    def repair(self, scope: Scope) -> None:
        for id in scope.synapses():
            if scope.net.synapses[id].source == scope.net.synapses[id].target:
                scope.remove(id)


class Sparse(Constraint):
    most: int = 20

    def check(self, scope: Scope) -> None:
        if len(scope.synapses()) > self.most:
            scope.violated("too many synapses")


class UnitWeights(Constraint):
    def repair(self, scope: Scope) -> None:
        for id in scope.synapses():
            scope.set_value(id, 1.0)


class DeclaredUnitWeights(UnitWeights):
    def declare(self, scope: Scope, rules: Rules) -> None:
        for id in scope.synapses():
            rules.fix(id)


class Asleep(NoLoops):
    depends_on = "neurons"


class Restless(Constraint):
    def repair(self, scope: Scope) -> None:
        scope.set_value(id := next(iter(scope.neurons)), (scope.net.value(id) or 0) + 1)


class Moody(Constraint):
    def repair(self, scope: Scope) -> None:
        for id in scope.neurons:
            if scope.net.value(id) is None:
                scope.set_value(id, float(next(COUNTER)))


class Meddling(Constraint):
    def check(self, scope: Scope) -> None:
        scope.net.edit(scope.owner, position=(next(COUNTER) * 0.0, 0.0))
        scope.net.edit(scope.owner, position=None)


class Unsaveable(Constraint):
    limits: Any = (1, 2)


def has_no_loops(net: Any) -> bool:
    return not any(net.between(id, id) for id in net.module("a").neurons)


def test_sound_constraints_pass() -> None:
    check_constraint(NoLoops(), obeys=has_no_loops, offspring=30)
    check_constraint(Sparse(), offspring=30)
    check_constraint(DeclaredUnitWeights(), offspring=30)


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        (Asleep(), "skipped when it is needed.*depends_on = 'neurons'"),
        (UnitWeights(), "undoes every change of a/.*still counts as free"),
        (Restless(), "the repairs never end, at a/in0"),
        (Moody(), "another offspring for the same parent and seed"),
        (Meddling(), "in `check`; only `repair` may"),
        (Unsaveable(), "saving changes"),
        (Sparse(most=-1), "lets only 0 of 60 offspring live.*too many synapses"),
    ],
)
def test_a_broken_constraint_is_explained(constraint: Constraint, message: str) -> None:
    with pytest.raises(BrokenContract, match=f"^{type(constraint).__name__} .*{message}"):
        check_constraint(constraint)


def test_a_constraint_that_misses_its_own_rule_is_caught() -> None:
    with pytest.raises(BrokenContract, match="fails `obeys`"):
        check_constraint(Sparse(most=1000), obeys=has_no_loops)


class Scale(Operator):
    def apply(self, mutation: Mutation) -> None:
        for id in mutation.free.weights:
            mutation.net.set_value(id, mutation.net.value(id) * mutation.random.random())
        if mutation.random.random() < 0.5:
            raise Rejection("by chance")


class Clumsy(Operator):
    mistake: str

    def apply(self, mutation: Mutation) -> None:
        net, free = mutation.net, mutation.free.weights[0]
        match self.mistake:
            case "randomness":
                net.set_value(free, float(next(COUNTER)))
            case "copy":
                net.set_value(net.find("b/*->b/*")[0], 7.0)
            case "protected value":
                net.set_value(net.neuron("d/motor").id, 7.0)
            case "protected synapse":
                net.delete(net.find("d/*->d/*")[0])
            case "tables":
                net.synapses[free] = net.synapses[free]._replace(weight=7.0)
            case "shared tags":
                net.neuron("a/in0").tags["count"] = next(COUNTER)
            case "interface":
                net.new_synapse(net.neuron("a/sensor").id, net.neuron("c/motor").id, 1.0)
            case "infinity":
                net.set_value(free, float("inf"))


def test_a_sound_operator_passes() -> None:
    check_operator(Scale(), offspring=20)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("randomness", "draw from `mutation.random`"),
        ("copy", "changes b/.*which the mask determines"),
        ("protected value", "changes d/motor despite its protect_value"),
        ("protected synapse", "removes d/"),
        ("tables", "straight into the tables"),
        ("shared tags", "changes the parent, at a/in0"),
        ("interface", "adds a/sensor->c/motor"),
        ("infinity", "cannot be saved"),
    ],
)
def test_a_broken_operator_is_explained(mistake: str, message: str) -> None:
    with pytest.raises(BrokenContract, match=f"^Clumsy .*{message}"):
        check_operator(Clumsy(mistake=mistake))

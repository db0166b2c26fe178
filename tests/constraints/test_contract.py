"""The one contract that every built-in constraint meets, in each mode and in stacks."""

from typing import Literal, get_args, get_origin

import pytest
from constraints.laws import LAWS, assert_obeys
from constraints.masks import SINGLE, STACKED, Mask, build

from icone import constraints
from icone.testing import check_constraint, heavy_variation
from icone.variation import AddHigherOrderSynapse, ChangeSynapseModel, ChangeTransfer

EVERYTHING = heavy_variation(
    add_higher_order_synapse=AddHigherOrderSynapse(probability=0.3),
    change_transfer=ChangeTransfer(probability=0.3),
    change_synapse_model=ChangeSynapseModel(probability=0.2),
)
BUILT_IN = {getattr(constraints, name) for name in constraints.__all__} - {constraints.Pattern}


def check(mask: Mask, offspring: int, seed: int = 0) -> None:
    owner, constraint = mask[-1] if not callable(mask[-1]) else ("a", constraints.NeuronCount())
    net = build(mask if callable(mask[-1]) else mask[:-1], seed)
    settings = {"variation": EVERYTHING, "offspring": offspring, "seed": seed}
    check_constraint(constraint, owner, net, obeys=assert_obeys, **settings)


@pytest.mark.parametrize("mask", SINGLE, ids=lambda mask: type(mask[-1][1]).__name__)
def test_each_mode_meets_the_contract(mask: Mask) -> None:
    check(mask, offspring=15)


@pytest.mark.parametrize("name", STACKED)
def test_stacked_masks_meet_the_contract(name: str) -> None:
    check(STACKED[name], offspring=18)


def test_no_constraint_is_missing() -> None:
    assert {type(mask[-1][1]) for mask in SINGLE} == BUILT_IN == set(LAWS)


@pytest.mark.parametrize("cls", sorted(BUILT_IN, key=str), ids=lambda cls: cls.__name__)
def test_no_mode_is_missing(cls: type[constraints.Clone]) -> None:
    rules = [mask[-1][1] for mask in SINGLE]
    for name, field in cls.model_fields.items():
        kin = [r for r in rules if name in type(r).model_fields and _share(type(r), cls, name)]
        modes = {True, False} if field.annotation is bool else set()
        if get_origin(field.annotation) is Literal:
            modes = set(get_args(field.annotation))
        assert modes <= {getattr(rule, name) for rule in kin if modes}, name


def _share(first: type, second: type, field: str) -> bool:
    """Whether two classes inherit a field from the same place."""
    homes = [next(c for c in k.__mro__ if field in c.__annotations__) for k in (first, second)]
    return homes[0] is homes[1]

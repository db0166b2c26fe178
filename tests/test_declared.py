"""One declaration gives a class its arguments, its messages and its form in files."""

import json
from pathlib import Path
from typing import Any

import pytest
from pydantic import Field

from icone import IconeError, Variation, constraints
from icone.declared import Declared, from_data, to_data
from icone.testing import masked_network


class Gadget(Declared):
    """A thing
    to test with.

    More about it.
    """

    size: float = Field(gt=0, kw_only=False)
    """How large it is."""
    holds: Any = None


class Mirror(Declared):
    pass


def test_a_class_describes_itself() -> None:
    assert Gadget.summary() == "A thing to test with."
    assert Gadget.model_fields["size"].description == "How large it is."
    assert constraints.RingSymmetry.key() == "ring_symmetry"
    assert Gadget(1, holds=2).but(size=3) == Gadget(3, holds=2)


@pytest.mark.parametrize(
    ("args", "fields", "message"),
    [
        ((), {}, "Gadget needs a value for size"),
        ((1, 2), {}, "takes 1 values by position, not 2"),
        ((1,), {"size": 2}, "got size twice"),
        ((1,), {"hold": 2}, "'hold'; valid: holds"),
        ((0,), {}, "Gadget.size cannot be 0: it should be greater than 0"),
        ((float("inf"),), {}, "finite"),
    ],
)
def test_a_wrong_argument_is_named(args: Any, fields: Any, message: str) -> None:
    with pytest.raises(IconeError, match=message):
        Gadget(*args, **fields)


@pytest.mark.parametrize(
    "value",
    [
        Gadget(1, holds=[Gadget(2), {"type": "no class"}, {"file": "no path"}, {"network": 1}]),
        Variation(library=[masked_network().as_module("leg", "c")]),
        [Mirror(), constraints.Mirror("a")],
    ],
)
def test_data_comes_back_equal(value: Any) -> None:
    assert from_data(json.loads(json.dumps(to_data(value)))) == value


def test_a_path_moves_with_its_folder(tmp_path: Path) -> None:
    data = to_data(Gadget(1, holds=tmp_path / "old" / "robot.xml"), tmp_path / "old")
    assert from_data(data, tmp_path / "new").holds == tmp_path / "new" / "robot.xml"


def test_what_cannot_be_saved_or_found_is_named() -> None:
    with pytest.raises(IconeError, match="holds a set"):
        to_data(Gadget(1, holds={1}))
    with pytest.raises(IconeError, match="the class Gone is not defined"):
        from_data({"type": "user:Gone"})

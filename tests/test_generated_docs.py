"""The reference and the pictures say what the code does."""

import importlib
import re
from pathlib import Path

import pytest

import icone.constraints

DOCS = Path(__file__).parents[1] / "docs"
STALE = "is stale; run python docs/tools/generate.py"


@pytest.fixture(autouse=True)
def _tools_on_the_path(monkeypatch):
    monkeypatch.syspath_prepend(DOCS / "tools")


def test_the_reference_is_current():
    written = (DOCS / "reference.md").read_text(encoding="utf-8")
    current = importlib.import_module("declarations").reference()
    assert written.splitlines() == current.splitlines(), f"docs/reference.md {STALE}"


def test_each_picture_shows_the_elements_of_its_example():
    # Not compared byte for byte, since coordinates may round differently on another machine.
    tooltips = re.compile("<title>(.*?)</title>", re.DOTALL).findall
    for name, current in importlib.import_module("pictures").pictures(DOCS / "masks.md").items():
        written = (DOCS / name).read_text(encoding="utf-8")
        assert tooltips(written) == tooltips(current), f"docs/{name} {STALE}"


@pytest.mark.parametrize("name", icone.constraints.__all__)
def test_each_constraint_has_an_example_and_a_picture(name):
    guide = (DOCS / "masks.md").read_text(encoding="utf-8")
    section = guide.partition(f"\n### {name}\n")[2].partition("\n##")[0]
    assert f"import {name}\n" in section
    assert f"](images/{getattr(icone.constraints, name).key()}.svg)" in section

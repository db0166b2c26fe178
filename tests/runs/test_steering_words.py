"""What a steered run says of its changes, in answers, its log and its picture."""

import re

import pytest
from small_experiments import QUIET, echo
from steered import FILE, paused_run, steered

import icone
from icone.constraints import BiasRange
from icone.runs import evolving


def test_a_refusal_names_the_change_once_and_the_user_s_file(tmp_path):
    (file := tmp_path / "follow.py").write_text(FILE)
    run = icone.evolve(file, tmp_path / "run", generations=1, **QUIET)
    assert steered(run, protect="uot").reason.startswith("unknown element 'uot'")
    (sent := tmp_path / "mine.py").write_text(FILE.replace("np.abs", "np.absent"))
    assert steered(run, code=sent).reason.startswith("mine.py, line 16: AttributeError")


def test_an_added_constraint_is_described_with_its_values():
    change = icone.Change(constrain=[("leg", BiasRange(min=-0.5, max=2))])
    assert change.describe() == "add BiasRange on leg: min=-0.5 max=2.0"


def test_a_run_that_starts_paused_never_seems_to_evolve(tmp_path, monkeypatch):
    states = []
    monkeypatch.setattr(evolving, "catch_up", lambda run, *_: states.append(run.status.state))
    with paused_run(echo(), tmp_path / "run"):
        pass
    assert states == ["paused"]


@pytest.mark.parametrize(("setting", "strokes"), [("scale", 2), ("population", 1)])
def test_a_run_s_picture_has_a_key_and_a_gap_at_a_new_fitness(tmp_path, setting, strokes):
    schedule = [icone.Change(generation=2, set={setting: 6})]
    svg = icone.evolve(echo(schedule=schedule), tmp_path, generations=4, **QUIET)._repr_svg_()
    assert f"1. Generation 2: {setting}=6" in svg
    best = re.search(r'<path d="([^"]*)"[^>]*stroke: #2b8cc4', svg)[1]
    assert best.count("M") == strokes

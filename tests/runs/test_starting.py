"""Iterative evolution: a run starts from what another evolved."""

import numpy as np
import pytest
from command_line import icone_command
from constraints.laws import assert_obeys
from constraints.masks import STACKED, build
from small_experiments import QUIET, Echo, echo, ring, stored

import icone
from icone.constraints import Clone, WeightRange
from icone.evolution.carrying import carried
from icone.network.models import Sigmoid
from icone.testing import heavy_variation
from icone.zoo.chain import ClosedChain

SHORT = {"population": 12, "steps": 30, "add_synapse.probability": 0.9}


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    return icone.evolve(echo(), tmp_path_factory.mktemp("earlier"), generations=8, **QUIET)


def values(net):
    ids = [id for id in (*net.synapses, *net.neurons) if net.value(id) is not None]
    return {net.label(id): net.value(id) for id in ids}


def started(experiment, start, folder):
    return icone.evolve(experiment, folder, start=start, generations=1, **QUIET)


def test_under_the_same_mask_all_is_kept_whatever_names_the_source(earlier, tmp_path):
    sources = earlier, earlier.path, earlier.path / "champion.json", earlier.champion
    for number, source in enumerate(sources):
        run = started(echo(Echo(scale=2)), source, tmp_path / str(number))
        assert values(run.network(0, 0)) == values(earlier.champion)
        assert [note.split()[0] for note in run.start_notes] == ["Started", "Kept"]


def test_a_generation_gives_its_best(earlier, tmp_path):
    best = max(earlier.individuals(2), key=lambda row: row["fitness"])
    run = started(echo(), f"{earlier.path}@2", tmp_path)
    assert values(run.network(0, 0)) == values(earlier.network(2, best["number"]))
    assert len({row["parent"] for row in run.individuals(0)}) > 1


@pytest.mark.parametrize("name", STACKED)
def test_any_offspring_is_carried_into_its_own_mask_unchanged(name):
    net = given = build(STACKED[name])
    random = np.random.default_rng(0)
    for _ in range(3):
        net = heavy_variation().vary(net, random).net or net
    labels = [given.label(id) for id in (*given.neurons, *given.synapses)]
    labels += [f"the bias of {given.label(id)}" for id in given.neurons]
    assert values(carried(net, given, labels)) == pytest.approx(values(net))


def test_a_tighter_mask_wins_and_is_reported(earlier, tmp_path):
    net = ring()
    net.constrain("cell0", WeightRange(-0.01, 0.01))
    run = started(echo(net=net), earlier, tmp_path)
    for number in range(16):
        assert_obeys(run.network(0, number))
    assert values(run.network(0, 0)).keys() == values(earlier.champion).keys()
    assert any("Overrode" in note and "WeightRange" in note for note in run.start_notes)


def test_without_the_mask_the_copies_start_alike_and_then_part(earlier, tmp_path):
    net = icone.Network.for_task(Echo())
    for cell in range(3):
        net.add_module(f"cell{cell}", f"cell{cell}/*", inputs=1, outputs=1)
    run = started(echo(net=net), earlier, tmp_path)
    assert values(run.network(0, 0)) == values(earlier.champion)

    def are_alike(net):
        cells = [sorted(map(net.value, net.find(f"cell{i}/*->cell{i}/*"))) for i in range(3)]
        return cells[0] == cells[1] == cells[2]

    assert not all(are_alike(run.network(0, number)) for number in range(16))


def test_protecting_a_module_freezes_what_evolved_in_it(earlier, tmp_path):
    def inner(net):
        return {net.label(id): net.value(id) for id in net.find("cell0/*->cell0/*")}

    net = ring()
    net.protect("cell0")
    run = started(echo(net=net), earlier.champion, tmp_path)
    assert inner(earlier.champion)
    assert all(inner(run.network(0, n)) == inner(earlier.champion) for n in range(16))


def test_a_larger_robot_gets_copies_of_the_evolved_part(tmp_path):
    small = icone.evolve("chain-isolated", tmp_path / "ten", generations=1, settings=SHORT, **QUIET)
    net = icone.Network.for_task(task := small.experiment().task.but(world=ClosedChain(plates=12)))
    plates = [net.add_module(f"plate{i}", f"plate{i}/*") for i in range(12)]
    net.constrain(plates[1:], Clone(plates[0]))
    experiment = icone.Experiment(task, net).with_settings(SHORT)
    first = started(experiment, small, tmp_path / "twelve").network(0, 0)
    weights = sorted(map(small.champion.value, small.champion.find("plate0/*->plate0/*")))
    assert weights
    assert sorted(map(first.value, first.find("plate11/*->plate11/*"))) == weights


def test_the_new_run_stands_alone(earlier, tmp_path):
    icone.save(earlier.champion, file := tmp_path / "best.json")
    icone.evolve(echo(), tmp_path / "whole", start=file, generations=3, **QUIET)
    started(echo(), file, tmp_path / "pieces")
    file.unlink()
    icone.resume(tmp_path / "pieces", generations=3, **QUIET)
    assert stored(tmp_path / "pieces") == stored(tmp_path / "whole")


@pytest.mark.parametrize(
    ("suffix", "message"),
    [("@99", "no generation 99; valid: 0 to 7"), ("@last", "give its number"), ("x", "is no run")],
)
def test_a_wrong_source_is_named_and_leaves_no_folder(earlier, tmp_path, suffix, message):
    with pytest.raises(icone.IconeError, match=message):
        started(echo(), f"{earlier.path}{suffix}", tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_the_command_refuses_a_network_of_another_robot(earlier, tmp_path):
    done = icone_command("run", "double-pole", "--from", f"{earlier.path}@1", cwd=tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "matched by name" in done.stderr


def test_a_dissolved_module_and_a_kept_model_are_reported(tmp_path):
    old, new = ring(), ring()
    old.insert(icone.Library()["low_pass"], "filter")
    old.connect("cell0/sense", "cell0/act")
    new.set("cell0/act", transfer=Sigmoid())
    notes = " ".join(started(echo(net=new), old, tmp_path).start_notes)
    assert "Dissolved 1 module" in notes
    assert "Kept 3 evolved models (in place of the experiment's): cell0/act" in notes

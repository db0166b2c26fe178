from xml.etree import ElementTree

import numpy as np
import pytest
from small_experiments import QUIET, Echo, echo

import icone
from icone.runs import ancestry
from icone.runs.differences import difference, differences
from icone.runs.scoring import trials_of


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    net = icone.Network.for_task(Echo())
    for cell in range(3):
        net.add_module(f"cell{cell}", f"cell{cell}/*")
        net.connect(f"cell{cell}/sense", f"cell{cell}/act", 0.5)
    settings = {"combine": 0.3, "stall_steps": 6, "validation_steps": 7, "opening": {"steps": 5}}
    schedule = [icone.Change(generation=3, set={"scale": 3, "trials": 2})]
    experiment = echo(net=net, schedule=schedule, **settings)
    experiment = experiment.with_settings({"crossover.probability": 0.8})
    return icone.evolve(experiment, tmp_path_factory.mktemp("run"), generations=5, **QUIET)


def test_the_curves_describe_each_generation(run):
    rows = run.curves(3)
    assert rows == run.curves()[3:]
    assert (run.curves(5), [row["rescored"] for row in rows]) == ([], [True, False])
    for row in rows:
        individuals = run.individuals(row["number"])
        fitness = [each["fitness"] for each in individuals]
        assert row["spread"] == pytest.approx(np.std(fitness))
        assert min(fitness) == row["worst"] <= row["lower"] <= row["median"] <= row["upper"]
        assert row["synapses"] == np.mean([each["synapses"] for each in individuals])
        assert row["diversity"] > 0


def test_the_trials_that_scored_an_individual_give_its_fitness_again(run):
    for generation in 0, 2, 3:
        best = max(run.individuals(generation), key=lambda row: row["validation"] is not None)
        net = run.network(generation, best["number"])
        assert trials_of(run, generation).fitness(net) == best["fitness"]
        assert trials_of(run, generation, validation=True).fitness(net) == best["validation"]


def test_a_line_leads_back_to_an_initial_network(run):
    line = ancestry.ancestry(run, -1, 5)
    assert [(row["generation"], row["origin"]) for row in line] == [
        *((generation, None) for generation in (4, 3, 2, 1)),
        (0, "initial"),
    ]
    assert line[1]["number"] == run.individuals(4)[5]["parent"]
    assert ancestry.offspring(run, 3)[line[1]["number"]] >= 1


def test_a_crossed_module_names_its_donor(run):
    row = next(row for row in run.individuals(2) if row["crossed"])
    origins = {each.module: each for each in ancestry.module_origins(run, 2, row["number"])}
    assert origins[row["crossed"][0]][2:] == ("crossover", 2, row["number"], (1, row["mate"]))
    assert {each.how for each in ancestry.module_origins(run, 0, 3)} == {"initial"}


def test_differences_are_told_by_name(run):
    old = run.network(0, 0)
    new = old.copy()
    new.set("cell0/sense->cell0/act", weight=2.0)
    new.remove("cell1/sense->cell1/act")
    new.connect("cell2/act", "cell2/act", -1.0)
    new.protect("cell0/act")
    assert sorted(each[2:] for each in differences(old, new)) == [
        ("cell0/act", "changed", {"tags": None}, {"tags": {"protected": True}}),
        ("cell0/sense->cell0/act", "value", 0.5, 2.0),
        ("cell1/sense->cell1/act", "removed", 0.5, None),
        ("cell2/act->cell2/act", "added", None, -1.0),
    ]
    assert difference(run, 1, 0) == difference(run, 0, 0) == []
    assert any(difference(run, 1, number) for number in range(1, 16))


def test_a_notebook_shows_runs_and_networks_as_pictures(run):
    for shown, word in (run, "champion"), (run.champion, "cell2"):
        picture = ElementTree.fromstring(shown._repr_svg_())
        assert picture.tag.endswith("svg")
        assert word in "".join(picture.itertext())

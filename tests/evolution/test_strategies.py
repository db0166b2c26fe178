"""The contract that every search method meets, and what each adds to it."""

import numpy as np
import pytest
from constraints.laws import assert_obeys
from constraints.masks import STACKED, build
from small_experiments import QUIET, Echo, echo, ring, stored

import icone
from icone.evolution import Cohort
from icone.evolution.loop import Evolution
from icone.evolution.strategies.parameters import parameters
from icone.evolution.strategies.pareto import crowding_distances, fronts
from icone.evolution.trials import combined
from icone.evolution.workers import Workers
from icone.network.models import Sigmoid
from icone.testing import heavy_variation

STRATEGIES = {
    "hybrid": icone.Hybrid(patience=1),
    "restarting": icone.Hybrid(patience=1, restart_after=1, tune_from=-10, widening=2),
    "tournament": icone.Tournament(),
    "niching": icone.Niching(),
    "nsga2": icone.NSGA2(),
    "cmaes": icone.CMAES(patience=2),
    "diagonal": icone.CMAES(diagonal_above=1),
    "alternating": icone.CMAES(complete=False, mutate_every=3),
}
every_strategy = pytest.mark.parametrize("strategy", STRATEGIES.values(), ids=STRATEGIES)


class Quartet(Echo):
    sensors = [f"{name}/sensor" for name in "abcd"]
    motors = [f"{name}/motor" for name in "abcd"]
    steps: int = 4


def wired():
    """The synapses that the task needs, all at 0."""
    net = icone.Network.for_task(Echo())
    for cell in range(3):
        net.connect(f"cell{(cell - 1) % 3}/sense", f"cell{cell}/act", 0.0)
    return net


def generations(experiment, count, seed=0):
    evolution = Evolution(experiment, seed, Workers())
    return [evolution.begin()() for _ in range(count)]


@pytest.mark.parametrize("place", range(len(STACKED)), ids=list(STACKED))
def test_each_individual_obeys_its_mask(place):
    # Whatever sets values directly meets every mask. The others share the masks out.
    selecting = ["tournament", "niching", "nsga2", "alternating"][place % 4]
    net = build(list(STACKED.values())[place])
    task = Quartet()
    for name in "hybrid", "cmaes", selecting:
        settings = {"population": 6, "trials": 1, "validation_trials": 1, "opening": {}}
        search = {"strategy": STRATEGIES[name], "variation": heavy_variation()}
        for generation in generations(icone.Experiment(task, net, **settings, **search), 4):
            for individual in generation.individuals:
                assert_obeys(individual.net)


@every_strategy
def test_a_run_improves_and_is_the_same_in_pieces(tmp_path, strategy):
    experiment = echo(net=wired(), strategy=strategy)
    run = icone.evolve(experiment, tmp_path / "whole", generations=9, **QUIET)
    icone.evolve(experiment, tmp_path / "pieces", generations=1, **QUIET)
    for total in 3, 4, 7, 9:
        icone.resume(tmp_path / "pieces", generations=total, **QUIET)
    assert stored(tmp_path / "pieces") == stored(tmp_path / "whole")
    rows = run.generations()
    assert rows[-1]["champion_fitness"] > rows[0]["champion_fitness"]


def test_no_strategy_depends_on_the_number_of_workers(tmp_path):
    schedule = [
        icone.Change(generation=2 + 5 * place, set={"strategy": strategy})
        for place, strategy in enumerate(STRATEGIES.values())
    ]
    experiment = echo(population=8, schedule=schedule, generations=2 + 5 * len(schedule))
    for workers in 1, 2:
        icone.evolve(experiment, tmp_path / str(workers), **QUIET | {"workers": workers})
    assert stored(tmp_path / "1") == stored(tmp_path / "2")


def test_cmaes_finds_the_optimum_and_leaves_protected_values_alone():
    net = wired()
    net.connect("cell0/sense", "cell0/act", 0.001, protected=True)
    experiment = icone.Experiment(Echo(), net, strategy=icone.CMAES(complete=False), trials=8)
    champion = generations(experiment, 25)[-1].champion.net
    *tuned, protected = (synapse.weight for synapse in champion.synapses.values())
    assert tuned == pytest.approx([1.1] * 3, abs=0.2)
    assert protected == 0.001


def test_cmaes_takes_smaller_steps_into_a_steep_neuron():
    net = wired()
    net.set("cell0/act", transfer=Sigmoid(steepness=10))
    assert parameters(net, icone.Variation(), None).deviations.tolist() == [0.2, 1, 1]


@pytest.mark.parametrize(("patience", "turn"), [(None, 3), (2, 4)])
def test_the_hybrid_takes_turns_that_last_while_they_improve(patience, turn):
    strategy, random = icone.Hybrid(patience=1, tuning_patience=patience), np.random.default_rng(0)
    net, state, tuned = ring(), None, []
    net.connect("cell0/sense", "cell0/act", 1.0)
    for level in 1, 2, 3, 3, 1, 2, 2, 0, 0:
        fitness = level + np.arange(8.0)
        orders, state, _ = strategy.ask(state, Cohort([net] * 8, fitness), 8, random)
        state = strategy.tell(state, fitness, comparable=True)
        tuned.append(any(order.values for order in orders))
        assert (len(orders), [o.parent for o in orders if not o.varied]) == (8, [7])
    assert tuned == [False] * 4 + [True] * turn + [False] * (5 - turn)


def test_the_hybrid_seeks_widely_and_tunes_nothing_below_its_threshold():
    strategy, random = icone.Hybrid(patience=1, tune_from=10, widening=3), np.random.default_rng(0)
    net, state, seen = wired(), None, []
    for level in 0, 0, 0, 0, 5, 5, 5:
        fitness = level + np.arange(8.0)
        orders, state, _ = strategy.ask(state, Cohort([net] * 8, fitness), 8, random)
        state = strategy.tell(state, fitness, comparable=True)
        seen.append((len(orders), any(order.values for order in orders)))
    assert seen[:4] == [(24, False)] * 4
    assert {count for count, _ in seen[4:]} == {8}
    assert seen[4][1]


def test_a_restart_keeps_the_champion_and_the_changes_of_the_mask():
    closing = icone.Change(generation=2, edit={"cell0/act": {"no_incoming": True}})
    strategy = icone.Hybrid(restart_after=2)
    experiment = echo(strategy=strategy, schedule=[closing], stagnation=None)
    made = generations(experiment, 40)
    first = experiment.networks[0]
    restarts = [
        g for g in made[3:] if g.individuals[0].diff is None and g.best < g.champion.fitness
    ]
    restart = next(g for g in restarts if not g.individuals[0].order.values)
    assert restart.individuals[0].net.synapses == first.synapses
    assert restart.champion == made[restart.number - 1].champion
    for each in restart.individuals:
        assert not each.net.incoming(each.net.find("cell0/act")[0])


def test_the_hybrid_s_scales_switch_no_operator_on():
    given = echo().with_settings({"add_neuron.probability": 0}).variation
    scaled = icone.Hybrid(scales=("fine", "coarse", "bold")).variations(given)
    assert [each.add_neuron.probability for each in scaled] == [0, 0, 0]
    assert len({each.change_weight.deviation for each in scaled}) == 2
    assert [each.add_synapse.probability for each in scaled] == [0.3, 0.3, 0.75]


def test_niching_keeps_the_best_of_an_unlike_kind():
    networks = [icone.Network.for_task(Echo()) for _ in range(16)]
    for number, net in enumerate(networks):
        net.connect("cell0/sense", "cell0/act", (5 if number < 10 else -5) + number / 100)
    fitness = np.arange(16.0)
    strategy, random = icone.Niching(niches=2), np.random.default_rng(0)
    orders = strategy.select(Cohort(networks, fitness), fitness, 16, random)
    assert [order.parent for order in orders if not order.varied] == [15, 9]


def test_fronts_and_crowding():
    points = np.array([[0, 4], [1, 3], [4, 0], [1, 1], [0, 0]], float)
    assert list(fronts(points)) == [[0, 1, 2], [3], [4]]
    assert crowding_distances(points[:3]).tolist() == [np.inf, 2, np.inf]


def test_a_run_s_front_is_unbeaten_and_is_in_its_report(tmp_path):
    experiment = echo(net=wired(), strategy="nsga2", population=40)
    run = icone.evolve(experiment, tmp_path, generations=20, **QUIET | {"report": True})
    everyone = {(row["fitness"], row["synapses"]) for row in run.individuals()}
    unbeaten = [a for a in everyone if sum(b[0] >= a[0] and b[1] <= a[1] for b in everyone) == 1]
    assert [(row["fitness"], row["synapses"]) for row in run.front()] == sorted(unbeaten)[::-1]
    assert len(unbeaten) > 1
    assert "synapses (less is better)" in run.report.read_text(encoding="utf-8")


@pytest.mark.parametrize(("how", "expected"), [("mean", 4), ("min", 1), (0.5, 2), (0.75, 5.5)])
def test_trials_combine(how, expected):
    assert combined(np.array([[1, 9, 2], [1, 9, -np.inf]]), how).tolist() == [expected, -np.inf]


def test_the_combination_reaches_fitness_and_validation():
    ways = [generations(echo(combine=how, trials=4), 1)[0] for how in ("min", 0.5, 1.0)]
    assert ways[0].mean < ways[1].mean < ways[2].mean
    assert ways[0].champion.fitness < ways[1].champion.fitness < ways[2].champion.fitness


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"strategy": "cma"}, "unknown strategy 'cma'.*cmaes"),
        ({"strategy": "nsga2", "minimize": "energy"}, "unknown objective 'energy'.*synapses"),
        ({"strategy": "cmaes", "population": 3}, "CMAES needs at least 5"),
        ({"combine": "median"}, "valid: mean, min, or a quantile"),
        ({"preset": "rempis"}, "unknown preset 'rempis'.*thesis"),
    ],
)
def test_a_mistake_is_named(tmp_path, settings, message):
    with pytest.raises(icone.IconeError, match=message):
        icone.evolve(echo(), tmp_path, settings=settings, **QUIET)

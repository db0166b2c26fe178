import math

import numpy as np
import pytest
from small_experiments import QUIET, Echo, echo, ring

import icone
from icone.constraints import WeightRange
from icone.evolution import Cohort
from icone.variation import Rejection


def evolve(experiment, tmp_path, **options):
    return icone.evolve(experiment, tmp_path / "run", **(QUIET | options))


def test_evolution_improves_the_champion(tmp_path):
    rows = evolve(echo(population=40), tmp_path, generations=40).generations()
    champions = [row["champion_fitness"] for row in rows]
    assert champions == sorted(champions)
    assert champions[-1] > 0.7 * champions[0]


def test_tournaments_prefer_the_fit_and_keep_elites():
    strategy, fitness = icone.Tournament(size=3, elites=2), np.array([0, 9, -np.inf, 5, 1.0])
    orders = strategy.select(Cohort([], fitness), fitness, 4002, np.random.default_rng(0))
    assert [(order.parent, order.varied) for order in orders[:2]] == [(1, False), (3, False)]
    shares = np.bincount([order.parent for order in orders[2:]])[[1, 3, 4, 0, 2]] / 4000
    expected = [((5 - rank) ** 3 - (4 - rank) ** 3) / 125 for rank in range(5)]
    assert shares == pytest.approx(expected, abs=0.02)


def test_the_first_generation_keeps_each_initial_network(tmp_path):
    other = ring()
    other.connect("cell0/sense", "cell0/act", 0.25)
    run = evolve(icone.Experiment(Echo(), [ring(), other], population=6), tmp_path, generations=1)
    assert [row["parent"] for row in run.individuals(0)] == [0, 1, 0, 1, 0, 1]
    assert (run.network(0, 0), run.network(0, 1)) == (ring(), other)


def test_all_face_the_same_trials_and_each_generation_new_ones(tmp_path):
    net = ring()
    net.protect("cell?")
    net.forbid("cell?", "cell?")
    run = evolve(echo(net=net), tmp_path, generations=3)
    fitness = [{row["fitness"] for row in run.individuals(number)} for number in range(3)]
    assert [len(values) for values in fitness] == [1, 1, 1]
    assert len(set.union(*fitness)) == 3


def test_the_opening_and_the_schedule_set_each_generation(tmp_path):
    schedule = [icone.Change(generation=2, set={"population": 6, "steps": 30})]
    run = evolve(echo(opening={"population": 24}, schedule=schedule), tmp_path, generations=4)
    assert [row["individuals"] for row in run.generations()] == [24, 16, 6, 6]
    assert [run.settings(number)["steps"] for number in range(4)] == [12, 12, 30, 30]
    assert [change["generation"] for change in run.changes()] == [2]


class Endure(Echo):
    def step(self, trials):
        trials.fitness += self.scale


def test_longer_trials_do_not_make_a_champion_or_delay_stagnation(tmp_path):
    schedule = [icone.Change(generation=2, set={"steps": 50})]
    summary = evolve(echo(Endure(), schedule=schedule, stagnation=4), tmp_path).summary
    assert summary.history == pytest.approx([12, 12, 50, 50, 50])
    assert (summary.champion_generation, summary.champion_fitness) == (0, pytest.approx(12))
    assert "no better champion came in 4" in summary.stopped


def test_after_a_change_of_fitness_old_scores_are_not_compared(tmp_path):
    schedule = [icone.Change(generation=2, set={"scale": 0.5})]
    rows = evolve(echo(Endure(), schedule=schedule, stagnation=3), tmp_path).generations()
    assert [row["champion_fitness"] for row in rows] == pytest.approx([12, 12, 6, 6, 6, 6])


@pytest.mark.parametrize("condition", [{"fitness": -12.0}, {"synapses": 22}])
def test_a_change_waits_for_the_champion(tmp_path, condition):
    schedule, seen = [icone.Change(set={"trials": 2}, **condition)], []
    experiment = echo(population=40, schedule=schedule)
    run = evolve(experiment, tmp_path, generations=40, on_generation=seen.append)
    met = [
        g.champion.fitness >= condition.get("fitness", -math.inf)
        and len(g.champion.net.synapses) >= condition.get("synapses", 0)
        for g in seen
    ]
    assert not met[0]
    assert [change["generation"] for change in run.changes()] == [met.index(True) + 1]


def test_a_change_of_the_mask_reaches_every_individual_and_the_champion(tmp_path):
    change = icone.Change(generation=3, constrain=[("cell0", WeightRange(0, 0.1))])
    run = evolve(echo(schedule=[change]), tmp_path, generations=4)

    def obeys(net):
        return all(0 <= net.synapses[id].weight <= 0.1 for id in net.find("cell1/*->cell1/*"))

    assert not all(obeys(run.network(2, number)) for number in range(16))
    assert all(obeys(run.network(3, number)) for number in range(16))
    assert run.summary.champion_generation == 3


class FewSynapses(icone.Constraint):
    most: int

    def check(self, scope):
        if len(scope.net.synapses) > self.most:
            scope.violated("too many synapses")


def test_individuals_that_cannot_obey_a_new_constraint_are_dropped_and_counted(tmp_path):
    change = icone.Change(generation=1, constrain=[("cell0", FewSynapses(most=9))])
    run = evolve(echo(schedule=[change]), tmp_path, generations=2)
    sizes = [row["synapses"] for row in run.individuals(0)]
    assert 0 < run.changes()[0]["dropped"] == sum(size > 9 for size in sizes)
    assert all(sizes[row["parent"]] <= 9 for row in run.individuals(1))


def test_a_change_that_none_survives_is_refused_and_no_generation_is_lost(tmp_path):
    change = icone.Change(generation=2, constrain=[("cell0", FewSynapses(most=-1))])
    with pytest.raises(icone.IconeError, match=r"no individual survives.*too many synapses"):
        evolve(echo(schedule=[change]), tmp_path)
    assert len(icone.Run(tmp_path / "run").history) == 2


def test_a_mistake_in_the_schedule_is_found_before_the_run(tmp_path):
    with pytest.raises(icone.IconeError, match="unknown constraint 'Mirror'"):
        evolve(echo(schedule=[icone.Change(generation=90, drop="Mirror")]), tmp_path)
    assert not (tmp_path / "run").exists()


class Veto(icone.Operator):
    def apply(self, mutation):
        raise Rejection("nothing is good enough")


def test_a_mask_without_valid_offspring_stops_the_run_with_the_reason(tmp_path):
    with pytest.raises(icone.IconeError, match="no valid offspring: Veto: nothing is good enough"):
        evolve(echo(variation=icone.Variation(operators=[Veto()])), tmp_path)


class Treacherous(Echo):
    def step(self, trials):
        command = trials.motor("cell0/act")
        trials.fitness[:] = np.where(
            command > 0.3, np.inf, np.where(command < -0.3, np.nan, command)
        )


def test_a_fitness_that_is_not_finite_ranks_last_and_is_counted(tmp_path):
    run = evolve(echo(Treacherous(), trials=1, population=40), tmp_path, generations=4)
    fitness = [[row["fitness"] for row in run.individuals(number)] for number in range(4)]
    failed = [values.count(-math.inf) for values in fitness]
    assert [row["failed_trials"] for row in run.generations()] == failed
    assert run.summary.failed_trials == sum(failed) > 0
    assert all(0 <= best <= 0.3 for best in run.history)
    assert all(math.isfinite(row["mean"]) for row in run.generations())
    assert fitness[1][run.individuals(2)[0]["parent"]] == run.history[1]

import pytest
from small_experiments import QUIET, Echo, echo, ring

import icone
from icone.zoo.chain.settings import CHAIN_SETTINGS


def test_one_word_chooses_the_thesis_s_search():
    default = icone.Experiment(Echo(), ring())
    thesis = icone.Experiment(Echo(), ring(), preset="thesis")
    assert (default.strategy, thesis.strategy) == (icone.Hybrid(), icone.Tournament())
    assert default.with_settings({"preset": "thesis"}) == thesis
    assert thesis.with_settings({"preset": "default"}) == default


def test_what_the_experiment_states_outlasts_a_preset_but_for_its_strategy():
    presets = {"default": {"trials": 1, "candidates": 1}, "thesis": {"trials": 2, "candidates": 4}}
    given = {"presets": presets, "trials": 7, "strategy": "cmaes", "opening": {"steps": 5}}
    thesis = icone.Experiment(Echo(), ring(), **given).with_settings({"preset": "thesis"})
    assert (thesis.trials, thesis.candidates, thesis.opening) == (7, 4, {"steps": 5})
    assert thesis.strategy == icone.Tournament()


def test_the_chain_has_the_thesis_s_table_and_settings_beside_the_preset_hold():
    default = icone.load_experiment("chain-enforced")
    thesis = icone.load_experiment("chain-enforced", {"population": 20, "preset": "thesis"})
    assert (thesis.trials, thesis.opened().task.steps, thesis.opened().population) == (3, 500, 20)
    assert [change.generation for change in thesis.schedule] == [150]
    assert default.trials == 1
    assert not [c for c in default.with_settings({"steps": 9}).schedule if "steps" in c.set]


def test_a_preset_s_opening_and_schedule_leave_alone_what_the_experiment_states():
    base = icone.load_experiment("chain-token")
    own = icone.Experiment(
        base.task, base.networks, population=20, strategy="cmaes", **CHAIN_SETTINGS
    )
    own.verify()
    for experiment in own, own.with_settings({"preset": "thesis"}):
        for values in experiment.opening, *(change.set for change in experiment.schedule):
            assert experiment.changed(values).population == 20
    assert [change.generation for change in experiment.schedule] == [150]


def test_a_run_keeps_its_preset(tmp_path):
    icone.evolve(echo(), tmp_path, generations=1, **QUIET)
    with pytest.raises(icone.IconeError, match="preset is chosen when a run starts"):
        icone.resume(tmp_path, settings={"preset": "thesis"}, **QUIET)


@pytest.mark.parametrize(
    ("unit", "column", "budget"), [("steps", "steps", 2000), ("evaluations", "individuals", 48)]
)
def test_a_budget_ends_a_run_and_counts_across_a_resume(tmp_path, unit, column, budget):
    icone.evolve(echo(**{f"max_{unit}": budget}), tmp_path, generations=2, **QUIET)
    run = icone.resume(tmp_path, generations=100, **QUIET)
    spent = [row[column] for row in run.generations()]
    assert sum(spent[:-1]) < budget <= sum(spent)
    assert run.summary.stopped == f"it used up its {budget:,} {unit}"

import pytest
from small_experiments import Echo, echo, ring

import icone
from icone.evolution.settings import settings_of
from icone.variation import AddSynapse, Expire, SynapseClass


def test_every_listed_key_sets_its_own_value_and_no_other():
    experiment = icone.load_experiment("chain-enforced")
    listed = settings_of(experiment)
    assert {"population", "trials", "steps", "hurdles", "add_synapse.probability"} <= set(listed)
    for key, setting in listed.items():
        assert setting.description, key
        assert experiment.changed({key: setting.value}) == experiment
    changed = settings_of(experiment.changed({"add_bias.tries": 7}))
    assert [key for key in listed if changed[key] != listed[key]] == ["add_bias.tries"]


def test_settings_that_depend_on_each_other_change_together():
    changed = echo().changed({"change_weight.min": 20, "change_weight.max": 30})
    assert (changed.variation.change_weight.min, changed.variation.change_weight.max) == (20, 30)


def test_own_operators_and_synapse_classes_have_settings():
    fine = SynapseClass("fine", min=0, max=1, deviation=0.01)
    variation = icone.Variation(operators=[Expire("Clone*")], synapse_classes=[fine])
    changed = echo(variation=variation).changed({"expire.rate": 0.5, "fine.max": 2}).variation
    assert (changed.operators[0].rate, changed.synapse_classes[0].max) == (0.5, 2)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"populaton": 3}, "unknown setting 'populaton'; valid: population"),
        ({"probability": 0.5}, "ambiguous.*crossover.probability"),
        ({"population": "many"}, "population cannot be 'many'"),
        ({"add_bias.probability": 2}, "probability cannot be 2"),
    ],
)
def test_a_bad_setting_is_named(values, message):
    with pytest.raises(icone.IconeError, match=message):
        echo().with_settings(values)


def test_a_setting_cannot_take_the_network_s_sensors_away():
    with pytest.raises(icone.IconeError, match="plates changes the sensors or motors"):
        icone.load_experiment("chain-enforced").with_settings({"plates": 12})


def test_what_the_user_sets_is_not_overridden_by_the_opening_or_the_schedule():
    settings = {"preset": "thesis", "steps": 40, "population": 8}
    pinned = icone.load_experiment("chain-enforced").with_settings(settings)
    for scheduled in (pinned.opening, pinned.schedule[0].set):
        assert "trials" in scheduled
        assert not {"steps", "population"} & set(scheduled)


def test_the_default_opening_leaves_alone_what_the_experiment_states():
    assert icone.Experiment(Echo(), ring()).opening["population"] == 300
    variation = icone.Variation(add_synapse=AddSynapse())
    opening = icone.Experiment(Echo(), ring(), population=20, variation=variation).opening
    assert not [key for key in opening if "population" in key or "add_synapse" in key]
    assert "variation.add_bias.tries" in opening


def test_an_experiment_keeps_its_own_copy_of_the_network():
    net = ring()
    experiment = icone.Experiment(Echo(), net)
    net.add_neuron("late")
    assert not experiment.networks[0].find("late")

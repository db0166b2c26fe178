import pytest
from small_experiments import QUIET, Echo, echo, ring
from steered import STRATEGIES, steered

import icone
from icone.constraints import Clone, WeightRange
from icone.runs import ancestry
from icone.runs.differences import difference


def evolve(folder, generations=3, **settings):
    return icone.evolve(echo(trials=1, **settings), folder, generations=generations, **QUIET)


def replays(run):
    return icone.replay(run, workers=1, progress=False).same


def everyone(run, generation=-1):
    return run.networks(generation, list(range(len(run.individuals(generation)))))


def labels(net):
    return sorted(map(net.label, net.constraints))


def solved():
    net = ring()
    net.set("cell*/*", new=None)
    net.connect("cell0/sense", "cell0/out0", 0.3)
    net.connect("cell0/out0", "cell1/in0", 1.0)
    net.connect("cell0/in0", "cell0/act", 4.0)
    return net


@pytest.fixture(scope="module", params=STRATEGIES)
def begun(request, tmp_path_factory):
    """A run of each search. The default one stands in a turn of CMA-ES."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param != "hybrid":
        return evolve(folder, strategy=request.param)

    def stop_when_tuning(generation):
        if generation.strategy_state.tuning:
            icone.steer(folder, "stop")

    experiment = echo(strategy=icone.Hybrid(patience=1, tuning_patience=50), trials=1)
    run = icone.evolve(experiment, folder, seed=1, on_generation=stop_when_tuning, **QUIET)
    assert run.checkpoint().strategy_state[0]
    return run


@pytest.fixture
def run(begun, tmp_path):
    return icone.branch(begun, out=tmp_path)


def test_every_search_goes_on_from_a_better_inserted_network(run):
    before, at = run.summary.champion_fitness, len(run.history)
    assert steered(run, insert=solved()).state == "accepted"
    assert run.champion == solved()
    assert run.summary.champion_fitness > before / 3
    (row,) = [row for row in run.individuals(at) if row["parent"] < 0]
    assert difference(run, at, row["number"]) == []
    icone.resume(run, generations=at + 2, **QUIET)
    living = [(at + 1, each["number"]) for each in run.individuals()]
    assert len(run.descendants([(at, row["number"])], living)) >= 2
    assert run.curves()[-1]["best"] > before / 3
    assert replays(run)


def test_every_search_breeds_from_the_favoured_and_never_from_the_removed(run):
    at, worst = len(run.history), min(run.individuals(1), key=lambda row: row["fitness"])
    steered(run, favour=(1, worst["number"]))
    rows = run.individuals(at)
    heirs = [
        row for row in rows if ancestry.parents(run, at, row["number"])[0] == (1, worst["number"])
    ]
    assert sum(row["varied"] for row in heirs) >= sum(row["varied"] for row in rows) / 2
    assert run.network(1, worst["number"]) in everyone(run) or run.settings()["strategy"] == "cmaes"
    best = max(rows, key=lambda row: row["fitness"])["number"]
    steered(run, remove=(at, best))
    assert all(best not in (row["parent"], row["mate"]) for row in run.individuals())
    assert run.changes()[-2]["dropped"] == 1
    assert replays(run)


def test_removing_an_earlier_individual_ends_its_line_and_its_title(tmp_path):
    run = evolve(tmp_path, 2)
    last = run.generations()[-1]
    line = ancestry.ancestry(run, last["champion_generation"], last["champion_number"])
    root = line[-1]["number"]
    children = {row["number"] for row in run.individuals(1) if row["parent"] == root}
    childless = min(set(range(16)) - {row["parent"] for row in run.individuals(1)})
    refused = icone.steer(run, remove=(0, childless))
    everybody = icone.steer(run, remove=[(1, n) for n in range(16)])
    steered(run, remove=(0, root))
    assert "died out" in icone.runs.messages.answer(tmp_path, refused.id).reason
    assert (
        "no individual would be left" in icone.runs.messages.answer(tmp_path, everybody.id).reason
    )
    assert children.isdisjoint(row["parent"] for row in run.individuals(2))
    assert run.changes()[-2]["dropped"] == len(children) > 0
    assert run.summary.champion_generation == 2


@pytest.mark.parametrize("strategy", ["hybrid", "cmaes"])
def test_alone_a_newcomer_replaces_everyone(tmp_path, strategy):
    run = evolve(tmp_path, strategy=strategy)
    steered(run, 2, insert=ring(), alone=True)
    assert {row["parent"] for row in run.individuals(3)} == {-1}
    assert run.summary.champion_generation >= 3
    assert replays(run)


def test_the_mask_of_the_whole_population_changes(run):
    narrow = ("cell0", WeightRange(-0.1, 0.1))
    assert steered(run, drop="Ring*", constrain=[narrow]).state == "accepted"

    def largest():
        inside = ((net, net.find("cell0/*->cell0/*")) for net in everyone(run))
        return max(abs(net.value(id)) for net, ids in inside for id in ids)

    assert {tuple(labels(net)) for net in everyone(run)} == {
        ("Clone on cell1", "Clone on cell2", "WeightRange on cell0")
    }
    assert largest() <= 0.1
    wild = {"change_weight.probability": 1, "change_weight.deviation": 1}
    steered(run, 2, relax={"WeightRange*": {"min": -2, "max": 2}}, set=wild)
    assert 0.1 < largest() <= 2
    assert replays(run)


def test_protected_elements_stop_changing_until_they_are_opened(tmp_path):
    run = evolve(tmp_path, net=solved())
    wild = {"change_weight.probability": 1}

    def changed():
        rows = run.individuals()
        edits = (d for row in rows for d in difference(run, -1, row["number"]))
        return {d.label for d in edits if d.how == "value"}

    steered(run, 2, protect="cell0/in0->cell0/act", set=wild)
    assert "cell0/sense->cell0/out0" in changed()
    assert "cell0/in0->cell0/act" not in changed()
    steered(run, 2, open="cell0/in0->cell0/act")
    assert "cell0/in0->cell0/act" in changed()


def test_a_newcomer_gets_the_changes_of_mask_that_it_has_missed_and_no_others(tmp_path):
    net = icone.Network.for_task(Echo())
    for cell in range(3):
        net.add_module(f"cell{cell}", f"cell{cell}/*")
        net.connect(f"cell{cell}/sense", f"cell{cell}/act", cell + 1.0, protect_existence=True)
    run = evolve(tmp_path, net=net)

    def newcomer(**fields):
        assert steered(run, **fields).state == "accepted"
        (row,) = [r for r in run.individuals() if r["parent"] < 0 and not r["varied"]]
        return run.network(-1, row["number"])

    steered(run, constrain=[("cell1", Clone("cell0"))], protect="cell2/sense")
    cloned = newcomer(insert=net)
    assert cloned.synapse("cell1/sense->cell1/act").weight == 1
    assert cloned.neuron("cell2/sense").tags["protected"]
    steered(run, drop="Clone*")
    assert labels(newcomer(favour=(3, 0))) == []
    assert newcomer(insert=net).synapse("cell1/sense->cell1/act").weight == 2


def test_a_network_without_the_mask_is_refused(tmp_path):
    run, net = evolve(tmp_path), solved()
    net.remove("Clone on cell2")
    assert "it lacks Clone on cell2" in steered(run, insert=net).reason

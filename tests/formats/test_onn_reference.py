"""NERD's own files against what NERD does with them. They are not ours, and lie outside."""

import functools
import json
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from formats.test_onn_files import assert_round_trip

import icone
from icone.variation import AddBias, AddNeuron, AddSynapse, ChangeBias, ChangeWeight, RemoveSynapse

FOLDER = Path(__file__).parents[3] / "shared" / "reference" / "onn"
NAMES = sorted(path.stem for path in FOLDER.glob("*.onn"))
pytestmark = [
    pytest.mark.skipif(not NAMES, reason="NERD's files are not in ../shared/reference/onn"),
    pytest.mark.filterwarnings("error::UserWarning"),
]


@functools.cache
def _loaded(name: str) -> icone.Network:
    return icone.load(FOLDER / f"{name}.onn")


@functools.cache
def expected(name: str) -> dict[str, Any]:
    data: dict[str, Any] = json.loads((FOLDER / f"{name}.expected.json").read_text())
    return data


def load(name: str) -> icone.Network:
    return _loaded(name).copy()


def having(key: str) -> list[str]:
    return [name for name in NAMES if key in expected(name)]


def drive(net: icone.Network, *, kicked: bool = False) -> dict[str, dict[str, dict[str, float]]]:
    controller = icone.Controller(net)
    if kicked:
        controller.set_outputs({id: 0.1 * np.cos(1.3 * j) for j, id in enumerate(net.neurons)})
    found: dict[str, dict[str, dict[str, float]]] = {"trace": {}, "motors": {}}
    for t in range(60):
        motors = controller.step(0.8 * np.sin(0.11 * t + 0.7 * np.arange(len(controller.sensors))))
        if t in (0, 1, 2, 9, 59):
            found["trace"][str(t)] = {str(id): value for id, value in controller.outputs.items()}
            found["motors"][str(t)] = dict(zip(map(str, controller.motors), motors, strict=True))
    return found


def assert_matches(name: str, found: dict[str, dict[str, float]], key: str) -> None:
    notes = expected(name)["notes"]
    random = set(map(str, notes["random_neurons"]))
    # Chaos magnifies rounding, but by far less than it magnifies the reference's nudge of 1e-12.
    tolerance = max(1e-9, notes["sensitivity"] / 100) if notes["chaotic"] else 1e-9
    for t, wanted in expected(name).get(key, {}).items():
        assert found[t].keys() == wanted.keys()
        errors = [abs(found[t][id] - wanted[id]) for id in wanted.keys() - random]
        assert all(error <= tolerance for error in errors), (key, t, max(errors))


def test_all_files_are_there() -> None:
    assert len(NAMES) == 45


@pytest.mark.parametrize("name", NAMES)
def test_counts(name: str) -> None:
    net, wanted = load(name), dict(expected(name)["counts"])
    wanted["constraints"] += sum(expected(name).get("constraints_dropped", {}).values())
    roles = [neuron.role for neuron in net.neurons.values()]
    found = {"input_neurons": roles.count("sensor"), "output_neurons": roles.count("motor")}
    assert found | {table: len(getattr(net, table)) for table in wanted.keys() - found} == wanted


@pytest.mark.parametrize("name", NAMES)
def test_traces_and_motors(name: str) -> None:
    net = load(name)
    assert icone.Controller(net).sensors == expected(name)["input_ids"]
    for key, found in drive(net).items():
        assert_matches(name, found, key)


@pytest.mark.parametrize("name", having("trace_kicked"))
def test_kicked_traces(name: str) -> None:
    assert_matches(name, drive(load(name), kicked=True)["trace"], "trace_kicked")


def apply(net: icone.Network, operations: list[dict[str, Any]]) -> None:
    for step in operations:
        if step["op"] == "set_bias":
            net.set_value(step["neuron"], step["bias"])
        elif step["op"] == "add_synapse":
            net.new_synapse(step["source"], step["target"], step["weight"])
        else:
            net.set_value(net.incoming(step["target"])[step["source"]], step["weight"])


def assert_resolves_as(net: icone.Network, wanted: dict[str, Any]) -> None:
    before = net.copy()
    try:
        icone.resolve(net)
    except icone.MaskConflict:
        assert not wanted["success"]
    else:
        assert wanted["success"]
    old, new = ({s[1:3]: s.weight for s in each.synapses.values()} for each in (before, net))
    diff = {
        "synapses_added": {slot: new[slot] for slot in new.keys() - old},
        "synapses_removed": {slot: old[slot] for slot in old.keys() - new},
        "weights_changed": {slot: new[slot] for slot in new.keys() & old if new[slot] != old[slot]},
        "biases_changed": {
            (id,): neuron.bias or 0.0
            for id, neuron in net.neurons.items()
            if neuron.bias != before.neurons[id].bias
        },
    }
    for key, rows in wanted["diff"].items():
        assert diff[key] == pytest.approx({tuple(row[:-1]): row[-1] for row in rows}, abs=1e-9), key
    assert [n[4:6] for n in net.neurons.values()] == [n[4:6] for n in before.neurons.values()]
    assert all(net.members(id) == before.members(id) for id in (*before.groups, *before.modules))


@pytest.mark.parametrize("name", having("resolver"))
def test_resolver(name: str) -> None:
    assert_resolves_as(load(name), expected(name)["resolver"]["as_loaded"])
    for case in expected(name)["resolver"]["edits"]:
        net = load(name)
        if case["setup"]:
            apply(net, case["setup"])
            icone.resolve(net)
        apply(net, case["edit"])
        assert_resolves_as(net, case)


@pytest.mark.parametrize("name", having("resolver"))
def test_resolving_keeps_the_behaviour(name: str) -> None:
    net = load(name)
    icone.resolve(net)
    assert expected(name)["resolver"]["as_loaded"]["changed"] or drive(net) == drive(load(name))


@pytest.mark.parametrize("name", NAMES)
def test_round_trip(name: str) -> None:
    assert_round_trip((FOLDER / f"{name}.onn").read_text(), load(name))


@pytest.mark.parametrize(
    "name",
    ["ASeriesTemplateSymMod", "MSeriesTemplateV2d-PID_Hardware_Hand_LR_Symmetry_Buffered_Fast_URC"],
)
def test_imported_networks_evolve_and_export(name: str, tmp_path: Path) -> None:
    variation = icone.Variation(
        add_neuron=AddNeuron(tries=2, probability=1),
        add_synapse=AddSynapse(tries=10, probability=0.9),
        remove_synapse=RemoveSynapse(tries=3, probability=0.5),
        add_bias=AddBias(tries=3, probability=0.5),
        change_bias=ChangeBias(probability=0.5),
        change_weight=ChangeWeight(probability=0.5),
    )
    net, random = load(name), np.random.default_rng(0)
    for _ in range(5):
        child, _, refusals = variation.vary(net, random)
        assert child is not None
        assert not refusals
        net = child
    assert len(net.synapses.keys() - load(name).synapses.keys()) > 20
    icone.save(net, tmp_path / "evolved.onn")
    again = icone.load(tmp_path / "evolved.onn")
    icone.resolve(again)
    assert (again.neurons.keys(), again.synapses.keys()) == (
        net.neurons.keys(),
        net.synapses.keys(),
    )
    assert drive(again) == drive(net)

"""The routes of Watch, Dynamics and Library."""

import pytest

import icone


def refusal(response):
    assert response.status_code == 400
    return response.json()["message"]


def test_frames_bring_only_what_is_new(api, server):
    api.open("built-in:chain-neighbours")
    motor = server.desk.documents["built-in:chain-neighbours"].net.find("plate0/in0")[0]
    asked = {"steps": 1, "signals": [motor, "plate0 z", "gone"]}
    first = api.post("watch/frame", json=asked).json()
    assert [len(signal["values"]) for signal in first["signals"]] == [2, 2]
    known = {"after": first["number"], "stage": first["stage_number"]}
    second = api.post("watch/frame", json=asked | known).json()
    assert (bool(first["stage"]), second["stage"], second["times"]) == (True, None, [0.02])

    clamp = {"ids": [motor], "output": 2}
    assert "valid: -1 to 1" in refusal(api.post("watch/tamper", json=clamp))
    assert "steps" in refusal(api.post("watch/set", json={"key": "steps", "value": -1}))
    assert "unknown setting" in refusal(api.post("watch/set", json={"key": "x", "value": 1}))
    assert api.post("watch/frame", json={}).json()["number"] == 2


@pytest.mark.parametrize("name", ["oscillator", "adjustable_oscillator", "hysteresis"])
def test_dynamics_chooses_parameters_that_the_mask_lets_vary(api, name):
    api.open("new:")
    assert "no neurons" in refusal(api.post("dynamics", json={"tool": "attractor"}))
    (module,) = api.post("library/insert", json={"name": name}).json()["select"]
    answer = api.post("dynamics", json={"tool": "bifurcation", "module": module}).json()
    assert answer["parameters"][0]["id"] in api.get("dynamics/choices").json()
    assert len(answer["chart"]["series"][0]["x"]) >= 600


def test_dynamics_shows_a_neuron_that_the_parameter_reaches(api, tmp_path):
    net = icone.Network()
    a, b, c, d = (net.add_neuron(name) for name in "abcd")
    net.connect(a, b), net.connect(c, d)
    icone.save(net, tmp_path / "net.json")
    api.open("net.json")
    asked = {"tool": "bifurcation", "parameters": [{"id": c}, None]}
    assert api.post("dynamics", json=asked).json()["neurons"][0] == d


def test_a_saved_selection_gets_ports_and_replaces_nothing(api, tmp_path):
    net = icone.Network()
    ids = [net.add_neuron(name) for name in "abcd"]
    for source, target in "ab", "bc", "cd":
        net.connect(source, target, 0.5)
    icone.save(net, tmp_path / "net.json")
    api.open("net.json")
    wanted = {"ids": ids[1:3], "name": "pair"}
    assert api.post("library/save", json=wanted).json() == {"file": "library/pair.json"}
    (tmp_path / "library" / "torn.json").write_text("{")
    pair, torn = api.get("library").json()["modules"][:2]
    assert (pair["inputs"], pair["outputs"], len(pair["synapses"])) == (["b"], ["c"], 1)
    assert "cannot read" in torn["problem"]

    assert "has a module pair" in refusal(api.post("library/save", json=wanted))
    assert "select neurons" in refusal(api.post("library/save", json={"ids": [], "name": "x"}))
    assert "outside" in refusal(api.post("library/save", json=wanted | {"name": "../../x"}))
    assert not api.open("net.json")["document"]["unsaved"]

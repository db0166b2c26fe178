"""The editing routes, without a browser."""

from itertools import combinations

import numpy as np
import pytest

import icone
from icone.constraints import Clone, Mirror
from icone.network import Constraint
from icone.studio.checking import checked
from icone.studio.forms import classes, fields_of
from icone.studio.scene import Scene
from icone.studio.search import search


@pytest.fixture
def legs():
    net = icone.Network()
    for side in "left", "right":
        net.add_module(side)
        net.add_module(f"{side}/leg", inputs=1, outputs=1)
        net.add_neuron(f"{side}/leg/hip", role="motor")
    net.constrain("right", Mirror("left"))
    net.connect("left/leg/in0", "left/leg/out0", -2.0)
    net.connect("left/leg/hip", "left/leg/in0->left/leg/out0", 0.5, colour="red")
    net.add_module("spare")
    return net


@pytest.fixture
def document(api, server, tmp_path, legs):
    icone.save(legs, tmp_path / "legs.json")
    api.open("legs.json")
    return server.desk.documents["legs.json"]


def test_after_any_edits_the_page_holds_what_a_fresh_one_would(api, document, tmp_path):
    random, shown, made = np.random.default_rng(3), dict(document.scene.elements), set()

    def some(*tables, count=1):
        return random.choice([id for table in tables for id in table] or [999], count).tolist()

    for step in range(154):
        net, at = document.net, random.uniform(0, 600, 2).tolist()
        ids, [module] = some(net.neurons, net.modules, count=2), some(net.modules, [0])
        requests = {
            "elements/neuron": {"module": module, "at": at},
            "elements/synapse": {
                "source": some(net.neurons)[0],
                "target": some(net.neurons, net.synapses)[0],
            },
            "elements/module": {"ids": ids, "name": f"m{step}", "inputs": step % 2},
            "elements/group": {"ids": ids, "name": f"g{step}"},
            "elements/dissolve": {"ids": [module]},
            "elements/set": {"ids": some(net.synapses), "values": {"weight": step}},
            "elements/remove": {"ids": some(*net.tables())},
            "elements/paste": {"module": module, "at": at},
            "layout/move": {"centres": {ids[0]: at}, "into": module if step % 2 else None},
            "layout/resize": {"module": module, "size": at},
            "layout/arrange": {"ids": [module] * bool(module)},
            "mask/constrain": {
                "ids": some(net.modules),
                "type": "Clone",
                "values": {"master": [module]},
            },
            "mask/pathway": {"sources": ids, "targets": [module], "likelihood": 1},
            "documents/undo": {},
        }
        path, body = list(requests.items())[step % len(requests)]
        if path == "elements/paste":
            body["network"] = api.post("elements/copy", json={"ids": ids}).json()
        answer = api.post(path, json=body)
        if answer.status_code == 400:
            assert document.net is net
            continue
        made.add(path)
        shown |= {
            view["id"]: document.scene.elements[view["id"]] for view in answer.json()["changed"]
        }
        shown = {id: view for id, view in shown.items() if id not in answer.json()["removed"]}
        icone.save(document.net, tmp_path / "now.json")
        assert shown == Scene(checked(icone.load(tmp_path / "now.json")).net).elements, path
        assert api.post("inspect", json={"ids": some(*document.net.tables())}).is_success
    assert made == set(requests)


def test_a_pasted_copy_keeps_its_wiring_and_constraints_but_takes_no_motor(api, document, legs):
    part = api.post("elements/copy", json={"ids": legs.find("left") + legs.find("right")}).json()
    api.post("elements/paste", json={"network": part, "at": [0, 900]}).raise_for_status()
    net = document.net.copy()
    assert net.neuron("left2/leg/hip").role == "hidden"
    net.set("left2/leg/hip->(left2/leg/in0->left2/leg/out0)", weight=7)
    assert [net.value(id) for id in net.find("*/hip->(*->*)")] == [0.5, 0.5, 7, 7]


def test_a_neuron_that_is_added_to_a_clone_appears_where_it_was_put(api, document, legs):
    leg = legs.module("right/leg").id
    at = document.scene.places[leg].centre + 30 + 10j
    answer = api.post("elements/neuron", json={"module": leg, "at": [at.real, at.imag]}).json()
    [copy] = set(document.net.members(leg)) - set(legs.neurons)
    assert document.scene.places[copy].centre == pytest.approx(at, abs=0.1)
    assert document.net.parent(answer["select"][0]) == legs.module("left/leg").id


def test_deleting_the_mirror_image_of_a_clone_takes_that_clone_and_no_more(api, document, legs):
    with document.editing("Clone") as net:
        net.add_module("left/filter", inputs=1)
        net.constrain(net.add_module("left/second"), Clone("left/filter"))
    doomed = document.net.module("right/second").id
    api.post("elements/remove", json={"ids": [doomed]}).raise_for_status()
    added = [m.name for m in document.net.modules.values() if m.id not in legs.modules]
    assert added == ["left/filter", "right/filter"]


def test_a_module_that_grows_pushes_its_neighbours_aside(api, document, legs):
    spare, left = legs.module("spare").id, legs.module("left").id
    api.post("layout/move", json={"centres": {spare: [-150, 100]}}).raise_for_status()
    with document.editing("Grow") as net:
        net.add_module("spare/inner", inputs=5, outputs=5)
    boxes = [document.scene.places[id] for id in (spare, left, legs.module("right").id)]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_dropped_module_covers_nothing(api, document, legs):
    leg, hip = legs.module("left/leg").id, legs.neuron("left/leg/hip").id
    at = document.scene.places[hip].centre
    wanted = {"name": "oscillator", "module": leg, "at": [at.real, at.imag]}
    [dropped] = api.post("library/insert", json=wanted).json()["select"]
    assert not document.scene.places[dropped].overlaps(document.scene.places[hip])


def test_a_changed_constraint_keeps_its_rank_and_pairs_anew(api, document, legs):
    [mirror] = legs.constraints
    with document.editing("A third side") as net:
        net.add_module("spare/leg", inputs=1, outputs=1)
        net.add_neuron("spare/leg/hip", role="motor")
    values = {"master": [legs.module("spare").id]}
    api.post("elements/set", json={"ids": [mirror], "values": values}).raise_for_status()
    pairs = document.net.constraints[mirror].constraint.pairs
    assert {document.net.label(master).partition("/")[0] for _, master in pairs} == {"spare"}


def test_bad_values_are_refused_in_one_line(api, document, legs):
    hip = [legs.neuron("left/leg/hip").id]
    for path, body, words in [
        (
            "elements/set",
            {"ids": hip, "values": {"transfer": {"type": "Robot"}}},
            "unknown transfer 'Robot'",
        ),
        ("elements/set", {"ids": hip, "values": {"name": "left"}}, "the name left is taken"),
        ("elements/module", {"ids": hip, "name": "m", "inputs": "many"}, "inputs: "),
        ("elements/neuron", {"module": 999, "at": [0, 0]}, "no element with the id 999"),
        ("mask/constrain", {"ids": hip, "type": "BiasRange"}, "needs a value for min"),
        ("layout/move", {"centres": {1: [0, 0]}, "into": 2}, "cannot go into itself"),
        ("documents/save", {"key": "legs.txt"}, "valid: .json"),
    ]:
        assert words in api.post(path, json=body).json()["message"]
    assert document.net == legs


def test_every_constraint_has_a_form_whose_defaults_it_accepts():
    # Other tests leave classes of their own behind.
    for cls in [c for c in classes(Constraint).values() if c.__module__.startswith("icone.")]:
        fields = fields_of(cls)
        assert {field["name"] for field in fields} == set(cls.model_fields)
        if not any(field["required"] for field in fields):
            assert cls(**{field["name"]: field["default"] for field in fields}) == cls()
    clone = {field["name"]: field for field in fields_of(Clone)}
    assert (clone["master"]["many"], clone["master"]["pairs"]) == (True, False)
    assert clone["pairs"]["pairs"]
    assert (clone["incoming"]["control"], clone["incoming"]["optional"]) == ("choice", True)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("LEFT is:motor", ["left/leg/hip"]),
        ("|weight| > 1 is:free", ["left/leg/in0->left/leg/out0"]),
        ("weight=-2 right", ["right/leg/in0->right/leg/out0"]),
        ("tag:colour=red", ["left/leg/hip->(left/leg/in0->left/leg/out0)"]),
        ("*/leg", ["left/leg", "right/leg"]),
        ("(", []),
    ],
)
def test_search(legs, query, found):
    assert list(map(legs.label, search(legs, query))) == found

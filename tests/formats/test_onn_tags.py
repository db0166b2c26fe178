"""Each of NERD's tags, in both directions."""

import math
from typing import Any
from xml.etree.ElementTree import fromstring

import pytest
from formats.test_onn_files import Texts, exported, module, neuron, onn, read, refusal, synapse

import icone
from icone.constraints._expression import expression
from icone.formats.onn import read_onn, write_onn
from icone.formats.onn.javascript import read_equation, write_equation
from icone.formats.onn.tag_rows import ROW_OF_PROP
from icone.network import may_connect
from icone.network.tag_table import Percent

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
IDS = {"neuron": 1, "synapse": 2, "module": 3, "group": 4}
CLOSED = {"protect_neurons": True, "no_replacement": True}
CASES: list[tuple[str, str, dict[str, Any]]] = [
    ("neuron", "TYPE_INPUT", {"role": "sensor"}),
    ("neuron", "TYPE_OUTPUT FLIP_ACTIVITY", {"role": "motor", "flip": True}),
    ("neuron", "MODULE_INPUT=0 MODULE_OUTPUT=2", {"input_depth": 1, "output_depth": 3}),
    ("neuron", "MODULE_INPUT=1 MODULE_EXTENDED_INTERFACE=4", {"input_depth": 5, "output_depth": 0}),
    ("neuron", "MODULE_OUTPUT MODULE_EXTENDED_INTERFACE", {"output_depth": 64}),
    ("neuron", "FAST=1000", {"level": 1000}),
    ("neuron", "FAST=7 ODN=-2,3", {"level": -2, "level_span": 3}),
    ("neuron", "ODN=0,2", {"level": 0, "level_span": 2}),
    ("neuron", "+FAST=5,1 +Mine=x", {"level": 5, "Mine": "x", "essential": ("level", "Mine")}),
    (
        "neuron",
        "INIT_OUTPUT=0.50 INIT_ACTIVATION=-1",
        {"start_output": 0.5, "start_activation": -1},
    ),
    ("neuron", "ProtectBias ProtectExistence", {"protect_value": True, "protect_existence": True}),
    ("neuron", "Protected ProtectBias", {"protected": True, "protect_value": True}),
    ("neuron", "ProtectBiasExistence", {"protect_bias_existence": True}),
    ("neuron", "ProtectTransferFunction", {"protect_transfer": True}),
    ("neuron", "ProtectActivationFunction", {"protect_activation": True}),
    ("neuron", "NoSynapseSource NoSynapseTarget", {"no_outgoing": True, "no_incoming": True}),
    ("neuron", "ProtectSynapses", {"no_outgoing": True}),
    ("neuron", "MaxNumberOfInSynapses=2", {"max_incoming": 2}),
    ("neuron", "MaxNumberOfOutSynapses=3", {"max_outgoing": 3}),
    ("neuron", "InitConnectionProportion=0.3", {"new": 0.3}),
    ("neuron", "MinBias=-1 MaxBias=%50", {"min": -1, "max": Percent(50)}),
    ("neuron", "ChangeProbability=$rate", {"change_probability": 0.25}),
    ("neuron", "ChangeDeviation=2", {"ChangeDeviation": "2"}),
    ("neuron", "EQ_VAR=a EQ=Math.sin(b)", {"variable": "a", "equation": "sin(b)"}),
    ("neuron", "_CreationDate=4 Layer=a,b", {"born": 4, "layers": ("a", "b")}),
    ("neuron", "_LOCATION=1.5,-2,0", {"position": (1.5, -2)}),
    ("neuron", "Location=(35,15,0.0)", {"position": (35, 15)}),
    ("neuron", "hidden level=3 onn=1 !Protected -Flip", {}),
    ("synapse", "Protected ProtectExistence", {"protected": True, "protect_existence": True}),
    ("synapse", "ProtectStrength NoSynapseTarget", {"protect_value": True, "no_incoming": True}),
    ("synapse", "ProtectSynapseFunction NoSynapseSource", {"protect_model": True, "negated": True}),
    ("synapse", "MinStrength=50% MaxStrength=2", {"min": Percent(50), "max": 2}),
    (
        "synapse",
        "ChangeProbability=0 ChangeDeviation=1",
        {"change_probability": 0, "change_deviation": 1},
    ),
    ("synapse", "TYPE_OUTPUT _LOCATION=1,2,0", {"TYPE_OUTPUT": "", "_LOCATION": "1,2,0"}),
    ("module", "Protected", CLOSED),
    ("module", "ProtectNeurons NO_MODULE_REPLACEMENT", CLOSED),
    ("module", "ProtectNeurons", {"protect_neurons": True}),
    ("module", "NO_MODULE_REPLACEMENT", {"no_replacement": True}),
    (
        "module",
        "MaxNumberOfNeurons=4 MaxNumberOfSubModules=1",
        {"max_neurons": 4, "max_modules": 1},
    ),
    (
        "module",
        "MODULE_TYPE=a MODULE_COMPATIBLE_TYPES=b,c",
        {"types": ("a",), "compatible": ("b", "c")},
    ),
    ("module", "MODULE_SUPPORTED_TYPES=a,b", {"submodule_types": ("a", "b")}),
    ("module", "MODULE_SUPPORTED_TYPES=any", {}),
    ("module", "_MODULE_SIZE=3,4 Accelboard=ABML", {"size": (3, 4), "board": "ABML"}),
    ("module", "LocationSize=(3,4) FLIP_ACTIVITY", {"size": (3, 4), "FLIP_ACTIVITY": ""}),
    ("group", "+Layer=a Protected", {"layers": ("a",), "essential": ("layers",), "Protected": ""}),
]


def file_with(kind: str, props: str) -> str:
    given = {kind: dict(prop.partition("=")[::2] for prop in props.split())}
    return onn(
        neuron(1, synapse(2, 1, props=given.get("synapse")), props=given.get("neuron")),
        module(3, [1], props=given.get("module")),
        module(4, [1], props=given.get("group"), tag="group"),
        props={"rate": "0.25", **given.get("network", {})},
    )


def written_props(net: icone.Network, id: int) -> Texts:
    node = fromstring(write_onn(net)).find(f".//*[@id='{id}']")
    assert node is not None
    return {prop.attrib["name"]: prop.attrib["value"] for prop in node.findall("properties/prop")}


@pytest.mark.parametrize(("kind", "props", "meant"), CASES)
def test_both_directions(kind: str, props: str, meant: dict[str, Any]) -> None:
    def said(net: icone.Network) -> dict[str, Any]:
        element = net.element(IDS[kind])
        fields = {name: value for name, value in element._asdict().items() if name in meant}
        return fields | {name: value for name, value in element.tags.items() if name != "onn"}

    net = read(file_with(kind, props))
    assert said(net) == meant
    net.set(IDS[kind], onn=None)
    assert said(exported(net)) == meant


def test_the_cases_cover_the_table() -> None:
    tried = {prop.partition("=")[0].lstrip("+") for _, props, _ in CASES for prop in props.split()}
    of_networks = {"MODULE_PERMITTED_PATHWAYS", "HideLayers", "_Bookmarks", "_Viewport"}
    assert {name for _, name in ROW_OF_PROP} - tried == of_networks


@pytest.mark.parametrize(
    ("props", "edit", "written"),
    [
        ("FAST=5,1", {"level": 6}, {"ODN": "6"}),
        ("FAST=5,1", {"level": None}, {}),
        ("FAST=5", {"essential": ["level"]}, {"+ODN": "5"}),
        ("Location=(1,2,0)", {"position": (3, 4)}, {"_LOCATION": "3,4,0"}),
        ("MinBias=$rate", {"min": "5%"}, {"MinBias": "5%"}),
        ("MODULE_INPUT MODULE_EXTENDED_INTERFACE", {"input_depth": 2}, {"MODULE_INPUT": "1"}),
    ],
)
def test_an_edit_wins_over_the_file(props: str, edit: dict[str, Any], written: Texts) -> None:
    net = read(file_with("neuron", props))
    net.set(1, **edit)
    assert written_props(net, 1) == written


@pytest.mark.parametrize(
    ("props", "named"),
    [
        ("TYPE_INPUT TYPE_OUTPUT", "both a sensor and a motor"),
        ("ODN=soon", "ODN: 'soon'"),
        ("ODN=1,0", "level_span"),
        ("MODULE_INPUT=-4", "MODULE_INPUT"),
        ("MinBias=$none", "no tag 'none'"),
        ("_LOCATION=1", "_LOCATION"),
        ("EQ=a^2", "exclusive or"),
        ("EQ=a--1", "changes a variable"),
        ("EQ=Math.random()", "random"),
        ("EQ=__import__('os')", "__import__"),
        ("EQ=a>0?1:0", "cannot read the equation"),
    ],
)
def test_unreadable_values_are_refused(props: str, named: str) -> None:
    assert named in refusal(file_with("neuron", props))


def test_a_tag_that_only_nerd_obeys_is_kept_and_named() -> None:
    with pytest.warns(UserWarning, match="NeuronSourceExcludeList is kept but has no effect"):
        read(file_with("neuron", "NeuronSourceExcludeList=1"))


def test_positions_count_from_the_module_around() -> None:
    net = read(
        onn(
            neuron(1, props={"_LOCATION": "-2990.22,0.76293,0"}),
            module(2, [1], props={"_LOCATION": "-3000.1,-4000,0"}),
            module(3, [], inner=(2,), props={"_LOCATION": "-3100.1,-4200,0"}),
        )
    )
    assert (net.neurons[1].position, net.modules[2].position) == ((9.88, 4000.76293), (100, 200))
    net.set(3, position=(0, 0))
    assert written_props(net, 1) == {"_LOCATION": "109.88,4200.76293,0"}


@pytest.mark.parametrize(
    ("own", "added", "levels"),
    [("1", "2,2", (1, 3)), ("1", "5", (1, 1)), ("5", "1", (1, 1)), ("3", "0", (3, 1))],
)
def test_a_synapse_adds_its_levels(own: str, added: str, levels: tuple[int, int]) -> None:
    text = onn(neuron(1, synapse(2, 1, props={"+FAST": added}), props={"ODN": own}))
    net = read_onn(text.encode())
    for each in (net, exported(net)):
        assert (each.neurons[1].tags["level"], each.neurons[1].tags.get("level_span", 1)) == levels
    net.set(1, level=9)
    assert exported(net).neurons[1].tags["level"] == 9


@pytest.mark.parametrize(
    ("pathways", "open"), [("3,4", [(1, 2)]), ("4,3|4,77", [(2, 1)]), ("", [])]
)
def test_pathways(pathways: str, open: list[tuple[int, int]]) -> None:
    visible = {"MODULE_INPUT": "", "MODULE_OUTPUT": ""}
    parts = neuron(1, props=visible), neuron(2, props=visible), module(3, [1]), module(4, [2])
    net = read(onn(*parts, props={"MODULE_PERMITTED_PATHWAYS": pathways}))
    assert [slot for slot in [(1, 2), (2, 1)] if may_connect(net, *slot) == 1] == open


def test_pathways_between_types_and_lists_become_pairs_of_modules() -> None:
    net = icone.Network()
    a, b, c = (net.add_module(name, types="leg" if name != "c" else "head") for name in "abc")
    net.allow("type:leg", "c")
    net.allow("c", ["a", "b"])
    assert [row[:2] for row in exported(net).tags["pathways"]] == [(a, c), (b, c), (c, a), (c, b)]
    net.forbid("a", "b")
    with pytest.warns(UserWarning, match="only allow pathways"):
        assert "pathways" not in exported(net).tags


def test_inherited_tags_are_written_on_each_element() -> None:
    net = icone.Network()
    net.add_module("leg", protect_value=True, change_probability=0.5)
    inside, own = net.add_neuron("leg/a"), net.add_neuron("leg/b", change_probability=0.1)
    link = net.connect(inside, own)
    assert written_props(net, inside) == {"ProtectBias": "", "ChangeProbability": "0.5"}
    assert written_props(net, own) == {"ProtectBias": "", "ChangeProbability": "0.1"}
    assert written_props(net, link) == {"ProtectStrength": "", "ChangeProbability": "0.5"}


def test_one_warning_lists_the_tags_that_are_left_out() -> None:
    net = icone.Network()
    id = net.add_neuron("a", kinds="angle", range=(0, 1), TYPE_INPUT=True, score=3)
    with pytest.warns(UserWarning, match="kinds.*range.*TYPE_INPUT") as caught:
        assert written_props(net, id) == {"score": "3"}
    assert len(caught) == 1


@pytest.mark.parametrize("tag", ["hidden", "hidden_bias", "body"])
def test_a_tag_that_changes_the_behaviour_is_an_error(tag: str) -> None:
    net = icone.Network()
    net.add_neuron("a", **{tag: True})
    with pytest.raises(icone.IconeError, match=f"neuron 'a'.* {tag}"):
        write_onn(net)


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("-a ** 2 + pi", "-Math.pow(a, 2) + Math.PI"),
        ("--a % 3 - -e", "- -a % 3 - -e"),
        ("max(abs(a), e) * 2", "Math.max(Math.abs(a), e) * 2"),
        ("2 * tanh(a + 1)", "2 * (1 - 2 / (Math.exp(2 * (a + 1)) + 1))"),
    ],
)
def test_equations_keep_their_value(text: str, script: str) -> None:
    assert write_equation(text, {"a", "e"}) == script
    known = {"a": -0.7, "e": 0.2, "pi": math.pi}
    ours, theirs = (
        f(*map(known.get, f.names)) for f in map(expression, [text, read_equation(script)])
    )
    assert theirs == pytest.approx(ours, abs=1e-15)

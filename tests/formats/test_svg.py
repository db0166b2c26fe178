import re
from xml.etree import ElementTree

import pytest

import icone
from icone.constraints import Clone, WeightRange
from icone.formats.svg import write_svg
from icone.network.elements import Attachment
from icone.network.unknown import UnknownConstraint, UnknownTransfer
from icone.testing import sample_network


class Drawing:
    def __init__(self, net):
        self.root = ElementTree.fromstring(write_svg(net))
        titled = [(e.findtext("{*}title"), e) for e in self.root.iterfind(".//{*}title/..")]
        self.elements = {title.split("\n")[0]: element for title, element in titled}

    def classes(self, name):
        return set(self.elements[name].get("class").split())

    def texts(self, style):
        texts = self.root.iterfind(".//{*}text")
        return [text.text for text in texts if style in text.get("class").split()]

    def is_locked(self, name):
        return self.elements[name].find("{*}path[@class='lock']") is not None


@pytest.fixture
def net():
    net = sample_network(density=0)
    net.constrain("b", Clone("a"))
    net.connect("a/sensor", "a/motor", -4.0)
    net.connect("a/in0", "a/out0", 0.25)
    return net


def test_every_element_is_drawn_inside_the_picture(tmp_path):
    net = sample_network(density=0.3)
    icone.save(net, tmp_path / "net.svg")
    assert (tmp_path / "net.svg").read_text(encoding="utf-8") == write_svg(net)
    drawing = Drawing(net)
    assert drawing.elements.keys() == set(
        map(net.label, [*net.neurons, *net.synapses, *net.modules])
    )
    origin = complex(
        *map(float, re.findall(r"[-\d.]+", drawing.root.find("{*}g").get("transform")))
    )
    for id in net.neurons:
        x, y = map(float, re.findall(r"[-\d.]+", drawing.elements[net.label(id)].get("transform")))
        assert 15 < origin.real + x < float(drawing.root.get("width")) - 15
        assert 15 < origin.imag + y < float(drawing.root.get("height")) - 15


def test_sign_magnitude_and_freedom_show(net):
    drawing = Drawing(net)
    assert drawing.classes("a/sensor->a/motor") == {"synapse", "negative"}
    assert drawing.classes("b/in0->b/out0") == {"synapse", "positive", "dependent"}
    assert drawing.classes("b/sensor") == {"neuron", "sensor", "dependent"}
    strong, weak = (
        float(drawing.elements[name].find("{*}path").get("stroke-width"))
        for name in ("a/sensor->a/motor", "a/in0->a/out0")
    )
    assert strong > 2 * weak
    assert sorted(drawing.texts("weight")) == ["0.25", "0.25", "−4.00", "−4.00"]
    assert "Clone on b" in drawing.elements["b/in0->b/out0"].findtext("{*}title")
    assert drawing.texts("caption") == ["Clone(a)"]


def test_small_copies_have_no_numbers(net):
    net.constrain(["c", "d"], Clone("a"))
    assert sorted(Drawing(net).texts("weight")) == ["0.25", "−4.00"]


def test_no_bias_differs_from_a_bias_of_zero(net):
    assert Drawing(net).texts("bias") == []
    net.set("c/motor", bias=0.0)
    assert "0" in Drawing(net).texts("bias")


def test_protected_hidden_and_disabled_elements_show_and_are_explained(net):
    states = {"protected", "hidden", "disabled"}
    assert not states & set(Drawing(net).texts("note"))
    net.connect("c/in0", "c/out0", protected=True)
    net.connect("c/in1", "c/out0", enabled=False)
    net.add_neuron("c/spare", hidden=True)
    net.connect("c/spare", "c/out1")
    drawing = Drawing(net)
    assert [name for name in drawing.elements if drawing.is_locked(name)] == ["c/in0->c/out0"]
    assert "disabled" in drawing.classes("c/in1->c/out0")
    assert "hidden" in drawing.classes("c/spare") & drawing.classes("c/spare->c/out1")
    assert states <= set(drawing.texts("note"))


def test_a_higher_order_synapse_ends_on_its_target(net):
    net.connect("c/in0", "c/in0")
    net.connect("c/in1", "c/in0->c/in0")
    elements = Drawing(net).elements
    knot = elements["c/in0->c/in0"].find("{*}circle")
    tip = elements["c/in1->(c/in0->c/in0)"].find("{*}polygon").get("points").split()[0]
    expected = [float(knot.get("cx")), float(knot.get("cy"))]
    assert list(map(float, tip.split(","))) == pytest.approx(expected, abs=3)


def test_a_user_s_text_stays_text():
    net = icone.Network()
    net.add_module('"><g>', note="</title>&")
    net.add_neuron("<script>")
    net.add_neuron("a\x00\x1b\uffff")
    drawing = Drawing(net)
    assert drawing.root.find(".//{*}script") is None
    assert drawing.texts("name") == ["<script>", r"a\x00\x1b\uffff"]
    assert drawing.texts("title") == ['"><g>']


def test_a_conflict_is_drawn_and_named(net):
    for module, bounds in ("a", (1, 2)), ("b", (3, 4)):
        net.put(Attachment(net.new_id(), net.module(module).id, WeightRange(*bounds)))
    assert "does not resolve. WeightRange on a" in " ".join(Drawing(net).texts("note"))


def test_an_unresolved_network_is_drawn(net):
    net.new_neuron("a/late", net.module("a").id)
    net.new_neuron("b/surplus", net.module("b").id)
    net.delete(net.neuron("a/in0").id)
    assert {"a/late", "b/surplus", "b/in0"} <= Drawing(net).elements.keys()


def test_unknown_classes_are_drawn_by_name(net):
    net.put(
        Attachment(net.new_id(), net.module("c").id, UnknownConstraint(data={"type": "user:My"}))
    )
    net.edit(net.neuron("c/in0").id, transfer=UnknownTransfer(data={"type": "user:Odd"}))
    drawing = Drawing(net)
    assert "My" in drawing.texts("caption")
    assert "Odd" in drawing.elements["c/in0"].findtext("{*}title")


def test_extremes_give_finite_coordinates(net):
    assert Drawing(icone.Network()).elements == {}
    net.connect("c/in0", "c/in1", 1e308)
    net.connect("c/in1", "d/in1", 1e-300)
    net.set(["c", "d"], position=(0, 0), size=(0, 0))
    net.set(["c/in1", "d/in1"], position=(5, 5))
    assert not re.search(r"\b(nan|inf)\b", write_svg(net))

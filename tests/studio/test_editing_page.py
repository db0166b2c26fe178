"""Editing by mouse and keyboard, in a few long scenarios."""

import pytest
from playwright.sync_api import expect

import icone
from icone.constraints import Clone

SCRIPT = "<script>alert(1)</script>"


def fill(scope, label, text):
    scope.get_by_label(label, exact=True).fill(text)
    scope.get_by_label(label, exact=True).press("Enter")


def answer_dialog(page, label, text):
    fill(page.get_by_role("dialog"), label, text)
    expect(page.get_by_role("dialog")).to_have_count(0)


def search(studio, query):
    studio.press("/")
    fill(studio.page, "Search", query)


def test_a_network_is_drawn_from_nothing_and_every_step_undone(studio):
    page = studio.page
    page.goto(studio.server.url)
    page.get_by_role("button", name="New network").click()
    inspect, states = studio.panel("Inspect"), [studio.net]

    def step():
        states.append(studio.net)
        assert states[-1] != states[-2]
        return states[-1]

    for name, place in {"a": (0.2, 0.3), "b": (0.4, 0.35), SCRIPT: (0.35, 0.7)}.items():
        studio.click(place, click_count=2)
        expect(inspect.get_by_label("name")).to_have_value(f"n{max(step().neurons)}")
        fill(inspect, "name", name)
        step()
        assert studio.pixel(name) == pytest.approx(studio.pixel(place), abs=1)
    expect(inspect.get_by_role("heading", level=2)).to_have_text(SCRIPT)
    assert page.locator("body script").count() == 0
    inspect.get_by_label("transfer").select_option("Ramp")
    assert type(step().neuron(SCRIPT).transfer).__name__ == "Ramp"

    studio.connect("a", "b")
    step()
    fill(inspect, "weight", "much")
    expect(page.get_by_role("alert")).to_contain_text("weight cannot be 'much'")
    fill(inspect, "weight", "-2.5")
    assert step().synapse("a->b").weight == -2.5
    studio.click(SCRIPT)
    studio.press("c")
    studio.click("a->b")
    assert step().synapse(f"{SCRIPT}->(a->b)")

    studio.drag("b", (0.45, 0.4))
    step()
    assert studio.pixel("b") == pytest.approx(studio.pixel((0.45, 0.4)), abs=1)
    studio.drag((0.1, 0.2), (0.55, 0.5), holding="Shift")
    assert studio.selection == ["a", "b"]
    studio.press("h")
    step()
    row = studio.pixel("a")
    assert studio.pixel("b")[1] == pytest.approx(row[1], abs=0.1)
    studio.press("g")
    answer_dialog(page, "name", "pair")
    assert len(step().group("pair").neurons) == 2
    studio.press("Enter")
    studio.press("m")
    answer_dialog(page, "name", "inner")
    assert len(step().module("inner").neurons) == 2
    assert studio.pixel("a") == pytest.approx(row, abs=1)

    studio.press("Control+c")
    page.mouse.move(*studio.pixel((0.72, 0.65)))
    studio.press("Control+v")
    assert step().synapse("inner2/a->inner2/b").weight == -2.5
    studio.drag(SCRIPT, (0.33, 0.4))
    assert step().parent(states[-1].neuron(SCRIPT).id) == states[-1].module("inner").id
    studio.click("inner")
    studio.click("inner2", holding="Shift")
    studio.press("m")
    answer_dialog(page, "name", "outer")
    assert len(step().module("outer").modules) == 2
    studio.press("e")
    assert studio.locate("a") is None
    studio.press("e")
    studio.press("Escape")
    studio.press("l")
    assert not any(neuron.position for neuron in step().neurons.values())
    studio.click("inner2", button="right")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    assert len(step().neurons) == 3

    for state in states[-2::-1]:
        studio.press("Control+z")
        assert studio.net == state
    for state in states[1:]:
        studio.press("Control+Shift+z")
        assert studio.net == state


def test_finding_the_way_and_keeping_the_work(studio, tmp_path):
    net = icone.Network()
    for leg in "left", "right":
        net.add_module(leg, inputs=1, outputs=1)
    net.constrain("right", Clone("left"))
    net.connect("left/in0", "left/out0", 3.0, protected=True)
    net.connect("left/out0", "right/in0", 0.5)
    icone.save(net, file := tmp_path / "legs.json")
    studio.open("legs.json")
    page, outline = studio.page, studio.panel("Outline")

    for query, found in {
        "OUT": ["left/out0", "right/out0"],
        "weight<1": ["left/out0->right/in0"],
        "tag:protected": ["left/in0->left/out0"],
        "constraint:clone": ["right", "Clone on right"],
    }.items():
        search(studio, query)
        studio.until("ids => `${studio.state().selection}` === `${ids}`", _ids(net, found))

    start = studio.locate("left/in0")
    page.mouse.move(*start[:2])
    for _ in range(3):
        page.mouse.wheel(0, -150)
    expect(page.get_by_label("Minimap")).to_be_visible()
    near = studio.locate("left/in0")
    assert near[:2] == pytest.approx(start[:2], abs=3)
    assert near[2] > 2 * start[2]
    studio.press("b")
    answer_dialog(page, "name", "close")
    expect(outline.get_by_role("button", name="Remove close")).to_be_visible()
    page.get_by_label("Minimap").click(position={"x": 80, "y": 100})
    assert studio.locate("left/in0")[1] < near[1] - 100
    studio.press("1")
    assert studio.locate("left/in0") == pytest.approx(near, abs=1)
    studio.press("0")
    assert studio.locate("left/in0") == pytest.approx(start, abs=1)
    studio.drag((0.03, 0.5), (0.03, 0.52))
    assert studio.locate("left/in0")[1] > start[1] + 10

    studio.click("right/out0")
    outline.get_by_role("button", name="Put on a layer").click()
    answer_dialog(page, "layers", "spare")
    outline.get_by_label("spare").uncheck()
    assert studio.locate("right/out0") is None
    studio.press("?")
    expect(page.get_by_role("dialog", name="Shortcuts")).to_contain_text("Ctrl+Shift+Z")
    studio.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    studio.press("t")

    edited = studio.net
    page.reload()
    expect(page.get_by_role("button", name="File")).to_contain_text("unsaved")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert studio.net == edited
    assert studio.locate("right/out0") is None

    net.add_neuron("theirs")
    icone.save(net, file)
    for answer, on_disk in ("Cancel", net), ("Save anyway", edited):
        studio.press("Control+s")
        expect(page.get_by_role("dialog")).to_contain_text("legs.json has changed on disk")
        page.get_by_role("button", name=answer).click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert icone.load(file) == on_disk


def _ids(net, labels):
    return [
        element.id
        for label in labels
        for element in net.elements()
        if net.label(element.id) == label
    ]

"""Watch, Dynamics and Library, by mouse and keyboard."""

import math
import re

import pytest
from playwright.sync_api import expect

import icone


@pytest.fixture
def loop(studio, tmp_path):
    """Opens a sensor that feeds a self-exciting neuron in a module, which feeds a motor."""
    net = icone.Network()
    net.add_neuron("eye", role="sensor")
    net.add_neuron("leg", role="motor")
    net.add_module("latch", [net.add_neuron("n", bias=0.0)])
    for source, target, weight in ("eye", "n", 1.0), ("n", "n", 2.0), ("n", "leg", 1.0):
        net.connect(source, target, weight)
    icone.save(net, tmp_path / "loop.json")
    studio.open("loop.json")
    return net


def button(panel, name):
    return panel.get_by_role("button", name=name, exact=True)


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def until_output(studio, id, wanted):
    """Wait until the canvas colours a neuron for this output."""
    near = "([id, wanted]) => Math.abs(studio.live().activations?.get(id) - wanted) < 1e-3"
    studio.until(near, [id, wanted])


def test_the_robot_runs_and_its_task_can_be_changed(studio, tmp_path):
    icone.save(icone.load_experiment("chain-neighbours").networks[0], tmp_path / "mask.json")
    studio.open("mask.json")
    watch = studio.panel("Watch")
    clock, robot = watch.get_by_role("timer"), watch.get_by_role("img", name="Robot")
    watch.get_by_label("Task", exact=True).select_option("built-in:chain-neighbours")
    expect(clock).to_contain_text("Trial 1 · 0.00 s")
    button(watch, "One step (.)").click()
    studio.press(".")
    expect(clock).to_contain_text("0.02 s")

    enter(watch.get_by_label("Plot a neuron or quantity"), "plate3 z")
    expect(watch.get_by_role("figure", name="Plot of m")).to_contain_text(re.compile(r"z0\.\d+m"))

    def picture():
        box = robot.bounding_box()
        return studio.page.screenshot(clip=box | {"y": box["y"] + 80, "height": 120})

    before = picture()
    button(watch, "Orbit").click()
    robot.drag_to(robot, target_position={"x": 30, "y": 200})
    for _ in range(8):
        robot.press("ArrowLeft")
    assert (aside := picture()) != before
    button(watch, "Follow").click()
    assert picture() != aside

    enter(watch.get_by_label("plates", exact=True), "9")
    expect(studio.page.get_by_text("does not fit the task")).to_be_visible()
    expect(watch.get_by_label("plates", exact=True)).to_have_value("10")
    enter(watch.get_by_label("steps", exact=True), "30")
    expect(button(watch, "Reset steps")).to_be_visible()
    watch.get_by_label("Speed", exact=True).select_option("4")
    button(watch, "Play").click()
    expect(clock).to_contain_text(re.compile(r"Trial ([2-9]|\d\d)"))
    button(watch, "Pause").click()
    studio.press(",")
    expect(clock).to_contain_text("0.00 s")


def test_edits_clamps_and_silences_show_while_it_runs(studio, loop):
    watch, leg, high = studio.panel("Watch"), loop.neuron("leg").id, 0.9575
    expect(watch.get_by_role("timer")).to_have_text("Step 0")
    studio.press("p")
    studio.click("eye")
    enter(watch.get_by_label("clamp at"), "1")
    expect(watch.get_by_role("figure")).to_contain_text("eye1.00")
    until_output(studio, leg, math.tanh(0.995))
    button(watch, "Release eye").click()
    until_output(studio, leg, math.tanh(high))

    studio.click("n->leg")
    enter(studio.panel("Inspect").get_by_label("weight", exact=True), "-2")
    until_output(studio, leg, math.tanh(-2 * high))
    button(watch, "Silence").click()
    until_output(studio, leg, 0)
    button(watch, "Silence").click()
    until_output(studio, leg, math.tanh(-2 * high))


def test_the_dynamics_of_a_module(studio, loop):
    panel = studio.panel("Dynamics")
    summary = panel.get_by_role("status")
    studio.click("eye")
    expect(summary).to_contain_text("Hysteresis for a reading of eye from -0.53")
    studio.click("latch")
    expect(summary).to_contain_text("Hysteresis for a bias of n from -0.5")

    plot = panel.get_by_role("img", name="output of n against bias of n")
    width = plot.bounding_box()["width"]
    start, end = ({"x": share * width, "y": 60} for share in (0.75, 0.9))
    plot.drag_to(plot, source_position=start, target_position=end)
    expect(summary).to_contain_text("No hysteresis")
    enter(panel.get_by_label("Vary from"), "-1")
    expect(summary).to_contain_text("Hysteresis for a bias of n from -0.5")

    for tool, says in [
        ("Attractor", "come to rest"),
        ("Return map", "1 step later"),
        ("Periods", "of the map comes to rest"),
        ("Lyapunov sweep", "gives chaos"),
        ("Lyapunov", "-1.794 per step"),
    ]:
        button(panel, tool).click()
        expect(summary).to_contain_text(says)
    studio.click("n->n")
    enter(studio.panel("Inspect").get_by_label("weight", exact=True), "0.5")
    expect(summary).to_contain_text("-0.693 per step")
    studio.click("leg")
    expect(panel.get_by_label("Run")).to_have_value("0")


def test_modules_are_dragged_in_and_saved(studio, loop, tmp_path):
    library = studio.panel("Library")
    library.get_by_label("Search the library").fill("sine waves")
    card = library.get_by_role("listitem")
    expect(card.get_by_role("img", name="2 neurons")).to_be_visible()
    card.drag_to(studio.canvas, target_position={"x": 90, "y": 300})
    studio.until("studio.state().selection.length")
    assert studio.selection == ["oscillator"]
    assert len(studio.net.constraints) == 1

    studio.click("n")
    button(library, "Save the selection as a module").click()
    dialog = studio.page.get_by_role("dialog")
    dialog.get_by_label("description").fill("<b>Holds</b> a bit")
    enter(dialog.get_by_label("name"), "bit")
    expect(dialog).to_have_count(0)
    library.get_by_label("Search the library").fill("<b>")
    expect(card).to_contain_text("<b>Holds</b> a bit")
    assert len(icone.Library(tmp_path / "library")["bit"].synapses) == 1
    studio.click("latch")
    button(library, "Insert bit into latch").press("Enter")
    net = studio.net
    assert net.parent(net.module("latch/bit").id) == net.module("latch").id

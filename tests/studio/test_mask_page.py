"""Constraining by mouse and keyboard."""

from functools import partial

import pytest
from command_line import icone_json
from playwright.sync_api import expect

import icone
from icone.network.tags import write_tags

DRAWING = "document.querySelector('canvas.sheet').toDataURL()"
ROLLING = """
import icone
from icone.zoo.experiments.chain_neighbours import task

experiment = icone.Experiment(task, icone.load("ring.json"), population=6)
"""
LEGS = '''
import icone
from icone.network import Constraint, NeuronRef
from icone.zoo.experiments.double_pole import task

class Tether(Constraint):
    """Keeps a bias small."""

    neuron: NeuronRef
    most: float = 1.0

    def declare(self, scope, rules):
        rules.limit(self.neuron, -self.most, self.most)

net = icone.Network.for_task(task)
for leg in "left", "right":
    net.add_module(leg, inputs=1, outputs=1)
experiment = icone.Experiment(task, net)
'''


def meaning(net):
    """A mask without its ids."""
    return {
        "neurons": {
            n.name: (net.label(net.parent(n.id)), *n[2:8], write_tags(n.tags))
            for n in net.neurons.values()
        },
        "synapses": {net.label(s.id): s[3:] for s in net.synapses.values()},
        "constraints": [
            (net.label(id), a.constraint.renumbered(net.label)) for id, a in net.constraints.items()
        ],
        "pathways": [(net.label(a), net.label(b), p) for a, b, p in net.tags["pathways"]],
    }


def test_the_mask_of_chain_neighbours_is_built_in_30_actions_and_evolves(studio, tmp_path):
    studio.open("bare:built-in:chain-neighbours")
    page = studio.page
    assert not studio.net.modules

    def press(keys):
        return partial(studio.press, keys)

    def fill(label, text):
        return partial(page.get_by_label(label, exact=True).fill, text)

    def click(name, role="button"):
        return page.get_by_role(role, name=name, exact=True).click

    def tag(name, selected):
        def choose():
            expect(page.get_by_role("heading", name=selected)).to_be_visible()
            page.get_by_label("Add a tag").select_option(name)

        return choose

    def pick_master():
        expect(page.get_by_role("status")).to_contain_text("Click the master")
        studio.click("plate0")

    neighbours = enumerate(["plate1", "plate1", "plate9", "plate9"])
    actions = [
        *(press("Control+a"), press("m"), fill("inputs", "4"), fill("outputs", "4"), click("Make")),
        *(press("k"), click("Clone"), pick_master, click("Apply")),
        *(press("k"), click("RingSymmetry"), fill("reach", "1"), press("Enter")),
        click("Forbid among"),
        *(partial(studio.connect, f"plate0/out{i}", f"{plate}/in{i}") for i, plate in neighbours),
        click("Inspect", "tab"),
        *(press("/"), fill("Search", "plate0/out*->*"), press("Enter")),
        tag("protect_existence", "4 synapses"),
        *(partial(studio.click, "plate0"), press("Enter"), tag("new", "11 neurons")),
        *(press("Control+s"), fill("file", "ring"), press("Enter")),
    ]
    assert len(actions) <= 30
    for action in actions:
        action()
        page.evaluate("studio.settled()")
    expect(page.get_by_role("status")).to_contain_text('icone.load("ring.json")')
    built_in = icone.load_experiment("chain-neighbours").networks[0]
    assert meaning(icone.load(tmp_path / "ring.json")) == meaning(built_in)

    (tmp_path / "roll.py").write_text(ROLLING)
    options = "--generations", 2, "--workers", 1, "--set", "steps=50"
    assert icone_json("run", "roll.py", *options, cwd=tmp_path)["generations"] == 2


def test_constraints_take_effect_explain_themselves_and_conflict(studio, tmp_path):
    (tmp_path / "legs.py").write_text(LEGS)
    page = studio.page
    page.goto(studio.server.url)
    page.get_by_role("button", name="legs.py", exact=True).click()
    expect(page.get_by_role("dialog", name="Run this code?")).to_be_visible()
    assert not studio.server.desk.documents
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    def constrain(owner, kind, pick=None, **values):
        studio.click(owner)
        studio.press("k")
        page.get_by_role("button", name=kind, exact=True).click()
        if pick:
            expect(page.get_by_role("status")).to_contain_text("Click the")
            studio.click(pick)
        for name, text in values.items():
            page.get_by_label(name, exact=True).fill(text)
        page.get_by_role("button", name="Apply").click()

    def set_field(element, name, text):
        inspect = studio.panel("Inspect")
        studio.click(element)
        expect(inspect.get_by_role("heading", level=2)).to_have_text(element)
        inspect.get_by_label(name, exact=True).fill(text)
        studio.press("Enter")
        return inspect

    constrain("right", "Mirror", pick="left")
    studio.connect("left/in0", "left/out0")
    inspect = set_field("left/in0->left/out0", "weight", "0.25")
    assert studio.net.synapse("right/in0->right/out0").weight == 0.25
    expect(inspect).to_contain_text("The weight is free to evolve")
    expect(page.get_by_role("contentinfo")).to_contain_text("Free: 1 weight, 0 biases")
    studio.click("right/in0->right/out0")
    expect(inspect).to_contain_text("The weight equals that of left/in0->left/out0")
    inspect.get_by_role("button", name="Mirror on right").click()
    inspect.get_by_label("weights").select_option("opposite")
    assert studio.net.synapse("right/in0->right/out0").weight == -0.25

    # A neuron that is dragged in a mirror image stays under the pointer, and its master follows.
    before = studio.pixel("left/out0"), studio.pixel("right/out0")
    page.mouse.move(*before[1])
    page.mouse.down()
    page.mouse.move(before[1][0] + 30, before[1][1], steps=2)
    page.mouse.up()
    assert studio.pixel("right/out0")[0] == pytest.approx(before[1][0] + 30, abs=1)
    assert studio.pixel("left/out0")[0] == pytest.approx(before[0][0] - 30, abs=1)

    constrain("left", "Tether", pick="left/out0", most="0.5")
    set_field("left/out0", "bias", "0.1")
    expect(inspect).to_contain_text("Kept from -0.5 to 0.5 by Tether on left")
    untouched = studio.net
    constrain("right", "BiasRange", min="2", max="3")
    expect(page.get_by_role("alert")).to_contain_text("Tether on left, BiasRange on right")
    marked = page.evaluate("studio.state().notice.elements")
    assert {"right/out0", "Tether on left"} <= set(map(untouched.label, marked))
    assert studio.net == untouched
    page.get_by_role("button", name="Cancel").click()

    mask = studio.panel("Mask")
    expect(mask.get_by_role("row", name="free biases")).to_have_text("free biases135")
    studio.click("left")
    mask.get_by_role("button", name="Forbid to").click()
    studio.click("right")
    expect(mask.get_by_label("Pathways")).to_be_checked()
    studio.click("left/out0")
    for lens in "Only what is free", "The maximal network":
        before = page.evaluate(f"studio.settled().then(() => {DRAWING})")
        mask.get_by_label(lens).check()
        studio.until(f"before => {DRAWING} !== before", before)
    mask.get_by_label("Where a neuron may connect").check()
    page.mouse.move(*studio.pixel("right/in0"))
    expect(page.get_by_role("tooltip")).to_contain_text("to here: its pathway is forbidden")

"""Arranging, framing and undoing a mask's parts, by mouse and keyboard."""

import pytest
from playwright.sync_api import expect

import icone


def test_parts_are_arranged_framed_and_taken_apart(studio, tmp_path):
    net = icone.Network()
    net.add_module("box", inputs=2, outputs=1, position=(0, 0))
    for name, x in ("a", 500), ("b", 560), ("c", 800):
        net.add_neuron(name, position=(x, 300))
    net.add_neuron("d", position=(800, 0), layers=["spare"])
    net.set_tags({"hidden_layers": ("spare",)})
    icone.save(net, tmp_path / "parts.onn")
    studio.open("parts.onn")
    page = studio.page

    assert studio.locate("d") is None
    page.get_by_role("button", name="1 layer hidden").click()
    page.get_by_label("spare").check()
    assert studio.locate("d")
    studio.panel("Library")

    studio.click("a")
    for name in "bc":
        studio.click(name, holding="Shift")
    studio.press("Shift+H")
    studio.press("ArrowDown")
    studio.until("studio.state().elements.get(studio.state().selection[0]).y > 300")
    assert studio.net.neuron("b").position == (650, 310)
    studio.click("a")
    studio.press("F2")
    page.get_by_role("dialog").get_by_label("name").fill("first")
    studio.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    studio.press("Control+x")
    studio.until("studio.state().document.undo === 'Delete'")
    page.mouse.move(*studio.pixel((0.5, 0.8)))
    studio.press("Control+v")
    assert studio.pixel("first") == pytest.approx(studio.pixel((0.5, 0.8)), abs=1)

    # What is framed stays clear of the tools, also when a panel takes half of the room.
    studio.click("box")
    studio.press("f")
    studio.panel("Watch")
    expect(page.get_by_role("timer")).to_be_visible()
    tools, stage = page.get_by_role("toolbar").bounding_box(), studio.canvas.bounding_box()
    _, y, width = studio.locate("box/in0")
    assert y - width / 2 - 20 > tools["y"] + tools["height"]
    assert studio.pixel("box/out0")[1] + width < stage["y"] + stage["height"]
    studio.press("-")
    assert studio.locate("box/in0")[2] == pytest.approx(width / 1.4)

    studio.press("k")
    expect(page.get_by_role("button", name="FeedForward")).to_be_visible()
    page.keyboard.type("feed\n")
    page.get_by_role("button", name="Apply").click()
    mask = studio.panel("Mask")
    mask.get_by_role("button", name="Allow among").click()
    expect(mask).to_contain_text("within box")
    mask.get_by_role("button", name="Remove the pathway").click()
    assert not studio.net.tags.get("pathways")
    mask.get_by_role("button", name="FeedForward").click()
    studio.press("Delete")
    assert not studio.net.constraints

    studio.click("box")
    studio.press("Shift+M")
    assert not studio.net.modules
    page.get_by_role("button", name="File").click()
    page.get_by_role("button", name="Revert").click()
    expect(page.get_by_role("button", name="1 layer hidden")).to_be_visible()
    assert studio.net == icone.load(tmp_path / "parts.onn")

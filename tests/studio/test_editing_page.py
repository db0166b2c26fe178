from playwright.sync_api import expect


def test_a_clicked_neuron_is_inspected(studio):
    studio.open("built-in:chain-neighbours")
    studio.click("plate0/in0")
    expect(studio.panel("Inspect")).to_contain_text("plate0/in0")

"""Saving, drafts, and networks that break their mask."""

import pytest

import icone
from icone.constraints import BiasRange, EnforcePath
from icone.errors import IconeError
from icone.network.elements import Attachment
from icone.studio.desk import Desk
from icone.studio.sources import NeedsConsent
from icone.studio.workspace import Workspace


def with_neurons(*names):
    net = icone.Network()
    for name in names:
        net.add_neuron(name, bias=0.5)
    return net


def add(document, name):
    with document.editing("Add") as net:
        net.add_neuron(name)


def test_a_draft_outlives_the_server_and_still_notices_a_change_on_disk(tmp_path):
    icone.save(with_neurons("a"), file := tmp_path / "net.json")
    first = Desk(Workspace(tmp_path))
    add(first.open("net.json"), "mine")
    first.drafts.flush()
    icone.save(with_neurons("a", "theirs"), file)

    desk = Desk(Workspace(tmp_path))
    assert list(desk.drafts.listed()) == ["net.json"]
    document = desk.open("net.json")
    assert document.net.find("mine")
    with pytest.raises(NeedsConsent, match="has changed on disk"):
        desk.save(document, "net.json")
    desk.revert(document)
    assert document.net == icone.load(file)
    document.undo()
    desk.save(document, "./other.json")
    desk.drafts.flush()
    assert (document.key, document.unsaved) == ("other.json", False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["net.json", "other.json"]
    with pytest.raises(NeedsConsent, match=r"net\.json exists"):
        desk.save(document, "net.json")
    assert icone.load(file).find("theirs")


def test_saving_asks_before_a_format_drops_something(api, tmp_path):
    api.open("new:1")
    assert api.post("documents/save", json={"key": "net.onn"}).is_success
    api.params, before = {"document": "net.onn"}, (tmp_path / "net.onn").read_bytes()
    api.post("layout/bookmark", json={"name": "all", "view": [0, 0, 1, 1]})
    answer = api.post("documents/save", json={"key": "net.onn"}).json()
    assert answer["consent"]
    assert "lacks: the names of bookmarks" in answer["message"]
    assert (tmp_path / "net.onn").read_bytes() == before


def test_a_draft_that_cannot_be_written_is_told_of(tmp_path):
    (tmp_path / ".icone-drafts").touch()
    desk = Desk(Workspace(tmp_path))
    add(document := desk.open("new:1"), "mine")
    with pytest.warns(UserWarning, match="ends with the studio"):
        desk.drafts.flush()
    assert document.update()["document"]["keeps_draft"] is False


def test_a_draft_opens_when_its_file_is_gone(tmp_path):
    icone.save(with_neurons("a"), tmp_path / "net.json")
    first = Desk(Workspace(tmp_path))
    add(document := first.open("net.json"), "mine")
    first.drafts.flush()
    (tmp_path / "net.json").unlink()
    assert Desk(Workspace(tmp_path)).open("net.json").net == document.net


def test_a_changed_file_is_read_anew_unless_there_is_unsaved_work(tmp_path):
    desk, file = Desk(Workspace(tmp_path)), tmp_path / "net.json"
    for name in "a", "b":
        icone.save(with_neurons(name), file)
        assert desk.open("net.json").net.find(name)
    add(desk.open("net.json"), "mine")
    icone.save(with_neurons("c"), file)
    assert desk.open("net.json").net.find("mine")
    with pytest.raises(IconeError, match="is open with unsaved work"):
        desk.save(desk.open("new:1"), "net.json", overwrite=True)


def test_a_mask_with_two_conflicts_is_mended_step_by_step(api, tmp_path):
    net = with_neurons("a")
    group = net.add_group("all", "a")
    ids = [
        net.put(Attachment(net.new_id(), group, BiasRange(min=n, max=n), f"r{n}")) for n in range(3)
    ]
    icone.save(net, tmp_path / "net.json")
    problem = api.open("net.json")["document"]["problem"]
    assert problem["error"]
    assert {net.neuron("a").id, *ids[:2]} <= set(problem["elements"])
    assert api.post("inspect", json={"ids": [net.neuron("a").id]}).is_success
    states = [api.post("elements/remove", json={"ids": [id]}).json()["document"] for id in ids[:2]]
    assert [bool(state["problem"]) for state in states] == [True, False]
    assert api.post("documents/undo").json()["document"]["problem"] == states[0]["problem"]


def test_an_unmet_passive_constraint_is_shown_and_not_refused(api, tmp_path):
    net = with_neurons("a", "b")
    net.constrain("a", EnforcePath(targets="b"))
    icone.save(net, tmp_path / "net.json")
    assert api.open("net.json")["document"]["problem"]["error"] is False
    update = api.post("elements/synapse", json={"source": 1, "target": 2}).json()
    assert update["document"]["problem"] is None
    assert [view["name"] for view in update["changed"] if view["kind"] == "synapse"] == ["a->b"]


def test_classes_that_no_code_defines_are_shown_as_data(api, tmp_path):
    net = with_neurons("a")
    id = net.constrain("a", BiasRange(min=0, max=1))
    icone.save(net, file := tmp_path / "net.json")
    file.write_text(file.read_text().replace('"BiasRange"', '"user:Absent"'))
    assert "Absent is not defined" in api.open("net.json")["document"]["problem"]["text"]
    assert api.post("inspect", json={"ids": [id]}).json()["fields"] == []
    assert api.post("elements/remove", json={"ids": [id]}).json()["document"]["problem"] is None

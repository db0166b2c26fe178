import subprocess
import sys

import pytest

from icone.errors import IconeError
from icone.network import Network
from icone.zoo.library import Library


@pytest.fixture(autouse=True)
def no_shared_folder(monkeypatch):
    monkeypatch.delenv("ICONE_LIBRARY", raising=False)


def reflex(weight=2.0):
    net = Network()
    net.connect(
        net.add_neuron("touch", role="sensor"), net.add_neuron("lift", role="motor"), weight
    )
    return net


def test_the_built_in_modules_are_described_and_fresh():
    library = Library()
    assert len(library) == len(set(map(library.description, library))) >= 12
    library["and"].remove("and/a")
    assert library["and"].neuron("and/a")
    assert library.get("nand") is None
    assert "nand" not in library
    with pytest.raises(IconeError, match=r"^unknown library module 'nand'; valid: and, "):
        library["nand"]
    with pytest.raises(IconeError, match="unknown library module"):
        library.description("nand")


def test_listing_builds_nothing():
    code = (
        "import sys; from icone.zoo.library import Library; library = Library();"
        "[library.description(name) for name in library];"
        "assert not {'numpy', 'pydantic'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_colleague_finds_what_was_saved(tmp_path, monkeypatch):
    folder = tmp_path / "group"
    early = Library(folder)
    assert list(early) == list(Library())
    file = Library(folder).save(reflex(), "reflex", description="Lifts at a touch.")
    assert list(folder.iterdir()) == [file] == [folder / "reflex.json"]
    monkeypatch.setenv("ICONE_LIBRARY", str(folder))
    for library in (early, Library()):
        assert list(library)[-1] == "reflex"
        assert library.description("reflex") == "Lifts at a touch."
    net = Network()
    net.insert(early["reflex"], "leg")
    assert (net.neuron("leg/touch").input_depth, net.neuron("leg/lift").output_depth) == (1, 1)
    assert net.synapse("leg/touch->leg/lift").weight == 2


def test_one_module_of_a_network_is_saved_with_its_constraints(tmp_path):
    library, net = Library(tmp_path), reflex()
    net.insert(library["low_pass"], "smooth")
    library.save(net, "mine", "smooth")
    module = library["mine"]
    weight = module.synapse("mine/in->mine/out").weight
    module.set("mine/time_constant", bias=20)
    assert module.synapse("mine/in->mine/out").weight < 0.6 * weight
    assert len(module.neurons) == 3


@pytest.mark.parametrize("name", ["reflex", "and"])
def test_only_overwrite_replaces_a_module(tmp_path, name):
    library = Library(tmp_path)
    library.save(reflex(), "reflex")
    with pytest.raises(IconeError, match="overwrite=True"):
        library.save(reflex(3), name)
    assert {synapse.weight for synapse in library[name].synapses.values()} == {2}
    library.save(reflex(3), name, overwrite=True)
    assert {synapse.weight for synapse in library[name].synapses.values()} == {3}


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "", ".hidden", "..", "a\n", "a" * 101])
def test_a_name_cannot_leave_the_folder(tmp_path, name):
    with pytest.raises(IconeError, match="letters, digits"):
        Library(tmp_path / "group").save(reflex(), name)
    assert not list(tmp_path.iterdir())


def test_a_file_beside_the_folder_cannot_be_read(tmp_path):
    Library(tmp_path).save(reflex(), "out")
    (tmp_path / "group").mkdir()
    with pytest.raises(IconeError, match="unknown library module"):
        Library(tmp_path / "group")["../out"]


def test_mistakes_are_explained(tmp_path):
    (broken := tmp_path / "broken.json").write_text("{")
    with pytest.raises(IconeError, match="give Library a folder, or set ICONE_LIBRARY"):
        Library().save(reflex(), "reflex")
    with pytest.raises(IconeError, match="is a file"):
        Library(broken)
    with pytest.raises(IconeError, match=r"cannot read .*broken\.json"):
        Library(tmp_path)["broken"]
    with pytest.raises(IconeError, match="cannot write"):
        Library(broken / "below").save(reflex(), "reflex")
    with pytest.raises(IconeError, match="a network, then a name"):
        Library(tmp_path).save("reflex", reflex())

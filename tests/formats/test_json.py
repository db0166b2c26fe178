"""icone's own network file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from variation.lineages import lineage

import icone
from icone import IconeError, Network
from icone.constraints import Clone, SyncTags
from icone.formats.json_network import read_json, write_json
from icone.network.models import Sigmoid


def small() -> Network:
    net = Network()
    net.add_module("m", inputs=1, position=(1, 2))
    net.add_neuron("m/ä", bias=0.0, transfer=Sigmoid(), change_probability="50%", own=[1, {"a": 2}])
    net.connect("m/in0", net.connect("m/in0", "m/ä", 0.1))
    net.constrain(net.add_module("c"), Clone("m"))
    net.constrain("m/*", SyncTags({"level": 1}))
    net.allow("m", "type:x")
    return net


def replaced(data: Any, wrong: Any) -> Iterator[Any]:
    """The data with each one of its parts in turn replaced."""
    yield wrong
    if isinstance(data, dict):
        for key in data:
            yield from ({**data, key: part} for part in replaced(data[key], wrong))
    elif isinstance(data, list):
        for at, item in enumerate(data):
            yield from ([*data[:at], part, *data[at + 1 :]] for part in replaced(item, wrong))


def refusal(text: str) -> str:
    """The message for a file, or nothing if it loads, and then resolves or says why not."""
    try:
        net = read_json(text.encode(errors="surrogatepass"))
        write_json(net).encode()
        icone.resolve(net)
    except IconeError as error:
        message = str(error)
    else:
        return ""
    assert "\n" not in message
    return message


def test_a_network_comes_back_equal(tmp_path: Path) -> None:
    for net in Network(), small(), *lineage(3):
        icone.save(net, path := tmp_path / "new" / "net.json")
        loaded = icone.load(path)
        assert (loaded, loaded.next_id) == (net, net.next_id)
        assert write_json(loaded) == path.read_text(encoding="utf-8")
    assert [file.name for file in path.parent.iterdir()] == ["net.json"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_a_windows_editor_loads(encoding: str) -> None:
    assert read_json(write_json(small()).replace("\n", "\r\n").encode(encoding)) == small()


def test_whole_numbers_may_have_a_point() -> None:
    text = json.dumps(json.loads(write_json(small()), parse_int=float))
    assert '"id": 1.0' in text
    assert read_json(text.encode()) == small()


@pytest.mark.parametrize("no", [False, None, 0, "false"])
def test_a_flag_that_is_off_is_absent(no: Any) -> None:
    text = network(neurons=[{"id": 1, "tags": {"protected": no, "level": 0}}])
    assert read_json(text.encode()).neurons[1].tags == {"level": 0}


def test_unknown_classes_are_inert_and_saved_unchanged() -> None:
    text = write_json(small()).replace('"Sigmoid"', '"user:Bent"').replace('"Clone"', '"os.system"')
    net = read_json(text.encode())
    assert write_json(net) == text
    with pytest.raises(IconeError, match=r"the class os\.system is not defined"):
        icone.resolve(net)


@pytest.mark.parametrize(
    "wrong",
    [None, True, -1, 3, 10**400, 0.5, "x\ny", [], [[2]], {}, {"type": 1}],
    ids=lambda w: repr(w)[:12],
)
def test_any_wrong_value_gives_one_line(wrong: Any) -> None:
    messages = [refusal(json.dumps(d)) for d in replaced(json.loads(write_json(small())), wrong)]
    assert sum(map(bool, messages)) > 20


def test_a_truncated_file_is_refused() -> None:
    text = write_json(small())
    assert all("not valid JSON" in refusal(text[:end]) for end in range(0, len(text) - 2, 7))


def network(**tables: Any) -> str:
    return json.dumps({"format": "icone network", "version": 1, "neurons": [{"id": 1}], **tables})


LOOP = {"id": 2, "source": 1, "target": 1, "weight": 1}
DEEP = "[" * 400 + "]" * 400
BROKEN = [
    ("[" * 100_000, "nested too deeply"),
    (network(tags={"own": 0}).replace("0", DEEP), "own cannot be"),
    (network(version=2), "format version 2"),
    (network(nuerons=[]), "'nuerons'; valid: neurons"),
    (network(modules=[{"id": 2, "modules": [2]}]), "module 2 contains itself"),
    (network(modules=[{"id": 2, "modules": [3]}, {"id": 3, "modules": [2]}]), "contains itself"),
    (network(modules=[{"id": n, "neurons": [1]} for n in (2, 3)]), "is in two modules"),
    (network(modules=[{"id": 1}]), "the id 1 is used twice"),
    (network(synapses=[LOOP | {"target": 2}]), "synapse 2 sits on itself"),
    (network(synapses=[LOOP | {"source": 9}]), "one of which is missing"),
    (network(synapses=[LOOP, LOOP | {"id": 3}]), "two synapses from 1 to 1"),
    (network(synapses=[LOOP | {"weight": float("nan")}]), "must be finite"),
    (network(tags={"own": 0}).replace("0", "1e999"), "it holds 1e999"),
    (network(neurons=[{"id": 1, "name": "\ud800"}]), "name cannot be"),
    (network(neurons=[{"id": 1, "transfer": {"type": "Clone", "master": 1}}]), "is a Transfer"),
]


@pytest.mark.parametrize(("text", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_file_is_explained(text: str, message: str) -> None:
    assert message in refusal(text)
    assert len(refusal(text)) < 250


def test_files_that_cannot_be_used_are_named(tmp_path: Path) -> None:
    (tmp_path / "folder.json").mkdir()
    for name, message in (
        ("no.json", "No such file"),
        ("folder.json", "directory"),
        ("a.txt", ".onn"),
    ):
        with pytest.raises(IconeError, match=message):
            icone.load(tmp_path / name)
    with pytest.raises(IconeError, match="cannot write"):
        icone.save(small(), tmp_path / "folder.json")
    assert [file.name for file in tmp_path.iterdir()] == ["folder.json"]

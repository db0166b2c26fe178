"""Whole `.onn` files: structure, ids, order and bad input. The other `.onn` tests build on it."""

import warnings
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from xml.sax.saxutils import quoteattr

import numpy as np
import pytest

import icone
from icone.constraints import SyncTags
from icone.formats.json_network import read_json, write_json
from icone.formats.onn import read_onn, write_onn

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
Texts = dict[str, str]


def entries(tag: str, given: Texts | None) -> str:
    return "".join(
        f"<{tag} name={quoteattr(n)} value={quoteattr(v)}/>" for n, v in (given or {}).items()
    )


def properties(props: Texts | None) -> str:
    return f"<properties>{entries('prop', props)}</properties>"


def call(tag: str, name: str, params: Texts | None = None) -> str:
    return f'<{tag} name="{name}">{entries("param", params)}</{tag}>'


TANH, SUM = call("transferFunction", "tanh"), call("activationFunction", "AdditiveTD")
PLAIN = call("synapseFunction", "SimpleUpdateFunction")


def neuron(
    id: int,
    *inside: str,
    props: Texts | None = None,
    bias: object = 0,
    name: str = "",
    models: str = TANH + SUM,
) -> str:
    body = properties(props) + models + "".join(inside)
    return f'<neuron id="{id}" name={quoteattr(name)} bias="{bias}">{body}</neuron>'


def synapse(
    id: int,
    source: int,
    weight: object = 1,
    *inside: str,
    props: Texts | None = None,
    model: str = PLAIN,
) -> str:
    body = properties(props) + model + "".join(inside)
    return f'<synapse id="{id}" source="{source}" strength="{weight}">{body}</synapse>'


def constraint(id: int, name: str, **params: str) -> str:
    return f'<constraint id="{id}" name="{name}">{entries("param", params)}</constraint>'


def module(
    id: int,
    members: list[int],
    *constraints: str,
    inner: tuple[int, ...] = (),
    props: Texts | None = None,
    tag: str = "module",
    name: str = "",
) -> str:
    listed = "".join(f'<member id="{member}"/>' for member in members)
    nested = "".join(f'<subModule id="{each}"/>' for each in inner)
    return (
        f'<{tag} id="{id}" name="{name}">{properties(props)}<members>{listed}</members>'
        f"<subModules>{nested}</subModules><constraints>{''.join(constraints)}</constraints></{tag}>"
    )


def onn(*parts: str, props: Texts | None = None) -> str:
    ids = [int(part.split('"')[1]) for part in parts if part.startswith("<neuron")]
    defaults = (
        call("defaultTransferFunction", "tanh")
        + call("defaultActivationFunction", "AdditiveTD")
        + call("defaultSynapseFunction", "SimpleUpdateFunction")
    )
    body = "".join(parts) + module(999, ids, tag="group", name="Default")
    return f'<net version="NERD XML V1.0">{properties(props)}{defaults}{body}</net>'


def read(text: str) -> icone.Network:
    """The network of a text, which must also survive the way through JSON and back."""
    net = read_onn(text.encode())
    assert_round_trip(text, net)
    return net


def meaning(node: Element) -> Any:
    """A tree without what NERD disregards: empty lists, the order of props, a number's spelling."""
    attributes: dict[str, Any] = {n: v for n, v in node.attrib.items() if n != "type"}
    attributes |= {n: float(attributes[n]) for n in ("bias", "strength") if n in attributes}
    children = [child for child in node if len(child) or child.attrib]
    loose = sorted(
        (c for c in children if c.tag in ("prop", "param")), key=lambda c: c.attrib["name"]
    )
    return node.tag, attributes, [meaning(child) for child in loose or children]


def assert_round_trip(text: str, net: icone.Network) -> None:
    from_json = read_json(write_json(net).encode())
    assert from_json == net
    before, after = (meaning(fromstring(each)) for each in (text, write_onn(from_json)))
    assert before[:2] == after[:2]
    for old, new in zip(before[2], after[2], strict=True):
        assert new == old


def exported(net: icone.Network) -> icone.Network:
    return read_onn(write_onn(net).encode())


def refusal(text: str | bytes) -> str:
    with pytest.raises(icone.IconeError) as error:
        read_onn(text.encode() if isinstance(text, str) else text)
    assert "\n" not in str(error.value)
    return str(error.value)


SAMPLE = onn(
    neuron(1, props={"TYPE_INPUT": "", "_LOCATION": "10,20,0"}, name="angle"),
    neuron(2, synapse(3, 1, 0.5, props={"EQ_VAR": "a"}), props={"TYPE_OUTPUT": "", "ODN": "1"}),
    neuron(4, synapse(5, 4, 1, props={"EQ": "2*a", "MinStrength": "50%"}), bias=0.25),
    neuron(10),
    module(6, [2, 4], constraint(7, "WeightAndBiasCalc"), props={"_MODULE_SIZE": "5,5"}),
    module(8, [10], constraint(9, "Symmetry", TargetId="6", References="10,4", Mode="i")),
)


def test_load_and_save_go_by_extension(tmp_path: Path) -> None:
    icone.save(read(SAMPLE), tmp_path / "net.onn")
    net = icone.load(tmp_path / "net.onn")
    assert [n.bias for n in net.neurons.values()] == [None, None, 0.25, None]
    assert net.group("Default").everything
    assert icone.Controller(net).step([0.5]) == pytest.approx([np.tanh(0.25)])


def test_neurons_keep_their_ids_and_the_others_give_way() -> None:
    limit = constraint(1, "NumberOfReadNeurons", MaxReadNeurons="3")
    net = read(
        onn(
            neuron(1, synapse(2, 1)),
            neuron(2),
            module(1, [1], limit),
            module(7, [2], limit, inner=(1,)),
        )
    )
    assert list(net.neurons) == [1, 2]
    assert len({element.id for element in net.elements()}) == 8
    assert net.members(7) == [2, 1]


def test_a_repeated_synapse_id_is_written_again_unless_a_constraint_names_it() -> None:
    net = read(onn(neuron(1, synapse(5, 1)), neuron(2, synapse(5, 1))))
    net.constrain(net.everything(), SyncTags(on="synapse", prototype=5))
    assert exported(net).synapses.keys() == net.synapses.keys()


def test_the_order_of_the_file_survives_edits() -> None:
    net = read(onn(neuron(5, synapse(9, 5), synapse(8, 3)), neuron(4), neuron(3)))
    net.remove(4)
    new = net.add_neuron("new")
    root = fromstring(write_onn(net))
    assert [int(n.attrib["id"]) for n in root.iter("neuron")] == [5, 3, new]
    assert [s.get("id") for s in root.iter("synapse")] == ["9", "8"]


def test_disabled_and_higher_order_synapses() -> None:
    gate = synapse(4, 2, 3).replace("<synapse ", '<synapse enabled="false" ')
    gated = synapse(3, 1, 2, gate, model=call("synapseFunction", "Multiplicative"))
    net = read(onn(neuron(1), neuron(2, gated)))
    assert (net.synapses[4].target, net.synapses[4].enabled) == (3, False)


def test_a_file_without_a_default_group_gets_one() -> None:
    text = onn(neuron(1)).replace(module(999, [1], tag="group", name="Default"), "")
    assert [group.everything for group in read_onn(text.encode()).groups.values()] == [True]


def test_no_other_group_is_written_as_default() -> None:
    net = read(onn(neuron(1), neuron(2), module(3, [1], tag="group")))
    net.edit(3, name="Default")
    with pytest.warns(UserWarning, match="the name Default"):
        assert exported(net).members(3) == [1]


def test_text_stays_text() -> None:
    text = '"/><neuron id="9"/> &amp; ]]> \n\tä 🦿'
    net = icone.Network()
    net.new_neuron(text, tags={text: text})
    assert write_onn(net).isascii()
    assert exported(net).neurons == net.neurons
    net.new_neuron("bell \a")
    with pytest.raises(icone.IconeError, match="control character"):
        write_onn(net)


def test_one_warning_names_all_that_is_skipped() -> None:
    odd = call("transferFunction", "tanh", {"Gain": "2"}) + '<axon length="3"/>'
    text = onn(neuron(1, synapse(2, 1, 0.5), synapse(3, 1, 9), models=odd))
    with pytest.warns(UserWarning, match="NERD file") as caught:
        net = read_onn(text.replace("bias=", 'colour="red" bias=').encode())
    (warning,) = caught
    for named in ("Gain", "axon", "colour", "missing activationFunction", "synapse 3"):
        assert named in str(warning.message)
    assert [s.weight for s in net.synapses.values()] == [0.5]


def nested_synapses(depth: int) -> str:
    opening = "".join(synapse(10 + k, 1).removesuffix("</synapse>") for k in range(depth))
    return onn(neuron(1, opening + "</synapse>" * depth))


LAUGHS = '<!DOCTYPE net [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
BAD_FILES = {
    "not valid XML": SAMPLE[:500],
    "no element found": "",
    "unknown encoding": '<?xml version="1.0" encoding="nope"?><net/>',
    "entities": LAUGHS + onn(neuron(1)).replace('name=""', 'name="&b;"'),
    "never needs": '<!DOCTYPE net [<!ENTITY a SYSTEM "other.txt">]><net>&a;</net>',
    "its root is 'html'": "<html/>",
    "unknown version 'Simba": SAMPLE.replace("NERD XML V1.0", "Simba XML V3.0"),
    "neuron 1: 'nan' is no finite": onn(neuron(1, bias="nan")),
    "'1e999' is no finite": onn(neuron(1, synapse(2, 1, "1e999"))),
    "'0,5' is no finite": onn(neuron(1, bias="0,5")),
    "INIT_OUTPUT: 'inf'": onn(neuron(1, props={"INIT_OUTPUT": "inf"})),
    "neuron 1 has no bias": onn(neuron(1)).replace(' bias="0"', ""),
    "used twice": onn(neuron(1), neuron(1)),
    "'-1' is no id": onn(neuron(-1)),
    "no neuron with the id 7": onn(neuron(1, synapse(2, 7))),
    "no module with the id 8": onn(module(2, [], inner=(8,))),
    "more than one module": onn(module(2, []), module(2, []), module(3, [], inner=(2,))),
    "contains itself": onn(module(2, [], inner=(3,)), module(3, [], inner=(2,))),
    "in two modules": onn(neuron(1), module(2, [1]), module(3, [1])),
    "module 71 nests": onn(
        *(module(k, [], inner=(k + 1,)) for k in range(7, 71)),
        module(71, [], inner=(72,)),
        module(72, []),
    ),
    "nests more than 64": nested_synapses(5000),
    "more than one transferFunction": onn(neuron(1, TANH)),
    "has two values": onn(neuron(1, properties({"a": "2"}), props={"a": "1"})),
}


@pytest.mark.parametrize("reason", BAD_FILES)
def test_bad_files_are_refused_in_one_line(reason: str) -> None:
    assert reason in refusal(BAD_FILES[reason])


def test_a_damaged_value_gives_a_network_or_an_icone_error() -> None:
    parts = SAMPLE.split('"')
    for place in range(1, len(parts), 2):
        for damage in ("", "-3", "1e308", "6", "9" * 30, "a&#10;b"):
            text = '"'.join([*parts[:place], damage, *parts[place + 1 :]])
            try:
                with warnings.catch_warnings(action="ignore"):
                    write_onn(read_onn(text.encode()))
            except icone.IconeError as error:
                assert "\n" not in str(error)  # noqa: PT017


def test_a_damaged_note_is_named() -> None:
    net = read(SAMPLE)
    net.edit(1, tags={"onn": 3})
    with pytest.raises(icone.IconeError, match="the tag onn is damaged"):
        write_onn(net)

"""NERD's bookmarks and hidden layers."""

import json
from xml.etree.ElementTree import fromstring

import pytest
from formats.test_onn_files import neuron, onn, read

from icone.formats.json_network import network_from_data, write_json
from icone.formats.onn import write_onn

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
VIEWS = {"_Bookmarks": "100,-50,2|0,0,0.5", "_Viewport": "-7.5,0,1", "HideLayers": "arms,legs"}


def written(net):
    props = fromstring(write_onn(net)).findall("properties/prop")
    return {prop.get("name"): prop.get("value") for prop in props}


def test_a_view_begins_at_minus_its_offset_and_is_written_as_it_was():
    net = read(onn(neuron(1), props=VIEWS))
    assert net.tags["hidden_layers"] == ("arms", "legs")
    assert net.tags["bookmarks"] == {
        "View 1": (-100 + 320, 50 + 200, 640, 400),
        "View 2": (1280, 800, 2560, 1600),
        "Home": (7.5 + 640, 400, 1280, 800),
    }
    assert "props" not in net.tags.get("onn", {})
    assert written(net) == VIEWS


@pytest.mark.parametrize("text", ["", "1,2", "1,2,0", "1,2,-1", "a,b,c", "1,2,1e-320"])
def test_a_view_that_makes_no_sense_is_kept_but_not_offered(text):
    props = {"_Bookmarks": f"{text}|0,0,1", "_Viewport": text}
    net = read(onn(neuron(1), props=props))
    assert list(net.tags["bookmarks"]) == ["View 1"]
    assert written(net) == props


def test_saving_says_what_nerd_cannot_hold():
    net = read(onn(neuron(1)))
    net.set_tags({"bookmarks": dict.fromkeys("abcdefg", (0, 0, 640, 100))})
    with pytest.warns(UserWarning, match="names of bookmarks, and any after the sixth"):
        assert written(net) == {"_Bookmarks": "|".join(["320,200,2"] * 6)}


def test_the_texts_that_the_first_release_kept_are_written_as_they_were():
    data = json.loads(write_json(read(onn(neuron(1)))))
    net = network_from_data(data | {"tags": VIEWS})
    assert written(net) == VIEWS
    net.set_tags(VIEWS | {"hidden_layers": ["head"]})
    with pytest.warns(UserWarning, match="the tag HideLayers"):
        assert written(net) == VIEWS | {"HideLayers": "head"}

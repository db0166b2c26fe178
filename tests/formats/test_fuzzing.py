"""A damaged file either loads into a network that saves and loads again, or is refused in a line.

`FUZZ_EXAMPLES=5000 pytest tests/formats/test_fuzzing.py` searches for longer.
"""

import functools
import json
import os
import warnings
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import icone
from icone import IconeError
from icone.formats.json_network import read_json, write_json
from icone.formats.onn import read_onn, write_onn
from icone.formats.onn.tag_rows import ROW_OF_PROP
from icone.network.tag_table import TAGS

SAMPLE = Path(__file__).parents[1] / "fixtures" / "version1" / "network.json"
fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 40)),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ids = st.integers(0, 220)
numbers = ids | st.integers() | st.floats() | st.sampled_from([-1, 2**62, 10**400, 1e308])
words = st.sampled_from([*TAGS, "type", "file", "mapping", "network", "Clone", "Task", "user:X"])
json_values = st.recursive(
    numbers | words | st.text(max_size=5) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)
xml_values = (
    st.lists(numbers.map(str), min_size=1, max_size=4).map(",".join)
    | st.text(",|+-TF1.e%", max_size=6)
    | st.sampled_from(sorted(name for _, name in ROW_OF_PROP))
)


@functools.cache
def sample_onn():
    net = icone.load(SAMPLE)
    net.remove(["models", "tagged/asleep", "tagged/quiet", "leg_length"])  # NERD lacks their like
    with warnings.catch_warnings(action="ignore"):
        return write_onn(net).encode()


def assert_loads_or_is_refused(read, content):
    try:
        net = read(content)
    except IconeError as error:
        assert "\n" not in str(error)  # noqa: PT017
        return
    assert read_json(write_json(net).encode()) == net
    if read is read_onn:
        assert len(read_onn(write_onn(net).encode()).synapses) == len(net.synapses)
    with suppress(IconeError):
        icone.resolve(net)
    assert read_json(write_json(net).encode()) == net


def places(data):
    """Each container in the data, with each of its keys."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@fuzz
@given(st.data(), st.randoms(use_true_random=True))
def test_json_with_changed_values(drawn, random):
    data = json.loads(SAMPLE.read_bytes())
    for _ in range(random.choice([1, 1, 2, 3])):
        found = list(places(data))
        holder, key = random.choice(found)
        alike = [other[name] for other, name in found if name == key]
        match random.randrange(6):
            case 0:
                del holder[key]
            case 1 | 2:
                holder[key] = json.loads(json.dumps(random.choice(alike)))
            case 3 if isinstance(holder, dict):
                holder[drawn.draw(words)] = drawn.draw(json_values)
            case _:
                holder[key] = drawn.draw(numbers if type(holder[key]) is int else json_values)
    assert_loads_or_is_refused(read_json, json.dumps(data).encode())


@fuzz
@given(st.data(), st.randoms(use_true_random=True))
def test_onn_with_changed_values(drawn, random):
    root = ElementTree.fromstring(sample_onn())
    for _ in range(random.choice([1, 1, 2, 3])):
        tag = random.choice(sorted({node.tag for node in root.iter()}))
        node, other = random.choices(list(root.iter(tag)), k=2)
        name = random.choice([*node.attrib] or ["value"])
        match random.randrange(6):
            case 0:
                node[:] = random.sample(list(node), max(0, len(node) - 1))
            case 1:
                node.extend(ElementTree.fromstring(ElementTree.tostring(other))[:1])
            case 2:
                node.set(name, other.get(name, ""))
            case _:
                node.set(name, drawn.draw(xml_values))
    assert_loads_or_is_refused(read_onn, ElementTree.tostring(root))


@fuzz
@given(st.booleans(), st.floats(0, 1), st.sampled_from([0, 1, 9, 10**6]), st.binary(max_size=4))
def test_either_with_changed_bytes(is_json, where, lost, junk):
    read, content = (read_json, SAMPLE.read_bytes()) if is_json else (read_onn, sample_onn())
    at = int(where * len(content))
    assert_loads_or_is_refused(read, content[:at] + junk + content[at + lost :])

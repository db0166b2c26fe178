import itertools

import numpy as np
import pytest
from zoo.module_functions import FUNCTIONS, period

from icone.constraints import Clone, Oscillator
from icone.control import Controller
from icone.errors import IconeError
from icone.network import Network
from icone.variation import ExchangeModule, Variation
from icone.zoo.library import Library
from icone.zoo.modules import CATALOGUE

MODULES = {name: Library()[name] for name in CATALOGUE}
each_module = pytest.mark.parametrize("name", CATALOGUE)


def parameters(module):
    """The id and the range of each value that may evolve."""
    elements = [*module.neurons.values(), *module.synapses.values()]
    return {each.id: each.tags["range"] for each in elements if "range" in each.tags}


def heavy_mutation(library):
    """Every operator, at rates far beyond those of any real run."""
    operators = {}
    for name, operator in Variation():
        settings = getattr(type(operator), "model_fields", {})
        rates = {"probability": 0.7, "tries": 3, "deviation": 3.0, "reinit_probability": 0.1}
        if name in ("insert_module", "exchange_module", "remove_neuron"):
            rates |= {"probability": 0.15, "tries": 1}
        if "probability" in settings:
            operators[name] = operator.but(**{k: v for k, v in rates.items() if k in settings})
    return Variation(**operators, library=library)


def host(module):
    """The module at the top, in a limb, and in that limb's clone."""
    net = Network()
    for limb in ("left", "right"):
        net.add_neuron(f"{limb}/angle", role="sensor")
        net.add_neuron(f"{limb}/motor", role="motor")
        net.add_module(limb, f"{limb}/*", inputs=1, outputs=1)
    net.insert(module, "left/m")
    net.constrain("right", Clone("left"))
    net.add_neuron("hub")
    net.insert(module, "m")
    return net


@each_module
def test_it_works_at_its_start_values_and_at_every_extreme(name):
    FUNCTIONS[name](MODULES[name])
    ranges = parameters(MODULES[name])
    for corner in itertools.product(*ranges.values()):
        module = MODULES[name].copy()
        for id, value in zip(ranges, corner, strict=True):
            module.set(id, **{"bias" if id in module.neurons else "weight": value})
        FUNCTIONS[name](module)


@each_module
def test_it_still_works_after_heavy_mutation(name):
    module, random = MODULES[name], np.random.default_rng(1)
    variation = heavy_mutation((module, MODULES["low_pass"], MODULES["xor"]))
    start = net = mate = host(module)
    seen = []
    for generation in range(1, 19):
        net, mate = variation.vary(net, random, mate, generation=generation).net, net
        assert net is not None
        seen.append(net)
        for place in ("m", "left/m", "right/m") if generation % 6 == 0 else ():
            FUNCTIONS[name](net.as_module(name, place))

    for id in parameters(start):
        assert len({each.value(id) for each in seen}) > 5
    inside = set(start.members(start.module("left/m").id))
    ends = [{s.source, s.target} for each in seen for s in each.synapses.values()]
    assert any(len(pair & inside) == 1 < len(pair) for pair in ends), "it was never wired"


@each_module
def test_it_works_after_a_round_trip_through_a_folder(name, tmp_path):
    library = Library(tmp_path)
    library.save(MODULES[name], "copy")
    FUNCTIONS[name](library["copy"])
    assert parameters(library["copy"]).keys() == parameters(MODULES[name]).keys()


def test_a_place_can_take_any_module_of_a_family_whose_interface_fits():
    net = Network()
    net.insert(MODULES["and"], "fixed")
    net.insert(MODULES["and"], "open", compatible="gate", permanent="compatible")
    variation = Variation(
        exchange_module=ExchangeModule(probability=1), library=tuple(MODULES.values())
    )
    random, seen = np.random.default_rng(0), {"fixed": set(), "open": set()}
    for _ in range(30):
        net = variation.vary(net, random).net
        for place, kinds in seen.items():
            kinds.add(kind := net.module(place).tags["types"][0])
            FUNCTIONS[kind](net.as_module(kind, place))
    assert seen == {"fixed": {"and"}, "open": {"and", "or", "xor"}}


def test_the_oscillator_constraint_takes_no_gain_that_would_stall_it():
    net = Network()
    net.add_module("clock")
    with pytest.raises(IconeError, match=r"gain of 1\.2 stalls a period of 100.* to 1\.094"):
        net.constrain("clock", Oscillator(gain=1.2))
    net.constrain("clock", Oscillator(gain=1.094, period=100))
    net.connect(next(iter(net.neurons)), net.add_neuron("out", role="motor"))
    assert 100 < period(Controller(net).run(np.zeros((1000, 0)))[:, 0]) < 125

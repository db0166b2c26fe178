"""Logic gates. An input above 0 is true; an output is 1 for true and -1 for false."""

from icone.network import Network
from icone.network.models import Step
from icone.zoo.modules.circuit import Circuit


def and_gate() -> Network:
    return _counting("and", at_least=2).sealed()


def or_gate() -> Network:
    return _counting("or", at_least=1).sealed()


def xor_gate() -> Network:
    gate = _counting("xor", at_least=1, stage=2)
    gate.neuron("both", stage=1, bias=-1.5, transfer=Step())
    gate.connect("a", "both", 1)
    gate.connect("b", "both", 1)
    gate.connect("both", "out", -4)
    return gate.sealed()


def not_gate() -> Network:
    gate = Circuit("not", "gate")
    gate.input("in", transfer=Step())
    gate.output("out", bias=1)
    gate.connect("in", "out", -2)
    return gate.sealed()


def _counting(name: str, at_least: int, stage: int = 1) -> Circuit:
    gate = Circuit(name, "gate")
    gate.input("a", transfer=Step())
    gate.input("b", transfer=Step())
    gate.output("out", stage, bias=1 - 2 * at_least)
    gate.connect("a", "out", 2)
    gate.connect("b", "out", 2)
    return gate

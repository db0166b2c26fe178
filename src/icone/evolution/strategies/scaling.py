"""Fine and coarse mutation, both derived from the variation that the experiment gives."""

from icone.variation import Variation

OFTEN = 4
"""The factor on how often values change. Without it, most offspring of small masks are twins."""
_VALUES = "change_weight", "change_bias"
_STRUCTURE = [f"{verb}_{x}" for verb in ("add", "remove") for x in ("neuron", "synapse", "bias")]


def scaled(given: Variation, *, far: float, structure: float) -> Variation:
    """With factors on how far values change, and on how often the structure does."""
    operators = {}
    for name in (*_VALUES, *_STRUCTURE):
        operator = getattr(given, name)
        factor, most = (OFTEN, 0.2) if name in _VALUES else (structure, 0.1)
        # A rate that is high already is left as it is.
        rate = max(operator.probability, min(factor * operator.probability, most))
        fields = {"deviation": far * operator.deviation} if name in _VALUES else {}
        operators[name] = operator.but(probability=rate, **fields)
    return given.but(**operators)

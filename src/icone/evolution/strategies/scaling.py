"""Fine, coarse and bold mutation, all derived from the variation that the experiment gives."""

from typing import Literal, NamedTuple

from icone.variation import Variation

Scale = Literal["fine", "coarse", "bold"]
OFTEN = 4
"""The factor on how often values change. Without it, most offspring of small masks are twins."""
MOST_OFTEN = 0.2


class _Factors(NamedTuple):
    deviation: float
    redraw: float
    add: float
    remove: float
    most: float
    """The probability up to which the last two raise a rate."""


_FACTORS = {
    "fine": _Factors(deviation=1, redraw=1, add=1, remove=1, most=0.1),
    "coarse": _Factors(deviation=8, redraw=1, add=10, remove=10, most=0.1),
    "bold": _Factors(deviation=8, redraw=15, add=75, remove=35, most=0.75),
}


def scaled(given: Variation, scale: Scale) -> Variation:
    factors, operators = _FACTORS[scale], {}
    for name in "change_weight", "change_bias":
        operator = getattr(given, name)
        operators[name] = operator.but(
            probability=_raised(operator.probability, OFTEN, MOST_OFTEN),
            reinit_probability=_raised(operator.reinit_probability, factors.redraw, MOST_OFTEN),
            deviation=factors.deviation * operator.deviation,
        )
    for verb, factor in ("add", factors.add), ("remove", factors.remove):
        for name in f"{verb}_neuron", f"{verb}_synapse", f"{verb}_bias":
            operator = getattr(given, name)
            # Neurons that nothing needs would pile up, and spread the new synapses thin.
            own = min(factor, _FACTORS["coarse"].add) if name.endswith("neuron") else factor
            rate = _raised(operator.probability, own, factors.most)
            operators[name] = operator.but(probability=rate)
    return given.but(**operators)


def _raised(rate: float, factor: float, most: float) -> float:
    """A rate that is high already is left as it is."""
    return max(rate, min(factor * rate, most))

"""The tags that icone understands, one row each."""

# ruff: noqa: E501
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    FiniteFloat,
    NonNegativeInt,
    PositiveInt,
    TypeAdapter,
)


class Percent(NamedTuple):
    """A share of an operator's own setting, written `"50%"`."""

    percent: float


def overridden(setting: float, override: float | Percent | None) -> float:
    """An operator's setting as it applies to an element with this tag value."""
    if isinstance(override, Percent):
        return setting * override.percent / 100
    return setting if override is None else override


def _read_percent(value: Any) -> Any:
    if isinstance(value, str) and value.strip().endswith("%"):
        return Percent(TypeAdapter(FiniteFloat).validate_python(value.strip()[:-1]))
    return value


def check_order(low: float, high: float) -> None:
    if low > high:
        raise ValueError(f"min {low:g} is above max {high:g}")


def _ordered(bounds: tuple[float, float]) -> tuple[float, float]:
    check_order(*bounds)
    return bounds


def _one_or_more(value: Any) -> Any:
    return (value,) if isinstance(value, str) else value


def _equally_likely(value: Any) -> Any:
    return value if isinstance(value, Mapping) else dict.fromkeys(_one_or_more(value), 1.0)


Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[FiniteFloat, Field(ge=0)]
Bounds = Annotated[tuple[FiniteFloat, FiniteFloat], AfterValidator(_ordered)]
Names = Annotated[tuple[str, ...], BeforeValidator(_one_or_more)]
WeightedNames = Annotated[dict[str, Weight], BeforeValidator(_equally_likely)]
Override = Annotated[FiniteFloat | Percent, BeforeValidator(_read_percent)]
Rate = Annotated[Weight | Percent, BeforeValidator(_read_percent)]
Probability = Annotated[Share | Percent, BeforeValidator(_read_percent)]
Level = Annotated[int, Field(ge=-(10**9), le=10**9)]
Pathways = tuple[tuple[int | str, int | str, Weight], ...]


class Tag(NamedTuple):
    name: str
    type: Any
    on: str
    """The kinds of element that can carry it."""
    description: str
    inherited: bool = False
    """On a module or group, it holds for all that is inside."""
    cloned: bool = False
    """Clones always have their master's value."""


_ANY = "neuron synapse group module"
_HOLDS_NEURONS = "neuron group module"
# fmt: off
TAGS = {tag.name: tag for tag in [
    Tag("protected", bool, _ANY, "All protections at once. A module's interface can still be wired to the outside."),
    Tag("protect_existence", bool, _ANY, "Is never removed.", inherited=True),
    Tag("protect_value", bool, _ANY, "The weight or bias never changes.", inherited=True),
    Tag("protect_bias_existence", bool, _HOLDS_NEURONS, "The bias may change, but is never removed.", inherited=True),
    Tag("protect_transfer", bool, _HOLDS_NEURONS, "The transfer function never changes.", inherited=True),
    Tag("protect_activation", bool, _HOLDS_NEURONS, "The activation function never changes.", inherited=True),
    Tag("protect_model", bool, "synapse group module", "The synapse model never changes.", inherited=True),
    Tag("protect_neurons", bool, "module", "No neuron or submodule is added or removed.", inherited=True),
    Tag("protect_synapses", bool, "group module", "No synapse inside is added or removed.", inherited=True),
    Tag("no_incoming", bool, _ANY, "Is the target of no new synapse.", inherited=True),
    Tag("no_outgoing", bool, _HOLDS_NEURONS, "Is the source of no new synapse.", inherited=True),
    Tag("no_replacement", bool, "module", "Is never replaced, by crossover or from a library."),
    Tag("range", Bounds, "neuron synapse", "The weight or bias always stays within these bounds."),

    Tag("new", Share, "neuron", "Counts as newly inserted: this share of its possible synapses gets one chance to be added."),
    Tag("pathways", Pathways, "network", "Rows of source, target and likelihood, as `allow` and `forbid` write them."),
    Tag("kinds", Names, _HOLDS_NEURONS, "What the neuron stands for, besides `sensor`, `motor` or `hidden`.", inherited=True, cloned=True),
    Tag("accepts", WeightedNames, _HOLDS_NEURONS, "The kinds from which new synapses may come, each optionally with a likelihood.", inherited=True, cloned=True),
    Tag("feeds", WeightedNames, _HOLDS_NEURONS, "The kinds to which new synapses may go, each optionally with a likelihood.", inherited=True, cloned=True),
    Tag("max_incoming", NonNegativeInt, _HOLDS_NEURONS, "No synapse is added to a neuron that has this many.", inherited=True),
    Tag("max_outgoing", NonNegativeInt, _HOLDS_NEURONS, "No synapse is added from a neuron that has this many.", inherited=True),
    Tag("max_neurons", NonNegativeInt, "module", "No neuron is added to a module that has this many of its own."),
    Tag("max_modules", NonNegativeInt, "module", "No submodule is added to a module that has this many."),
    Tag("types", Names, "module", "The types that the module belongs to.", cloned=True),
    Tag("compatible", Names, "module", "The types that may replace the module. By default, its own."),
    Tag("role", Names, "module", "The types that this place takes. It stays when the module is replaced."),
    Tag("submodule_types", Names, "module network", "The types of library module that may be inserted here. By default, all."),
    Tag("forbidden_types", Names, "module network", "The types of library module that may not be inserted here."),
    Tag("placeholder", bool, "module", "Is replaced by a compatible library module in the first generation."),
    Tag("switchable", Share, _ANY, "Mutation may hide and uncover it. The value is the relative likelihood of uncovering."),
    Tag("switchable_bias", Share, "neuron", "The same for a neuron's bias alone."),

    Tag("change_probability", Probability, _ANY, "Overrides the probability that a weight or bias changes.", inherited=True),
    Tag("change_deviation", Rate, _ANY, "Overrides the deviation of such a change.", inherited=True),
    Tag("min", Override, _ANY, "Overrides the least value that a change may give.", inherited=True),
    Tag("max", Override, _ANY, "Overrides the greatest value that a change may give.", inherited=True),
    Tag("init_weight_range", Bounds, _ANY, "Overrides the range of new weights.", inherited=True),
    Tag("init_bias_range", Bounds, _HOLDS_NEURONS, "Overrides the range of new biases.", inherited=True),
    Tag("neuron_insertion", Rate, "module", "How likely a new neuron lands here, where others have 1.", inherited=True),
    Tag("neuron_removal", Rate, _HOLDS_NEURONS, "How likely a neuron is the one removed, where others have 1.", inherited=True),
    Tag("synapse_insertion", Rate, _HOLDS_NEURONS, "How likely a new synapse starts or ends here, where others have 1.", inherited=True),
    Tag("synapse_removal", Rate, _ANY, "How likely a synapse is the one removed, where others have 1.", inherited=True),
    Tag("crossover_probability", Probability, "module", "Overrides the probability that crossover exchanges the module."),
    Tag("synapse_class", str, "synapse group module", "The class whose range and rates the weight mutates with.", inherited=True),

    Tag("flip", bool, "neuron", "Reverses a sensor's or motor's signal between robot and network."),
    Tag("body", bool, "neuron", "The bias is the task's body parameter of the same name. The neuron takes no synapses."),
    Tag("level", Level, "neuron", "Update order: a neuron sees this step's outputs of lower levels. By default 0.", cloned=True),
    Tag("level_span", Annotated[PositiveInt, Field(le=1000)], "neuron", "In how many consecutive levels the neuron is updated.", cloned=True),
    Tag("start_output", FiniteFloat, "neuron", "The output before the first step.", cloned=True),
    Tag("start_activation", FiniteFloat, "neuron", "The activation before the first step.", cloned=True),
    Tag("hidden", bool, _ANY, "Is part of the genome, but has no effect and does not mutate.", inherited=True, cloned=True),
    Tag("hidden_bias", bool, "neuron", "The bias is part of the genome, but has no effect.", cloned=True),
    Tag("negated", bool, "synapse", "Under a symmetry with `any_sign`, this copy has the opposite sign."),
    Tag("variable", str, "neuron synapse", "The name of this weight or bias in `Equations`."),
    Tag("equation", str, "neuron synapse", "The formula from which `Equations` computes this weight or bias."),

    Tag("carried", bool, "constraint", "Goes wherever its module's contents go, and does not stay with the place."),
    Tag("born", NonNegativeInt, _ANY, "The generation in which a mutation added it."),
    Tag("origins", tuple[int, ...], "module", "The individuals from which crossover took the module, the latest last."),
    Tag("layers", Names, _ANY, "The layers on which a drawing shows it."),
    Tag("hidden_layers", Names, "network", "The layers that the studio does not show."),
    Tag("bookmarks", dict[str, tuple[FiniteFloat, FiniteFloat, Weight, Weight]], "network", "Named views of the studio, each a centre, a width and a height."),
    Tag("board", str, "module", "The controller board that runs the module."),
    Tag("fade_in", Weight, "neuron network", "The milliseconds over which exported code fades a motor in."),

    Tag("essential", Names, _ANY, "Tags that clones take from this master (prefix `+`)."),
    Tag("singular", Names, _ANY, "Tags that clones of this master never take (prefix `-`)."),
    Tag("major", Names, _ANY, "Tags that win over the same tag on an inner or tied element (prefix `!`)."),
    Tag("permanent", Names, "module", "Tags that stay in place when the module is replaced (prefix `%`)."),
]}
# fmt: on

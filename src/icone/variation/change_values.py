"""The operators that change weights and biases."""

import math
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import Field, model_validator

from icone.declared import Declared
from icone.network.elements import Tags
from icone.network.tag_table import check_order, overridden
from icone.variation.operator import Mutation, Operator, Probability

_NO_TAGS: Tags = {}


class SynapseClass(Declared):
    """A class of weights, such as strong or fine, with a range and rates of its own."""

    name: str = Field(kw_only=False)
    """The value of the tag `synapse_class`."""
    min: float = Field(ge=0)
    """The least magnitude."""
    max: float = Field(ge=0)
    """The greatest magnitude."""
    deviation: float = Field(ge=0)
    """The standard deviation of a change."""
    probability: Probability | None = None
    """The probability of a change. By default, that of `ChangeWeight`."""
    share: float = Field(default=1.0, gt=0)
    """How many new synapses get this class, relative to the others."""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        check_order(self.min, self.max)
        return self


class _ChangeValue(Operator):
    probability: Probability = 0.0
    """The probability, for each free value, that it changes."""
    deviation: float = Field(default=0.1, ge=0)
    """The standard deviation of a change."""
    proportional: float = Field(default=0.0, ge=0)
    """This share of a value's magnitude is added to the deviation, so small ones stay small."""
    min: float = -10.0
    """The least value that a change gives."""
    max: float = 10.0
    """The greatest value that a change gives."""
    reinit_probability: Probability = 0.0
    """The probability, for each free value, that it is drawn anew."""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        check_order(self.min, self.max)
        return self

    def _draws(
        self, mutation: Mutation, ids: Sequence[int]
    ) -> Iterator[tuple[int, Tags, float, float]]:
        """Each value with its tags and two random numbers: for a change, and for a new start."""
        tags = mutation.free.tags
        numbers = mutation.random.random((2, len(ids))).tolist()
        for id, change, restart in zip(ids, *numbers, strict=True):
            if id in tags or change < self.probability or restart < self.reinit_probability:
                yield id, tags.get(id, _NO_TAGS), change, restart

    def _restarts(self, tags: Tags, draw: float) -> bool:
        return draw < self.reinit_probability and overridden(1, tags.get("change_probability")) > 0

    def _changed(self, mutation: Mutation, value: float, tags: Tags, deviation: float) -> float:
        deviation = overridden(deviation, tags.get("change_deviation"))
        return value + mutation.random.normal(0, deviation + self.proportional * abs(value))

    def _limited(self, value: float, tags: Tags, kind: SynapseClass | None = None) -> float:
        low, high = (-kind.max, kind.max) if kind else (self.min, self.max)
        if kind and abs(value) < kind.min:
            value = math.copysign(kind.min, value)
        return min(max(value, overridden(low, tags.get("min"))), overridden(high, tags.get("max")))


class ChangeBias(_ChangeValue):
    """Adds Gaussian noise to biases."""

    def apply(self, mutation: Mutation) -> None:
        net = mutation.net
        for id, tags, change, restart in self._draws(mutation, mutation.free.biases):
            if (bias := net.neurons[id].bias) is None:
                continue
            if self._restarts(tags, restart):
                net.set_value(id, self._limited(mutation.new_bias(tags), tags))
            elif change < overridden(self.probability, tags.get("change_probability")):
                bias = self._changed(mutation, bias, tags, self.deviation)
                net.set_value(id, self._limited(bias, tags))


class ChangeWeight(_ChangeValue):
    """Adds Gaussian noise to weights."""

    def apply(self, mutation: Mutation) -> None:
        net = mutation.net
        for id, tags, change, restart in self._draws(mutation, mutation.free.weights):
            kind = mutation.settings.class_of(tags)
            probability = (
                self.probability if not kind or kind.probability is None else kind.probability
            )
            if self._restarts(tags, restart):
                net.set_value(id, self._limited(mutation.new_weight(tags), tags, kind))
            elif change < overridden(probability, tags.get("change_probability")):
                deviation = kind.deviation if kind else self.deviation
                weight = self._changed(mutation, net.synapses[id].weight, tags, deviation)
                net.set_value(id, self._limited(weight, tags, kind))


class ChangeSynapseClass(Operator):
    """Moves synapses to another class, with a new weight."""

    probability: Probability = 0.0
    """The probability, for each free synapse that has a class of its own."""

    def apply(self, mutation: Mutation) -> None:
        net, classes = mutation.net, mutation.settings.synapse_classes
        for id in mutation.free.weights if len(classes) > 1 else ():
            own = net.synapses[id].tags
            if "synapse_class" in own and mutation.random.random() < self.probability:
                others = [kind.name for kind in classes if kind.name != own["synapse_class"]]
                tags = {**own, "synapse_class": others[mutation.random.integers(len(others))]}
                net.edit(id, tags=tags, weight=mutation.new_weight(tags))

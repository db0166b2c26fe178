"""The base of every mutation operator, and what an operator works with."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import numpy as np
from pydantic import Field

from icone.declared import Declared
from icone.network import Hint, Network, may_connect
from icone.network.copying import copy_synapses
from icone.network.elements import Tags
from icone.network.families import families
from icone.network.freedom import Freedom, freedom
from icone.network.inheritance import effective_tags, merged_tags, slot_tags
from icone.network.resolver import repair
from icone.network.tag_table import overridden

if TYPE_CHECKING:
    from icone.variation.chain import Variation

T = TypeVar("T")
Probability = Annotated[float, Field(ge=0, le=1)]
Tries = Annotated[int, Field(ge=0, le=1_000_000)]


class Rejection(Exception):
    """An operator's verdict that an offspring is not worth evaluating. It is varied again."""


class Mutation:
    """One offspring in the making. An operator finds its mask applied."""

    def __init__(
        self,
        net: Network,
        settings: "Variation",
        random: np.random.Generator,
        generation: int = 0,
        champion_fitness: float = -np.inf,
    ) -> None:
        self.net = net
        self.settings = settings
        self.random = random
        self.generation = generation
        self.champion_fitness = champion_fitness
        self.new_neurons: dict[int, float] = {}
        """Each with the share of its possible synapses that `AddSynapse` has yet to try."""
        self.hints: Sequence[Hint] = ()
        """What the constraints that rejected the last attempt ask for."""

    @property
    def free(self) -> Freedom:
        """`free.weights` and `free.biases` list the values that may be changed."""
        self.apply_mask()
        return freedom(self.net)

    def apply_mask(self) -> None:
        """Let the constraints catch up with edits of the structure."""
        if self.net.edits.elements or self.net.edits.everything:
            repair(self.net)

    def chances(self, tries: int, probability: float) -> Iterator[None]:
        """Yields once for each try that succeeds."""
        for _ in range(self.random.binomial(tries, probability) if probability else 0):
            yield

    def pick(self, ids: Sequence[int], rate: str = "") -> int | None:
        """One of these elements at random, weighted by the tag `rate`."""
        weights = [overridden(1.0, effective_tags(self.net, id).get(rate)) for id in ids]
        return self.weighted(ids, weights)

    def weighted(self, choices: Sequence[T], weights: Sequence[float]) -> T | None:
        ends = np.cumsum(weights)
        if not len(ends) or ends[-1] <= 0:
            return None
        return choices[int(np.searchsorted(ends, self.random.random() * ends[-1], side="right"))]

    def connect(self, source: int, target: int) -> bool:
        """Add a synapse with a new weight and all its copies, if the mask allows it."""
        net = self.net
        if isinstance(may_connect(net, source, target), str):
            return False
        head = families(net).of(net, (source, target)).head
        tags: dict[str, Any] = {"born": self.generation}
        around = slot_tags(net, head[0], net.receiver(head[1]))
        if self.settings.synapse_classes and "synapse_class" not in around:
            classes = self.settings.synapse_classes
            tags["synapse_class"] = self.weighted(
                [c.name for c in classes], [c.share for c in classes]
            )
        net.new_synapse(*head, self.new_weight(merged_tags([tags, around])), tags=tags)
        copy_synapses(net, [head])
        return True

    def new_weight(self, tags: Tags) -> float:
        """A fresh weight for a synapse with these effective tags."""
        if kind := self.settings.class_of(tags):
            return float(self.random.uniform(kind.min, kind.max) * self.random.choice([-1, 1]))
        return float(
            self.random.uniform(*tags.get("init_weight_range", self.settings.init_weights))
        )

    def new_bias(self, tags: Tags) -> float:
        return float(self.random.uniform(*tags.get("init_bias_range", self.settings.init_biases)))


class Operator(Declared):
    """One step of the variation chain. It may edit the network, or raise `Rejection`."""

    def apply(self, mutation: Mutation) -> None:
        raise NotImplementedError


class Attempts(Operator):
    """An operator that makes one edit for each of several tries that succeeds."""

    tries: Tries = 1
    """The most edits for one offspring."""
    probability: Probability = 0.0
    """The probability that a try makes an edit."""

    def apply(self, mutation: Mutation) -> None:
        for _ in mutation.chances(self.tries, self.probability):
            mutation.apply_mask()
            self.edit(mutation)

    def edit(self, mutation: Mutation) -> None:
        raise NotImplementedError

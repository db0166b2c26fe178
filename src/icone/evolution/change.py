"""The one kind of change to a run: edits to its settings, fitness, mask and population."""

from textwrap import shorten
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, InstanceOf, NonNegativeInt

from icone.declared import Declared
from icone.errors import listing
from icone.evolution.masking import open_up, relax
from icone.network import Constraint, Network, resolve
from icone.network.naming import select

MOST_CHARACTERS_OF_VALUES = 120
Who = tuple[int, int]
"""An individual: its generation, and its number there."""


def own_copies(networks: Any) -> Any:
    listed = networks if isinstance(networks, list | tuple) else [networks]
    return [net.copy() if isinstance(net, Network) else net for net in listed]


def _pairs(given: Any) -> Any:
    is_one = isinstance(given, list | tuple) and given and isinstance(given[0], int)
    return [given] if is_one else given


Names = Annotated[tuple[str, ...], BeforeValidator(lambda x: (x,) if isinstance(x, str) else x)]
Networks = Annotated[tuple[InstanceOf[Network], ...], BeforeValidator(own_copies)]
Individuals = Annotated[tuple[tuple[NonNegativeInt, NonNegativeInt], ...], BeforeValidator(_pairs)]


class Change(Declared):
    """Edits to the settings, the fitness's code, every network's mask, and the population.

    In a schedule, it is made once, as soon as all the conditions that it states hold.
    """

    set: dict[str, Any] = {}
    """New values of settings, by the keys of `--set`."""
    code: str | None = None
    """Python source that defines the objective anew; for a task without one, the task."""
    code_class: str | None = None
    """Which of its classes that is. By default the experiment's, or the old one's namesake."""
    code_file: str | None = None
    """The name of the file from which that code comes, for its errors."""
    drop: Names = ()
    """Constraints to remove, by name or pattern, such as `"Clone on leg*"`."""
    relax: dict[str, dict[str, Any]] = {}
    """For each name or pattern of constraints, new values of their fields."""
    edit: dict[str, dict[str, Any]] = {}
    """For each name or pattern, the fields and tags that `Network.set` gives those elements."""
    open: Names = ()
    """Elements that lose all their protections."""
    protect: Names = ()
    """Elements that mutation is to leave alone."""
    allow: tuple[tuple[str, str, float], ...] = ()
    """Pathways, each a source, a target and a likelihood. 0 closes one."""
    constrain: tuple[tuple[Names, Constraint], ...] = ()
    """Constraints to add, each after its owner."""
    insert: Networks = ()
    """Networks that join the next generation."""
    favour: Individuals = ()
    """Individuals, as generation and number, from which half of the next generation is bred."""
    remove: Individuals = ()
    """Individuals that have no further offspring, and neither have their descendants."""
    alone: bool = False
    """The inserted and the favoured replace the population and the champion."""
    comment: str = ""
    """Why, for the log."""
    generation: int | None = Field(default=None, ge=0)
    """Condition: this generation is about to be made. The first is 0."""
    fitness: float | None = None
    """Condition: the champion's fitness is at least this."""
    neurons: int | None = Field(default=None, ge=0)
    """Condition: the champion has at least this many neurons."""
    synapses: int | None = Field(default=None, ge=0)
    """Condition: the champion has at least this many synapses."""

    @property
    def edits_mask(self) -> bool:
        edits = self.drop, self.relax, self.edit, self.open, self.protect, self.allow
        return any(edits) or bool(self.constrain)

    @property
    def edits_population(self) -> bool:
        return bool(self.insert or self.favour or self.remove or self.alone)

    @property
    def conditions(self) -> tuple[float | None, ...]:
        return self.generation, self.fitness, self.neurons, self.synapses

    def is_due(self, generation: int, fitness: float, champion: Network | None) -> bool:
        sizes = (len(champion.neurons), len(champion.synapses)) if champion else (0, 0)
        reached = generation, fitness, *sizes
        return all(w is None or r >= w for w, r in zip(self.conditions, reached, strict=True))

    def edited(self, net: Network, *, checked: bool = True) -> Network:
        """A copy of the network under the changed mask."""
        self.apply(net := net.copy())
        if checked:
            resolve(net)
        return net

    def apply(self, net: Network) -> None:
        with net.editing():
            net.remove(select(net, self.drop, ["constraint"]))
        for what, fields in self.relax.items():
            relax(net, what, fields)
        for what, fields_and_tags in self.edit.items():
            net.set(what, **fields_and_tags)
        if self.open:
            open_up(net, self.open)
        if self.protect:
            net.protect(self.protect)
        for pathway in self.allow:
            net.allow(*pathway)
        for owner, constraint in self.constrain:
            net.constrain(owner, constraint)

    def describe(self) -> str:
        parts = [f"new code for {self.code_class or 'the fitness'}"] * (self.code is not None)
        parts += [f"{key}={value}" for key, value in self.set.items()]
        parts += [f"drop {name}" for name in self.drop]
        for verb in "relax", "edit":
            parts += [f"{verb} {name}: {_spelt(new)}" for name, new in getattr(self, verb).items()]
        for verb in "open", "protect":
            parts += [f"{verb} {name}" for name in getattr(self, verb)]
        parts += [f"{'allow' if odds else 'forbid'} {a} to {b}" for a, b, odds in self.allow]
        parts += [_addition(owner, rule) for owner, rule in self.constrain]
        if count := len(self.insert):
            parts.append("insert a network" if count == 1 else f"insert {count} networks")
        for verb in "favour", "remove":
            if chosen := getattr(self, verb):
                parts.append(f"{verb} {listing(map(who_label, chosen), 4)}")
        parts += ["replace the population"] * self.alone
        return (", ".join(parts) + (f" ({self.comment})" if self.comment else "")).strip()


def _spelt(values: dict[str, Any]) -> str:
    return " ".join(f"{key}={value}" for key, value in values.items())


def _addition(owner: tuple[str, ...], rule: Constraint) -> str:
    fields = type(rule).model_fields
    given = {name: value for name, value in rule if value != fields[name].default}
    values = shorten(_spelt(given), MOST_CHARACTERS_OF_VALUES, placeholder=" …")
    return f"add {type(rule).__name__} on {', '.join(owner)}" + (values and f": {values}")


def who_label(who: Who) -> str:
    return f"{who[0]}:{who[1]}"

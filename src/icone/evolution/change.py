"""The one kind of change to a run: edits to its settings and its mask, addressed by name."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from icone.declared import Declared
from icone.network import Constraint, Network, resolve
from icone.network.naming import select

Names = Annotated[tuple[str, ...], BeforeValidator(lambda x: (x,) if isinstance(x, str) else x)]


class Change(Declared):
    """Edits to the settings and to every network's mask.

    In a schedule, it is made once, as soon as all the conditions that it states hold.
    """

    set: dict[str, Any] = {}
    """New values of settings, by the keys of `--set`."""
    drop: Names = ()
    """Constraints to remove, by name or pattern, such as `"Clone on leg*"`."""
    edit: dict[str, dict[str, Any]] = {}
    """For each name or pattern, the fields and tags that `Network.set` gives those elements."""
    constrain: tuple[tuple[Names, Constraint], ...] = ()
    """Constraints to add, each after its owner."""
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
        return bool(self.drop or self.edit or self.constrain)

    def is_due(self, generation: int, fitness: float, champion: Network | None) -> bool:
        sizes = (len(champion.neurons), len(champion.synapses)) if champion else (0, 0)
        wanted = self.generation, self.fitness, self.neurons, self.synapses
        reached = generation, fitness, *sizes
        return all(w is None or r >= w for w, r in zip(wanted, reached, strict=True))

    def edited(self, net: Network, *, checked: bool = True) -> Network:
        """A copy of the network under the changed mask."""
        net = net.copy()
        with net.editing():
            net.remove(select(net, self.drop, ["constraint"]))
        for what, fields_and_tags in self.edit.items():
            net.set(what, **fields_and_tags)
        for owner, constraint in self.constrain:
            net.constrain(owner, constraint)
        if checked:
            resolve(net)
        return net

    def describe(self) -> str:
        parts = [f"{key}={value}" for key, value in self.set.items()]
        parts += [f"drop {name}" for name in self.drop]
        parts += [f"edit {name}" for name in self.edit]
        parts += [f"add {type(rule).__name__} on {', '.join(own)}" for own, rule in self.constrain]
        return ", ".join(parts) + (f" ({self.comment})" if self.comment else "")

"""The base of every constraint."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from icone.declared import Declared
from icone.network.genome import Genome
from icone.network.naming import Kind, Ref

if TYPE_CHECKING:
    from icone.network.models import Dynamic
    from icone.network.rules import Rules
    from icone.network.scope import Scope
    from icone.network.symmetry import Symmetry


Grain = Literal["neurons", "synapses", "values"]


class Refers(NamedTuple):
    """Marks a field that holds elements. Users give names; `constrain` turns them into ids."""

    kinds: tuple[Kind, ...]
    gathers: bool = False
    """Several elements, or a pattern, are gathered into a new group."""
    needed: bool = True
    """Mutation never removes them, and their loss is a conflict."""


NeuronRef = Annotated[Ref, Refers(("neuron",))]
SynapseRef = Annotated[Ref, Refers(("synapse",))]
GroupRef = Annotated[Ref | tuple[Ref, ...], Refers(("group", "module"), gathers=True)]
OptionalGroupRef = Annotated[
    Ref | tuple[Ref, ...] | None, Refers(("group", "module"), gathers=True)
]
NeuronPairs = Annotated[tuple[tuple[Ref, Ref], ...], Refers(("neuron",))]
COUNTERPARTS = Refers(("neuron", "module"), needed=False)
Counterparts = Annotated[tuple[tuple[Ref, Ref], ...], COUNTERPARTS]
"""Pairs that come and go, within the groups that the constraint names."""


def bound(ref: object) -> int:
    """The id in a reference field of an attached constraint."""
    assert isinstance(ref, int), "a constraint is used before it is attached"
    return ref


class Constraint(Declared):
    """A rule that every network obeys. Override the methods that the rule needs."""

    depends_on: ClassVar[Grain] = "values"
    """The finest kind of edit that can break the rule. Finer ones skip the constraint."""
    local: ClassVar[bool] = False
    """Only edits in the owner, or in the groups that the fields name, can break the rule."""
    piecewise: ClassVar[bool] = False
    """The rule holds for each neuron or synapse on its own, whatever the others are."""
    per_module: ClassVar[bool] = False
    """Given several modules, `constrain` attaches it to each, unless a field lists several too."""
    overrides: ClassVar[frozenset[str]] = frozenset()
    """The methods that the class overrides. The others are never called."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        names = "repair", "check", "declare", "permits", "symmetry"
        cls.overrides = frozenset(n for n in names if getattr(cls, n) is not getattr(Constraint, n))

    def attach(self, scope: "Scope") -> None:
        """Called once, by `constrain`. Raise an `IconeError` for an owner that does not fit."""

    def repair(self, scope: "Scope") -> None:
        """Edit the network so that it obeys. A network that obeys must be left alone."""

    def check(self, scope: "Scope") -> None:
        """Call `scope.violated` for what cannot be repaired."""

    def declare(self, scope: "Scope", rules: "Rules") -> None:
        """Name the source of each value that the rule determines, judging by structure alone."""

    def permits(self, scope: "Scope", source: int, target: int) -> bool:
        """Whether a mutation may add this synapse. Asked if either end is `guarded`."""
        return True

    def narrow(self, scope: "Scope", sources: list[int], target: int) -> list[int]:
        """For speed: `sources` without any that `permits` would refuse whatever the synapses."""
        return sources

    def guarded(self, net: Genome, owner: int) -> Iterable[int]:
        """The neurons in whose synapses `permits` has a say."""
        return net.members(owner)

    def symmetry(self, net: Genome, owner: int) -> "Symmetry | None":
        """Which neurons and synapses are copies of which. It must not depend on synapses."""
        return None

    def dynamics(self, net: Genome, owner: int) -> "Iterable[Dynamic]":
        """What the rule does to weights while the controller runs."""
        return ()

    @classmethod
    def reference_fields(cls) -> dict[str, Refers]:
        if cls not in _REFERENCE_FIELDS:
            _REFERENCE_FIELDS[cls] = {
                name: mark
                for name, field in cls.model_fields.items()
                for mark in field.metadata
                if isinstance(mark, Refers)
            }
        return _REFERENCE_FIELDS[cls]

    def references(self) -> Iterator[int]:
        """The ids of all elements that the fields name."""
        for name in self.reference_fields():
            yield from leaves(getattr(self, name))

    def needed(self) -> list[int]:
        """The same without those that may come and go."""
        names = [name for name, refers in self.reference_fields().items() if refers.needed]
        return [id for name in names for id in leaves(getattr(self, name))]

    def renumbered(self, new_id: Callable[[int], int]) -> Self:
        fields = {name: map_leaves(getattr(self, name), new_id) for name in self.reference_fields()}
        return self.model_copy(update=fields)


_REFERENCE_FIELDS: dict[type, dict[str, Refers]] = {}


def map_leaves(value: Any, change: Callable[[Any], int]) -> Any:
    if isinstance(value, tuple):
        return tuple(map_leaves(item, change) for item in value)
    return None if value is None else change(value)


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        for item in value:
            yield from leaves(item)
    elif value is not None:
        yield value
